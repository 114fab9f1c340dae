"""What the writer can do about a finding."""

from collections.abc import Iterator, Sequence

from refuso import Finding
from refuso.syntax.block import Edit, Role
from refuso_server.edits import safe_edits
from refuso_server.lsp.client import Client
from refuso_server.lsp.diagnostics import MOST_DIAGNOSTICS, to_diagnostics
from refuso_server.lsp.ignore import ignoring_comment
from refuso_server.lsp.open_file import OpenFile
from refuso_server.lsp.protocol import Json

QUICK_FIX = "quickfix"
FIX_ALL = "source.fixAll.refuso"
ADD_TO_PROJECT = "refuso.addToProjectDictionary"
ADD_TO_PERSONAL = "refuso.addToPersonalDictionary"

_MOST_CORRECTIONS = 5
_MOST_FINDINGS = 10
"""A selection may cover thousands, and a menu cannot."""


def is_wanted(kind: str, only: Sequence[str]) -> bool:
    return any(f"{kind}.".startswith(f"{wanted}.") or not wanted for wanted in only)


def quick_fixes(file: OpenFile, span: tuple[int, int], client: Client) -> Iterator[Json]:
    touched = file.findings_at(*span)
    # A cursor between two findings gets both, but a range that covers one is about that one.
    covered = [f for f in touched if f.start < span[1] and span[0] < f.end]
    for finding in (covered or touched)[:_MOST_FINDINGS]:
        diagnostics = to_diagnostics(file, [finding], client)
        for action in _quick_fixes_for(file, finding, client):
            yield {**action, "kind": QUICK_FIX, "diagnostics": diagnostics}


def fix_all(file: OpenFile, client: Client) -> Iterator[Json]:
    if edits := safe_edits(file.findings()):
        yield {"title": "Fix all sure typos", "kind": FIX_ALL, "edit": _edit(file, edits, client)}


def _quick_fixes_for(file: OpenFile, finding: Finding, client: Client) -> Iterator[Json]:
    for rank, suggestion in enumerate(finding.suggestions[:_MOST_CORRECTIONS]):
        edit = _edit(file, [Edit(finding.start, finding.end, suggestion.text)], client)
        title = f'Change to "{_one_line(suggestion.text)}"' if suggestion.text else "Remove"
        yield {"title": title, "isPreferred": finding.preferred and rank == 0, "edit": edit}
    if len(edits := _every_occurrence(file, finding)) > 1:
        title = f'Change all {len(edits)} occurrences to "{_one_line(finding.suggestions[0].text)}"'
        yield {"title": title, "edit": _edit(file, edits, client)}
    if finding.word:
        if file.in_project:
            yield _command(
                f'Add "{finding.word}" to project dictionary', ADD_TO_PROJECT, finding.word, file.uri
            )
        yield _command(
            f'Add "{finding.word}" to personal dictionary', ADD_TO_PERSONAL, finding.word, file.uri
        )
    start, piece, _, _ = file.place_of(finding)
    if comment := ignoring_comment(piece.text, finding.start - start, file.location.name, file.language_id):
        insertion = Edit(start + comment.start, start + comment.end, comment.text)
        yield {"title": "Ignore on this line", "edit": _edit(file, [insertion], client)}


def _every_occurrence(file: OpenFile, finding: Finding) -> list[Edit]:
    """Each in its own capitals. Not names and labels: what refers to them has no finding, and would break."""

    def renames(occurrence: Finding) -> bool:
        block = file.place_of(occurrence).block
        return not occurrence.preferred and (block.role is Role.NAME or bool(block.labels))

    if file.busy or len(file.findings()) > MOST_DIAGNOSTICS or not finding.suggestions or renames(finding):
        return []
    typed, meant = finding.text.lower(), finding.suggestions[0].text.lower()
    return [
        Edit(other.start, other.end, fix)
        for other in file.findings()
        if other.text.lower() == typed and not renames(other)
        for fix in [s.text for s in other.suggestions if s.text.lower() == meant][:1]
    ]


def _command(title: str, command: str, *arguments: str) -> Json:
    return {"title": title, "command": {"title": title, "command": command, "arguments": arguments}}


def _edit(file: OpenFile, edits: Sequence[Edit], client: Client) -> Json:
    ranges = file.buffer.ranges([(edit.start, edit.end) for edit in edits])
    changes = [{"range": range_, "newText": edit.text} for edit, range_ in zip(edits, ranges, strict=True)]
    if not client.versioned_edits:
        return {"changes": {file.uri: changes}}
    return {
        "documentChanges": [{"textDocument": {"uri": file.uri, "version": file.version}, "edits": changes}]
    }


def _one_line(text: str) -> str:
    return " ".join(text.split())

"""What the writer can do about a finding."""

from collections.abc import Iterator, Sequence

from refuso import Finding
from refuso.settings.project import Resolved
from refuso.syntax.block import Edit
from refuso_server.lsp.client import Client
from refuso_server.lsp.diagnostics import to_diagnostics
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


def quick_fixes(file: OpenFile, span: tuple[int, int], resolved: Resolved, client: Client) -> Iterator[Json]:
    touched = file.findings_at(*span)
    # A cursor between two findings gets both, but a range that covers one is about that one.
    covered = [f for f in touched if f.start < span[1] and span[0] < f.end]
    for finding in (covered or touched)[:_MOST_FINDINGS]:
        about = {"kind": QUICK_FIX, "diagnostics": to_diagnostics(file, [finding], client)}
        for rank, suggestion in enumerate(finding.suggestions[:_MOST_CORRECTIONS]):
            edit = _edit(file, [Edit(finding.start, finding.end, suggestion.text)], client)
            title = f'Change to "{_one_line(suggestion.text)}"' if suggestion.text else "Remove"
            yield {"title": title, **about, "isPreferred": finding.preferred and rank == 0, "edit": edit}
        if len(edits := _every_occurrence(file, finding)) > 1:
            title = f'Fix all {len(edits)} occurrences of "{_one_line(finding.text)}" in this file'
            yield {"title": title, **about, "edit": _edit(file, edits, client)}
        if finding.word:
            for command, name, path in (
                (ADD_TO_PROJECT, "project", resolved.project_dictionary),
                (ADD_TO_PERSONAL, "personal", resolved.personal_dictionary),
            ):
                if path:
                    title = f'Add "{finding.word}" to {name} dictionary'
                    call = {"title": title, "command": command, "arguments": [finding.word, file.uri]}
                    yield {"title": title, **about, "command": call}
        if comment := _ignoring_comment(file, finding):
            yield {"title": "Ignore on this line", **about, "edit": _edit(file, [comment], client)}


def fix_all(file: OpenFile, client: Client) -> Iterator[Json]:
    edits = [Edit(f.start, f.end, f.suggestions[0].text) for f in file.findings() if f.fixable]
    if edits:
        yield {"title": "Fix all sure typos", "kind": FIX_ALL, "edit": _edit(file, edits, client)}


def _every_occurrence(file: OpenFile, finding: Finding) -> list[Edit]:
    if file.busy or not finding.suggestions:
        return []
    fix = finding.suggestions[0].text
    return [
        Edit(f.start, f.end, fix)
        for f in file.findings()
        if f.text == finding.text and any(s.text == fix for s in f.suggestions)
    ]


def _ignoring_comment(file: OpenFile, finding: Finding) -> Edit | None:
    start, excerpt = file.excerpt_at(finding.start)
    edit = ignoring_comment(excerpt, finding.start - start, file.location.name, file.language_id)
    return edit and Edit(start + edit.start, start + edit.end, edit.text)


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

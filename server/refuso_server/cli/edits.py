"""Corrections as changes to a text: choosing them, applying them, and showing them as a patch."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from refuso.finding import Finding
from refuso.syntax.block import Edit

_CONTEXT_LINES = 3
# Only LF ends a line for `patch` and `git apply`.
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def safe_edits(findings: Iterable[Finding]) -> list[Edit]:
    """What may be applied unseen, from findings in source order."""
    edits: list[Edit] = []
    for finding in findings:
        if finding.fixable and finding.suggestions and (not edits or edits[-1].end <= finding.start):
            edits.append(Edit(finding.start, finding.end, finding.suggestions[0].text))
    return edits


def apply_edits(text: str, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> str:
    """text[start:end], changed by edits that lie within it, in order and apart."""
    parts: list[str] = []
    for edit in edits:
        parts += text[start : edit.start], edit.text
        start = edit.end
    return "".join(parts) + text[start:end]


def hunks(text: str, edits: Sequence[Edit]) -> Iterator[str]:
    """The body of a unified diff. We know where the changes are, so it takes linear time."""
    lines = _LINE.findall(text)
    starts = [match.start() for match in _LINE.finditer(text)] + [len(text)]
    changes: list[tuple[int, int, list[Edit]]] = []
    for edit in edits:
        first, stop = bisect_right(starts, edit.start) - 1, min(bisect_right(starts, edit.end), len(lines))
        if changes and first < changes[-1][1]:
            first, _, on_these_lines = changes.pop()
        else:
            on_these_lines = []
        on_these_lines.append(edit)
        changes.append((first, stop, on_these_lines))

    growth = 0
    body: list[str] = []
    for index, (first, stop, on_these_lines) in enumerate(changes):
        if not body:
            top, growth_above = max(0, first - _CONTEXT_LINES), growth
            body += _marked(" ", lines[top:first])
        new = _LINE.findall(apply_edits(text, on_these_lines, starts[first], starts[stop]))
        body += (*_marked("-", lines[first:stop]), *_marked("+", new))
        growth += len(new) - (stop - first)
        if index + 1 < len(changes) and changes[index + 1][0] - stop <= 2 * _CONTEXT_LINES:
            body += _marked(" ", lines[stop : changes[index + 1][0]])
            continue
        bottom = min(len(lines), stop + _CONTEXT_LINES)
        length = bottom - top
        yield f"@@ -{top + 1},{length} +{top + 1 + growth_above},{length + growth - growth_above} @@\n"
        yield from (*body, *_marked(" ", lines[stop:bottom]))
        body = []


def _marked(sign: str, lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        yield sign + line if line.endswith("\n") else f"{sign}{line}\n\\ No newline at end of file\n"

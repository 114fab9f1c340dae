"""Corrections as changes to a text, for `--fix` and the editor's fix-all alike."""

from collections.abc import Iterable

from refuso.finding import Finding
from refuso.syntax.block import Edit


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

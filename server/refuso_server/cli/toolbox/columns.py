"""Plain-text tables and alignments."""

from collections.abc import Iterable, Sequence

from refuso.text.distance import Step

_WIDTH = 100
_LETTERS = {"match": "", "substitute": "S", "delete": "D", "insert": "I", "transpose": "T"}


def grid(rows: Iterable[Sequence[str]]) -> str:
    cells = [[visible(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(("  " + " ".join(map(str.ljust, row, widths))).rstrip() for row in cells)


def aligned(steps: Iterable[Step]) -> str:
    """The source over the target over each edit's initial, with `-` for a gap, wrapped to fit a terminal."""
    blocks: list[list[tuple[str, str, str]]] = []
    used = _WIDTH
    for step in steps:
        column = step.source or "-", step.target or "-", _LETTERS[step.operation]
        width = max(map(len, column)) + 1
        if used + width > _WIDTH:
            blocks.append([])
            used = 0
        blocks[-1].append(column)
        used += width
    return "\n\n".join(grid(zip(*block, strict=True)).rstrip() for block in blocks)


def visible(text: str) -> str:
    """Line breaks and terminal escapes, spelled out."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)

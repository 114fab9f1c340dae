"""An open text, and the translation between the editor's positions and code-point offsets."""

import re
from collections.abc import Sequence

import numpy as np
from lsprotocol import types

Position = tuple[int, int]

_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_ANY_BREAK = re.compile(r"\r\n?|\n")
_LINE_FEED = re.compile(r"\n")


class Buffer:
    def __init__(self, text: str, encoding: str, lone_cr_breaks: bool = True) -> None:
        self._codec, self._unit = _UNITS[encoding]
        self._break = _ANY_BREAK if lone_cr_breaks else _LINE_FEED
        self.text = ""
        self._line_starts = np.zeros(1, np.int64)
        self.replace(0, 0, text)

    def replace(self, start: int, end: int, new: str) -> None:
        self.text = "".join((self.text[:start], new, self.text[end:]))
        # The edit may join or part a CR and an LF, so look one character past each end.
        stop = start + len(new)
        breaks = self._break.finditer(self.text, max(start - 1, 0), stop + 1)
        inside = np.array([m.end() for m in breaks if m.end() <= stop], np.int64)
        starts = self._line_starts
        before = starts[: max(1, starts.searchsorted(start))]
        after = starts[starts.searchsorted(end, "right") :]
        self._line_starts = np.concatenate((before, inside, after + (stop - end)))

    def edit(self, range_: types.Range, new: str) -> int:
        """Apply a change, and return the offset at which the new text ends."""
        for position in (range_.start, range_.end):
            self._part_pair(position)
        start, end = self.span(range_)
        self.replace(start, end, new)
        return start + len(new)

    def span(self, range_: types.Range) -> tuple[int, int]:
        start, end = sorted((self.offset(range_.start), self.offset(range_.end)))
        return start, end

    def offset(self, position: types.Position) -> int:
        """Past the end of a line or of the text means that end, and inside a character means its start."""
        if position.line >= len(self._line_starts):
            return len(self.text)
        start, end = self.line_span(position.line)
        units = self.text[start : min(end, start + position.character)].encode(self._codec)
        return start + len(units[: position.character * self._unit].decode(self._codec, "ignore"))

    def line_span(self, line: int) -> tuple[int, int]:
        """The offsets of a line, without its break."""
        start = int(self._line_starts[line])
        if line + 1 == len(self._line_starts):
            return start, len(self.text)
        end = int(self._line_starts[line + 1])
        crlf = self._break is _ANY_BREAK and self.text.endswith("\r\n", start, end)
        return start, end - 1 - crlf

    def positions(self, offsets: Sequence[int]) -> list[Position]:
        """The line and column of each offset. Linear if they are roughly in order, however long the lines."""
        points = np.array(offsets, np.int64)
        lines = self._line_starts.searchsorted(points, "right") - 1
        starts = self._line_starts[lines]
        if self.text.isascii():
            return list(zip(lines.tolist(), (points - starts).tolist(), strict=True))
        found = []
        last_line, last, column = -1, 0, 0
        for offset, line, start in zip(offsets, lines.tolist(), starts.tolist(), strict=True):
            if line != last_line:
                last_line, last, column = line, start, 0
            column += self._width(last, offset) if offset >= last else -self._width(offset, last)
            last = offset
            found.append((line, column))
        return found

    def ranges(self, spans: Sequence[tuple[int, int]]) -> list[dict[str, dict[str, int]]]:
        """LSP ranges, as JSON."""
        points = [{"line": a, "character": b} for a, b in self.positions([n for span in spans for n in span])]
        return [{"start": start, "end": end} for start, end in zip(points[::2], points[1::2], strict=True)]

    def _width(self, start: int, end: int) -> int:
        return len(self.text[start:end].encode(self._codec)) // self._unit

    def _part_pair(self, position: types.Position) -> None:
        """An editor that counts in UTF-16 can cut a character in two, and then holds two halves."""
        at = self.offset(position)
        astral = self._unit == 2 and self.text[at : at + 1] > "\uffff"
        if astral and self.positions([at]) == [(position.line, position.character - 1)]:
            self.replace(at, at + 1, "\ufffd\ufffd")

"""A paragraph, comment, string or name, made plain for the rules, and the way back to its source."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from operator import itemgetter
from typing import NamedTuple

from refuso.finding import Finding, Suggestion

GAP = "\ufffc"
"""Stands in a block's text where code, maths or the like was cut."""

Writer = Callable[[str], str | None]
"""Spells plain text as some place needs it; None if it cannot be written there."""

Run = tuple[int, int, int, bool]
"""Where a run starts in the plain text, its start and end in the source, and whether it is a plain copy."""


class Role(Enum):
    PROSE = "prose"
    COMMENT = "comment"
    STRING = "string"
    NAME = "name"


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Layer(NamedTuple):
    """How a text was drawn from the one around it.

    A run that is not a copy, such as an entity, or a line break with the comment marker after it, is
    replaced whole or not at all. What lies between two runs is markup, which no edit may swallow.
    """

    runs: Sequence[Run]
    write: Writer | None = None

    def start_of(self, offset: int) -> int:
        at, start, _, copied = self.runs[self._index(offset)]
        return start + offset - at if copied else start

    def end_of(self, offset: int) -> int:
        at, start, end, copied = self.runs[self._index(offset - 1)]
        return start + offset - at if copied else end

    def span(self, start: int, end: int) -> tuple[int, int]:
        if start == end:
            point = self.end_of(end) if end else self.start_of(0)
            return point, point
        return self.start_of(start), self.end_of(end)

    def carry(self, edit: Edit) -> Edit | None:
        """The same edit in the text around, unless it would damage that text."""
        first, last = self._index(edit.start), self._index(edit.end - 1)
        if any(self.runs[i][2] != self.runs[i + 1][1] for i in range(first, last)):
            return None
        text = self.write(edit.text) if self.write else edit.text
        return None if text is None else Edit(*self.span(edit.start, edit.end), text)

    def _index(self, offset: int) -> int:
        return max(bisect_right(self.runs, offset, key=itemgetter(0)) - 1, 0)


class Block(NamedTuple):
    text: str
    role: Role
    start: int
    """Where the first character of `text` is in the source."""
    language: str | None = None
    """The tag that the markup gives this block, if it gives one."""
    layers: tuple[tuple[int, Layer], ...] = ()
    """From the innermost outwards, each with where this block starts in the text that it yields."""
    labels: tuple[tuple[int, int], ...] = ()
    """Ranges of `text` that something else refers to by their spelling."""
    anchor: str | None = None
    """What a link to this block would call it, if it is a heading."""
    room: range | None = None
    """By how much a correction may change the length, where the layout depends on it."""

    def moved(self, distance: int) -> "Block":
        return Block(self.text, self.role, self.start + distance, *self[3:])

    def within(self, layer: Layer) -> "Block":
        """This block, where its source was itself drawn from another text."""
        return self._replace(start=layer.start_of(self.start), layers=(*self.layers, (self.start, layer)))

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a range of this block's text is in the source."""
        for origin, layer in self.layers:
            base = layer.start_of(origin)
            start, end = layer.span(origin + start, origin + end)
            start, end = start - base, end - base
        return self.start + start, self.start + end

    def place(self, finding: Finding, source: str) -> Finding:
        """Move a finding from this block's text into the source, with suggestions that are valid there."""
        start, end = self.span(finding.start, finding.end)
        written = [self._write(finding, s.text, source, start, end) for s in finding.suggestions]
        first = written[0] if written else None
        renames = self.role is Role.NAME or any(a < finding.end and finding.start < b for a, b in self.labels)
        sound = first is not None and not renames
        fits = self.room is None or len(first or "") - (end - start) in self.room
        return finding._replace(
            start=start,
            end=end,
            text=source[start:end],
            suggestions=tuple(
                Suggestion(text, suggestion.probability)
                for text, suggestion in zip(written, finding.suggestions, strict=True)
                if text is not None
            ),
            preferred=finding.preferred and sound,
            fixable=finding.fixable and sound and fits and self.role is not Role.STRING,
        )

    def _write(self, finding: Finding, meant: str, source: str, start: int, end: int) -> str | None:
        """What to put for source[start:end]. Only what differs is rewritten, so markup around it stays."""
        if self.role is Role.NAME:
            meant = meant.replace("'", "").replace("’", "")
            typed = source[start:end]
            if meant == typed or not meant.replace("_", "").isalnum() or meant.isascii() < typed.isascii():
                return None
        if not self.layers and finding.text.isalpha() and meant.isalpha():
            return meant  # There is no markup to keep.
        for edit in _least_edits(self.text, finding.start, finding.end, meant):
            if GAP in self.text[edit.start : edit.end] or GAP in edit.text:
                continue
            if placed := self._carry(edit):
                # An insertion before the first letter may land in front of markup that the range leaves out.
                a, b = max(placed.start, start), max(placed.end, start)
                return source[start:a] + placed.text + source[b:end]
        return None

    def _carry(self, edit: Edit) -> Edit | None:
        for origin, layer in self.layers:
            outer = layer.carry(Edit(origin + edit.start, origin + edit.end, edit.text))
            if outer is None:
                return None
            base = layer.start_of(origin)
            edit = Edit(outer.start - base, outer.end - base, outer.text)
        return Edit(self.start + edit.start, self.start + edit.end, edit.text)


def _shared(one: str, other: str) -> int:
    """How many characters the two start with in common."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((i for i, (a, b) in pairs if a != b), min(len(one), len(other)))


def _least_edits(text: str, start: int, end: int, meant: str) -> Iterator[Edit]:
    """The smallest change that turns the range into `meant`: as far right as it goes, then as far left."""
    typed = text[start:end]
    head = _shared(typed, meant)
    tail = _shared(typed[::-1], meant[::-1])
    shared = min(len(typed), len(meant))
    for left, right in ((head, min(tail, shared - head)), (min(head, shared - tail), tail)):
        # A new line break would need the margin and the line end of its place.
        yield Edit(start + left, end - right, meant[left : len(meant) - right].replace("\n", " "))

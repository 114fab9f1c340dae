"""Cuts a file into pieces that are scanned alone, so that an edit costs only the pieces it touches."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import accumulate
from operator import attrgetter

from refuso.errors import LimitError
from refuso.syntax.block import Block, Layer
from refuso.syntax.draft import Draft, inline, name_blocks
from refuso.syntax.kinds import kind_of
from refuso.syntax.scan import NEWLINE, Scan, State

# Sizes count lines, not characters, so that the cuts are the same whatever the line ends and accents.
_FEWEST_LINES = 16
_LINES_TO_FIND_A_GOOD_CUT = 32

_LINE = r"[^\r\n]*+"
_LINE_ENDS = inline("\r\ufeff", line=r"\r\n?", hide=r"\A\ufeff")


@dataclass(frozen=True, eq=False, slots=True)
class Piece:
    """A stretch of a file. While it stays the same object, all that follows from it stays true."""

    text: str
    blocks: Sequence[Block]
    """In order. Their offsets count from the start of the piece, whose `text` is their source."""


@dataclass(frozen=True, eq=False)
class Outline:
    pieces: Sequence[Piece]
    starts: Sequence[int]
    """The offset of each piece in the file."""
    names: Set[str]
    """Whole names that the file's code uses, case-folded. The same object for as long as they are equal."""
    links: Set[str]
    """The anchors that the file links to."""

    @cached_property
    def blocks(self) -> Sequence[Block]:
        """Every block in order, with the whole file as its source."""
        placed = zip(self.pieces, self.starts, strict=True)
        return [block.moved(start) for piece, start in placed for block in piece.blocks]


@dataclass(slots=True)
class _Part:
    """A piece as scanned, before the rest of the file has had its say."""

    text: str
    state: State
    plain: str
    """The text with LF line ends and no BOM, and the way back if that differs."""
    layer: Layer | None
    scan: Scan
    reach: int = 0
    """How many characters were looked at to decide where the piece ends."""
    anchors: frozenset[str] = frozenset()
    repeated: Set[str] = frozenset()
    linked: Set[str] = frozenset()
    piece: Piece | None = None

    def settle(self, repeated: Set[str], linked: Set[str]) -> Piece:
        """The piece, without the names defined further up, and with linked headings marked as labels."""
        if self.piece is None or repeated != self.repeated or linked != self.linked:
            blocks = [
                b._replace(labels=((0, len(b.text)),)) if b.anchor in linked else b for b in self.scan.blocks
            ]
            if self.scan.defined:
                blocks += name_blocks(
                    self.plain, (d for d in self.scan.defined.items() if d[0] not in repeated)
                )
            blocks.sort(key=attrgetter("start"))
            if self.layer:
                blocks = [block.within(self.layer) for block in blocks]
            self.repeated, self.linked, self.piece = repeated, linked, Piece(self.text, blocks)
        return self.piece


@dataclass
class _Tally:
    """The union of sets that come and go."""

    counts: Counter[str] = field(default_factory=Counter)
    union: frozenset[str] = frozenset()

    def change(self, gone: Iterable[Set[str]], come: Iterable[Set[str]]) -> None:
        before = len(self.counts)
        for members in come:
            self.counts.update(members)
        most = len(self.counts)
        for members in gone:
            for member in members:
                self.counts[member] -= 1
                if not self.counts[member]:
                    self.counts.pop(member)
        if not before == most == len(self.counts):
            self.union = frozenset(self.counts)


class Reader:
    """Reads successive versions of one file. The result never depends on the versions before."""

    def __init__(self, name: str = "", language_id: str | None = None) -> None:
        self.name = name
        self._syntax = kind_of(name, language_id).load()
        self._cuts = _compile(self._syntax.cuts)
        self._text = ""
        self._parts: list[_Part] = []
        self._starts = [0]
        self._names = _Tally()
        self._links = _Tally()

    def read(self, text: str) -> Outline:
        old, starts = self._parts, self._starts
        first, last = self._changed(text)
        shift = len(text) - starts[-1]
        scanned = {(part.text, part.state): part for part in old[first:last]}
        fresh: list[_Part] = []
        at = starts[first]
        state = old[first - 1].scan.state if first else None
        while at < len(text):
            resume = bisect_left(starts, at - shift, last, len(old))
            if resume < len(old) and starts[resume] == at - shift and old[resume].state == state:
                break
            fresh.append(part := self._cut(text, at, state, scanned))
            at, state = at + len(part.text), part.scan.state
        else:
            resume = len(old)
        gone = old[first:resume]
        _keep_order(gone, fresh)
        self._names.change((part.scan.names for part in gone), (part.scan.names for part in fresh))
        self._links.change((part.scan.links for part in gone), (part.scan.links for part in fresh))
        self._text, self._parts = text, old[:first] + fresh + old[resume:]
        self._starts = list(accumulate((len(part.text) for part in self._parts), initial=0))
        return Outline(self._settle(), self._starts[:-1], self._names.union, self._links.union)

    def _changed(self, text: str) -> tuple[int, int]:
        """The range of parts that `text` may not share with the last version."""
        parts, starts = self._parts, self._starts
        same = 0
        while same < len(parts) and text.startswith(parts[same].text, starts[same]):
            same += 1
        first, edge = 0, starts[same]
        while first < same:
            seen = starts[first] + parts[first].reach
            if seen > edge and text[edge:seen] != self._text[edge:seen]:
                break
            first += 1
        last, end = len(parts), len(text)
        while last > first and text.endswith(parts[last - 1].text, starts[first], end):
            last -= 1
            end -= len(parts[last].text)
        return first, last

    def _cut(self, text: str, start: int, state: State, scanned: dict[tuple[str, State], _Part]) -> _Part:
        """The piece that begins at `start`: up to the first cut that leaves nothing unfinished."""
        end, lines, step, reach = start, 0, _FEWEST_LINES, start
        while True:
            skipped = _skip(text, end, step)
            end, seen = self._next_cut(text, skipped)
            reach = max(reach, seen)
            known = scanned.get((text[start:end], state))
            part = replace(known) if known else self._scan(text[start:end], state)
            if not part.scan.unfinished:
                break
            lines += step + len(re.findall(NEWLINE, text[skipped:end]))
            if end == len(text) or lines > part.scan.unfinished:
                break
            # Growing by a share of the size keeps the rescans linear.
            step = 1 << (lines // 2).bit_length()
        part.reach = reach - start
        return part

    def _next_cut(self, text: str, start: int) -> tuple[int, int]:
        """The first cut from `start` on, and how far it took to be sure of it."""
        for passed_over, cut in enumerate(self._cuts):
            if match := cut.match(text, start):
                seen = _skip(text, start, _LINES_TO_FIND_A_GOOD_CUT + 3) if passed_over else start
                return match.end(), max(seen, _skip(text, match.end(), 1)) + 1
        return len(text), len(text) + 1

    def _scan(self, text: str, state: State) -> _Part:
        largest = self._syntax.largest
        if largest and len(text) > largest:
            raise LimitError(f"more than {largest:,} characters of code or markup without a break")
        plain, layer = text, None
        if "\r" in text or text.startswith("\ufeff"):
            draft = Draft(text)
            draft.fill(0, len(text), _LINE_ENDS)
            plain, layer = draft.take()
        scan = self._syntax.scan(plain, state)
        anchors = frozenset(block.anchor for block in scan.blocks if block.anchor)
        return _Part(text, state, plain, layer, scan, anchors=anchors)

    def _settle(self) -> list[Piece]:
        links = self._links.union
        defined: set[str] = set()
        pieces = []
        for part in self._parts:
            if part.piece and not part.scan.defined and not part.anchors:
                pieces.append(part.piece)
            else:
                pieces.append(part.settle(defined.intersection(part.scan.defined), part.anchors & links))
                defined.update(part.scan.defined)
        return pieces


def _keep_order(gone: list[_Part], fresh: list[_Part]) -> None:
    """A piece that was copied or moved past another has new neighbours, and becomes a new object."""
    ranks = {part.piece: rank for rank, part in enumerate(gone)}
    latest = -1
    for part in fresh:
        if ranks.get(part.piece, -1) > latest:
            latest = ranks[part.piece]
        else:
            part.piece = None


def _skip(text: str, start: int, lines: int) -> int:
    """The offset after so many more line ends, or the end of the text."""
    match = _lines(lines).match(text, start)
    return match.end() if match else len(text)


@cache
def _compile(cuts: tuple[str, ...]) -> list[re.Pattern[str]]:
    """Each matches up to its first cut. Only the last may go any distance for it."""
    distances = [_LINES_TO_FIND_A_GOOD_CUT] * (len(cuts) - 1)
    return [
        re.compile(rf"(?:{_LINE}{NEWLINE}){{0,{distance}}}?{_LINE}(?:{cut})")
        for cut, distance in zip(cuts, [*distances, ""], strict=False)
    ]


@cache
def _lines(count: int) -> re.Pattern[str]:
    return re.compile(rf"(?:{_LINE}{NEWLINE}){{{count}}}+")

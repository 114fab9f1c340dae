"""One file through its versions: what an edit leaves standing, and the cheap pass over the whole."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import repeat
from operator import attrgetter
from typing import NamedTuple

from refuso.finding import Finding
from refuso.model.speller import Passage
from refuso.rules import formats
from refuso.rules.terms import without_own_terms
from refuso.section import Entry, Section, commonest, is_bug, share_languages
from refuso.settings import Settings
from refuso.settings.apply import apply_settings
from refuso.settings.directives import read_directives
from refuso.settings.spans import Spans
from refuso.syntax import Piece, Reader
from refuso.syntax.block import Block


class Place(NamedTuple):
    start: int
    """The offset of the piece."""
    piece: Piece
    block: Block
    language: str | None


class Document:
    """Give it each version of a file with `update`, let a `Checker` read it, then ask for its `findings`."""

    def __init__(self, settings: Settings, name: str = "", language_id: str | None = None) -> None:
        self._settings = settings
        self._reader = Reader(name, language_id)
        self._sections: list[Section] = []
        self._keys: list[tuple[Piece, str | None]] = []
        self.fault: Exception | None = None
        """A bug in a rule, for which the last `findings` may lack some."""
        self.update("")

    def update(self, text: str) -> None:
        """Take a new version, and keep what is known of the blocks that it shares with the last."""
        self._text, self._outline, self._directives = text, self._reader.read(text), read_directives(text)
        pieces, starts = self._outline.pieces, self._outline.starts
        # Besides its own text, a piece depends on the language that comments further up have set.
        languages = map(self._directives.language_at, starts) if self._directives.languages else repeat(None)
        keys = list(zip(pieces, languages, strict=False))
        gone = dict(zip(self._keys, range(len(self._keys)), strict=True))
        kept = [gone.pop(key, None) for key in keys]
        spare = self._retire(gone.values())
        self._sections = [
            self._new_section(piece, start, spare) if index is None else self._sections[index]
            for index, piece, start in zip(kept, pieces, starts, strict=True)
        ]
        self._keys = keys

    def unread(self) -> Iterator[Entry]:
        return (entry for s in self._sections if not s.done for entry in s.entries if entry.result is None)

    def share_languages(self) -> None:
        """Around each change, as far as the nearest block that is sure of its language."""
        sections = self._sections
        end = 0
        for changed in [i for i, section in enumerate(sections) if not section.done]:
            if changed < end:
                continue
            start, end = changed - 1, changed + 1
            while start >= 0 and not _votes(sections[start]):
                start -= 1
            while end < len(sections) and not (sections[end].done and _votes(sections[end])):
                end += 1
            around = sections[max(start, 0) : end + 1]
            share_languages(around, from_start=start < 0, to_end=end == len(sections))
            for section in around:
                section.done = section.done and all(entry.result for entry in section.entries)

    def finish(self) -> None:
        """Every block is read in its right language."""
        for section in self._sections:
            if not section.done:
                section.gather()
                section.done = True

    def findings(self) -> list[Finding]:
        """In source order. While some blocks are unread, those of the others."""
        for section in self._sections:
            if not section.done:
                section.gather()
        placed = list(zip(self._outline.starts, self._sections, strict=True))
        names = self._outline.names
        found = [_moved(f, start) for start, s in placed for f, excuse in s.findings if excuse not in names]
        found = without_own_terms(found, (term for s in self._sections for term in s.terms))
        self.fault = next((s.fault for s in self._sections if s.fault), None)
        if malformed := self._malformed(placed):
            # A bad date or address is one mistake, whatever its words look like.
            taken = Spans((finding.start, finding.end) for finding in malformed)
            found = [finding for finding in found if not taken.touch(finding)] + malformed
        marked = [block.moved(start) for start, s in placed for block in s.marked]
        kept = apply_settings(found, self._text, marked, self._directives, self._settings)
        # With a rule missing, a word may be part of an address. With a NUL, lengths may matter.
        if self.fault or "\0" in self._text:
            kept = [finding._replace(fixable=False) for finding in kept]
        return sorted(kept, key=attrgetter("start", "end"))

    def languages(self) -> list[str]:
        """The tags of the languages that it was read in, commonest first."""
        return commonest(
            (e, e.result.reading.language) for s in self._sections for e in s.entries if e.result
        )

    def place_of(self, finding: Finding) -> Place:
        """Where one of its findings lies."""
        index = bisect_right(self._outline.starts, finding.start) - 1
        section, start = self._sections[index], self._outline.starts[index]
        # Blocks may nest, as an image's description does in a paragraph: take the last that reaches so far.
        blocks, inside = section.piece.blocks, finding.start - start
        before = range(bisect_right(blocks, inside, key=attrgetter("start")) - 1, -1, -1)
        number = next((n for n in before if blocks[n].span(0, len(blocks[n].text))[1] > inside), 0)
        result = section.entries[number].result
        return Place(start, section.piece, blocks[number], result.reading.language if result else None)

    def _malformed(self, placed: list[tuple[int, Section]]) -> list[Finding]:
        """The bad dates, postcodes and addresses."""
        scanned = [(start, s.piece, block, scan) for start, s in placed for block, scan in s.scans]
        malformed = []
        try:
            for index, finding in formats.settle([scan for *_, scan in scanned], self._settings):
                start, piece, block, _ = scanned[index]
                malformed.append(_moved(block.place(finding, piece.text), start))
        except Exception as error:
            if not is_bug(error):
                raise
            self.fault = self.fault or error
        return malformed

    def _retire(self, indices: Iterable[int]) -> dict[Passage, list[Entry]]:
        """The entries of sections that are gone, for the blocks that live on in new ones."""
        spare: dict[Passage, list[Entry]] = {}
        for index in reversed(list(indices)):
            for neighbour in self._sections[max(index - 1, 0) : index + 2]:
                neighbour.done = False
            for entry in reversed(self._sections[index].entries):
                spare.setdefault(entry.passage, []).append(entry)
        return spare

    def _new_section(self, piece: Piece, start: int, spare: dict[Passage, list[Entry]]) -> Section:
        language_at = self._directives.language_at
        passages = (Passage(b.text, b.role, language_at(start + b.start) or b.language) for b in piece.blocks)
        entries = [same.pop() if spare and (same := spare.get(p)) else Entry(p) for p in passages]
        return Section(piece, entries, self._settings)


def _votes(section: Section) -> bool:
    return any(entry.vote for entry in section.entries)


def _moved(finding: Finding, distance: int) -> Finding:
    return Finding._make((finding.start + distance, finding.end + distance, *finding[2:]))

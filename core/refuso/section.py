"""What is known of one piece of a file, and of each block in it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from refuso.errors import RefusoError
from refuso.finding import Finding
from refuso.model.speller import Passage, Reading
from refuso.rules import formats
from refuso.rules.flagged import find_flagged
from refuso.rules.garbled import find_garbled
from refuso.settings import Settings
from refuso.syntax import Piece
from refuso.syntax.block import Block, Role

_SENTENCE_ENDS = tuple(".!?…\"'”’»)")


class Result(NamedTuple):
    """The costly work on one passage, which depends on nothing else."""

    reading: Reading
    scan: formats.Scan | None
    fault: Exception | None
    """The bug that kept a rule from reading it."""


def is_bug(error: Exception) -> bool:
    """Anything else, such as a damaged pack, would fail again on the next passage."""
    return not isinstance(error, RefusoError | MemoryError)


class Entry:
    """One block: the passage that it is now read as, and the result once there is one."""

    __slots__ = ("asked", "guess", "passage", "result", "undecided", "vote")

    def __init__(self, passage: Passage) -> None:
        self.passage = self.asked = passage
        self.result: Result | None = None
        self.undecided = False
        """It is too short to tell its own language."""
        self.guess: str | None = None
        self.vote: str | None = None
        """The language that it lends to its neighbours."""

    def answer(self, result: Result) -> None:
        self.result = result
        if self.asked.language is None:
            self.guess, sure = result.reading.language, result.reading.sure
            self.undecided = not sure
            self.vote = self.guess if sure and self.passage.role is not Role.NAME else None

    def borrow(self, before: str | None, after: str | None) -> None:
        """Take the language of the blocks around. A heading goes with what follows it."""
        text, role, _ = self.passage
        heading = role is Role.PROSE and not text.rstrip().endswith(_SENTENCE_ENDS)
        language = (after if heading else None) or before or after or self.guess
        if language != self.asked.language:
            self.asked, self.result = Passage(text, role, language), None


class Section:
    """A piece with its entries. Offsets count from its start, so they outlive edits elsewhere."""

    __slots__ = ("done", "entries", "fault", "findings", "marked", "piece", "scans", "terms")

    def __init__(self, piece: Piece, entries: list[Entry], settings: Settings) -> None:
        self.piece = piece
        self.entries = entries
        self.marked = _marked_blocks(piece, settings)
        """The few blocks in which the last step of a check will find something of its own."""
        self.done = False
        self.findings: Sequence[tuple[Finding, str | None]] = ()
        """Each with the name that would excuse it, if the file's code used that name."""
        self.scans: Sequence[tuple[Block, formats.Scan]] = ()
        self.terms: Sequence[str] = ()
        self.fault: Exception | None = None

    def gather(self) -> None:
        """Bring `findings`, `scans`, `terms` and `fault` up to date with the entries."""
        findings, scans, fault = [], [], None
        terms: list[str] = []
        for block, entry in zip(self.piece.blocks, self.entries, strict=True):
            if entry.result:
                fault = fault or entry.result.fault
                terms += entry.result.reading.terms
                for finding in entry.result.reading.findings:
                    excuse = finding.word.casefold() if finding.word and block.role is not Role.NAME else None
                    findings.append((block.place(finding, self.piece.text), excuse))
                if entry.result.scan:
                    scans.append((block, entry.result.scan))
        self.findings, self.scans, self.terms, self.fault = findings, scans, tuple(terms), fault


def _marked_blocks(piece: Piece, settings: Settings) -> list[Block]:
    def marked(blocks: Sequence[Block]) -> bool:
        flagged = settings.flagged and find_flagged(blocks, piece.text, settings.flagged)
        return bool(flagged or find_garbled(blocks, piece.text))

    return [block for block in piece.blocks if marked([block])] if marked(piece.blocks) else []


def share_languages(sections: Sequence[Section], from_start: bool, to_end: bool) -> None:
    """Give each undecided block a language; beyond the outer votes, only where the file ends."""
    before = None
    run: list[Entry] = []
    for entry in (entry for section in sections for entry in section.entries):
        if entry.vote:
            for undecided in run if before or from_start else ():
                undecided.borrow(before, entry.vote)
            before, run = entry.vote, []
        elif entry.undecided:
            run.append(entry)
    if to_end:
        # In a file of short blocks, their guesses together are better than each alone.
        before = before or next(iter(commonest((entry, entry.guess) for entry in run)), None)
        for undecided in run:
            undecided.borrow(before, None)


def commonest(languages: Iterable[tuple[Entry, str | None]]) -> list[str]:
    """The languages by how much text has them. Names say nothing about a file's language."""
    sizes = Counter[str]()
    for entry, language in languages:
        if language and entry.passage.role is not Role.NAME:
            sizes[language] += len(entry.passage.text)
    return [language for language, _ in sizes.most_common()]

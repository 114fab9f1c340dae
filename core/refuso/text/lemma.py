"""Lemmas: the form under which a dictionary lists a word.

Where a form has several readings, the best one maximizes

    P(reading | form) · P(left neighbour | its part of speech) · P(right neighbour | its part of speech)

All of it is in one trie, `lemmas.marisa`, followed by its CRC-32. Each key is `name<TAB>value`:

    andavamo   an edit that gives the lemma: how many letters to cut, then what to add
    porta      several readings, joined by `|`: a tag, a log prior, an edit
    Luca       a name, which is its own lemma when it has a capital
    -avamo     the edit for an unlisted word with this ending
    <la  >la   for each tag, the log likelihood of this neighbour on the left, or on the right

Every number is one character, counted from `0`.
"""

import mmap
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import marisa_trie

from refuso.errors import PackError
from refuso.model.pack import Pack
from refuso.model.parts import damaged
from refuso.text.normalize import fold
from refuso.text.split import Piece, split
from refuso.text.tokenize import Kind

PART = "lemmas.marisa"
ZERO = ord("0")
UNCHANGED = "0"
LONGEST_ENDING = 9
EDGE = Piece(0, ".", Kind.MARK)
"""The neighbour at either end of a text."""


class Lemma(NamedTuple):
    start: int
    end: int
    word: str
    lemma: str


class Lemmatizer:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._content = _verified(pack)  # The trie reads this buffer, but does not keep it alive.
        self._trie = marisa_trie.Trie().map(self._content)
        self._value = lru_cache(maxsize=1 << 17)(self._look_up)
        self._readings = lru_cache(maxsize=1 << 17)(self._find_readings)

    def lemma(self, word: str) -> str:
        """The likeliest lemma of a word on its own, folded."""
        return self._choose(word, ())

    def lemmas(self, text: str) -> list[Lemma]:
        """Each word of `text`, with the lemma that fits its neighbours."""
        return [
            Lemma(piece.start, piece.end, piece.text, lemma)
            for piece, lemma in self.of_pieces(split(text, self._pack))
            if piece.kind is Kind.WORD
        ]

    def of_pieces(self, pieces: Iterable[Piece]) -> Iterator[tuple[Piece, str]]:
        """Each piece with its lemma. One that is not a word stays as it is."""
        left = EDGE
        for piece, right in pairwise(chain(pieces, [EDGE])):
            neighbours = () if left is right is EDGE else (("<", left), (">", right))
            yield piece, self._choose(piece.text, neighbours) if piece.kind is Kind.WORD else piece.text
            left = piece

    def _find_readings(self, word: str) -> tuple[str, str]:
        """The folded word, and its value in the table."""
        form, capital = fold(word), word[:1].isupper()
        listed = (capital and self._value(form.capitalize())) or self._value(form)
        # An unlisted word with a capital is likely a name: `Athens` is no plural, but `Luca's` is `Luca`.
        guesses = (self._value(ending) for ending in endings(form) if not capital or "'" in ending)
        return form, listed or _first(guesses) or UNCHANGED

    def _choose(self, word: str, neighbours: Sequence[tuple[str, Piece]]) -> str:
        form, value = self._readings(word)
        if "|" not in value:
            return edited(form, value)
        rows = [_first(self._value(side + cue) for cue in cues(piece)) for side, piece in neighbours]

        def score(reading: str) -> int:
            tag = ord(reading[0]) - ZERO
            return ord(reading[1]) + sum(ord(row[tag]) for row in rows if row)

        return edited(form, max(value.split("|"), key=score)[2:])

    def _look_up(self, name: str) -> str:
        # The trie holds UTF-8, which has no lone surrogates, and its keys are all short.
        if not name.isprintable() or len(name) > 100:
            return ""
        keys: list[str] = self._trie.keys(name + "\t")
        return keys[0][len(name) + 1 :] if keys else ""


def edited(form: str, edit: str) -> str:
    return sys.intern(form[: len(form) - (ord(edit[0]) - ZERO)] + edit[1:])


def endings(form: str) -> list[str]:
    """The names of the endings that leave two letters or more, longest first."""
    return ["-" + form[-length:] for length in range(min(LONGEST_ENDING, len(form) - 2), 0, -1)]


def cues(neighbour: Piece) -> tuple[str, ...]:
    """What a neighbour can be known by, from the most telling to the least."""
    if neighbour.kind is Kind.MARK:
        return (fold(neighbour.text),)
    if neighbour.kind is not Kind.WORD:
        return (neighbour.kind.name,)
    form = fold(neighbour.text)
    return form, "NAME" if neighbour.text[0].isupper() else "-" + form[-2:]


def checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(4, "big")


def _first(values: Iterator[str]) -> str:
    return next(filter(None, values), "")


def _verified(pack: Pack) -> memoryview:
    """marisa trusts its input, and crashes on a damaged file."""
    path = pack.folder / PART
    try:
        with path.open("rb") as file:
            content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except FileNotFoundError:
        raise PackError(f"the pack {pack.tag!r} has no lemmas: {path} is missing") from None
    except (OSError, ValueError) as error:
        raise damaged(pack.folder, f"{PART}: {error}") from None
    if len(content) <= 4 or checksum(content[:-4]) != content[-4:]:
        raise damaged(pack.folder, f"{PART} fails its checksum")
    return content[:-4]

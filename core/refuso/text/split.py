"""A text as a flat list of the checker's own tokens, with nothing but white space left out."""

import re
import sys
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from refuso.errors import LimitError
from refuso.model.pack import Pack
from refuso.text.normalize import APOSTROPHES
from refuso.text.tokenize import RUN, Kind, Token, tokens_of

MOST_MARKS = 1_000
_SYMBOLS = re.compile(r"[^\w\s\0-\x7f]{30,}")
_RUN = re.compile(f"{RUN.pattern}|`")


class Piece(NamedTuple):
    start: int
    text: str
    kind: Kind

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def refuse_floods(text: str) -> str:
    """Unicode normalization sorts a letter's combining marks, which takes quadratic time."""
    for symbols in _SYMBOLS.finditer(text):
        if sum(map(bool, map(unicodedata.combining, symbols[0]))) > MOST_MARKS:
            raise LimitError(
                f"more than {MOST_MARKS:,} combining marks in a row, at character {symbols.start()}"
            )
    return text


def split(text: str, pack: Pack) -> Iterator[Piece]:
    @cache
    def tokens(run: str) -> list[Token]:
        found = tokens_of(run, pack.language.elision)
        if found and len(run) > 1 and run[-1] in APOSTROPHES:
            start, end, kind = found[-1]
            # A final apostrophe is part of `po'`, but only closes the quotation in `'gatto'`.
            if kind is Kind.WORD and end - start > 1 and not pack.lexicon.knows(run[start:end]):
                return [*found[:-1], (start, end - 1, kind), (end - 1, end, Kind.MARK)]
        return found

    # The checker skips asterisks and lone backticks as markup. Here they are marks like any other.
    for run in _RUN.finditer(refuse_floods(text).replace("*", "!")):
        at = run.start()
        for start, end, kind in tokens(run[0]):
            yield Piece(at + start, sys.intern(text[at + start : at + end]), kind)

"""A text as a flat list of the checker's own tokens, with nothing but white space left out."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from refuso.model.pack import Pack
from refuso.text.normalize import APOSTROPHES, fold
from refuso.text.tokenize import RUN, Kind, tokens_of

# The checker skips these two marks as markup.
_RUN = re.compile(rf"{RUN.pattern}|[*`]")


class Piece(NamedTuple):
    start: int
    text: str
    kind: Kind

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def split(text: str, pack: Pack) -> Iterator[Piece]:
    @cache
    def pieces_of(run: str) -> list[tuple[int, str, Kind]]:
        pieces = [(start, run[start:end], kind) for start, end, kind in tokens_of(run, pack.language.elision)]
        if pieces:
            start, last, kind = pieces[-1]
            # A final apostrophe is part of `po'`, but only closes the quotation in `'gatto'`.
            apostrophe = kind is Kind.WORD and len(last) > 1 and last[-1] in APOSTROPHES
            if apostrophe and not pack.lexicon.knows(fold(last)):
                pieces[-1:] = [(start, last[:-1], kind), (start + len(last) - 1, last[-1], Kind.MARK)]
        return pieces

    for run in _RUN.finditer(text):
        for start, piece, kind in pieces_of(run[0]):
            yield Piece(run.start() + start, piece, kind)

"""The words in force for one language: the pack's, narrowed to a variant, and the user's own."""

import struct
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import accumulate, compress

import numpy as np

from refuso.model import symbols
from refuso.model.arrays import Array
from refuso.model.lexicon import (
    ABSENT,
    LISTED,
    MISSPELLING,
    NOT_IN_VARIANT,
    STEPS_A_NAT,
    TRUSTED_CAPITAL,
    TRUSTED_LOWER,
)
from refuso.model.network import REACH
from refuso.model.pack import Pack
from refuso.model.search import Index
from refuso.text.normalize import Shape, fold, shape_of
from refuso.text.tokenize import Kind, tokens_of

NOT_A_WORD, TRUSTED, DOUBTFUL, OWN = range(4)
"""A token's standing. OWN words are left alone: the user's, and those in mixed case or another script."""
TOKEN_FIELDS = ("start", "end", "entry", "symbol", "shape", "standing")
_TOKEN = struct.Struct(f"={len(TOKEN_FIELDS)}i")
BREAK = " "
"""A run that no text holds. It stands between passages, for as many tokens as a window reaches."""
LONGEST_WORD = 48
"""A longer one is judged by this much of it."""
OWN_COST = 13 * STEPS_A_NAT
"""A word that the user took the trouble to add counts as a fairly common one."""
_MOST_CACHED_RUNS = 20_000


class Vocabulary:
    def __init__(self, pack: Pack, variant: str | None = None, own_words: Collection[str] = ()) -> None:
        self.pack, self.language, self.lexicon = pack, pack.language, pack.lexicon
        self.excluded = NOT_IN_VARIANT[self.language.variants.index(variant)] if variant else 0
        self._own_words = own_words
        self._flags, self._symbols = self.lexicon.flags.data, self.lexicon.symbols.data
        self._cache: dict[str, bytes] = {}

    @cached_property
    def _own(self) -> dict[str, str]:
        """The user's words and their regular inflections, from the folded form to the written one."""
        words = sorted(self._own_words)
        forms = [form for word in words for form in self.language.rewrite(word, self.language.inflections)]
        # An inflection that the pack knows for a misspelling would hide a typo.
        folded = list(map(fold, forms))
        wrong = self.lexicon.flags[self.lexicon.entries(folded)] & MISSPELLING
        own = dict(compress(zip(folded, forms, strict=True), (wrong == 0).tolist()))
        return own | {fold(word): word for word in words}

    @cached_property
    def own_words(self) -> list[str]:
        """Folded. Their entries follow the lexicon's."""
        return list(self._own)

    @cached_property
    def own_index(self) -> Index:
        encoded = [self.pack.channel.alphabet.encode(word) for word in self.own_words]
        return Index(Index.build(encoded, np.full(len(encoded), OWN_COST), np.arange(len(encoded))))

    def folded(self, entry: int) -> str:
        return (
            self.lexicon.word(entry)
            if entry < self.lexicon.size
            else self.own_words[entry - self.lexicon.size]
        )

    def written(self, entry: int) -> str:
        return self.lexicon.written(entry) if entry < self.lexicon.size else self._own[self.folded(entry)]

    def tokens(self, runs: Sequence[str]) -> tuple[Array, Array]:
        """The tokens of all the runs, a row for each of TOKEN_FIELDS, and where each run's begin."""
        if len(self._cache) > _MOST_CACHED_RUNS:
            self._cache = {}
        cache = self._cache
        packed = [cache.get(run) or self._read(run) for run in runs]
        bounds = np.fromiter(accumulate(map(len, packed), initial=0), int, len(runs) + 1) // _TOKEN.size
        return np.frombuffer(b"".join(packed), np.int32).reshape(-1, len(TOKEN_FIELDS)).T, bounds

    def _read(self, run: str) -> bytes:
        if run == BREAK:
            return _other(0, 0, symbols.EDGE) * REACH
        packed = b"".join(
            [
                self._word(run[start:end], start)
                if kind is Kind.WORD
                else _other(start, end, symbols.nonword_symbol(run[start:end], kind))
                for start, end, kind in tokens_of(run, self.language.elision)
            ]
        )
        if len(run) <= LONGEST_WORD:
            self._cache[run] = packed
        return packed

    def _word(self, word: str, start: int) -> bytes:
        end = start + len(word)
        word = word[:LONGEST_WORD]
        folded, shape = fold(word), shape_of(word)
        entry = self.lexicon.entry(folded)
        flags = self._flags[entry]
        symbol = self._symbols[entry]
        if self._own_words and folded in self._own:
            standing = OWN
            if entry == ABSENT and shape is Shape.LOWER:
                symbol = self.lexicon.endings.symbol(folded)
        elif flags & (TRUSTED_CAPITAL if shape else TRUSTED_LOWER) and not flags & self.excluded:
            standing = TRUSTED
        elif "'" in folded and (cut := self._detachable(folded, flags)):
            return self._word(word[:-cut], start) + _other(end - cut, end, symbols.HIDDEN)
        else:
            in_script = folded.isascii() or self.pack.channel.alphabet.covers(folded)
            standing = DOUBTFUL if in_script and shape is not Shape.MIXED else OWN
        return _TOKEN.pack(start, end, entry, symbol, shape, standing)

    def _detachable(self, folded: str, flags: int) -> int:
        """The length of an ending that is no part of the word, such as `'s` or a closing quote."""
        if flags & (MISSPELLING | LISTED) or len(folded) < 3:
            return 0
        if folded.endswith("'"):
            stem = folded[:-1]
            stands_for_accent = any(
                self.lexicon.listed(fold(stem + mark)) != ABSENT for mark in "\u0300\u0301"
            )
            return int(not stands_for_accent and self.lexicon.listed(stem) != ABSENT)
        return next(
            (len(e) for e in self.language.enclitics if folded.endswith(e) and len(folded) > len(e)), 0
        )


def _other(start: int, end: int, symbol: int) -> bytes:
    return _TOKEN.pack(start, end, ABSENT, symbol, Shape.LOWER, NOT_A_WORD)

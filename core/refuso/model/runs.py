"""Passages cut into runs, which is the same in every language, and how common each run is in each."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import count

import numpy as np

from refuso.model.arrays import Array
from refuso.model.lexicon import STEPS_A_NAT
from refuso.model.pack import Pack
from refuso.model.vocabulary import BREAK, LONGEST_WORD
from refuso.text.normalize import fold
from refuso.text.tokenize import NAME_PART, RUN

UNKNOWN_COST = 17.0
"""In nats. For telling languages apart, all words rarer than this are alike."""


class Runs:
    def __init__(self, texts: Sequence[str], are_names: Sequence[bool] | None = None) -> None:
        self._texts = texts
        self.are_names = np.array(are_names or [False] * len(texts), bool)
        self._patterns = [NAME_PART if is_name else RUN for is_name in self.are_names.tolist()]
        runs: list[str] = []
        self._starts = []
        for text, pattern in zip(texts, self._patterns, strict=True):
            self._starts.append(len(runs))
            runs.append(BREAK)
            runs += pattern.findall(text)
        runs.append(BREAK)
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self.numbers = np.fromiter(map(numbers.__getitem__, runs), np.intp, len(runs))
        """For each run, its index in `distinct`."""
        self.distinct = list(numbers)
        self.passages = np.repeat(np.arange(len(texts)), np.diff([*self._starts, len(runs)]))
        self._offsets: dict[int, list[int]] = {}
        self._costs: dict[tuple[Pack, bool], Array] = {}

    def offset(self, run: int) -> int:
        """Where a run starts in its passage. Few runs are ever asked about, so this is worked out late."""
        passage = int(self.passages[run])
        if passage not in self._offsets:
            matches = self._patterns[passage].finditer(self._texts[passage])
            self._offsets[passage] = [match.start() for match in matches]
        return self._offsets[passage][run - self._starts[passage] - 1]

    def totals(self, by_distinct_run: Array) -> Array:
        """For each passage, the sum of a figure over its runs."""
        return np.bincount(self.passages, by_distinct_run[self.numbers], len(self._texts))

    @cached_property
    def words(self) -> list[str]:
        """Each distinct run folded, if it is a word or an elision and a word; else empty."""
        folded = [fold(run[:LONGEST_WORD]) for run in self.distinct]
        return [word if word.replace("'", "").isalpha() else "" for word in folded]

    def costs(self, pack: Pack, foreign: bool = False) -> Array:
        """-log P of each distinct run in the pack's language, or in the foreign one that uses it most."""
        if (pack, foreign) not in self._costs:
            words = self.words
            if pack.language.elision and not foreign:
                words = [word.rpartition("'")[2] or word if "'" in word else word for word in words]
            costs = (
                pack.lexicon.foreign_costs(words)
                if foreign
                else pack.lexicon.costs[pack.lexicon.entries(words)]
            )
            self._costs[pack, foreign] = np.minimum(costs / STEPS_A_NAT, UNKNOWN_COST)
        return self._costs[pack, foreign]

"""Norvig's corrector: a known word, else those one edit away, else two. The baseline for the other models."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from rapidfuzz.distance import OSA, DamerauLevenshtein
from rapidfuzz.process import cdist

from refuso.model.lexicon import OFFENSIVE, Lexicon

_MOST_EDITS = 2
_AT_ONCE = 128


class Baseline:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        groups = defaultdict(list)
        for word in self._lexicon.words():
            groups[len(word)].append(word)
        return groups

    def nearest(self, words: Sequence[str]) -> list[list[str]]:
        """For each folded word, all the words of the lexicon at the least distance from it."""
        found = {word: [word] if self._lexicon.knows(word) else [] for word in words}
        for edits in range(1, _MOST_EDITS + 1):
            unsolved = defaultdict(list)
            for word in found:
                if not found[word]:
                    unsolved[len(word)].append(word)
            for length, group in unsolved.items():
                lengths = range(length - edits, length + edits + 1)
                choices = [word for size in lengths for word in self._by_length.get(size, ())]
                for start in range(0, len(group), _AT_ONCE):
                    for typed, meant in self._within(group[start : start + _AT_ONCE], choices, edits):
                        found[typed].append(meant)
        return [found[word] for word in words]

    def _within(self, typed: list[str], choices: list[str], edits: int) -> list[tuple[str, str]]:
        # A second edit may touch the same letters as the first, which the quicker OSA counts as three.
        bound = 2 * edits - 1
        distances = cdist(typed, choices, scorer=OSA.distance, score_cutoff=bound, dtype=np.uint8)
        rows, columns = np.nonzero(distances <= bound)
        return [
            (typed[row], choices[column])
            for row, column in zip(rows.tolist(), columns.tolist(), strict=True)
            if DamerauLevenshtein.distance(typed[row], choices[column]) <= edits
            and not self._lexicon.flags[self._lexicon.entry(choices[column])] & OFFENSIVE
        ]

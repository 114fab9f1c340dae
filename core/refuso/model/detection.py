"""Which language each passage is in, by how common its words are in each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from refuso.model.arrays import Array
from refuso.model.pack import Pack
from refuso.model.runs import UNKNOWN_COST, Runs

_MOST_A_WORD = 6.0
"""In nats: no one word settles the matter."""
_SURE = 8.0
_LEAST_FOREIGN_WORDS = 3


class Detected(NamedTuple):
    best: Array
    """For each passage, the index of the language that fits it best."""
    sure: Array
    foreign: Array
    """It is in none of the languages."""


def detect(runs: Runs, packs: Sequence[Pack]) -> Detected:
    costs = np.stack([runs.costs(pack) for pack in packs])
    lowest = costs.min(axis=0)
    # Names belong to every language, so a word with a capital counts for less.
    is_word, is_lower = (np.fromiter(flags, bool) for flags in (runs.words, map(str.islower, runs.distinct)))
    weight = is_word * (0.5 + 0.5 * is_lower)
    regrets = np.stack([runs.totals(weight * np.minimum(cost - lowest, _MOST_A_WORD)) for cost in costs])
    ranked = np.sort(regrets, axis=0)
    sure = ranked[1] - ranked[0] >= _SURE if len(packs) > 1 else np.ones(regrets.shape[1], bool)

    elsewhere = runs.costs(max(packs, key=lambda pack: pack.lexicon.foreign_size), foreign=True)
    best = regrets.argmin(axis=0)
    passages = np.arange(len(best))
    gains = np.stack([runs.totals(weight * (cost - elsewhere).clip(-3, _MOST_A_WORD)) for cost in costs])
    strangers = runs.totals(weight * (lowest - elsewhere > 2))
    unknown = runs.totals(weight * (np.minimum(lowest, elsewhere) >= UNKNOWN_COST))
    total = runs.totals(weight)
    foreign = (
        ~runs.are_names
        & (strangers >= _LEAST_FOREIGN_WORDS)
        & (strangers + unknown >= 0.4 * total)
        & (gains[best, passages] >= np.maximum(2 * total, 2 * _SURE))
    )
    return Detected(best, sure, foreign)

"""Which language each passage is in, by how common its words are in each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from refuso.model.arrays import Array
from refuso.model.stream import UNKNOWN_COST, Lookups, Runs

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
    words: Array


def detect(runs: Runs, lookups: Sequence[Lookups]) -> Detected:
    costs = np.stack([lookup.costs for lookup in lookups])
    lowest = costs.min(axis=0)
    first = lookups[0]
    # Names belong to every language, so a word with a capital counts for less.
    weight = np.minimum(first.words, 1) * (0.5 + 0.5 * first.lower_case)
    regrets = np.stack([runs.totals(weight * np.minimum(cost - lowest, _MOST_A_WORD)) for cost in costs])
    ranked = np.sort(regrets, axis=0)
    sure = ranked[1] - ranked[0] >= _SURE if len(lookups) > 1 else np.ones(regrets.shape[1], bool)

    elsewhere = np.min([lookup.foreign_costs for lookup in lookups], axis=0)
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
    return Detected(best, sure, foreign, runs.totals(first.words))

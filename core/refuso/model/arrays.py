"""Ragged arrays: many short lists laid end to end, so that one numpy call serves them all."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def expand(starts: Array, ends: Array) -> tuple[Array, Array]:
    """For every number in every range, which range it is in, and the number."""
    lengths = ends - starts
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (ends - np.cumsum(lengths))[owners]


def distinct(numbers: Array) -> tuple[Array, Array]:
    """The different numbers in order, and where each one given is among them. `np.unique` starts slowly."""
    ordered = np.sort(numbers)
    values = ordered[np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)]]
    return values, values.searchsorted(numbers)


def best_in_groups(owners: Array, scores: Array, most: int, margin: float = np.inf) -> Array:
    """By owner and best first, the indices of its `most` highest scores within `margin` of its top one."""
    order = np.lexsort((-scores, owners))
    sorted_owners = owners[order]
    leader = np.searchsorted(sorted_owners, sorted_owners)
    ranked = scores[order]
    kept: Array = order[(np.arange(len(order)) - leader < most) & (ranked >= ranked[leader] - margin)]
    return kept


def softmax_in_groups(owners: Array, scores: Array) -> Array:
    """Scores in nats as probabilities that add up to 1 for each owner."""
    top = np.full(owners.max(initial=0) + 1, -np.inf)
    np.maximum.at(top, owners, scores)
    weights = np.exp(scores - top[owners])
    shares: Array = weights / np.bincount(owners, weights)[owners]
    return shares

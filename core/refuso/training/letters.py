"""Estimate the letter model from the rare words, which are the ones that a new word resembles."""

from collections.abc import Sequence

import numpy as np

from refuso.model.alphabet import Alphabet
from refuso.model.arrays import Array
from refuso.model.letters import CODES, ORDER, letter_contexts
from refuso.training.channel import to_costs


def letters_part(words: Sequence[str], names: Sequence[str], alphabet: Alphabet) -> dict[str, Array]:
    return {"costs": np.stack([_estimate(words, alphabet), _estimate(names or words, alphabet)])}


def _estimate(words: Sequence[str], alphabet: Alphabet) -> Array:
    """Witten-Bell smoothing, from single letters up."""
    indices, used = letter_contexts(alphabet.matrix(words))
    probabilities = np.full(CODES, 1 / CODES)
    for order in range(1, ORDER + 1):
        counts = np.bincount(indices[used] % CODES**order, minlength=CODES**order).reshape((CODES,) * order)
        novelty = 2 * np.count_nonzero(counts, axis=-1, keepdims=True) + 1
        probabilities = (counts + novelty * probabilities) / (counts.sum(axis=-1, keepdims=True) + novelty)
    return to_costs(probabilities.ravel())

"""How much a string looks like a rare word or name of the language: a model of each letter given three."""

from collections.abc import Mapping, Sequence

import numpy as np

from refuso.model.alphabet import Alphabet, framed, lengths_of
from refuso.model.arrays import Array
from refuso.model.lexicon import STEPS_A_NAT

CODES = 32
"""The rarest letters share the last code, which keeps the table at a megabyte."""
ORDER = 4


def letter_contexts(matrix: Array) -> tuple[Array, Array]:
    """The table index of each letter and of each word's end, and which places of the matrix hold one."""
    lengths = lengths_of(matrix)
    width = matrix.shape[1] + 1
    rows = np.minimum(framed(matrix, lengths, ORDER - 2, width + ORDER - 1), CODES - 1)
    indices = sum(rows[:, i : i + width] * CODES ** (ORDER - 1 - i) for i in range(ORDER))
    return np.asarray(indices), np.arange(width) <= lengths[:, None]


class LetterModel:
    def __init__(self, part: Mapping[str, Array], alphabet: Alphabet) -> None:
        self._costs, self._alphabet = part["costs"], alphabet

    def log_probabilities(self, words: Sequence[str]) -> Array:
        indices, used = letter_contexts(self._alphabet.matrix(words))
        return np.asarray((self._costs[indices] * used).sum(axis=1) / -STEPS_A_NAT)

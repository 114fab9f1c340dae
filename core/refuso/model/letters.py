"""How much a string looks like a rare word, or a name: a model of each letter given three."""

from collections.abc import Mapping, Sequence

import numpy as np

from refuso.model.alphabet import END, OTHER, SIZE, Alphabet, framed, lengths_of
from refuso.model.arrays import Array
from refuso.model.lexicon import STEPS_A_NAT

CODES = 27
"""One is the word's edge, and the rarest letters share the last, which keeps a table at half a megabyte."""
ORDER = 4
_CODES = (np.arange(SIZE) - END).clip(0, CODES - 1)
_CODES[OTHER] = CODES - 1
_LEAST_COST = 14.0
"""In nats. The model likes short strings, but the likely ones among those have been met already."""


def letter_contexts(matrix: Array) -> tuple[Array, Array]:
    """The table index of each letter and of each word's end, and which places of the matrix hold one."""
    lengths = lengths_of(matrix)
    width = matrix.shape[1] + 1
    rows = _CODES[framed(matrix, lengths, ORDER - 2, width + ORDER - 1)]
    indices = sum(rows[:, i : i + width] * CODES ** (ORDER - 1 - i) for i in range(ORDER))
    return np.asarray(indices), np.arange(width) <= lengths[:, None]


class LetterModel:
    def __init__(self, part: Mapping[str, Array], alphabet: Alphabet) -> None:
        self._costs, self._alphabet = part["costs"], alphabet

    def log_probabilities(self, words: Sequence[str]) -> Array:
        """Two rows: as new words, and as new names."""
        indices, used = letter_contexts(self._alphabet.matrix(words))
        return np.asarray(
            -np.logaddexp((self._costs[:, indices] * used).sum(axis=2) / STEPS_A_NAT, _LEAST_COST)
        )

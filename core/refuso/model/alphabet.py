"""A pack's letters as small numbers, so that words can be handled as rows of a matrix."""

from collections.abc import Sequence

import numpy as np

from refuso.model.arrays import Array

PADDING, OTHER, START, END, FIRST_LETTER = range(5)
SIZE = 64
_COMMON_CODES = bytes(range(FIRST_LETTER, FIRST_LETTER + 32))


class _Codes(dict[int, int]):
    def __missing__(self, letter: int) -> int:
        return OTHER


class Alphabet:
    def __init__(self, letters: str) -> None:
        """`letters` has the commonest first."""
        self.letters = letters
        self._codes = _Codes({ord(letter): code for code, letter in enumerate(letters, FIRST_LETTER)})

    def encode(self, word: str) -> bytes:
        return word.translate(self._codes).encode()

    def covers(self, letters: str) -> bool:
        """Whether lower-case `letters` are mostly in this script."""
        return 2 * len(self.encode(letters).translate(None, _COMMON_CODES)) < len(letters)

    def matrix(self, words: Sequence[str]) -> Array:
        """One padded row for each word."""
        return as_matrix([self.encode(word) for word in words])


def as_matrix(encoded: Sequence[bytes]) -> Array:
    strings = np.array(encoded, "S")
    return strings.view(np.uint8).reshape(len(encoded), strings.itemsize)


def as_strings(matrix: Array) -> list[bytes]:
    strings: list[bytes] = np.ascontiguousarray(matrix).view(f"S{matrix.shape[1]}").ravel().tolist()
    return strings


def lengths_of(matrix: Array) -> Array:
    lengths: Array = (matrix != PADDING).sum(axis=1)
    return lengths


def framed(matrix: Array, lengths: Array, before: int, width: int) -> Array:
    """Each word between START and END, after `before` columns of padding, in rows of `width`."""
    rows = np.zeros((len(matrix), width), np.int32)
    letters = matrix[:, : width - before - 1]
    rows[:, before] = START
    rows[:, before + 1 : before + 1 + letters.shape[1]] = letters
    rows[np.arange(len(matrix)), before + 1 + lengths] = END
    return rows

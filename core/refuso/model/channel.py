"""P(typed | meant), for a word that was mistyped, by the substring edits of Brill and Moore (2000).

A slip turns one to three letters of the meant word into up to three typed ones; the word's two ends count as
letters, which gives slips their position. The cheapest way to cut both words into slips and copied letters is
found by dynamic programming, for many pairs at once.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from refuso.model.alphabet import SIZE, Alphabet, framed, lengths_of
from refuso.model.arrays import Array
from refuso.model.lexicon import STEPS_A_NAT
from refuso.model.parts import unpack_text

LONGEST_SLIP = 3
LOST_SPACE = -5.0
"""The log probability of running two words together. Pairs cannot show it: they hold no kept spaces."""
BAND = 3
"""How far the two words may drift apart, unless their lengths differ by more."""
_PAIRS_AT_ONCE = 1024
_UNREACHED = 20_000
_MEANT, _TYPED = np.array([(m, t) for m in range(1, LONGEST_SLIP + 1) for t in range(LONGEST_SLIP + 1)]).T


def substring_key(codes: bytes) -> int:
    key = 0
    for code in codes:
        key = key * SIZE + code
    return key


def _numbering(keys: Array, step: int) -> Array:
    """From a substring's key to its row or column of the table, where 0 stands for any other substring."""
    numbers = np.zeros(SIZE**LONGEST_SLIP, np.int32)
    numbers[keys] = step * np.arange(1, len(keys) + 1)
    return numbers


def _substring_keys(rows: Array) -> Array:
    """[length, position, word]: the key of the substring that ends at each position after the first two."""
    letters = rows.T
    keys = np.zeros((LONGEST_SLIP + 1, len(letters) - 2, len(rows)), np.int32)
    keys[1] = letters[2:]
    keys[2] = keys[1] + SIZE * letters[1:-1]
    keys[3] = keys[2] + SIZE * SIZE * letters[:-2]
    return keys


class Channel:
    def __init__(self, part: Mapping[str, Array]) -> None:
        self.alphabet = Alphabet(unpack_text(part["alphabet"]))
        self._costs = part["costs"].ravel()
        self._rows = _numbering(part["meant"], part["costs"].shape[1])
        self._columns = _numbering(part["typed"], 1)

    def log_probabilities(self, typed: Sequence[str], meant: Sequence[str]) -> Array:
        """log P(typed | meant) for each pair of folded words."""
        return self.score(self.alphabet.matrix(typed), self.alphabet.matrix(meant))

    def score(self, typed: Array, meant: Array) -> Array:
        """The same, for words as rows of letter codes."""
        typed_lengths, meant_lengths = lengths_of(typed), lengths_of(meant)
        bands = np.maximum(np.abs(typed_lengths - meant_lengths), BAND)
        costs = np.empty(len(typed), np.float32)
        for band in set(bands.tolist()):
            pairs = np.flatnonzero(bands == band)
            pairs = pairs[np.argsort(meant_lengths[pairs], kind="stable")]  # Like lengths waste less padding.
            for start in range(0, len(pairs), _PAIRS_AT_ONCE):
                part = pairs[start : start + _PAIRS_AT_ONCE]
                typed_length, meant_length = typed_lengths[part], meant_lengths[part]
                table, _ = self._fill(typed[part], typed_length, meant[part], meant_length, band)
                drift = typed_length - meant_length + band + LONGEST_SLIP
                costs[part] = table[meant_length + 1 + LONGEST_SLIP, drift, np.arange(len(part))]
        return costs / -STEPS_A_NAT

    def align(self, typed: str, meant: str) -> list[tuple[str, str, float]]:
        """The likeliest cut of both words: (meant part, typed part, log probability). Copies score 0."""
        band = max(abs(len(typed) - len(meant)), BAND)
        typed_row, meant_row = self.alphabet.matrix([typed]), self.alphabet.matrix([meant])
        table, slips = self._fill(typed_row, lengths_of(typed_row), meant_row, lengths_of(meant_row), band)
        parts = []
        i, j = len(meant) + 2, len(typed) + 2
        if table[i + LONGEST_SLIP - 1, j - i + band + LONGEST_SLIP, 0] >= _UNREACHED:
            return [(meant, typed, float(self.score(typed_row, meant_row)[0]))]
        while i > 0:
            drift = j - i + band
            before = table[i + LONGEST_SLIP - 1 - _MEANT, drift + LONGEST_SLIP + _MEANT - _TYPED, 0]
            costs = slips[i - 1][:, drift, 0]
            move = int(np.argmin(before + costs))
            earlier_i, earlier_j = i - int(_MEANT[move]), j - int(_TYPED[move])
            pair = meant[max(earlier_i - 1, 0) : i - 1], typed[max(earlier_j - 1, 0) : max(j - 1, 0)]
            if any(pair):
                parts.append((*pair, -int(costs[move]) / STEPS_A_NAT))
            i, j = earlier_i, earlier_j
        return parts[::-1]

    def _fill(
        self, typed: Array, typed_lengths: Array, meant: Array, meant_lengths: Array, band: int
    ) -> tuple[Array, list[Array]]:
        """The least cost of each pair of prefixes, as [meant prefix, drift, pair] with a margin all round."""
        longest = int(meant_lengths.max()) + 2
        meant_parts = self._rows[_substring_keys(framed(meant, meant_lengths, 2, longest + 2))]
        typed_parts = self._columns[
            _substring_keys(framed(typed, typed_lengths, band + 2, longest + 2 * band + 2))
        ]
        width = 2 * band + 1
        table = np.full((longest + LONGEST_SLIP, width + 2 * LONGEST_SLIP, len(typed)), _UNREACHED, np.int16)
        table[LONGEST_SLIP - 1, band + LONGEST_SLIP] = 0
        cells = table.reshape(-1, len(typed))
        sources = ((LONGEST_SLIP - _MEANT) * table.shape[1] + LONGEST_SLIP + _MEANT - _TYPED)[:, None]
        sources = sources + np.arange(width)
        slips = []
        for i in range(longest):
            keys = meant_parts[1:, i, None, None] + typed_parts[:, i : i + width]
            slips.append(self._costs.take(keys).reshape(len(_MEANT), width, -1))
            totals = cells[i * table.shape[1] :].take(sources, axis=0)
            totals += slips[-1]
            totals.min(axis=0, out=table[i + LONGEST_SLIP, LONGEST_SLIP:-LONGEST_SLIP], initial=_UNREACHED)
        return table, slips

"""Find the words that are spelled, or that sound, nearly like a typed one.

Each word has a 64-bit mask of the letters it holds, and how many times. An edit changes at most two bits, so
a bit count over the words of about the right length leaves few to measure properly.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from refuso.model.alphabet import FIRST_LETTER, SIZE, Alphabet, as_matrix, as_strings
from refuso.model.arrays import Array, best_in_groups
from refuso.model.language import Language

LONGEST = 32
"""No longer word is offered as a correction."""
_EDIT_COST = 44
"""Roughly what the channel charges for an edit, in steps of cost. It only picks the words that it sees."""
_MEASURED = 120

# The commonest letters get bits for their second and third use; the rarest share bits.
_RANKS = np.arange(SIZE) - FIRST_LETTER
_BITS = np.zeros((SIZE, LONGEST + 1), np.uint64)
for _use, (_first_bit, _letters) in enumerate([(0, 32), (32, 22), (54, 10)]):
    _has_bit = (_RANKS >= 0) & ((_letters > _RANKS) | (_use == 0))
    _BITS[_has_bit, _use] = np.uint64(1) << (_first_bit + _RANKS[_has_bit] % _letters).astype(np.uint64)


def _masks(matrix: Array) -> Array:
    letters = np.sort(matrix, axis=1)
    columns = np.arange(letters.shape[1], dtype=np.int8)
    starts = np.where(letters != np.roll(letters, 1, axis=1), columns, 0)
    masks: Array = np.bitwise_or.reduce(
        _BITS[letters, columns - np.maximum.accumulate(starts, axis=1)], axis=1
    )
    return masks


class Matches(NamedTuple):
    queries: Array
    items: Array
    edits: Array


class Index:
    """Strings sorted by length, each with a cost and a number that the caller gives it."""

    def __init__(self, part: Mapping[str, Array], prefix: str = "") -> None:
        self._masks, self._starts, self._letters, self.costs, self.numbers = (
            part[prefix + name] for name in ("masks", "starts", "letters", "costs", "numbers")
        )
        self._bounds = self._starts.tolist()
        sizes = np.diff(self._starts) * np.arange(LONGEST + 1)
        self._offsets = np.cumsum(sizes) - sizes

    @staticmethod
    def build(encoded: Sequence[bytes], costs: Array, numbers: Array, prefix: str = "") -> dict[str, Array]:
        lengths = np.fromiter(map(len, encoded), int, len(encoded))
        order = np.argsort(lengths, kind="stable")[: np.count_nonzero(lengths <= LONGEST)]
        strings = [encoded[i] for i in order.tolist()]
        arrays = {
            "masks": _masks(as_matrix(strings)),
            "starts": np.searchsorted(lengths[order], np.arange(LONGEST + 2)),
            "letters": np.frombuffer(b"".join(strings) + bytes(LONGEST), np.uint8),
            "costs": costs[order].astype(np.uint8),
            "numbers": numbers[order].astype(np.int32),
        }
        return {prefix + name: array for name, array in arrays.items()}

    def spell(self, items: Array) -> Array:
        """The items as rows of letter codes."""
        lengths = np.searchsorted(self._starts, items, "right") - 1
        width = int(lengths.max(initial=1))
        rows = np.ndarray((len(self._letters) - width + 1, width), np.uint8, self._letters, strides=(1, 1))
        offsets = self._offsets[lengths] + (items - self._starts[lengths]) * lengths
        return np.asarray(rows[offsets] * (np.arange(width) < lengths[:, None]))

    def near(self, queries: Sequence[bytes], reaches: Sequence[int], most: int) -> Matches:
        """For each query, the `most` promising items that are about `reach` edits away or fewer."""
        found = []
        for query, mask, reach in zip(queries, _masks(as_matrix(queries)), reaches, strict=True):
            low, high = max(len(query) - reach, 1), min(len(query) + reach, LONGEST)
            first = self._bounds[low]
            bits = np.bitwise_count(self._masks[first : self._bounds[high + 1]] ^ mask)
            items = (bits <= max(2, 2 * reach - 1)).nonzero()[0]
            if len(items) > _MEASURED:
                promise = self.costs[first:].take(items) + bits.take(items) * np.int16(_EDIT_COST // 2)
                items = items[promise.argsort(kind="stable")[:_MEASURED]]
            found.append(items + first)
        owners = np.repeat(np.arange(len(queries)), [len(items) for items in found])
        items = np.concatenate(found)
        typed = np.array(queries, object)[owners].tolist()
        edits = cpdist(typed, as_strings(self.spell(items)), scorer=OSA.distance, dtype=np.int32)
        close = np.flatnonzero(edits <= np.array(reaches)[owners])
        promise = self.costs[items[close]] + _EDIT_COST * edits[close]
        kept = close[best_in_groups(owners[close], -promise, most)]
        return Matches(owners[kept], items[kept], edits[kept])


class Search:
    def __init__(self, part: Mapping[str, Array], alphabet: Alphabet, language: Language) -> None:
        self.spellings = Index(part, "spelling ")
        """Numbered by entry in the lexicon."""
        self._sounds = Index(part, "sound ")
        """Numbered by item of `spellings`."""
        self._alphabet, self._language = alphabet, language

    def sound_alikes(self, words: Sequence[str], most: int) -> tuple[Array, Array]:
        """Pairs of an index into `words` and an item of `spellings`."""
        skeletons = self._language.skeletons(self._language.pronounce(words))
        keys = [self._alphabet.encode(skeleton)[:LONGEST] for skeleton in skeletons]
        queries, sounds, differences = self._sounds.near(keys, [int(len(key) > 2) for key in keys], _MEASURED)
        items = self._sounds.numbers[sounds]
        typed = np.array([self._alphabet.encode(word) for word in words], object)[queries].tolist()
        edits = cpdist(typed, as_strings(self.spellings.spell(items)), scorer=OSA.distance, dtype=np.int32)
        promise = self._sounds.costs[sounds] + _EDIT_COST // 2 * (edits + 2 * differences)
        kept = best_in_groups(queries, -promise, most)
        return queries[kept], items[kept]

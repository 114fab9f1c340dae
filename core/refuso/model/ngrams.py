"""Smoothed bigrams and trigrams of symbols, as evidence to add to the unigram prior.

They live in hash tables of two 16-bit slots a bucket: twelve bits check the key and four hold the value.
One read answers a look-up, at the price of the least useful n-grams and of a wrong hit once in 2,000.
"""

from dataclasses import dataclass

import numpy as np

from refuso.model.arrays import Array

VALUES = np.array(
    [-6, -4, -2.8, -1.9, -1.2, -0.6, 0, 0.6, 1.2, 1.9, 2.7, 3.6, 4.6, 5.8, 7.3, 9.2], np.float32
)
UNSEEN = 0xFFFF
"""As a trigram's third symbol: the evidence for any continuation that is not stored."""


def ngram_keys(*symbols: Array) -> Array:
    keys: Array = symbols[0].astype(np.uint64)
    for symbol in symbols[1:]:
        keys = keys << np.uint64(16) | symbol.astype(np.uint64)
    return keys


def locate(keys: Array, buckets: int) -> tuple[Array, Array]:
    """Each key's bucket, and its check in the high bits of a slot. No check is 0, which means empty."""
    hashes = (keys + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(
        64 - 16 - (buckets - 1).bit_length()
    )
    checks = np.maximum(hashes.astype(np.uint16) & np.uint16(0xFFF0), np.uint16(16))
    return (hashes >> np.uint64(16)).view(np.int64), checks


def _look_up(table: Array, keys: Array, otherwise: Array | np.float32) -> Array:
    buckets, checks = locate(keys, len(table))
    slots = table.view(np.uint32).ravel().take(buckets)
    values = np.minimum(slots.astype(np.uint16) ^ checks, (slots >> 16).astype(np.uint16) ^ checks)
    return np.where(values < len(VALUES), VALUES.take(values, mode="clip"), otherwise)


@dataclass
class Ngrams:
    bigrams: Array
    trigrams: Array
    unseen_after: Array
    unseen_before: Array

    def pair(self, first: Array, second: Array) -> Array:
        """log P(second | first) - log P(second)."""
        unseen = self.unseen_after.take(first) + self.unseen_before.take(second)
        # A hidden neighbour, marked by an infinity, is evidence of nothing.
        return np.where(np.isinf(unseen), 0, _look_up(self.bigrams, ngram_keys(first, second), unseen))

    def triple(self, first: Array, second: Array, third: Array) -> Array:
        """log P(third | first, second) - log P(third | second)."""
        keys = ngram_keys(first, second, third)
        return _look_up(self.trigrams, keys, _look_up(self.trigrams, keys | np.uint64(UNSEEN), np.float32(0)))

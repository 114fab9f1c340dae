"""Morpheme boundaries from a bare word list, after Zellig Harris (1955).

Inside a morpheme the next letter is easy to foresee. At its end many letters can follow, so the number of
different successors peaks.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from refuso.text.normalize import fold
from refuso.text.stem import checked

SHORTEST_STEM = 3


class Segmentation(NamedTuple):
    stem: str
    """The word up to the first boundary that leaves three letters."""
    morphemes: tuple[str, ...]
    varieties: tuple[int, ...]
    """For each letter, how many different letters can follow it. The end of a word counts as one."""


class Harris:
    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted(map(fold, words))
        self._varieties: dict[str, int] = {}

    def segment(self, word: str) -> Segmentation:
        word = checked(word)
        counts = [self.variety(word[:length]) for length in range(len(word) + 1)]
        cuts = [at for at in range(1, len(word)) if counts[at - 1] < counts[at] >= counts[at + 1]]
        stem = word[: next((at for at in cuts if at >= SHORTEST_STEM), len(word))]
        morphemes = tuple(word[start:end] for start, end in pairwise([0, *cuts, len(word)]))
        return Segmentation(stem, morphemes, tuple(counts[1:]))

    def variety(self, prefix: str) -> int:
        if prefix in self._varieties:
            return self._varieties[prefix]
        words, count, length = self._words, 0, len(prefix) + 1
        at = bisect_left(words, prefix)
        while at < len(words) and words[at].startswith(prefix):
            count += 1
            at = bisect_right(words, words[at][:length], at, key=lambda word: word[:length])
        # Only prefixes of listed words are kept, so the list bounds the cache.
        if count:
            self._varieties[prefix] = count
        return count

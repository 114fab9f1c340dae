"""Every string that the pack has met, right or wrong, with how common it is and how far to trust it.

The arrays have one more row than there are entries: row ABSENT describes a string that was never met.
"""

from collections.abc import Mapping, Sequence
from itertools import repeat

import marisa_trie
import numpy as np

from refuso.model.arrays import Array
from refuso.model.language import Language
from refuso.model.parts import unpack_text
from refuso.model.symbols import Endings
from refuso.text.normalize import fold

ABSENT = -1
STEPS_A_NAT = 8
"""Log probabilities are stored as a byte of cost, in these steps."""
NEVER = 255

LISTED = 1
"""A word of the language, as opposed to a string that text happens to hold."""
TRUSTED_LOWER = 2
"""In lower case, it is so unlikely to be a slip that no corrections are sought."""
TRUSTED_CAPITAL = 4
OFFENSIVE = 8
NOT_IN_VARIANT = (16, 32)
"""A misspelling in the language's first or second variant."""
MISSPELLING = 64
IN_CORPUS = 128

CAPITAL_SHARES = np.array([0.002, 0.006, 0.02, 0.06, 0.2, 0.5, 0.8, 0.94, 0.98], np.float32)
"""How often a word has a capital inside a sentence; an entry stores the index of the nearest."""


class Lexicon:
    def __init__(self, part: Mapping[str, Array], language: Language) -> None:
        self._part = part  # The tries point into this memory.
        self._language = language
        self._entries = marisa_trie.Trie().map(part["entries"].data)
        self._foreign = marisa_trie.Trie().map(part["foreign"].data)
        self._written = marisa_trie.Trie().map(part["written"].data)
        self.costs, self.flags = part["costs"], part["flags"]
        self.symbols, self._capitals = part["symbols"], part["capitals"]
        self.endings = Endings(unpack_text(part["endings"]).split())
        self._foreign_costs = np.append(part["foreign_costs"], np.uint8(NEVER))
        self.size, self.foreign_size = len(self._entries), len(self._foreign)

    def entry(self, folded: str) -> int:
        found: int = self._entries.get(folded, ABSENT)
        return found

    def entries(self, words: Sequence[str]) -> Array:
        return _numbers(self._entries, words)

    def word(self, entry: int) -> str:
        word: str = self._entries.restore_key(entry)
        return word

    def written(self, entry: int) -> str:
        """The word with the capitals that it always has, as in `London` and `PostgreSQL`."""
        word = self.word(entry)
        for key in self._written.iterkeys(f"{word}\t"):
            return str(key[len(word) + 1 :]) or word.capitalize()
        return word

    def priors(self, entries: Array) -> Array:
        return np.asarray(self.costs[entries] * np.float32(-1 / STEPS_A_NAT))

    def capital_shares(self, entries: Array) -> Array:
        return np.asarray(CAPITAL_SHARES[self._capitals[entries]])

    def listed(self, folded: str) -> int:
        """The entry of a word of the language, else ABSENT."""
        entry: int = self._entries.get(folded, ABSENT)
        return entry if entry != ABSENT and self.flags[entry] & LISTED else ABSENT

    def beginnings(self, folded: str) -> list[tuple[str, int]]:
        """The words of the language that `folded` starts with, and their entries."""
        return [
            found for found in self._entries.iter_prefixes_with_ids(folded) if self.flags[found[1]] & LISTED
        ]

    def foreign_costs(self, words: Sequence[str]) -> Array:
        """Each folded word's cost in the other language where it is commonest."""
        return np.asarray(self._foreign_costs[_numbers(self._foreign, words)])

    def knows(self, word: str) -> bool:
        folded = fold(word)
        stems = [folded.removesuffix(ending) for ending in self._language.enclitics]
        stems += self._language.rewrite(folded, self._language.forms)
        return any(self.listed(stem) != ABSENT for stem in (folded, *stems))

    def log_prior(self, word: str) -> float:
        return -int(self.costs[self.entry(fold(word))]) / STEPS_A_NAT

    def words(self) -> list[str]:
        listed = (self.flags & LISTED).tolist()
        return [word for word, entry in self._entries.iteritems() if listed[entry]]


def _numbers(trie: marisa_trie.Trie, words: Sequence[str]) -> Array:
    return np.fromiter(map(trie.get, words, repeat(ABSENT)), np.intp, len(words))

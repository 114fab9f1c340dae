"""Learn the channel with no typo pairs, as Kernighan, Church and Gale (1990) did.

They took every string outside their word list for a typo. With a short list or none, most such strings are
rare words, and their differences would be learned as slips. So a string counts only as far as a slip explains
it better than a new word does.
"""

from collections.abc import Callable

import numpy as np
from rapidfuzz.distance import Prefix
from rapidfuzz.process import cpdist

from refuso.model.alphabet import Alphabet
from refuso.model.arrays import Array
from refuso.model.channel import Channel
from refuso.model.letters import LetterModel
from refuso.training.channel import estimate_channel
from refuso.training.entries import Entries
from refuso.training.letters import letters_part
from refuso.training.lexicon import SLIP_RATE
from refuso.training.material import Pair
from refuso.training.neighbours import Neighbours, find_neighbours, slip_chances

_MOST_ROUNDS = 10
_SETTLED = 0.05
"""The share of the counts that may still move in the last round."""
_LEAST_USES = 5
"""With no word list, this many make a string fit to be a correction."""
_LEAST_COUNT = 0.2
_RARER = 5
"""A typo is at least this many times rarer than its correction."""
_SHORTEST = 4
"""Shorter strings are mostly abbreviations."""
_FOLDS = 4


def bootstrap_pairs(entries: Entries, alphabet: Alphabet, report: Callable[[str], None]) -> list[Pair]:
    """Correct the corpus's own typos, starting with all slips equally likely, until the counts settle."""
    words, priors, uses = entries.words, entries.priors, entries.uses
    unlisted = ~entries.authorized & (uses > 0)
    plain = np.array([len(word) >= _SHORTEST and word.isalpha() for word in words], bool)
    typed = np.flatnonzero(unlisted & plain & (entries.capital_shares < 0.6))
    meant = np.flatnonzero(entries.authorized | (uses >= _LEAST_USES))
    near = find_neighbours(words, priors, typed, meant, alphabet, 1, 4)
    plausible = entries.authorized[near.meant] | (uses[near.meant] >= _RARER * uses[near.typed])
    # Words that differ in their last letter alone are mostly forms of one word.
    plausible &= cpdist(*([words[i] for i in side.tolist()] for side in near), scorer=Prefix.distance) > 1
    near = Neighbours(near.typed[plausible], near.meant[plausible])
    as_new_word = _new_word_chances(entries, unlisted, alphabet)

    pairs: list[Pair] = []
    counts = np.zeros(len(near.typed))
    for round in range(1, _MOST_ROUNDS + 1):
        channel = Channel(estimate_channel(pairs, alphabet, substrings=False))
        joint = SLIP_RATE * priors[near.meant] * slip_chances(words, near, channel)
        # Each use beyond the first is evidence for a word.
        total = np.bincount(near.typed, joint, len(words)) + as_new_word * uses**2
        earlier, counts = counts, joint / total[near.typed]
        found = zip(*(column[counts > _LEAST_COUNT].tolist() for column in (*near, counts)), strict=True)
        pairs = [Pair(words[slip], words[right], count) for slip, right, count in found]
        report(f"channel: round {round} corrects {counts.sum():,.0f} of the corpus's own typos")
        if np.abs(counts - earlier).sum() <= _SETTLED * counts.sum():
            break
    return pairs


def _new_word_chances(entries: Entries, unlisted: Array, alphabet: Alphabet) -> Array:
    """The chance that a word of the text is new and is spelled so, by letter models that never saw it."""
    words = np.array(entries.words, object)
    seen, folds = entries.uses > 0, np.arange(len(words)) % _FOLDS
    chances = np.zeros(len(words))
    for fold in range(_FOLDS):
        if len(own := np.flatnonzero(unlisted & (folds == fold))):
            model = LetterModel(letters_part(words[seen & (folds != fold)].tolist(), [], alphabet), alphabet)
            chances[own] = np.exp(model.log_probabilities(words[own].tolist())[0])
    # By Good and Turing, the rarest strings' share of the text is the chance that the next word is new.
    rarest = entries.uses[unlisted & (entries.uses <= 2)].sum()
    return np.asarray(chances * (rarest + 1) / entries.uses.sum() + 1e-30)

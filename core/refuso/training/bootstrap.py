"""Learn the channel with no typo pairs, as Kernighan, Church and Gale (1990) did."""

from collections.abc import Callable

import numpy as np

from refuso.model.alphabet import Alphabet
from refuso.model.channel import Channel
from refuso.training.channel import estimate_channel
from refuso.training.entries import Entries
from refuso.training.lexicon import outnumbers_slips
from refuso.training.material import Pair
from refuso.training.neighbours import find_neighbours, slip_chances

_MOST_ROUNDS = 10


def bootstrap_pairs(entries: Entries, alphabet: Alphabet, report: Callable[[str], None]) -> list[Pair]:
    """Correct the corpus's own typos, starting with all slips equally likely, until the counts settle."""
    words, priors, has_list = entries.words, entries.priors, entries.authorized.any()
    meant = np.flatnonzero(entries.authorized if has_list else entries.uses >= 5)
    near = find_neighbours(words, priors, np.flatnonzero(~entries.authorized & (entries.uses > 0)), meant, alphabet, 1, 4)
    pairs: list[Pair] = []
    counts = np.zeros(len(near.typed))
    for round in range(1, _MOST_ROUNDS + 1):
        joint = priors[near.meant] * slip_chances(words, near, Channel(estimate_channel(pairs, alphabet, False)))
        slips = np.bincount(near.typed, joint, len(words))
        is_typo = ~outnumbers_slips(entries, slips) & (entries.capital_shares < 0.6)
        earlier, counts = counts, (is_typo * np.sqrt(entries.uses))[near.typed] * joint / slips[near.typed]
        found = zip(*(column[counts > 0.05].tolist() for column in (*near, counts)), strict=True)
        pairs = [Pair(words[typed], words[right], count) for typed, right, count in found]
        report(f"channel: round {round} corrects {np.count_nonzero(is_typo):,} of the corpus's own typos")
        if np.abs(counts - earlier).sum() <= 0.03 * counts.sum():
            break
    return pairs

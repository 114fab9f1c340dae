"""Slips that are worked out when the pack is built, being met too often or lying too far to search."""

from dataclasses import dataclass

import numpy as np

from refuso.model.arrays import Array

LIKENESS_SHIFTS = np.arange(0, 8, 2)
ODDS_LEVELS = np.arange(-10, 7, 2)
PRONENESS = 4.0
"""In nats, how much oftener than the average word one may be mistyped. Costs here count down from that."""


@dataclass
class Confusions:
    starts: Array
    """For each symbol, where the common words that it may be a slip for begin in the next four arrays."""
    meant: Array
    """Their symbols."""
    odds: Array
    """The log odds of each against the typed word, by channel and prior, in steps of cost, highest first."""
    costs: Array
    """The channel's cost of each."""
    likeness: Array
    """Two bits for each of LIKENESS."""
    above: Array
    """[symbol, level]: how many of its rivals have odds of at least that one of ODDS_LEVELS."""
    entries: Array
    """For each symbol that is a word, its entry in the lexicon."""
    joins: Array
    """The sorted keys of the pairs of symbols that make a common word when the space between them goes."""
    attested: Array
    """The sorted entries of the misspellings that the training pairs hold."""
    attested_meant: Array
    """For each, the two entries that were meant; the second is ABSENT unless a space was left out."""
    attested_costs: Array

    def promising(self, typed: Array, least_odds: Array) -> Array:
        """For each typed symbol, where its rivals with about these odds or better end."""
        levels = ((least_odds - ODDS_LEVELS[0]) / 2).astype(int).clip(0, len(ODDS_LEVELS) - 1)
        return np.asarray(self.starts[typed] + self.above[typed, levels])

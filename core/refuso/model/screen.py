"""A first, cheap look at every common word: would another that it is often typed for suit its two bigrams?"""

import numpy as np

from refuso.model.arrays import Array, distinct, expand
from refuso.model.candidates import Candidates
from refuso.model.confusions import LIKENESS_SHIFTS, PRONENESS
from refuso.model.hypotheses import Story, set_channel, together
from refuso.model.lexicon import STEPS_A_NAT
from refuso.model.stream import Stream
from refuso.model.vocabulary import TRUSTED
from refuso.text.normalize import Shape

_LEAST_ODDS = -2.0
"""The log odds that a rival needs, given that the word was mistyped at all."""
_BEST_BIGRAMS = 5.0
"""What a rival can hope to gain from its two bigrams."""


def confusion_hypotheses(stream: Stream, candidates: Candidates, neighbours: Array) -> tuple[Array, Array]:
    """The positions of the words that have a fair rival, and the hypotheses for them."""
    table, ngrams = stream.vocabulary.pack.confusions, stream.vocabulary.pack.ngrams
    plain = (stream.shapes == Shape.LOWER) | ((stream.shapes == Shape.TITLE) & stream.starts_sentence)
    places = np.flatnonzero(plain & (stream.standings == TRUSTED) & ~stream.is_alone)
    links = ngrams.pair(neighbours[:-1], neighbours[1:])
    needed = _LEAST_ODDS + links[places - 1] + links[places]
    typed = neighbours[places]
    sites, at = expand(table.starts[typed], table.promising(typed, needed - _BEST_BIGRAMS))
    meant, positions = table.meant[at], places[sites]
    gains = ngrams.pair(neighbours[positions - 1], meant) + ngrams.pair(meant, neighbours[positions + 1])
    fair = np.flatnonzero(table.odds[at] / STEPS_A_NAT + gains > needed[sites])

    places, sites = distinct(positions[fair])
    at = at[fair]
    rivals = candidates.rows_for(sites, Story.CONFUSION, table.entries[table.meant[at]])
    likenesses = table.likeness[at, None] >> LIKENESS_SHIFTS & 3
    set_channel(rivals, slice(None), PRONENESS - table.costs[at] / STEPS_A_NAT, likenesses)
    as_typed = candidates.rows_for(np.arange(len(places)), Story.COMMON, stream.entries[places])
    return places, together(as_typed, candidates.offerable(rivals))

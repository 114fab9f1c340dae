"""The terms that depend on where a word stands and how it is written, not on the word alone."""

import numpy as np

from refuso.model import symbols
from refuso.model.arrays import Array
from refuso.model.hypotheses import Story, hypotheses, select, together
from refuso.model.runs import UNKNOWN_COST
from refuso.model.stream import Stream
from refuso.text.normalize import Shape

_COMPANY = np.array([-2, -1, 1, 2])
_CLOSENESS = np.array([0.5, 1, 1, 0.5])
_SWITCH_COST = 6.0
"""In nats, of one word from another language. Foreign neighbours pay it off."""
_LEAST_COMPANY = 3.0
_COMMONEST_LOAN = -9.0
"""A language's commonest words are its articles and prepositions, which nobody borrows on their own."""
_FOREIGN_LETTER = -2.6
_CAPITAL_IN_TITLE = 0.25


def with_circumstances(stream: Stream, places: Array, rows: Array) -> Array:
    """The hypotheses for the tokens at `places`, with the chance of their capitals and of being foreign."""
    near = places[:, None] + _COMPANY
    rows = together(rows, _as_foreign(stream, places, near))
    shapes = stream.shapes[places]
    shapes[stream.in_name[places] & (shapes == Shape.TITLE)] = Shape.LOWER  # That capital only marks a joint.
    rarely_capital = stream.vocabulary.lexicon.capital_shares(stream.entries[near]) < 0.3
    in_title = ((stream.shapes[near] == shapes[:, None]) & rarely_capital).any(axis=1)
    in_title |= stream.is_alone[places]
    forced = np.where(
        stream.starts_sentence[places] & (shapes == Shape.TITLE), 1, in_title * _CAPITAL_IN_TITLE
    )
    forced, shape, capital = forced[rows["site"]], shapes[rows["site"]], rows["capital"]
    rows["case"] = np.log(np.where(shape == Shape.LOWER, 1 - capital, forced + (1 - forced) * capital))
    return select(rows, (rows["story"] != Story.ACRONYM) | (shape != Shape.TITLE))


def _as_foreign(stream: Stream, places: Array, near: Array) -> Array:
    company = (stream.foreignness(near).clip(-3, 4) * _CLOSENESS).sum(axis=1)
    words = stream.folded(places)
    # Among foreign words, even one that no list holds may well be foreign too.
    by_letters = np.minimum(_FOREIGN_LETTER * (np.fromiter(map(len, words), int) + 1), -UNKNOWN_COST)
    enabled, priors = stream.foreign_priors(words)
    alone = company <= _LEAST_COMPANY
    priors = np.where(alone, np.minimum(priors, _COMMONEST_LOAN), np.maximum(priors, by_letters))
    sites = np.flatnonzero(np.isfinite(priors))
    stories = np.where(alone & np.isinf(enabled), Story.STRAY, Story.FOREIGN)[sites]
    priors = (priors - np.logaddexp(0, _SWITCH_COST - company))[sites]
    return hypotheses(sites, stories, symbol=symbols.HIDDEN, capital=0.3, prior=priors)

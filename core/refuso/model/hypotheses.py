"""What the writer may have meant at a place, and the formula that weighs it.

    log P(meant | typed, context) = log P(typed | meant) + log P(meant) + evidence of the neighbours + constant

Each term has a weight that is fitted on held-out text, which is what makes the result a calibrated probability.
"""

from enum import IntEnum

import numpy as np

from refuso.model.arrays import Array
from refuso.model.lexicon import ABSENT


class Story(IntEnum):
    """How the typed text came about. Up to FOREIGN, it is what was meant."""

    COMMON = 0
    LISTED = 1
    SEEN = 2
    FORM = 3
    DERIVED = 4
    COMPOUND = 5
    COINED = 6
    NAME = 7
    ACRONYM = 8
    FOREIGN = 9
    GARBLED = 10
    """A slip for some word that the search did not find."""
    SLIP = 11
    SPLIT = 12
    CONFUSION = 13
    RESPACED = 14
    REPEATED = 15
    SEPARATE = 16
    """Of two words: each is dealt with on its own."""


TERMS = ("channel", "prior", "case", "ngrams", "network", "alike", "onset")
"""`alike` and `onset` belong to the channel: whether the words sound the same, and whether they start apart."""

HYPOTHESIS = np.dtype(
    [(name, np.int32) for name in ("site", "story", "entry", "second_entry", "symbol", "second_symbol")]
    + [(name, np.float32) for name in ("capital", *TERMS)]
)
_FIELDS = len(HYPOTHESIS)


def hypotheses(site: Array, story: Story | Array, **columns: Array | float) -> Array:
    rows = np.zeros(len(site), HYPOTHESIS)
    rows["site"], rows["story"] = site, story
    rows["entry"] = rows["second_entry"] = rows["second_symbol"] = ABSENT
    for name, values in columns.items():
        rows[name] = values
    return rows


def together(*parts: Array) -> Array:
    """Concatenate. For records, numpy's own way is a hundred times slower."""
    return np.concatenate([part.view(np.int32) for part in parts]).view(HYPOTHESIS)


def select(rows: Array, which: Array) -> Array:
    return np.asarray(rows.view(np.int32).reshape(-1, _FIELDS)[which].view(HYPOTHESIS).ravel())


def terms_of(rows: Array) -> Array:
    return rows.view(np.float32).reshape(-1, _FIELDS)[:, -len(TERMS) :]


def scores_of(rows: Array, weights: Array) -> Array:
    """`weights` has a row for each story: its log prior, then the weight of each term."""
    chosen = weights[rows["story"]]
    scores: Array = chosen[:, 0] + (chosen[:, 1:] * terms_of(rows)).sum(axis=1)
    return scores


def is_error(rows: Array) -> Array:
    return np.asarray((rows["story"] >= Story.GARBLED) & (rows["story"] != Story.SEPARATE))


def plain_weights() -> Array:
    """The formula as written, with rough priors: where fitting starts, and what a pack has without it."""
    priors = {
        Story.SEEN: -0.5,
        Story.FORM: -4,
        Story.DERIVED: -7,
        Story.COMPOUND: -4,
        Story.COINED: -7,
        Story.NAME: -5.5,
        Story.ACRONYM: -7,
        Story.FOREIGN: 0,
        Story.GARBLED: -7,
        Story.SLIP: -5.5,
        Story.SPLIT: -5.5,
        Story.CONFUSION: -6.5,
        Story.RESPACED: -10,
        Story.REPEATED: -9,
    }
    return np.array([[priors.get(story, 0), 1, 1, 1, 0.3, 0.65, 0.5, -0.5] for story in Story])

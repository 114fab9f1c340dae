"""What the writer may have meant at a place, and the formula that weighs it.

    log P(meant | typed, context) = log P(typed | meant) + log P(meant) + neighbours' evidence + constant

Each term has a weight that is fitted on held-out text, which makes the result a calibrated probability.
"""

from enum import IntEnum

import numpy as np

from refuso.model.arrays import Array
from refuso.model.lexicon import ABSENT
from refuso.model.likeness import LIKENESS


class Story(IntEnum):
    """How the typed text came about. Up to FOREIGN, it is what was meant."""

    COMMON = 0
    LISTED = 1
    SEEN = 2
    HEARD_OF = 3
    """Met only in lists or in careless text."""
    FORM = 4
    DERIVED = 5
    COMPOUND = 6
    COINED = 7
    NAME = 8
    ACRONYM = 9
    STRAY = 10
    """A word of a language that is not enabled, with none of its kind around it."""
    FOREIGN = 11
    GARBLED = 12
    """A slip for some word that the search did not find."""
    SLIP = 13
    SPLIT = 14
    CONFUSION = 15
    RESPACED = 16
    REPEATED = 17
    SEPARATE = 18
    """Of two words: each is dealt with on its own."""


TERMS = ("channel", "prior", "case", "ngrams", "network", "depth", *LIKENESS)
"""`depth` and LIKENESS refine the channel. `depth` is its part beyond one edit: slips come in clusters."""
ONE_EDIT = -7.0

_PLAIN_PRIORS = {
    Story.HEARD_OF: -1.5,
    Story.FORM: -4,
    Story.DERIVED: -9,
    Story.COMPOUND: -2,
    Story.COINED: -5.5,
    Story.NAME: -4,
    Story.ACRONYM: -7,
    Story.GARBLED: -7,
    Story.SLIP: -5,
    Story.SPLIT: -5.5,
    Story.CONFUSION: -6.5,
    Story.RESPACED: -11,
    Story.REPEATED: -9,
}
PLAIN_WEIGHTS = np.array(
    [[_PLAIN_PRIORS.get(story, 0), 1, 1, 1, 0.3, 0.65, -0.2, -0.2, -0.2, -0.5, 0] for story in Story]
)
"""The formula as written, with rough priors. It guides the search, and serves an unfitted pack."""

HYPOTHESIS = np.dtype(
    [(name, np.int32) for name in ("site", "story", "entry", "second_entry", "symbol", "second_symbol")]
    + [(name, np.float32) for name in ("capital", *TERMS)]
)
_FIELDS = HYPOTHESIS.itemsize // 4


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


def set_channel(rows: Array, which: Array | slice, log_probabilities: Array, likenesses: Array) -> None:
    rows["channel"][which] = log_probabilities
    rows["depth"][which] = np.minimum(log_probabilities - ONE_EDIT, 0)
    terms_of(rows)[which, -len(LIKENESS) :] = likenesses


def scores_of(rows: Array, weights: Array = PLAIN_WEIGHTS) -> Array:
    """`weights` has a row for each story: its log prior, then the weight of each term."""
    chosen = weights[rows["story"]]
    scores: Array = chosen[:, 0] + (chosen[:, 1:] * terms_of(rows)).sum(axis=1)
    return scores


def is_error(rows: Array) -> Array:
    return np.asarray((rows["story"] >= Story.GARBLED) & (rows["story"] != Story.SEPARATE))

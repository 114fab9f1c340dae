"""Hypotheses about two words at once: a space too many, a space out of place, a word typed twice."""

from collections.abc import Iterator

import numpy as np

from refuso.model.arrays import Array, distinct
from refuso.model.candidates import Candidates
from refuso.model.hypotheses import Story, hypotheses, together
from refuso.model.lexicon import ABSENT, Lexicon
from refuso.model.ngrams import ngram_keys
from refuso.model.stream import Stream
from refuso.model.symbols import HYPHEN
from refuso.model.vocabulary import OWN
from refuso.text.normalize import Shape

_DOUBLED_BY_MISTAKE = -8.0


def spacing_hypotheses(
    stream: Stream, candidates: Candidates, neighbours: Array, evidence: Array, suspect: Array
) -> tuple[Array, Array]:
    """The first position of each pair worth a look, and the hypotheses for it.

    `evidence` is each token's log probability when it is dealt with on its own.
    """
    lexicon, joins = stream.vocabulary.lexicon, stream.vocabulary.pack.confusions.joins
    usable = stream.is_word & ~stream.is_alone
    firsts = np.flatnonzero(usable[:-1] & usable[1:] & (stream.shapes[1:] == Shape.LOWER))
    entries = stream.entries[firsts]
    repeated = (entries == stream.entries[firsts + 1]) & (entries != ABSENT)
    # Part of a compound repeats nothing, as in `in in-memory mode`.
    repeated &= (stream.symbols[firsts - 1] != HYPHEN) & (stream.symbols[firsts + 2] != HYPHEN)
    keys = ngram_keys(stream.symbols[firsts], stream.symbols[firsts + 1]).astype(np.uint32)
    joinable = joins.take(np.searchsorted(joins, keys), mode="clip") == keys
    not_own = (stream.standings[firsts] != OWN) & (stream.standings[firsts + 1] != OWN)
    respaceable = firsts[(joinable | suspect[firsts] | suspect[firsts + 1]) & not_own & ~repeated]
    halves = zip(
        respaceable.tolist(), stream.folded(respaceable), stream.folded(respaceable + 1), strict=True
    )
    ways = [(place, *words) for place, left, right in halves for words in _respaced(lexicon, left, right)]
    found = np.array(ways, int).reshape(-1, 3)

    places, _ = distinct(np.append(found[:, 0], firsts[repeated]))
    if not len(places):
        return places, hypotheses(places, Story.SEPARATE)
    separate = hypotheses(
        np.arange(len(places)), Story.SEPARATE, prior=evidence[places] + evidence[places + 1]
    )
    separate["symbol"], separate["second_symbol"] = neighbours[places], neighbours[places + 1]
    once = hypotheses(np.searchsorted(places, firsts[repeated]), Story.REPEATED, entry=entries[repeated])
    once["symbol"], once["prior"] = neighbours[firsts[repeated]], evidence[firsts[repeated]]
    # A word that the corpus often doubles, such as `had`, is less likely to be doubled by mistake.
    doubling = once["prior"] + stream.vocabulary.pack.ngrams.pair(once["symbol"], once["symbol"])
    once["channel"] = -np.maximum(doubling - _DOUBLED_BY_MISTAKE, 0)
    respaced = candidates.rows_for(np.searchsorted(places, found[:, 0]), Story.RESPACED, *found[:, 1:].T)
    return places, together(separate, once, candidates.offerable(respaced))


def _respaced(lexicon: Lexicon, left: str, right: str) -> Iterator[tuple[int, int]]:
    """What the two become when the space goes, turns into an apostrophe or moves by one letter."""
    for joined in (left.removesuffix("'") + right, f"{left}'{right}"):
        if (entry := lexicon.listed(joined)) != ABSENT:
            yield entry, ABSENT
    for moved_left, moved_right in ((left[:-1], left[-1] + right), (left + right[0], right[1:])):
        if (first := lexicon.listed(moved_left)) != ABSENT and (
            second := lexicon.listed(moved_right)
        ) != ABSENT:
            yield first, second

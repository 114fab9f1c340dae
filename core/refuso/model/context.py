"""The evidence of the neighbours: how much likelier a hypothesis is at its place than anywhere."""

import numpy as np

from refuso.model import symbols
from refuso.model.arrays import Array, distinct
from refuso.model.lexicon import ABSENT
from refuso.model.network import OFFSETS, REACH, Network
from refuso.model.ngrams import Ngrams

_SIDE = np.arange(REACH)
_COLUMNS = OFFSETS + REACH - (OFFSETS > 0)
_STRONGEST = 12.0


def surroundings(neighbours: Array, starts: Array, ends: Array, alone: Array) -> Array:
    """For each site, the REACH symbols before it and the REACH after."""
    around = neighbours[np.hstack([starts[:, None] - REACH + _SIDE, ends[:, None] + _SIDE])]
    around[alone] = symbols.HIDDEN
    return around


def ngram_evidence(ngrams: Ngrams, around: Array, rows: Array) -> Array:
    two_back, before, after, two_on = around[:, REACH - 2 : REACH + 2][rows["site"]].T
    first, second = rows["symbol"], rows["second_symbol"]
    pair = second != ABSENT
    # One word is laid out as two are, with a last link that cannot count.
    tail = (
        np.where(pair, second, after),
        np.where(pair, after, two_on),
        np.where(pair, two_on, symbols.HIDDEN),
    )
    chain = np.stack([two_back, before, first, *tail])
    pairs, triples = ngrams.pair(chain[1:4], chain[2:5]), ngrams.triple(chain[:4], chain[1:5], chain[2:])
    return np.asarray(
        pairs[0] + pairs[1] + triples[0] + triples[1] + triples[2] + pair * (pairs[2] + triples[3])
    )


def network_evidence(network: Network, around: Array, rows: Array) -> Array:
    """Two words are scored in turn: the first with the second hidden, the second with the first in view."""
    pair = rows["second_symbol"] != ABSENT
    pairs = np.flatnonzero(pair)
    views, view_of = distinct(2 * rows["site"] + pair)
    windows = around[views // 2]
    shifted = np.flatnonzero(views % 2)
    windows[shifted, REACH + 1 :] = windows[shifted, REACH:-1]
    windows[shifted, REACH] = symbols.HIDDEN
    seconds = around[rows["site"][pairs]]
    seconds[:, : REACH - 1] = seconds[:, 1:REACH]
    seconds[:, REACH - 1] = rows["symbol"][pairs]
    expectations = network.expectations(np.vstack([windows, seconds])[:, _COLUMNS])

    def fit(which: Array, symbol: Array) -> Array:
        fits = network.fit(expectations[which], symbol).clip(-_STRONGEST, _STRONGEST)
        return np.where(symbol == symbols.HIDDEN, 0, fits)

    evidence = fit(view_of, rows["symbol"])
    evidence[pairs] += fit(len(views) + np.arange(len(pairs)), rows["second_symbol"][pairs])
    return evidence

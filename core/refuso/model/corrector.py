"""The noisy channel: find the places worth a look, and weigh every hypothesis at each.

P(meant | typed, context) ∝ P(typed | meant) · P(meant | context), with the typed text among the hypotheses.
"""

from typing import NamedTuple

import numpy as np

from refuso.model import symbols
from refuso.model.arrays import Array, best_in_groups, expand, softmax_in_groups
from refuso.model.candidates import Candidates
from refuso.model.confusions import LIKENESS_SHIFTS
from refuso.model.context import network_evidence, ngram_evidence, surroundings
from refuso.model.hypotheses import (
    PLAIN_WEIGHTS,
    Story,
    hypotheses,
    is_error,
    scores_of,
    select,
    set_channel,
    together,
)
from refuso.model.lexicon import ABSENT, STEPS_A_NAT
from refuso.model.spacing import spacing_hypotheses
from refuso.model.stream import UNKNOWN_COST, Stream
from refuso.model.vocabulary import DOUBTFUL, TRUSTED, Vocabulary
from refuso.text.normalize import Shape

_WORTH_READING = 0.004
"""A place whose chance of an error is lower than this, by the cheap evidence, is spared the costly."""
_WORTH_COUNTING = -6.5
"""The same for the first look at a common word, in log odds."""
_BEST_BIGRAMS = 5.0
"""What a rival word can hope to gain from its two bigrams."""
_COMPANY = np.array([-2, -1, 1, 2])
_BEFORE_CAPITAL = np.isin(np.arange(symbols.FIRST_ENDING + 1), symbols.BEFORE_CAPITAL)


class Weighed(NamedTuple):
    starts: Array
    """For each site, the position of its first token, and next of the token after its last."""
    ends: Array
    rows: Array
    probabilities: Array
    """Of each row."""
    errors: Array
    """For each site, the probability that it is not what was meant."""


class Corrector:
    def __init__(self, vocabulary: Vocabulary, weights: Array | None = None) -> None:
        self.vocabulary, self._pack = vocabulary, vocabulary.pack
        self.weights = self._pack.weights if weights is None else weights
        self.candidates = Candidates(vocabulary)

    def weigh(self, stream: Stream, least: float = _WORTH_READING) -> Weighed:
        """Every site with at least this chance of an error by its cheap evidence, with its posteriors."""
        doubtful = np.flatnonzero(stream.standings == DOUBTFUL)
        doubts = self._with_circumstances(stream, doubtful, self.candidates.of(stream.folded(doubtful)))
        neighbours, evidence, suspect = self._first_guess(stream, doubtful, doubts)
        common, confusions = self._confusions(stream, neighbours)
        pairs, spacings = spacing_hypotheses(stream, self.candidates, neighbours, evidence, suspect)
        confusions["site"] += len(doubtful)
        spacings["site"] += len(doubtful) + len(common)
        starts = np.concatenate([doubtful, common, pairs])
        ends = np.concatenate([doubtful + 1, common + 1, pairs + 2])
        rows = together(doubts, confusions, spacings)

        alone = stream.is_alone[starts]
        around = surroundings(neighbours, starts, ends, alone)
        rows["ngrams"] = ngram_evidence(self._pack.ngrams, around, rows)
        if len(rows) and (network := self._pack.network):
            rows["network"] = rows["ngrams"]  # The best guess at what the network will say.
            rows = select(rows, self._posteriors(rows, len(starts))[1][rows["site"]] >= least)
            if len(read := np.flatnonzero(~alone[rows["site"]])):
                rows["network"][read] = network_evidence(network, around, select(rows, read))
        return Weighed(starts, ends, rows, *self._posteriors(rows, len(starts)))

    def _posteriors(self, rows: Array, sites: int) -> tuple[Array, Array]:
        probabilities = softmax_in_groups(rows["site"], scores_of(rows, self.weights))
        return probabilities, np.bincount(rows["site"], probabilities * is_error(rows), sites)

    def _first_guess(self, stream: Stream, doubtful: Array, rows: Array) -> tuple[Array, Array, Array]:
        """For each token: the symbol its neighbours should see, its log probability, and whether it looks wrong.

        A misspelled neighbour is seen as its correction where that is plain, and is hidden where it is not.
        """
        scores = scores_of(rows)
        probabilities = softmax_in_groups(rows["site"], scores)
        errors = np.bincount(rows["site"], probabilities * is_error(rows), len(doubtful))
        best = best_in_groups(rows["site"], scores, 1)
        plain = (errors < 0.3) | ((probabilities[best] > 0.75) & (rows["second_symbol"][best] == ABSENT))
        neighbours = stream.symbols.copy()
        neighbours[doubtful] = np.where(plain, rows["symbol"][best], symbols.HIDDEN)
        evidence = self.vocabulary.lexicon.priors(stream.entries)
        evidence[doubtful] = scores[best] - np.log(probabilities[best])
        suspect = np.zeros(len(neighbours), bool)
        suspect[doubtful] = errors > 0.02
        return neighbours, evidence, suspect

    def _confusions(self, stream: Stream, neighbours: Array) -> tuple[Array, Array]:
        """The common words that another would replace well, going by bigrams, and the hypotheses for them."""
        table, ngrams = self._pack.confusions, self._pack.ngrams
        plain = (stream.shapes == Shape.LOWER) | (
            (stream.shapes == Shape.TITLE) & _starts_sentence(neighbours)
        )
        has_rivals = table.starts[neighbours + 1] > table.starts[neighbours]
        places = np.flatnonzero(plain & has_rivals & (stream.standings == TRUSTED) & ~stream.is_alone)
        before, typed, after = neighbours[places - 1], neighbours[places], neighbours[places + 1]
        fit = ngrams.pair(before, typed) + ngrams.pair(typed, after)
        # Each word's rivals come likeliest first, so one search finds those that could still win.
        needed = _WORTH_COUNTING + fit - PLAIN_WEIGHTS[Story.CONFUSION, 0]
        hopeful = table.promising(typed, needed - _BEST_BIGRAMS)
        sites, at = expand(table.starts[typed], hopeful)
        meant = table.meant[at]
        odds = (
            table.odds[at] / STEPS_A_NAT
            + ngrams.pair(before[sites], meant)
            + ngrams.pair(meant, after[sites])
        )
        kept = np.flatnonzero(odds > needed[sites])
        chosen, sites = np.unique(sites[kept], return_inverse=True)
        places, at = places[chosen], at[kept]
        rivals = self.candidates.rows_for(sites, Story.CONFUSION, table.entries[table.meant[at]])
        set_channel(
            rivals,
            slice(None),
            table.costs[at] / -STEPS_A_NAT,
            table.likeness[at, None] >> LIKENESS_SHIFTS & 3,
        )
        as_typed = self.candidates.rows_for(np.arange(len(places)), Story.COMMON, stream.entries[places])
        return places, self._with_circumstances(
            stream, places, together(as_typed, self.candidates.offerable(rivals))
        )

    def _with_circumstances(self, stream: Stream, places: Array, rows: Array) -> Array:
        """Add what depends on the place and not on the word alone: its capitals, and foreign company."""
        near = places[:, None] + _COMPANY
        company = stream.foreignness(near).clip(-3, 4) @ np.array([0.5, 1, 1, 0.5])
        words = stream.folded(places)
        # Among foreign words, even one that no list holds may well be foreign too.
        unlisted = np.where(company > 3, -2.6 * np.array([len(word) + 1 for word in words]), -np.inf)
        prior = np.maximum(stream.foreign_priors(words), np.minimum(unlisted, -UNKNOWN_COST))
        sites = np.flatnonzero(np.isfinite(prior))
        prior = (prior - np.logaddexp(0, 6 - company))[sites]
        rows = together(
            rows, hypotheses(sites, Story.FOREIGN, symbol=symbols.HIDDEN, capital=0.3, prior=prior)
        )

        shapes = stream.shapes[places]
        near_shapes = np.where(stream.is_word[near], stream.shapes[near], Shape.LOWER)
        rarely_capital = self.vocabulary.lexicon.capital_shares(stream.entries[near]) < 0.3
        in_title = ((near_shapes == shapes[:, None]) & rarely_capital).any(axis=1) | stream.is_alone[places]
        at_start = _BEFORE_CAPITAL.take(stream.symbols[places - 1], mode="clip") & (shapes == Shape.TITLE)
        forced = np.select([at_start, in_title], [1.0, 0.25], 0.0)[rows["site"]]
        shape, capital = shapes[rows["site"]], rows["capital"]
        rows["case"] = np.log(np.where(shape == Shape.LOWER, 1 - capital, forced + (1 - forced) * capital))
        return select(rows, (rows["story"] != Story.ACRONYM) | (shape != Shape.TITLE))


def _starts_sentence(neighbours: Array) -> Array:
    return _BEFORE_CAPITAL.take(np.roll(neighbours, 1), mode="clip")

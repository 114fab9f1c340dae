"""The noisy channel: find the places worth a look, and weigh every hypothesis at each.

P(meant | typed, context) ∝ P(typed | meant) · P(meant | context), with the typed text among the hypotheses.
"""

from typing import NamedTuple

import numpy as np

from refuso.model import symbols
from refuso.model.arrays import Array, best_in_groups, softmax_in_groups
from refuso.model.candidates import Candidates
from refuso.model.circumstances import with_circumstances
from refuso.model.context import network_evidence, ngram_evidence, surroundings
from refuso.model.hypotheses import Story, is_error, scores_of, select, together
from refuso.model.lexicon import ABSENT
from refuso.model.screen import confusion_hypotheses
from refuso.model.spacing import spacing_hypotheses
from refuso.model.stream import Stream
from refuso.model.vocabulary import DOUBTFUL, Vocabulary
from refuso.text.normalize import Shape

_WORTH_READING = 0.004
"""A place whose chance of an error is lower than this by the n-grams is spared the network."""


class Weighed(NamedTuple):
    starts: Array
    """For each site, the position of its first token, and next of the token after its last."""
    ends: Array
    rows: Array
    probabilities: Array
    """Of each row."""
    errors: Array
    """For each site, the probability that it is not what was meant."""
    novelties: Array
    """For each site, the probability that it was meant, though no enabled language vouches for it."""


class Corrector:
    def __init__(self, vocabulary: Vocabulary, weights: Array | None = None) -> None:
        self.vocabulary, self._pack = vocabulary, vocabulary.pack
        self.weights = self._pack.weights if weights is None else weights
        self.candidates = Candidates(vocabulary)

    def weigh(self, stream: Stream, least: float = _WORTH_READING) -> Weighed:
        """The posteriors at every site that has at least this chance of being wrong or unknown."""
        doubtful = np.flatnonzero(stream.standings == DOUBTFUL)
        doubts = self.candidates.of(stream.folded(doubtful))
        doubts = with_circumstances(stream, doubtful, doubts) if len(doubtful) else doubts
        neighbours, evidence, suspect = _first_guess(stream, doubtful, doubts)
        common, confusions = confusion_hypotheses(stream, self.candidates, neighbours)
        confusions = with_circumstances(stream, common, confusions) if len(common) else confusions
        pairs, spacings = spacing_hypotheses(stream, self.candidates, neighbours, evidence, suspect)
        confusions["site"] += len(doubtful)
        spacings["site"] += len(doubtful) + len(common)
        starts = np.concatenate([doubtful, common, pairs])
        ends = np.concatenate([doubtful + 1, common + 1, pairs + 2])
        rows = together(doubts, confusions, spacings)

        alone = stream.is_alone[starts]
        around = surroundings(neighbours, starts, ends, alone)
        rows["ngrams"] = ngram_evidence(self._pack.ngrams, around, rows)
        rows["network"] = rows["ngrams"]  # It stands in for the network until that has spoken.
        first = self._posteriors(stream, starts, ends, rows)
        rows = select(rows, (first.errors + first.novelties >= least)[rows["site"]])
        if len(read := np.flatnonzero(~alone[rows["site"]])) and (network := self._pack.network):
            rows["network"][read] = network_evidence(network, around, select(rows, read))
        return self._posteriors(stream, starts, ends, rows)

    def _posteriors(self, stream: Stream, starts: Array, ends: Array, rows: Array) -> Weighed:
        sites, stories = rows["site"], rows["story"]
        probabilities = softmax_in_groups(sites, scores_of(rows, self.weights))
        unvouched = (stories >= Story.COINED) & (stories <= Story.STRAY)
        is_novel = unvouched & (stream.shapes[starts] == Shape.LOWER)[sites]
        errors, novelties = (
            np.bincount(sites, probabilities * kind, len(starts)) for kind in (is_error(rows), is_novel)
        )
        return Weighed(starts, ends, rows, probabilities, errors, novelties)


def _first_guess(stream: Stream, doubtful: Array, rows: Array) -> tuple[Array, Array, Array]:
    """For each token: the symbol its neighbours should see, its log probability, and whether it looks wrong.

    A misspelled neighbour is seen as its correction where that is plain, and is hidden where it is not.
    """
    neighbours, evidence = stream.symbols.copy(), stream.vocabulary.lexicon.priors(stream.entries)
    suspect = np.zeros(len(neighbours), bool)
    if len(doubtful):
        scores = scores_of(rows)
        probabilities = softmax_in_groups(rows["site"], scores)
        errors = np.bincount(rows["site"], probabilities * is_error(rows), len(doubtful))
        best = best_in_groups(rows["site"], scores, 1)
        plain = (errors < 0.3) | ((probabilities[best] > 0.75) & (rows["second_symbol"][best] == ABSENT))
        neighbours[doubtful] = np.where(plain, rows["symbol"][best], symbols.HIDDEN)
        evidence[doubtful] = scores[best] - np.log(probabilities[best])
        suspect[doubtful] = errors > 0.02
    return neighbours, evidence, suspect

"""Many passages as one row of tokens, so that each step of a check is a few numpy calls for all of them."""

from collections.abc import Sequence

import numpy as np

from refuso.model import symbols
from refuso.model.arrays import Array, expand
from refuso.model.lexicon import LISTED, NEVER, STEPS_A_NAT
from refuso.model.pack import Pack
from refuso.model.runs import Runs
from refuso.model.vocabulary import LONGEST_WORD, NOT_A_WORD, Vocabulary
from refuso.text.normalize import fold

_BEFORE_CAPITAL = np.zeros(symbols.FIRST_ENDING + 1, bool)
_BEFORE_CAPITAL[list(symbols.BEFORE_CAPITAL)] = True


class Stream:
    """The tokens of the passages in one language, with a window's worth of EDGE around each passage."""

    def __init__(
        self, runs: Runs, vocabulary: Vocabulary, wanted: Array | None = None, others: Sequence[Pack] = ()
    ) -> None:
        """`wanted` picks the passages, and `others` are the other enabled languages."""
        self.vocabulary, self._runs, self._others = vocabulary, runs, others
        chosen = np.arange(len(runs.numbers))
        if wanted is not None:
            chosen = np.append(wanted[runs.passages[:-1]], True).nonzero()[0]
        numbers = runs.numbers[chosen]
        is_used = np.zeros(len(runs.distinct), bool)
        is_used[numbers] = True
        tokens, bounds = vocabulary.tokens(
            [runs.distinct[number] for number in is_used.nonzero()[0].tolist()]
        )
        ranks = (is_used.cumsum() - 1)[numbers]
        owners, at = expand(bounds[ranks], bounds[ranks + 1])
        self._starts, self._ends, self.entries, self.symbols, self.shapes, self.standings = tokens.take(
            at, axis=1
        )
        self._run_of, self._number_of = chosen[owners], numbers[owners]
        self.passage_of = runs.passages[self._run_of]
        self.is_word = self.standings != NOT_A_WORD
        self.word_counts = np.bincount(self.passage_of, self.is_word, len(runs.are_names))
        self.in_name = runs.are_names[self.passage_of]
        self.is_alone = (self.word_counts == 1)[self.passage_of] | self.in_name
        """With no sentence around it: the part of a name, or a word that is a passage by itself."""
        self.starts_sentence = _BEFORE_CAPITAL.take(np.roll(self.symbols, 1), mode="clip")

    def foreign_priors(self, words: Sequence[str]) -> Array:
        """Each folded word's highest log probability: in the other enabled languages, and in any other."""
        costs = np.full(len(words), NEVER)
        for lexicon in (pack.lexicon for pack in self._others):
            entries = lexicon.entries(words)
            costs = np.minimum(
                costs, np.where(lexicon.flags[entries] & LISTED, lexicon.costs[entries], NEVER)
            )
        costs = np.stack([costs, np.minimum(costs, self.vocabulary.lexicon.foreign_costs(words))])
        return np.where(costs == NEVER, -np.inf, costs / -STEPS_A_NAT)

    def foreignness(self, positions: Array) -> Array:
        """How much likelier each token is in another language, in nats."""
        runs, pack, numbers = self._runs, self.vocabulary.pack, self._number_of[positions]
        elsewhere = runs.costs(pack, foreign=True)[numbers]
        for other in self._others:
            elsewhere = np.minimum(elsewhere, runs.costs(other)[numbers])
        return np.asarray(runs.costs(pack)[numbers] - elsewhere)

    def typed(self, position: int) -> str:
        run: str = self._runs.distinct[self._number_of[position]]
        return run[self._starts[position] : self._ends[position]]

    def folded(self, positions: Array) -> list[str]:
        starts, runs = self._starts[positions], self._runs.distinct
        ends = np.minimum(self._ends[positions], starts + LONGEST_WORD)
        places = zip(self._number_of[positions].tolist(), starts.tolist(), ends.tolist(), strict=True)
        return [fold(runs[number][start:end]) for number, start, end in places]

    def span(self, position: int) -> tuple[int, int]:
        """A token's range in its passage."""
        offset = self._runs.offset(int(self._run_of[position]))
        return offset + int(self._starts[position]), offset + int(self._ends[position])

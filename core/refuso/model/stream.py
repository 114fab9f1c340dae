"""Many passages as one run of tokens, so that each step of a check is a few numpy calls for all of them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import count

import numpy as np

from refuso.model import symbols
from refuso.model.arrays import Array, expand
from refuso.model.lexicon import NEVER, STEPS_A_NAT
from refuso.model.vocabulary import BREAK, LONGEST_WORD, NOT_A_WORD, Vocabulary
from refuso.text.normalize import fold
from refuso.text.tokenize import NAME_PART, RUN

UNKNOWN_COST = 17.0
"""In nats. For telling languages apart, all words rarer than this are alike."""
_BEFORE_CAPITAL = np.isin(np.arange(symbols.FIRST_ENDING + 1), symbols.BEFORE_CAPITAL)


class Runs:
    """The passages cut into runs, which is the same in every language."""

    def __init__(self, texts: Sequence[str], are_names: Sequence[bool]) -> None:
        self._texts = texts
        self._patterns = [NAME_PART if is_name else RUN for is_name in are_names]
        self.are_names = np.array(are_names, bool)
        runs, starts = [], []
        for text, pattern in zip(texts, self._patterns, strict=True):
            starts.append(len(runs))
            runs.append(BREAK)
            runs += pattern.findall(text)
        runs.append(BREAK)
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self.numbers = np.fromiter(map(numbers.__getitem__, runs), np.int32, len(runs))
        self.distinct = list(numbers)
        self.passage_starts = np.array(starts)
        self.passages = np.repeat(np.arange(len(texts)), np.diff([*starts, len(runs)]))
        self._offsets: dict[int, list[int]] = {}

    def offset(self, run: int) -> int:
        """Where a run starts in its passage. Few runs are ever asked about, so this is worked out late."""
        passage = int(self.passages[run])
        if passage not in self._offsets:
            self._offsets[passage] = [
                match.start() for match in self._patterns[passage].finditer(self._texts[passage])
            ]
        return self._offsets[passage][run - int(self.passage_starts[passage]) - 1]

    def totals(self, by_distinct_run: Array) -> Array:
        """For each passage, the sum of a figure over its runs."""
        return np.bincount(self.passages, by_distinct_run[self.numbers], len(self._texts))


class Lookups:
    """What one vocabulary makes of each distinct run."""

    def __init__(self, runs: Runs, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.tokens, self.bounds = vocabulary.tokens(runs.distinct)
        _, _, entries, _, shapes, standings, foreign_costs = self.tokens
        owners = np.repeat(np.arange(len(runs.distinct)), np.diff(self.bounds))
        is_word = standings != NOT_A_WORD
        self.words = np.bincount(owners, is_word, len(runs.distinct))

        def mean(values: Array) -> Array:
            return np.bincount(owners, values * is_word, len(self.words)) / np.maximum(self.words, 1)

        self.costs = mean(np.minimum(vocabulary.lexicon.costs[entries] / STEPS_A_NAT, UNKNOWN_COST))
        self.foreign_costs = mean(np.where(foreign_costs == NEVER, UNKNOWN_COST, foreign_costs / STEPS_A_NAT))
        self.lower_case = mean(shapes == 0)


class Stream:
    """The tokens of some of the passages, in one language, with a window's worth of EDGE around each passage."""

    def __init__(self, runs: Runs, lookups: Lookups, wanted: Array, others: Sequence[Lookups] = ()) -> None:
        """`others` are the other enabled languages."""
        self.runs, self.vocabulary = runs, lookups.vocabulary
        chosen = np.append(np.flatnonzero(wanted[runs.passages[:-1]]), len(runs.numbers) - 1)
        numbers = runs.numbers[chosen]
        owners, self._tokens = expand(lookups.bounds[numbers], lookups.bounds[numbers + 1])
        self.run_of = chosen[owners]
        self._starts, self._ends = lookups.tokens[:2]
        self.entries, self.symbols, self.shapes, self.standings = (
            row[self._tokens] for row in lookups.tokens[2:6]
        )
        self.is_word = self.standings != NOT_A_WORD
        self.passage_of = runs.passages[self.run_of]
        self._lookups, self._others = lookups, [other.vocabulary.lexicon for other in others]
        self._gains = lookups.costs - np.min(
            [lookups.foreign_costs, *(other.costs for other in others)], axis=0
        )

    @cached_property
    def is_alone(self) -> Array:
        """Tokens with no sentence around them: the parts of names, and words that are a passage by themselves."""
        lone = (self.runs.totals(self._lookups.words) == 1) | self.runs.are_names
        return np.asarray(lone[self.passage_of])

    @cached_property
    def starts_sentence(self) -> Array:
        return _BEFORE_CAPITAL.take(np.append(symbols.EDGE, self.symbols[:-1]), mode="clip")

    def foreign_priors(self, words: Sequence[str]) -> Array:
        """Each folded word's log probability in the other language where it is commonest."""
        costs = np.array([self.vocabulary.lexicon.foreign_cost(word) for word in words], int)
        for lexicon in self._others:
            costs = np.minimum(costs, lexicon.costs[[lexicon.listed(word) for word in words]])
        return np.where(costs == NEVER, -np.inf, costs / -STEPS_A_NAT)

    def foreignness(self, positions: Array) -> Array:
        """How much likelier each token is in another language, in nats; 0 where there is no word."""
        return np.asarray(self._gains[self.runs.numbers[self.run_of[positions]]] * self.is_word[positions])

    def typed(self, position: int) -> str:
        token = self._tokens[position]
        return self.runs.distinct[self.runs.numbers[self.run_of[position]]][
            self._starts[token] : self._ends[token]
        ]

    def folded(self, positions: Array) -> list[str]:
        tokens = self._tokens[positions]
        places = self.runs.numbers[self.run_of[positions]], self._starts[tokens], self._ends[tokens]
        runs = self.runs.distinct
        return [
            fold(runs[run][start : min(end, start + LONGEST_WORD)])
            for run, start, end in zip(*(place.tolist() for place in places), strict=True)
        ]

    def span(self, position: int) -> tuple[int, int]:
        """A token's range in its passage."""
        offset, token = self.runs.offset(int(self.run_of[position])), self._tokens[position]
        return offset + int(self._starts[token]), offset + int(self._ends[token])

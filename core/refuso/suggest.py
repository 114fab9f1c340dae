"""What a word may stand for, with the figures behind each answer, by any of three models."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np

from refuso.baseline import Baseline
from refuso.errors import LimitError, RefusoError
from refuso.model.arrays import Array
from refuso.model.corrector import Corrector, Weighed
from refuso.model.hypotheses import PLAIN_WEIGHTS, TERMS, is_error, scores_of
from refuso.model.lexicon import ABSENT
from refuso.model.pack import Pack
from refuso.model.runs import Runs
from refuso.model.stream import Stream
from refuso.model.vocabulary import DOUBTFUL, Vocabulary
from refuso.text.normalize import APOSTROPHES, fold, restyle, shape_of

Model = Literal["norvig", "unigram", "context"]
MODELS: tuple[Model, ...] = get_args(Model)
TOP = 5
LONGEST_WORD = 200
_LONGEST_SLIP = 48
_NEIGHBOURHOOD = 300
"""Characters of context on each side: more than the model looks at."""
_AT_ONCE = 1000


class Candidate(NamedTuple):
    word: str
    channel: float
    """P(typed | word). It is 1 for the typed word itself, and for every candidate of `norvig`."""
    prior: float
    """P(word), or P(word | context)."""
    posterior: float


class Ranking(NamedTuple):
    typed: str
    candidates: list[Candidate]
    """The top five, best first. The typed word competes if the pack knows it."""

    @property
    def correction(self) -> str:
        return self.candidates[0].word if self.candidates else self.typed


class _Query(NamedTuple):
    before: str
    typed: str
    after: str


class Suggester:
    def __init__(self, pack: Pack, model: Model = "context") -> None:
        if model not in MODELS:
            raise RefusoError(f"there is no model {model!r}; choose from {', '.join(MODELS)}")
        self.pack, self.model = pack, model
        self._baseline = Baseline(pack.lexicon)
        self._corrector = Corrector(Vocabulary(pack))

    def suggest(self, word: str, context: str | None = None) -> Ranking:
        """`context` is a sentence that holds `word`. Its first use there is the one that is weighed."""
        return self.suggest_many([word], context)[0]

    def suggest_many(self, words: Sequence[str], context: str | None = None) -> list[Ranking]:
        """Quicker than one by one, with the same result."""
        queries = [_query(word.strip(), context) for word in words]
        if self.model != "context":
            queries = [_Query("", query.typed, "") for query in queries]
        distinct = [query for query in dict.fromkeys(queries) if self._can_be_a_slip(fold(query.typed))]
        found = self._by_frequency(distinct) if self.model == "norvig" else self._by_channel(distinct)
        ranked = {query: _best(candidates) for query, candidates in zip(distinct, found, strict=True)}
        return [Ranking(query.typed, ranked.get(query, [])) for query in queries]

    def _can_be_a_slip(self, word: str) -> bool:
        return len(word) <= _LONGEST_SLIP and self.pack.channel.alphabet.covers(word)

    def _by_frequency(self, queries: list[_Query]) -> Iterator[list[Candidate]]:
        lexicon = self.pack.lexicon
        folded = [fold(query.typed) for query in queries]
        for query, word, nearest in zip(queries, folded, self._baseline.nearest(folded), strict=True):
            yield _normalized(
                [
                    Candidate(
                        query.typed
                        if meant == word
                        else _styled(lexicon.written(lexicon.entry(meant)), query),
                        1.0,
                        math.exp(lexicon.log_prior(meant)),
                        0.0,
                    )
                    for meant in nearest
                ]
            )

    def _by_channel(self, queries: list[_Query]) -> Iterator[list[Candidate]]:
        for start in range(0, len(queries), _AT_ONCE):
            batch = queries[start : start + _AT_ONCE]
            found = self._weigh(batch, insist=self.model == "unigram")
            # The checker seeks no corrections for a word that it trusts, but here they were asked for.
            if self.model == "context" and (trusted := [query for query in batch if query not in found]):
                found |= self._weigh(trusted, insist=True)
            for query in batch:
                candidates = found.get(query, [])
                yield _normalized(candidates) if self.model == "unigram" else candidates

    def _weigh(self, queries: list[_Query], insist: bool) -> dict[_Query, list[Candidate]]:
        stream = Stream(Runs(["".join(query) for query in queries]), self._corrector.vocabulary)
        spans = {}
        for position in np.flatnonzero(stream.is_word).tolist():
            before, typed, _ = queries[stream.passage_of[position]]
            start, end = (offset - len(before) for offset in stream.span(position))
            if 0 <= start < len(typed):
                spans[position] = start, end
        if insist:
            stream.standings[list(spans)] = DOUBTFUL
        weighed = self._corrector.weigh(stream, least=0)
        figures = self._figures(weighed)
        order = np.argsort(weighed.rows["site"], kind="stable")
        bounds = np.searchsorted(weighed.rows["site"][order], np.arange(len(weighed.starts) + 1))
        found = {}
        # Where a query has several tokens, the likeliest place for an error is the one to mend.
        for site in np.argsort(-weighed.errors, kind="stable").tolist():
            first, last = int(weighed.starts[site]), int(weighed.ends[site]) - 1
            if first in spans and last in spans and (query := queries[stream.passage_of[first]]) not in found:
                rows = [figures[row] for row in order[bounds[site] : bounds[site + 1]].tolist()]
                found[query] = self._candidates(query, spans[first][0], spans[last][1], rows)
        return found

    def _figures(self, weighed: Weighed) -> list[tuple[bool, int, int, float, float, float]]:
        """For each hypothesis: whether it is an error, its two entries, its channel, prior and posterior."""
        rows, weights = weighed.rows, self._corrector.weights
        of_context = np.isin(["story", *TERMS], ["ngrams", "network"])
        prior = np.exp(np.minimum(rows["prior"] + scores_of(rows, weights * of_context), 0))
        # The channel gives the chance of one slip among others; the story's prior is the chance of any.
        channel = np.where(is_error(rows), np.exp(rows["channel"] + PLAIN_WEIGHTS[rows["story"], 0]), 1)
        columns: list[Array] = [is_error(rows), rows["entry"], rows["second_entry"], channel, prior]
        return list(zip(*(column.tolist() for column in (*columns, weighed.probabilities)), strict=True))

    def _candidates(
        self, query: _Query, start: int, end: int, rows: list[tuple[bool, int, int, float, float, float]]
    ) -> list[Candidate]:
        vocabulary, typed = self._corrector.vocabulary, query.typed
        candidates = []
        for wrong, entry, second, *figures in rows:
            if wrong and entry != ABSENT:
                meant = self.pack.language.phrase(
                    *(vocabulary.written(e) for e in (entry, second) if e != ABSENT)
                )
                meant = _styled(meant, query._replace(typed=typed[start:end]))
                candidates.append(Candidate(typed[:start] + meant + typed[end:], *figures))
        as_typed = [row for row in rows if not row[0]]
        if as_typed and all(self.pack.lexicon.knows(word) for word in typed[start:end].split()):
            prior = max(as_typed, key=lambda row: (row[1] != ABSENT, row[5]))[4]
            candidates.append(Candidate(typed, 1.0, prior, min(sum(row[5] for row in as_typed), 1)))
        return candidates


def _query(word: str, context: str | None) -> _Query:
    if len(word) > LONGEST_WORD:
        raise LimitError(f"a word is longer than the limit of {LONGEST_WORD} characters")
    if not word:
        raise RefusoError("the word is empty")
    if context is None:
        return _Query("", word, "")
    pattern = re.sub(f"[{APOSTROPHES}]", f"[{APOSTROPHES}]", re.escape(word))
    end = "" if word[-1] in APOSTROPHES else r"(?!\w)"
    if not (match := re.search(rf"(?<!\w){pattern}{end}", context, re.IGNORECASE)):
        raise RefusoError(f"the context must hold the word “{word}”")
    before, after = context[: match.start()], context[match.end() :]
    # The model takes an open end for a sentence that is still being typed.
    after += "." * context.rstrip()[-1].isalnum()
    return _Query(before[-_NEIGHBOURHOOD:], match[0], after[:_NEIGHBOURHOOD])


def _styled(word: str, query: _Query) -> str:
    apostrophe = next((letter for letter in "".join(query) if letter in APOSTROPHES), "'")
    return restyle(word, shape_of(query.typed), apostrophe)


def _normalized(candidates: list[Candidate]) -> list[Candidate]:
    """With the posteriors of Bayes' rule as it is written."""
    total = sum(each.channel * each.prior for each in candidates)
    return (
        [each._replace(posterior=each.channel * each.prior / total) for each in candidates] if total else []
    )


def _best(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: (-each.posterior, each.word))[:TOP]

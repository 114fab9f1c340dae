"""Score a model on a list of typos and their corrections."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from refuso.errors import RefusoError
from refuso.suggest import Suggester
from refuso.text.normalize import fold
from refuso.text.tokenize import words
from refuso.training.material import Pair


class Miss(NamedTuple):
    typed: str
    meant: str
    suggestions: list[str]


class Score(NamedTuple):
    typos: int
    """A pair counts once each time that it is listed, whatever its weight."""
    first: float
    """The share of them whose first suggestion is right, ignoring case."""
    top_five: float
    unknown: float
    """The share whose correction the pack does not know, and no model can offer."""
    real_words: float
    """The share that the pack knows for words, which takes context to notice."""
    words_a_second: float
    """Distinct typos, with the time to open the pack."""
    misses: list[Miss]


def evaluate(suggester: Suggester, pairs: Iterable[Pair | tuple[str, str]]) -> Score:
    """Each pair is the typo, then its correction. A typo that is listed with two corrections is two cases."""
    cases = [(pair[0], pair[1]) for pair in pairs]
    if not cases:
        raise RefusoError("there are no typos to score")
    distinct = list(dict.fromkeys(typed for typed, _ in cases))
    started = time.perf_counter()
    rankings = suggester.suggest_many(distinct)
    seconds = time.perf_counter() - started
    offered = {
        typed: [candidate.word for candidate in ranking.candidates]
        for typed, ranking in zip(distinct, rankings, strict=True)
    }
    knows = suggester.pack.lexicon.knows
    elision = suggester.pack.language.elision

    def is_known(text: str) -> bool:
        return all(knows(text[start:end]) for start, end in words(text, elision))

    def share(found: Iterable[bool]) -> float:
        return sum(found) / len(cases)

    misses = [
        Miss(t, meant, offered[t]) for t, meant in cases if fold(meant) not in map(fold, offered[t][:1])
    ]
    return Score(
        len(cases),
        (len(cases) - len(misses)) / len(cases),
        share(fold(meant) in map(fold, offered[typed]) for typed, meant in cases),
        share(not is_known(meant) for _, meant in cases),
        share(is_known(typed) for typed, _ in cases),
        len(distinct) / seconds,
        misses,
    )

"""Raw text as arrays of token numbers, with the counts that the rest of training needs."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np

from refuso.model import symbols
from refuso.model.arrays import Array, expand
from refuso.text.normalize import Shape, fold, shape_of
from refuso.text.tokenize import RUN, Kind, tokens_of

LONGEST_WORD = 40
_PARAGRAPH_END = "\0"


@dataclass
class Corpus:
    spellings: list[str]
    """Each distinct word as written. A token is an index here; the first indices are the non-word symbols."""
    tokens: Array
    source_ends: Array
    source_weights: Array

    def count(self, tokens: Array, size: int, where: Array | None = None) -> Array:
        """How often each number occurs in an array that runs beside `self.tokens`, weighted by source."""
        total = np.zeros(size)
        start = 0
        for end, weight in zip(self.source_ends, self.source_weights, strict=True):
            part = tokens[start:end] if where is None else tokens[start:end][where[start:end]]
            total += weight * np.bincount(part, minlength=size)
            start = end
        return total


@dataclass
class WordCounts:
    words: list[str]
    """Folded."""
    of_spelling: Array
    raw: Array
    weighted: Array
    inside: Array
    """Uses away from the start of a sentence, where a capital means something."""
    capitalized: Array
    """The uses among those that had a capital."""
    lower: Array
    sources: Array
    """How many of the sources use it."""


def read_corpus(sources: Iterable[tuple[Iterable[str], float]], elision: bool) -> Corpus:
    """Each source is its weight and its text, in pieces that hold whole paragraphs, one a line."""
    run_numbers: defaultdict[str, int] = defaultdict(count().__next__)
    run_numbers[_PARAGRAPH_END]
    numbered, weights = [], []
    for pieces, weight in sources:
        arrays = [np.zeros(1, np.int32)]
        for piece in pieces:
            runs = RUN.findall(piece.replace("\n", f" {_PARAGRAPH_END} ") + f" {_PARAGRAPH_END}")
            arrays.append(np.fromiter(map(run_numbers.__getitem__, runs), np.int32, len(runs)))
        numbered.append(np.concatenate(arrays))
        weights.append(weight)

    spelling_numbers: defaultdict[str, int] = defaultdict(count(symbols.FIRST_ENDING).__next__)
    flat, ends = [symbols.EDGE], [0, 1]
    for run in list(run_numbers)[1:]:
        for start, end, kind in tokens_of(run, elision):
            if kind is Kind.WORD and end - start <= LONGEST_WORD:
                flat.append(spelling_numbers[run[start:end]])
            else:
                flat.append(symbols.nonword_symbol(run[start:end], kind))
        ends.append(len(flat))
    flat_array, bounds = np.array(flat, np.int32), np.array(ends)
    parts = [flat_array[expand(bounds[runs], bounds[runs + 1])[1]] for runs in numbered]
    spellings = [""] * symbols.FIRST_ENDING + list(spelling_numbers)
    return Corpus(spellings, np.concatenate(parts), np.cumsum([len(p) for p in parts]), np.array(weights))


def count_words(corpus: Corpus) -> WordCounts:
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    of_spelling = np.array([numbers[fold(spelling)] for spelling in corpus.spellings], np.int32)
    lower = np.array([shape_of(spelling) is Shape.LOWER for spelling in corpus.spellings])
    size = len(corpus.spellings)

    def by_word(counts: Array) -> Array:
        total = np.bincount(of_spelling, counts, len(numbers))
        total[0] = 0  # The empty spelling stands for everything that is not a word.
        return total

    raw = np.bincount(corpus.tokens, minlength=size)
    inside = corpus.count(corpus.tokens, size, ~np.isin(np.roll(corpus.tokens, 1), symbols.BEFORE_CAPITAL))
    sources = sum(
        by_word(np.bincount(part, minlength=size)) > 0
        for part in np.split(corpus.tokens, corpus.source_ends[:-1])
    )
    return WordCounts(
        list(numbers),
        of_spelling,
        by_word(raw),
        by_word(corpus.count(corpus.tokens, size)),
        by_word(inside),
        by_word(inside * ~lower),
        by_word(raw * lower),
        np.asarray(sources),
    )

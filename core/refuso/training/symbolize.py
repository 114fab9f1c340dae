"""Choose which words and endings get a symbol of their own, and rewrite the corpus in symbols."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from refuso.model import symbols
from refuso.model.arrays import Array
from refuso.model.symbols import Endings
from refuso.training.corpus import Corpus, WordCounts

MOST_WORDS = 36_000
MOST_ENDINGS = 2_000
_LEAST_USES = 5
_LEAST_WORDS_AN_ENDING = 30


@dataclass
class SymbolTable:
    endings: list[str]
    words: list[str]

    def __post_init__(self) -> None:
        self.classes = Endings(self.endings)
        self._own = {word: self.classes.first_word + index for index, word in enumerate(self.words)}
        self.size = self.classes.first_word + len(self.words)

    def symbol(self, word: str, is_name: bool) -> int:
        return self._own.get(word) or (symbols.NAME if is_name else self.classes.symbol(word))


def _names(counts: WordCounts) -> Array:
    return np.asarray(counts.lower < 0.1 * counts.raw)


def choose_symbols(counts: WordCounts) -> SymbolTable:
    names = _names(counts)
    # Names behave alike, so one must be much more common than a word to earn a symbol.
    merit = np.where(counts.raw >= _LEAST_USES, counts.weighted * np.where(names, 0.15, 1), 0)
    chosen = np.argsort(-merit, kind="stable")[: min(MOST_WORDS, np.count_nonzero(merit))]
    rare = ~names & (counts.raw > 0)
    rare[chosen] = False
    endings = Counter(
        word[-length:]
        for word in map(counts.words.__getitem__, np.flatnonzero(rare).tolist())
        for length in range(1, min(symbols.LONGEST_ENDING, len(word) - 2) + 1)
    )
    common = [ending for ending, uses in endings.most_common(MOST_ENDINGS) if uses >= _LEAST_WORDS_AN_ENDING]
    return SymbolTable(common, [counts.words[index] for index in chosen])


def symbolize(corpus: Corpus, counts: WordCounts, table: SymbolTable) -> Array:
    of_word = np.array(list(map(table.symbol, counts.words, _names(counts).tolist())), np.uint16)
    of_spelling = of_word[counts.of_spelling]
    of_spelling[: symbols.FIRST_ENDING] = np.arange(symbols.FIRST_ENDING)
    stream: Array = of_spelling[corpus.tokens]
    return stream

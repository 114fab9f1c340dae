"""Gather every string that the corpus and the lists hold, with how common it is and how it is capitalized."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import marisa_trie
import numpy as np

from refuso.model.alphabet import FIRST_LETTER, SIZE, Alphabet
from refuso.model.arrays import Array
from refuso.text.normalize import fold, normalized
from refuso.training.corpus import Corpus, WordCounts
from refuso.training.material import Material

_MOST_SINGLETONS = 30_000
"""Past this many, strings seen once say too little to be worth their room."""
_LIKELY_FREQUENCY = 1e-8


@dataclass
class Entries:
    """Each array has a row for each word, in the order of the trie."""

    trie: marisa_trie.Trie
    words: list[str]
    priors: Array
    uses: Array
    sources: Array
    wider: Array
    """The frequency in wider text."""
    capital_shares: Array
    authorized: Array
    likely: Array
    misspelled: Array
    written: dict[str, str]
    """For the words that have a capital, how they are written."""

    def mask(self, words: set[str]) -> Array:
        return np.fromiter(map(words.__contains__, self.words), bool, len(self.words))


def choose_alphabet(counts: WordCounts) -> Alphabet:
    """The commonest letters, counting each word once."""
    letters = Counter("".join(word for word, uses in zip(counts.words, counts.raw, strict=True) if uses >= 2))
    letters.update("".join(counts.words[:1000]))
    total = letters.total()
    letters["'"] += total // 1000 + 1
    return Alphabet(
        "".join(c for c, uses in letters.most_common(SIZE - FIRST_LETTER) if uses > total / 50_000)
    )


def gather_entries(corpus: Corpus, counts: WordCounts, material: Material, elision: bool) -> Entries:
    authorized, likely = set(map(fold, material.words)), set(map(fold, material.likely))
    slips = {pair.typed for pair in (*material.pairs, *material.listed_pairs) if " " not in pair.typed}
    least = 1 if np.count_nonzero(counts.raw == 1) <= _MOST_SINGLETONS else 2
    seen = {word for word, uses in zip(counts.words, counts.raw, strict=True) if uses >= least}
    wider = {word: f for word, f in material.frequencies.items() if not (elision and "'" in word)}
    seen |= {word for word in wider if wider[word] > _LIKELY_FREQUENCY * 1.5 and not word.endswith("'s")}
    trie = marisa_trie.Trie(authorized | likely | slips | seen)
    words = [trie.restore_key(entry) for entry in range(len(trie))]

    places = np.array([trie.get(word, len(words)) for word in counts.words])

    def spread(values: Array) -> Array:
        return np.bincount(places, values, len(words) + 1)[:-1]

    uses, weighted = spread(counts.raw), spread(counts.weighted)
    total = counts.weighted.sum() + 0.5 * np.count_nonzero(counts.raw)
    priors = (weighted + 0.5) / total
    frequencies = np.array([wider.get(word, 0.0) for word in words])
    is_authorized = np.fromiter(map(authorized.__contains__, words), bool, len(words))
    if wider:
        # The wider text was cut into words in its own way, and is less careful, so the corpus has a veto.
        frequencies = np.minimum(frequencies, np.where(is_authorized | (uses < 20), 20, 2) * priors)
        priors = np.where((uses > 0) | (frequencies > 0), 0.55 * priors + 0.45 * frequencies, 0.15 * priors)

    sources, later = spread(counts.sources), np.zeros(0)
    entries = Entries(trie, words, priors, uses, sources, frequencies, later, is_authorized, later, later, {})
    entries.likely = entries.mask(likely)
    entries.priors[entries.likely] = np.maximum(priors[entries.likely], _LIKELY_FREQUENCY)
    entries.misspelled = entries.mask(material.misspellings) | _accent_slips(entries)
    entries.authorized &= ~entries.misspelled
    listed = [*material.words, *material.likely]
    lower, capital = (
        entries.mask({fold(w) for w in listed if w.islower() is wanted}) for wanted in (True, False)
    )
    expected = np.select(
        [lower & capital, lower, capital], [0.2, 0.03, 0.99], np.where(spread(counts.lower), 0.2, 0.7)
    )
    entries.capital_shares = (spread(counts.capitalized) + 2 * expected) / (spread(counts.inside) + 2)
    entries.written = _written_forms(corpus, entries, listed, lower & entries.authorized)
    return entries


def _accent_slips(entries: Entries) -> Array:
    """Strings that the corpus all but never uses, but often uses with another accent or apostrophe."""
    bare = dict.fromkeys([ord("'"), *range(0x300, 0x370)])
    marked = [i for i, word in enumerate(entries.words) if not word.isascii() or "'" in word]
    keys = {i: normalized("NFD", entries.words[i]).translate(bare) for i in marked}
    commonest: defaultdict[str, float] = defaultdict(float)
    for i, key in keys.items():
        if not entries.words[i].endswith("'s"):
            commonest[key] = max(commonest[key], entries.uses[i])
    rivals = np.array([commonest.get(keys.get(i, word), 0) for i, word in enumerate(entries.words)])
    return np.asarray(rivals > np.where(entries.authorized, 400, 60) * (entries.uses + 0.5))


def _written_forms(
    corpus: Corpus, entries: Entries, listed: list[str], lower_is_right: Array
) -> dict[str, str]:
    uses = Counter(dict(zip(corpus.spellings, np.bincount(corpus.tokens).tolist(), strict=False)))
    uses.update(listed)
    needs_capital = entries.capital_shares > np.where(lower_is_right, 0.97, 0.85)
    forms: dict[str, str] = {}
    for spelling, _ in uses.most_common():
        if (word := fold(spelling)) not in entries.trie:
            continue
        if not needs_capital[entries.trie[word]]:
            # Folding loses these two letters.
            forms.setdefault(word, spelling.lower() if "ß" in spelling or "ς" in spelling else "")
        elif not spelling.islower():
            forms.setdefault(word, spelling)
    return {word: form.replace("’", "'") for word, form in forms.items() if form}

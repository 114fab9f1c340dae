"""Work out ahead of time which common words are slips for which, and keep the pairs that were attested."""

from collections import defaultdict

import numpy as np
from rapidfuzz.distance import OSA

from refuso.model import lexicon
from refuso.model.arrays import Array, best_in_groups
from refuso.model.channel import LOST_SPACE, Channel
from refuso.model.confusions import LIKENESS_SHIFTS, ODDS_LEVELS, PRONENESS
from refuso.model.language import Language
from refuso.model.likeness import likeness
from refuso.training.channel import to_costs
from refuso.training.entries import Entries
from refuso.training.lexicon import Standing
from refuso.training.material import Material
from refuso.training.neighbours import Neighbours, find_neighbours, slip_chances
from refuso.training.symbolize import SymbolTable

_MOST_RIVALS = 16
_ANY_NEAR_WORD = 0.008
"""Fingers drift to words that they know, so any word one edit away is likelier than its edit alone."""
_PLAUSIBLE = 0.003
_SLIPS_OF_A_RARE_WORD = 4.0
"""With fewer pairs than this to be expected for a word, those seen are not taken at face value."""


class _Attested:
    """How often each whole word was typed for another, which knows things that single edits do not."""

    def __init__(self, material: Material, entries: Entries, standing: Standing) -> None:
        self.counts: defaultdict[tuple[int, int, int], float] = defaultdict(float)
        listed = standing.listed
        for typed, meant, weight in (*material.pairs, *material.listed_pairs):
            found = [entries.trie.get(word, lexicon.ABSENT) for word in (typed, *meant.split())]
            if lexicon.ABSENT not in found and len(found) <= 3 and typed != meant and listed[found[1:]].all():
                self.counts[found[0], found[1], found[2] if len(found) == 3 else lexicon.ABSENT] += weight
        observed = sum(pair.weight for pair in material.pairs)
        self._expected = observed * standing.priors + _SLIPS_OF_A_RARE_WORD

    def blend(self, by_edits: Array, counts: Array, meant: Array) -> Array:
        # A pair that was seen once, and that edits make little sense of, may have been a rewording.
        trust = np.where(counts > 1, 1, np.minimum(by_edits / _PLAUSIBLE, 1) ** 0.5)
        return np.asarray(by_edits + trust * counts / self._expected[meant])


def confusions_part(
    entries: Entries,
    standing: Standing,
    table: SymbolTable,
    language: Language,
    channel: Channel,
    material: Material,
) -> dict[str, Array]:
    words, listed = entries.words, standing.listed
    attested = _Attested(material, entries, standing)
    symbol_entries = np.full(table.size, lexicon.ABSENT, np.int32)
    symbol_entries[table.classes.first_word :] = [entries.trie[word] for word in table.words]
    common = symbol_entries[(symbol_entries != lexicon.ABSENT) & listed[symbol_entries]]
    symbol_of = np.zeros(len(words) + 1, np.int64)
    symbol_of[common] = [table.symbol(words[entry], False) for entry in common]

    sounds = dict(zip(common.tolist(), language.pronounce([words[entry] for entry in common]), strict=True))
    homophones = defaultdict(list)
    for entry, sound in sounds.items():
        homophones[sound].append(entry)
    near = find_neighbours(words, standing.priors, common, common, channel.alphabet, 2, 2 * _MOST_RIVALS)
    close = find_neighbours(words, standing.priors, common, common, channel.alphabet, 1, 2 * _MOST_RIVALS)
    rivals = {
        pair for found in (near, close) for pair in zip(*(side.tolist() for side in found), strict=True)
    }
    rivals |= {(a, b) for group in homophones.values() for a in group for b in group if a != b}
    rivals |= {(a, b) for a, b, c in attested.counts if c == lexicon.ABSENT and a in sounds and b in sounds}
    typed, meant = np.array(sorted(rivals), int).reshape(-1, 2).T
    listing = list(zip(typed.tolist(), meant.tolist(), strict=True))
    seen = np.array([attested.counts.get((a, b, lexicon.ABSENT), 0) for a, b in listing])
    alike = np.array([sounds[a] == sounds[b] for a, b in listing], bool)
    one_edit = np.array([OSA.distance(words[a], words[b]) == 1 for a, b in listing], bool)
    by_edits = slip_chances(words, Neighbours(typed, meant), channel)
    factors = np.array([material.confusable.get((words[a], words[b]), 0) for a, b in listing])
    chances = np.maximum(attested.blend(by_edits, seen, meant), factors * by_edits)
    chances += _ANY_NEAR_WORD * one_edit
    in_lower_case = standing.priors * (1 - np.minimum(entries.capital_shares, 0.99))
    odds = np.log(chances * in_lower_case[meant] / in_lower_case[typed]) + alike
    # Where both of a language's spellings are accepted, neither is a slip for the other.
    variants = standing.flags & sum(lexicon.NOT_IN_VARIANT)
    dialects = (variants[typed] != variants[meant]) & (
        alike | ((variants[typed] > 0) & (variants[meant] > 0))
    )
    kept = np.flatnonzero((odds >= ODDS_LEVELS[0]) & ~dialects)
    kept = kept[best_in_groups(symbol_of[typed[kept]], odds[kept], _MOST_RIVALS)]
    owners = symbol_of[typed[kept]]
    likenesses = likeness(language, *([words[entry] for entry in side[kept]] for side in (typed, meant)))

    slips = sorted(key for key in attested.counts if not symbol_of[key[0]])
    slip, first, second = np.array(slips, np.int32).reshape(-1, 3).T
    by_edits = np.exp(
        channel.log_probabilities([words[entry] for entry in slip], [words[entry] for entry in first])
    )
    by_edits[second != lexicon.ABSENT] = np.exp(LOST_SPACE)
    slip_counts = np.array([attested.counts[key] for key in slips])
    above = [np.bincount(owners, odds[kept] >= level, table.size) for level in ODDS_LEVELS]
    return {
        "starts": np.searchsorted(owners, np.arange(table.size + 1)).astype(np.int32),
        "meant": symbol_of[meant[kept]].astype(np.uint16),
        "odds": np.rint(odds[kept] * lexicon.STEPS_A_NAT).clip(-128, 127).astype(np.int8),
        "costs": to_costs(chances[kept] / np.exp(PRONENESS)),
        "likeness": (likenesses << LIKENESS_SHIFTS).sum(axis=1).astype(np.uint8),
        "above": np.array(above, np.uint8).T.copy(),
        "entries": symbol_entries,
        "joins": _joins({words[entry]: int(symbol_of[entry]) for entry in common}),
        "attested": slip.copy(),
        "attested_meant": np.stack([first, second], axis=1),
        "attested_costs": to_costs(attested.blend(by_edits, slip_counts, first) / np.exp(PRONENESS)),
    }


def _joins(symbols: dict[str, int]) -> Array:
    keys = {0}
    for word in symbols:
        for cut in range(1, len(word)):
            head, tail = word[:cut], word[cut:].removeprefix("'")
            keys.update(
                symbols[a] << 16 | symbols[tail]
                for a in (head, f"{head}'")
                if a in symbols and tail in symbols
            )
    return np.array(sorted(keys), np.uint32)

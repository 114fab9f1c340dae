"""Tell words from slips among the entries, and lay out the lexicon and its search indexes."""

import re
from dataclasses import dataclass

import marisa_trie
import numpy as np
from rapidfuzz.distance import OSA

from refuso.model import lexicon, symbols
from refuso.model.alphabet import Alphabet
from refuso.model.arrays import Array
from refuso.model.channel import Channel
from refuso.model.language import Language
from refuso.model.parts import pack_text
from refuso.model.search import Index
from refuso.training.channel import to_costs
from refuso.training.entries import Entries
from refuso.training.material import Material
from refuso.training.neighbours import find_neighbours, slip_frequencies
from refuso.training.symbolize import SymbolTable

SLIP_RATE = 0.003
"""The share of words that are mistyped, in a draft or on the web."""
_WORD_MARGIN = 60
"""How many times commoner than its share of slips a string must be, to be taken for a word."""
_FOREIGN_MARGIN = 40
"""A string that is this much commoner in another language is only quoted in this one."""
_SMALL_CORPUS = 100_000
"""In fewer words than this, a string that is used once and is near no commoner word counts as a word."""
_NEGLIGIBLE_ODDS = 0.003
_MOST_OFFERED = 140_000
_MOST_SOUNDED = 40_000


@dataclass
class Standing:
    flags: Array
    priors: Array
    """With each string's expected share of slips taken out."""

    @property
    def listed(self) -> Array:
        return np.asarray(self.flags & lexicon.LISTED > 0)


def _outnumbers_slips(entries: Entries, slips: Array) -> Array:
    """A string's first use proves nothing: it is what brought the string to our notice."""
    first_use = 0.9 if entries.authorized.any() else 0.9999
    repeated = np.where(entries.wider > 0, 1, 1 - first_use / np.maximum(entries.uses, 1))
    return np.asarray(entries.priors * repeated > _WORD_MARGIN * SLIP_RATE * slips)


def judge(
    entries: Entries, material: Material, language: Language, channel: Channel, table: SymbolTable
) -> Standing:
    words, priors, shares = entries.words, entries.priors, entries.capital_shares
    authorized = entries.authorized
    has_symbol = entries.mask(set(table.words))
    misspelled = entries.misspelled | _known_slips(entries, material, language)
    if authorized.any():
        well_attested = (
            ((entries.uses >= 5) & (entries.sources >= 2)) | (entries.uses >= 20) | (entries.wider > 3e-7)
        )
        well_attested |= entries.likely & ((entries.uses >= 2) | (entries.wider > 3e-8))
    else:
        well_attested = entries.uses >= (1 if entries.uses.sum() < _SMALL_CORPUS else 2)
    is_word = set(np.array(words, object)[authorized | (well_attested & ~misspelled)].tolist())
    for entry in np.flatnonzero(
        ~authorized & ~well_attested & ((entries.uses > 0) | (entries.wider > 0))
    ).tolist():
        well_attested[entry] = not is_word.isdisjoint(language.rewrite(words[entry], language.forms))
    # An apostrophe's ending is cut off when a word is looked up, so only the commonest such forms are kept.
    detachable = np.array([word.endswith((*language.enclitics, "'")) for word in words])
    quoted = np.array([material.foreign.get(word, 0) for word in words]) > _FOREIGN_MARGIN * priors
    hopeful = well_attested & ~authorized & ~misspelled & ~quoted & (has_symbol | ~detachable)

    def slips_for(typed: Array, meant: Array, reach: int) -> Array:
        near = find_neighbours(
            words, priors, np.flatnonzero(typed), np.flatnonzero(meant), channel.alphabet, reach, 3
        )
        return slip_frequencies(words, priors, near, channel)

    sound = authorized | hopeful
    slips = slips_for(~hopeful & ~misspelled, sound & has_symbol, 1) + slips_for(
        hopeful, sound & (priors > 5e-8), 2
    )
    listed = authorized | (hopeful & _outnumbers_slips(entries, slips))
    own = np.where(listed, priors, np.maximum(priors - 2 * SLIP_RATE * slips, 0.05 * priors))
    own[quoted & ~listed & (shares < 0.8)] /= 10
    odds = SLIP_RATE * slips / own
    is_common = listed & has_symbol  # These are watched through the table of confusions.
    is_name = (shares > 0.8) & (entries.uses >= 2) & ~misspelled & ~detachable
    offensive = re.compile(material.offensive)
    conditions = {
        lexicon.LISTED: listed,
        lexicon.TRUSTED_LOWER: (is_common & (shares < 0.7))
        | (listed & (odds < _NEGLIGIBLE_ODDS * (1 - shares))),
        lexicon.TRUSTED_CAPITAL: is_common | ((listed | is_name) & (odds < _NEGLIGIBLE_ODDS)),
        lexicon.OFFENSIVE: np.array(
            [offensive.fullmatch(word.removesuffix("'s")) is not None for word in words]
        ),
        lexicon.MISSPELLING: misspelled,
        lexicon.IN_CORPUS: entries.uses > 0,
        **dict(zip(lexicon.NOT_IN_VARIANT, map(entries.mask, material.not_in_variant), strict=False)),
    }
    return Standing(np.asarray(sum(flag * holds for flag, holds in conditions.items()), np.uint8), own)


def _known_slips(entries: Entries, material: Material, language: Language) -> Array:
    """The typed side of the pairs, but for words, letters and strings nearly as common as their correction.

    One sighting does not overrule even a broad word list.
    """
    slips, words = np.zeros(len(entries.words), bool), set(material.words)
    # A list's word is worth ten sightings.
    sightings = [*material.pairs, *(pair._replace(weight=10) for pair in material.listed_pairs)]
    for typed, meant, weight in sightings:
        # A regular derivation that was changed beyond a slip's reach was a choice of words.
        if OSA.distance(typed, meant) > 2 and not words.isdisjoint(language.bases(typed)):
            continue
        entry = entries.trie.get(typed)
        if entry is not None and len(typed) > 1 and (weight > 1 or not entries.likely[entry]):
            parts = [entries.trie.get(word) for word in meant.split()]
            rival = min(0 if part is None else entries.uses[part] for part in parts) / 10 ** (len(parts) - 1)
            slips[entry] |= entries.uses[entry] < 3 + min(SLIP_RATE * max(weight, 1), 0.2) * rival
    is_name = (entries.capital_shares > 0.9) & (entries.uses >= 10)
    return np.asarray(slips & ~entries.authorized & ~is_name)


def lexicon_part(
    entries: Entries, standing: Standing, table: SymbolTable, material: Material
) -> dict[str, Array]:
    words, shares, listed = entries.words, entries.capital_shares, standing.listed
    written = [
        f"{word}\t{'' if form == word.capitalize() else form}"
        for word, form in entries.written.items()
        if listed[entries.trie[word]]
    ]
    foreign = marisa_trie.Trie(material.foreign)
    frequencies = np.array([material.foreign[foreign.restore_key(entry)] for entry in range(len(foreign))])
    known_logits = np.log(lexicon.CAPITAL_SHARES / (1 - lexicon.CAPITAL_SHARES))
    capitals = np.searchsorted((known_logits[1:] + known_logits[:-1]) / 2, np.log(shares / (1 - shares)))
    return {
        "entries": np.frombuffer(entries.trie.tobytes(), np.uint8),
        "written": np.frombuffer(marisa_trie.Trie(written).tobytes(), np.uint8),
        "foreign": np.frombuffer(foreign.tobytes(), np.uint8),
        "foreign_costs": to_costs(frequencies),
        "endings": pack_text(" ".join(table.endings)),
        "costs": np.append(to_costs(standing.priors), np.uint8(lexicon.NEVER)),
        "flags": np.append(standing.flags, np.uint8(0)),
        "symbols": np.array([*map(table.symbol, words, (shares > 0.85).tolist()), symbols.NAME], np.uint16),
        "capitals": np.append(capitals, len(known_logits) - 1).astype(np.uint8),
    }


def search_part(
    entries: Entries, standing: Standing, language: Language, alphabet: Alphabet
) -> dict[str, Array]:
    offered = np.flatnonzero(standing.listed & (standing.flags & lexicon.OFFENSIVE == 0))
    offered = offered[
        [alphabet.covers(entries.words[entry]) and entries.words[entry][0].isalpha() for entry in offered]
    ]
    # Most typos are in lower case, where a name is an unlikely correction.
    costs = to_costs(standing.priors * (1.1 - entries.capital_shares) / 1.1)
    # Only wider text can tell which of the words that the corpus lacks are too rare to offer.
    offered = offered[
        np.argsort(costs[offered], kind="stable")[: _MOST_OFFERED if entries.wider.any() else None]
    ]
    part = Index.build(
        [alphabet.encode(entries.words[i]) for i in offered], costs[offered], offered, "spelling "
    )
    items = np.argsort(part["spelling costs"], kind="stable")[:_MOST_SOUNDED]
    sounds = language.pronounce([entries.words[entry] for entry in part["spelling numbers"][items]])
    encoded = [alphabet.encode(skeleton) for skeleton in language.skeletons(sounds)]
    return part | Index.build(encoded, part["spelling costs"][items], items, "sound ")

"""A field's own text lacks most everyday words and nearly all slips, so its pack takes them from another."""

import math
import re

import numpy as np

from refuso.model import symbols
from refuso.model.lexicon import ABSENT, MISSPELLING, OFFENSIVE
from refuso.model.pack import Pack
from refuso.text.normalize import fold
from refuso.training.corpus import Corpus
from refuso.training.material import Material, Pair

_MOST_SLIPS = 20_000
_SLIP_WEIGHT = 0.1
"""The pack does not say how often each was made."""


def inherit(base: Pack, material: Material, corpus: Corpus) -> None:
    """Add what `base` knows to `material`."""
    lexicon = base.lexicon

    def flagged(flag: int) -> set[str]:
        return set(map(lexicon.word, np.flatnonzero(lexicon.flags & flag).tolist()))

    material.misspellings = flagged(MISSPELLING) - set(map(fold, material.words))
    material.frequencies = {word: math.exp(lexicon.log_prior(word)) for word in lexicon.words()}
    material.words += (lexicon.written(lexicon.entry(word)) for word in material.frequencies)
    material.offensive = "|".join(map(re.escape, sorted(flagged(OFFENSIVE)))) or material.offensive
    attested, corrections = base.confusions.attested, base.confusions.attested_meant
    commonest = np.argsort(-lexicon.priors(corrections[:, 0]), kind="stable")[:_MOST_SLIPS]
    slips = zip(attested[commonest].tolist(), corrections[commonest].tolist(), strict=True)
    material.listed_pairs = [
        Pair(
            lexicon.word(typed),
            " ".join(lexicon.word(each) for each in meant if each != ABSENT),
            _SLIP_WEIGHT,
        )
        for typed, meant in slips
    ]
    # The other pack never met the field's terms, so its silence is no evidence against them.
    uses = np.bincount(corpus.tokens)[symbols.FIRST_ENDING :]
    repeated = [corpus.spellings[symbols.FIRST_ENDING + index] for index in np.flatnonzero(uses >= 2)]
    material.likely = [word for word in repeated if not lexicon.knows(word)]

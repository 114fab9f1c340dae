"""How a typed word compares with a meant one as a whole, which single edits cannot show."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import OSA, Prefix
from rapidfuzz.process import cpdist

from refuso.model.arrays import Array
from refuso.model.language import Language

LIKENESS = ("sound", "skeleton", "onset", "ending")
"""The edits between their sounds, and between their consonants; whether they start apart, or only end so."""
_MOST_EDITS = 3


def likeness(language: Language, typed: Sequence[str], meant: Sequence[str]) -> Array:
    """A row of LIKENESS for each pair of folded words."""
    words = list(dict.fromkeys([*typed, *meant]))
    sounds = language.pronounce(words)
    columns = []
    for forms in (sounds, language.skeletons(sounds), [sound[:1] for sound in sounds]):
        form_of = dict(zip(words, forms, strict=True)).__getitem__
        columns.append(cpdist(list(map(form_of, typed)), list(map(form_of, meant)), scorer=OSA.distance))
    columns.append(cpdist(typed, meant, scorer=Prefix.distance) <= 2)
    return np.asarray(np.minimum(np.column_stack(columns), _MOST_EDITS), np.uint8)

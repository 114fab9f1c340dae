"""The form under which a word is looked up, and the way back to the writer's own style."""

import re
import unicodedata
from enum import IntEnum
from typing import Literal

APOSTROPHES = "'’ʼ"
INVISIBLE = "\u00ad\u200c\u200d\u2060"
_PLAIN = str.maketrans(APOSTROPHES, "'" * len(APOSTROPHES), INVISIBLE)
_MOST_MARKS = 64
_FLOOD = rf"((?:[^\w\0-\x7f]|[\uff9e\uff9f]){{{_MOST_MARKS}}})"


class Shape(IntEnum):
    LOWER = 0
    TITLE = 1
    UPPER = 2
    MIXED = 3


def normalized(form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> str:
    """In linear time. The library's sorting of combining marks is quadratic, so it gets a flood in pieces."""
    if len(text) <= _MOST_MARKS:
        return unicodedata.normalize(form, text)
    return "".join(unicodedata.normalize(form, piece) for piece in re.split(_FLOOD, text))


def fold(word: str) -> str:
    """NFKC, case-folded, with straight apostrophes and no soft hyphens."""
    if word.isascii():
        return word.lower()
    return normalized("NFKC", normalized("NFKC", word.translate(_PLAIN)).casefold())


def shape_of(word: str) -> Shape:
    if word.islower():
        return Shape.LOWER
    rest = word[1:]
    if rest == rest.lower():
        return Shape.TITLE if word[:1].isupper() else Shape.LOWER
    return Shape.UPPER if word.isupper() else Shape.MIXED


def restyle(word: str, shape: Shape, apostrophe: str) -> str:
    """`word` with the writer's capitals and apostrophe."""
    if shape is Shape.UPPER:
        word = word.upper()
    elif shape is Shape.TITLE and word.islower():
        word = word[0].upper() + word[1:]
    return word.replace("'", apostrophe)

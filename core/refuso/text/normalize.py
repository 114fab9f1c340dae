"""The form under which a word is looked up, and the way back to the writer's own style."""

import unicodedata
from enum import IntEnum

APOSTROPHES = "'’ʼ"
INVISIBLE = "\u00ad\u200c\u200d\u2060"
_PLAIN = str.maketrans(APOSTROPHES, "'" * len(APOSTROPHES), INVISIBLE)


class Shape(IntEnum):
    LOWER = 0
    TITLE = 1
    UPPER = 2
    MIXED = 3


def fold(word: str) -> str:
    """NFKC, case-folded, with straight apostrophes and no soft hyphens."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", word.translate(_PLAIN)).casefold())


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

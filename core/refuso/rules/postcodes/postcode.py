"""A postcode as it was written, with what the address around it says, and each country's form of code."""

import itertools
import re
from typing import NamedTuple

from refuso.rules.postcodes.atlas import Place, Region

_LETTERS, _DIGITS = "OILSBZG", "0115826"
LOOKALIKES = _LETTERS + "ol"
AS_DIGITS = str.maketrans(_LETTERS, _DIGITS)
_TWINS = dict(zip(_LETTERS + _DIGITS[::-1], _DIGITS + _LETTERS[::-1], strict=True))


class Country(NamedTuple):
    noun: str
    form: str
    """A pattern for a code in capitals, without spaces."""
    rule: str


COUNTRIES = {
    "IT": Country("CAP", "[0-9]{5}", "a CAP has five digits"),
    "US": Country(
        "ZIP code", "[0-9]{5}(?:-?[0-9]{4})?", "a ZIP code has five digits, or five, a hyphen and four more"
    ),
    "GB": Country(
        "UK postcode",
        "[A-Z]{1,2}[0-9][A-Z0-9]?[0-9][ABD-HJLNP-UW-Z]{2}",
        "it must start like M1, CR2 or SW1A and end in a digit and two letters, never C, I, K, M, O or V",
    ),
    "CA": Country(
        "Canadian postal code",
        "[ABCEGHJ-NPRSTVXY][0-9][ABCEGHJ-NPRSTV-Z][0-9][ABCEGHJ-NPRSTV-Z][0-9]",
        "it must alternate letters and digits, like K1A 0B1, with no D, F, I, O, Q or U",
    ),
}


class Mention(NamedTuple):
    """A province or state, and where it is written."""

    region: Region
    start: int
    end: int


class Postcode(NamedTuple):
    start: int
    end: int
    code: str
    """In capitals, without spaces."""
    country: str
    town: tuple[Place, ...] = ()
    """Every entry of the atlas under the name written beside it."""
    region: Mention | None = None
    town_may_be_province: bool = False


def squeeze(written: str) -> str:
    return "".join(written.split()).upper()


def well_formed(country: str, code: str) -> bool:
    return bool(re.fullmatch(COUNTRIES[country].form, code))


def listed_part(country: str, code: str) -> str:
    """As much of a code as the atlas knows."""
    return code[:5] if country in ("IT", "US") else code[:-3]


def spaced(country: str, code: str) -> str:
    return code if country in ("IT", "US") else f"{code[:-3]} {code[-3:]}"


def untangled(country: str, code: str) -> list[str]:
    """The well-formed codes that look the same, such as K1A0B1 for K1AOB1, with the fewest changes first."""
    if country in ("IT", "US"):
        codes = [code.translate(AS_DIGITS)]
    else:
        codes = list(map("".join, itertools.product(*(char + _TWINS.get(char, "") for char in code))))
    good = [other for other in codes if well_formed(country, other)]
    return sorted(good, key=lambda other: sum(a != b for a, b in zip(code, other, strict=True)))

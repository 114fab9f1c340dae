"""The shapes of a US, Canadian or UK address, which end in the town, any state or province, and the code."""

from functools import cache

from refuso.rules.formats_text import lazy
from refuso.rules.postcodes.atlas import Place, Rank, regions, using
from refuso.rules.postcodes.postcode import AS_DIGITS, Mention, Postcode, listed_part, untangled, well_formed
from refuso.rules.postcodes.towns import REACH, skip_back, town_before

_STREETS = """Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Drive|Dr|Lane|Ln|Way|Court|Ct|Place|Pl|Plaza|Square
    |Sq|Parkway|Pkwy|Highway|Hwy|Circle|Terrace|Crescent|Close|Gardens|Row|Mews|Loop|Trail|Broadway"""
_street = lazy(
    rf"\w\.?\s+ (?=[A-Z]) (?i:{_STREETS}) \b | \bP\.?\s?O\.?\s*(?i:box)\b | \b[0-9]+,?\s(?i:rue)\s"
)
_opens_town = lazy(
    rf"(?: \A | [\r\n,:;(0-9] | \w{{3}}[.!?] | \b(?:in|at|to|of|[NS][EW]|(?i:{_STREETS})\.?) ) \s* \Z"
)
_closed = lazy(r"[^\S\r\n]*+ (?: [^\w\s] | [\r\n] | \Z | (?:USA?|United)\b )")
_LONGEST_STATE = 3


@cache
def state_endings() -> frozenset[str]:
    """The words, less their dots, that a ZIP code can follow."""
    return frozenset(name.split()[-1] for name in regions("US"))


def has_street(text: str, end: int) -> bool:
    return bool(_street().search(text, max(0, end - REACH), end))


def _region_before(country: str, text: str, end: int) -> Mention | None:
    words = text[max(0, end - REACH // 3) : end].replace(",", " ").split()
    for count in range(min(len(words), _LONGEST_STATE), 0, -1):
        name = " ".join(words[-count:])
        if region := regions(country).get(name.replace(".", "") if len(name) <= 4 else name):
            return Mention(region, text.rindex(words[-count], 0, end - len(name) + len(words[-count])), end)
    return None


def _town(country: str, text: str, end: int) -> tuple[tuple[Place, ...], bool]:
    """The town before `end`, and whether that is surely its whole name."""
    town, start = town_before(country, text, skip_back(text, end))
    return town, bool(town and _opens_town().search(text, max(0, start - REACH // 3), start))


def american_postcode(text: str, code: Postcode, head: int, *, labelled: bool) -> Postcode | None:
    """`code` with its town and state, if it stands in a US address. `head` is the start of any label."""
    state = _region_before("US", text, skip_back(text, head, ",("))
    if not state:
        return None
    town, whole = _town("US", text, state.start)
    found = code._replace(town=town if whole else (), region=state)
    digits = code.code.translate(AS_DIGITS).partition("-")[0]
    local = [place for place in town if place.region == state.region.code]
    closed = bool(_closed().match(text, code.end))
    after_comma = text[skip_back(text, state.start, "") - 1 : state.start].startswith(",")
    street = (after_comma or bool(local)) and has_street(text, state.start)
    if labelled or any(place.code == digits.zfill(5) for place in town):
        return found
    abbreviated = state.end - state.start <= 4
    if len(digits) >= 5:
        return found if street or (local and (closed or (abbreviated and after_comma))) else None
    # A book is cited as `Cambridge, MA 1998`.
    if len(digits) == 4 and "1500" <= digits < "2100" and not (street and local and abbreviated):
        return None
    return (
        found if closed and ((street and bool(local)) or (len(digits) == 4 and (street or local))) else None
    )


def canadian_postcode(text: str, code: Postcode, head: int, *, labelled: bool) -> Postcode | None:
    province = _region_before("CA", text, skip_back(text, head, ",("))
    alike = bool(untangled("CA", code.code))
    town, whole = _town("CA", text, province.start if province else head)
    found = code._replace(town=town if whole else (), region=province)
    if alike and (labelled or province or (town and has_street(text, head))):
        return found
    if province and town and len(code.code) >= 5:
        return found
    alternates = code.code[0].isalpha() and code.code[1].isdigit() and code.code[2:3].isalpha()
    if alternates and province and has_street(text, head):
        return found
    return (
        found
        if alternates and labelled and using("CA", code.code[:3]) and not using("GB", code.code[:3])
        else None
    )


def _is_half_right(halves: list[str]) -> bool:
    """One half is right, and the other is too short, too long or has a letter that is never used."""
    if len(halves) != 2:
        return False
    first, second = halves
    if first in regions("GB"):
        return well_formed("GB", f"{first}1{second}")
    damaged = not second.isdigit() if second[0].isdigit() else len(second) == 2 and second not in ("UK", "GB")
    return damaged and bool(using("GB", first))


def british_postcode(text: str, code: Postcode, head: int, *, labelled: bool) -> Postcode | None:
    real = any(using("GB", listed_part("GB", other)) for other in untangled("GB", code.code))
    if not (
        real or well_formed("GB", code.code) or _is_half_right(text[code.start : code.end].upper().split())
    ):
        return None
    town, whole = _town("GB", text, head)
    found = code._replace(town=town if whole else ())
    street = has_street(text, head)
    if labelled or (town and street):
        return found
    large = bool(town) and town[0].rank > Rank.HAMLET
    return found if real and (street or large or (town and well_formed("GB", code.code))) else None

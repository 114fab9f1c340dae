"""The shapes of an Italian address: `via Verdi 3, 10121 Torino (TO)`, and `Torino (TO), CAP 10121`."""

import re

from refuso.rules.formats_text import ACCENTS, lazy
from refuso.rules.postcodes.atlas import Place, Rank, in_range, regions, using
from refuso.rules.postcodes.postcode import AS_DIGITS, Mention, Postcode
from refuso.rules.postcodes.towns import REACH, skip_back, town_after, town_before, word_ends

_street = lazy(
    rf"""\b (?i: via | viale | v\.le | piazza(?:le)? | piazzetta | p\.z?za | p\.le | corso | c\.so | largo
      | vic(?:ol)?o | strada | contrada | c\.da | localit[aà][{ACCENTS}']? | loc\. | frazione | fraz\.
      | lungo(?:mare|tevere|lago) | lungarno | borgo | calle | salita | traversa | galleria
      | casella\s+postale | c\.p\. )
    \s+ (?:[a-z]+(?:\s+|['’])){{0,2}} [A-ZÀ-Ý0-9] [^;!?]* \Z"""
)
_house_number = lazy(
    r"(?: \b[0-9]{1,4} (?:\s?/?\s?[A-Za-z]|/[0-9]+|\s?bis)? | \b(?i:s\.?n\.?c?\.?) ) [\s,–—-]+ \Z"
)
_to_town = lazy(r"\s*+ [,–—-]? \s*+ (?:(?i:comune|citt[aà]\u0300?|localit[aà]\u0300?)\s*:\s*)? (?=[A-ZÀ-Ý])")
_province_after = lazy(
    r"\s*+ [,–—-]? \s*+ (?: \(\s*(?P<code>[A-Z][A-Za-z])\s*\) | (?P<bare>[A-Z]{2})(?![\w'’]|\.\w) )"
)
_province_before = lazy(r"(?: \((?P<code>[A-Z][A-Za-z])\) | \b(?P<bare>[A-Z]{2}) ) \Z")
_closed = lazy(r"[^\S\r\n]*+ (?: [^\w\s] | [\r\n] | \Z | (?i:italia|italy|tel|fax)\b )")
_longer_name = lazy(r"(?: [^\S\r\n]++ | -) (?:(?:d|s|a|i|n)[a-z]{0,4}(?:\s+|['’]))? [A-ZÀ-Ý]")
_opens_town = lazy(
    r"(?: \A | [\r\n,0-9(–—-] | \b(?i:a|ad|in|comune\s+di|(?:comune|citt[aà]\u0300?)\s*:) ) \s* \Z"
)


def italian_postcode(text: str, code: Postcode, head: int, *, labelled: bool) -> Postcode | None:
    """`code` with its town and province, if it stands in an address. `head` is the start of any label."""
    found = _before_town(text, code, head, labelled=labelled)
    if not (found and found.town) and (labelled or len(code.code) == 5):
        found = _after_town(text, code, head, labelled=labelled) or found
    return found


def has_street(text: str, end: int) -> bool:
    return bool(_street().search(text, max(0, end - REACH), end))


def _province(match: re.Match[str] | None) -> Mention | None:
    if match and (region := regions("IT").get(match[match.lastindex or 0].upper())):
        return Mention(region, *match.span(match.lastindex or 0))
    return None


def _before_town(text: str, code: Postcode, head: int, *, labelled: bool) -> Postcode | None:
    gap = _to_town().match(text, code.end)
    if not gap or gap.end() == code.end:
        return None
    stop = skip_back(text, head, "")
    opens_line = stop == 0 or "\n" in text[stop:head] or "\r" in text[stop:head]
    numbered = bool(_house_number().search(text, max(0, stop - 12), head))
    digits = code.code.translate(AS_DIGITS)
    if not (labelled or len(digits) >= 4 or numbered or opens_line):
        return None
    street = has_street(text, head)
    if not (labelled or street or len(digits) == 5 or opens_line):
        return None

    town, end = town_after("IT", text, gap.end())
    province = _province(_province_after().match(text, end)) if town else None
    closed = bool(town) and bool(province or _closed().match(text, end))
    if town and not closed and _longer_name().match(text, end) and town[0].rank < Rank.CAPITAL:
        town = ()
    if not town:
        marks = (_province_after().match(text, end) for end in word_ends(text, gap.end()))
        province = next((_province(mark) for mark in marks if mark and mark["code"]), None)
    found = code._replace(town=town, region=province)

    if labelled:
        return found
    if len(digits) == 5:
        if street:
            return found if town or province or (numbered and in_range("IT", digits[:3])) else None
        set_apart = opens_line or text[stop - 1] in ",:;(–—-"
        real = bool(using("IT", digits))
        return found if (province and (town or real)) or (closed and (set_apart or real)) else None
    # In `via Nazionale 184 Roma`, a short number is the house's.
    if len(digits) < 5 and not (numbered or opens_line):
        return found if closed and len(digits) == 4 and _is_cut_short(digits, town) else None
    return found if _has_wrong_length(found, digits, street=street, closed=closed) else None


def _is_cut_short(digits: str, town: tuple[Place, ...]) -> bool:
    return any(place.code.startswith(digits) or place.code == "0" + digits for place in town)


def _has_wrong_length(found: Postcode, digits: str, *, street: bool, closed: bool) -> bool:
    """A number that is not five digits long needs more evidence: Swiss addresses have four, and a canton."""
    town, province, padded = found.town, found.region, digits.zfill(5)
    if not town:
        return bool(street and province and (len(digits) > 5 or re.match(province.region.prefixes, padded)))
    if any(place.code == padded for place in town):
        return closed or (street and len(digits) == 4)
    if len(digits) < 4:
        return bool(street and province and len(digits) == 3)
    return bool(province or (street and closed and town[0].rank > Rank.HAMLET))


def _after_town(text: str, code: Postcode, head: int, *, labelled: bool) -> Postcode | None:
    end = skip_back(text, head, ",(–—-")
    mark = _province_before().search(text, max(0, end - 4), end)
    province = _province(mark)
    if mark and province:
        end = skip_back(text, mark.start())
    if not (labelled or (_closed().match(text, code.end) and has_street(text, end))):
        return None
    town, start = town_before("IT", text, end)
    if not (town and _opens_town().search(text, max(0, start - REACH // 3), start)):
        town = ()
    if not (town or (labelled and province and mark and mark["code"])):
        return None
    return code._replace(town=town, region=province, town_may_be_province=not province)

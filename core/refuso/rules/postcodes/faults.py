"""`postcode-invalid` and `postcode-mismatch`. Where the data may be stale or partial, they say nothing."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from refuso.finding import Finding
from refuso.rules.formats_text import report
from refuso.rules.postcodes.atlas import Place, Rank, in_range, regions, town_key, using
from refuso.rules.postcodes.postcode import (
    AS_DIGITS,
    COUNTRIES,
    Postcode,
    listed_part,
    spaced,
    untangled,
    well_formed,
)

_LAST_ZIP = "99950"


def postcode_fault(text: str, found: Postcode) -> Finding | None:
    country, code = found.country, found.code
    written, noun = text[found.start : found.end], COUNTRIES[country].noun
    if not well_formed(country, code):
        rule, message = "postcode-invalid", f"“{written}” is not a valid {noun}: {_flaw(found)}"
    elif not _range_exists(country, code):
        rule, message = "postcode-invalid", f"There is no {noun} {written}: its range is not in use"
    elif _fits_town(found) and _fits_region(found):
        return None
    else:
        rule, message = "postcode-mismatch", f"{written} belongs {_home(found)}, not to {_claimed(found)}"
        own = [place for place in found.town if place.code == listed_part(country, code) and place.region]
        if own and found.region:
            # The town and the code agree, so the odd one out is the province or state.
            region, start, end = regions(country)[own[0].region], found.region.start, found.region.end
            return report(text, start, end, rule, message, [region.code if end - start <= 4 else region.name])
    repairs = (
        spaced(country, other) for other in _candidates(found) if _is_right(found._replace(code=other))
    )
    return report(text, found.start, found.end, rule, message, repairs)


def _is_right(found: Postcode) -> bool:
    sound = well_formed(found.country, found.code) and _range_exists(found.country, found.code)
    return sound and _fits_town(found) and _fits_region(found)


def _flaw(found: Postcode) -> str:
    country, code = found.country, found.code
    if alike := untangled(country, code):
        typed, meant = next((a, b) for a, b in zip(code, alike[0], strict=True) if a != b)
        kinds = ("letter", "digit") if typed.isalpha() else ("digit", "letter")
        return f"it has the {kinds[0]} {typed} where the {kinds[1]} {meant} belongs"
    if code.isdigit() and any(place.code == code.zfill(5) for place in found.town):
        return "it has lost a leading zero"
    return COUNTRIES[country].rule


def _range(country: str, code: str) -> str:
    """The start of a code, which names a sorting office and outlasts changes to the rest."""
    if country == "GB":
        return code[: 1 + code[1].isalpha()]
    return code[: 1 if country == "CA" else 3]


def _range_exists(country: str, code: str) -> bool:
    if country == "GB":
        return _range(country, code) in regions(country)
    if country == "US" and code[:5] > _LAST_ZIP:
        return False
    # The forces' ranges are only partly listed.
    if country == "US" and any(re.match(regions(country)[forces].prefixes, code) for forces in ("AE", "AP")):
        return True
    return country == "CA" or bool(using(country, code[:5]) or in_range(country, code[:3]))


def _fits_region(found: Postcode) -> bool:
    if not found.region:
        return True
    region = found.region.region
    users = using(found.country, listed_part(found.country, found.code))
    if any(place.region == region.code for place in users):
        return True
    return bool(re.match(region.prefixes, found.code))


def _towns(found: Postcode) -> list[Place]:
    """The entries of the town that the address names, if it surely names one."""
    towns = [place for place in found.town if place.rank > Rank.HAMLET]
    if not found.region:
        return towns
    # Elsewhere than the region says, the name may be an unlisted hamlet's, unless it is a capital's.
    here = [place for place in towns if place.region == found.region.region.code]
    return here or [place for place in towns if place.rank is Rank.CAPITAL]


def _fits_town(found: Postcode) -> bool:
    country, code, towns = found.country, listed_part(found.country, found.code), _towns(found)
    if not towns or any(place.code == code for place in found.town):
        return True
    users = using(country, code)
    name = town_key(towns[0].name)
    # Genzano is short for Genzano di Roma, and Latina Scalo is a part of Latina.
    if any(f"{town_key(place.name)} ".startswith(f"{name} ") for place in users):
        return True
    start = _range(country, found.code)
    same_range = any(
        _range(country, place.code) == start for place in found.town if place.code.startswith(start)
    )
    # Many towns go by the name of the city next door, and the data lists only one name for a code.
    if not {place.county for place in users if place.county}.isdisjoint(place.county for place in found.town):
        return True
    if country == "US":
        # In New York, NY the town may stand for the whole state.
        namesake = bool(found.region and found.region.region.name == towns[0].name)
        return namesake or any(place.code[:2] == code[:2] for place in found.town)
    if country != "IT":
        return same_range
    if found.town_may_be_province and towns[0].rank is Rank.CAPITAL:
        return bool(re.match(regions(country)[towns[0].region].prefixes, code))
    # An unlisted code may be new. One that ends in 0 is shared by small towns until they get their own,
    # and one such as 20100 stood for a whole city before it was divided.
    return same_range and (not users or code.endswith("0"))


def _home(found: Postcode) -> str:
    country, code = found.country, listed_part(found.country, found.code)
    users = using(country, code)
    if users and country != "CA":
        others = (
            " and nearby places"
            if len({place.name for place in users if place.rank >= users[0].rank}) > 1
            else ""
        )
        return f"to {_describe(country, users[0])}{others}"
    if country == "GB":
        return f"to the {_range(country, found.code)} area"
    nearby = users or in_range(country, _range(country, found.code))
    region = regions(country).get(nearby[0].region) if nearby else None
    if users and region:
        return f"to {users[0].name}, {region.name}"
    return f"to the range of {region.name} ({region.code})" if region else "elsewhere"


def _describe(country: str, place: Place) -> str:
    if not place.region:
        return f"{place.name}, {place.county}" if place.county not in ("", place.name) else place.name
    return f"{place.name} ({place.region})" if country == "IT" else f"{place.name}, {place.region}"


def _claimed(found: Postcode) -> str:
    if found.region and _fits_town(found):
        return "the province of " * (found.country == "IT") + found.region.region.name
    return _describe(found.country, _towns(found)[0])


def _candidates(found: Postcode) -> Iterator[str]:
    """Look-alikes, lost zeros, then the town's codes that are one slip away, or its only one."""
    country, code = found.country, found.code
    alike = untangled(country, code)
    yield from [other for other in alike if using(country, listed_part(country, other))] or alike[:1]
    towns = _towns(found) or [place for place in found.town if _is_right(found._replace(code=place.code))]
    codes = sorted({place.code for place in towns})
    if country in ("GB", "CA"):
        yield from (
            other + code[-3:] for other in codes if code in alike and OSA.distance(other, code[:-3]) == 1
        )
        return
    main, hyphen, extra = code.translate(AS_DIGITS).partition("-")
    plus_four = hyphen + extra if len(extra) == 4 else ""
    if hyphen and not plus_four:
        yield main
    if using(country, main.zfill(5)):
        yield main.zfill(5) + plus_four
    if main not in codes:
        yield from (other + plus_four for other in codes if len(codes) == 1 or OSA.distance(other, main) == 1)

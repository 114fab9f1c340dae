"""Finds postcodes, right or wrong, where a label or the shape of an address says that there is one."""

import re
from collections.abc import Iterable, Iterator

from refuso.rules.formats_text import ACCENTS, Number, lazy, word_before
from refuso.rules.postcodes import english, italian
from refuso.rules.postcodes.atlas import Rank, named
from refuso.rules.postcodes.postcode import LOOKALIKES, Postcode, squeeze

_LABEL_REACH = 56
_label = lazy(
    r"""(?<![\w-]) (?: (?P<cap>c\.\s?a\.\s?p\.?|cap) | (?P<codice>codice\s+(?:di\s+avviamento\s+)?postale)
      | (?P<zip>zip(?:[\s-]?code)?) | (?P<postcode>post(?:al)?[\s-]?code) )
    (?: \s+ di \s+ (?P<town>[^\W\d][^0-9:;,]{1,30}?) (?=:|\s(?:è|e\u0300|e['’])[\s:]) )?
    (?P<link> \s*[:=]\s* | \s+(?:is|è|e\u0300|e['’])(?:\s+il|:)?\s+ | \s+ ) \Z""",
    re.IGNORECASE,
)
_LABEL_ENDS = frozenset(("cap", "c.a.p", "p", "postale", "zip", "code", "zipcode", "postcode"))
_LINK_ENDS = frozenset(("is", "è", "e\u0300", "e", "il"))
_GOES_ON = rf"(?![\w{ACCENTS}%@°]|[-/.,:][0-9]|[-/_]\w|\s[0-9]{{3}}[\s.-][0-9])"
_digits = lazy(rf"(?<![\w.#$€£/+]) [0-9{LOOKALIKES}]{{2,10}} (?:[-‑–][0-9{LOOKALIKES}]{{1,6}})? {_GOES_ON}")
_halves = lazy(r"(?<![\w./-]) [A-Z0-9]{2,4} \s{0,24}+ [A-Z0-9]{2,4} (?![\w/-]|\.\w)", re.IGNORECASE)
_first_half = lazy(r"\b[A-Z]{2,4}\s+\Z")
_small_code = lazy(r"(?: [0-9]{5} | [a-z]{1,2}[0-9][a-z0-9]? \s? [0-9][a-z][a-z0-9]? ) \b")
# The house's number comes just before an Italian code, and opens an English address.
_house = lazy(
    r"""\b[0-9]{1,4} (?:/?[a-z])? [\s,–—-]++ \Z
    | \b[0-9]{1,5} \s (?:[\w.'’]++\s){1,3} [a-z]++\.? [,\r\n] [^;!?]* \Z"""
)
_state_at_end = lazy(r"\b[A-Z][a-z]\s+\Z")
_ADDRESS_REACH = 80
_LONGEST = 10
_MOST_LETTERS = 2


def find_postcodes(text: str, numbers: Iterable[Number], language: str) -> Iterator[Postcode]:
    done = 0
    for start, end, before, after in numbers:
        if start and text[start - 1].isalpha():
            while start and end - start <= _LONGEST and text[start - 1].isalpha():
                start -= 1
            before = word_before(text, start)
        if start < done or not 2 <= end - start <= _LONGEST:
            continue
        found = _postcode_at(text, (start, end, before, after), language)
        if not found and (end - start == 5 or text[start].islower()):
            found = _in_small_letters(text, start, end, language)
        if found and found.start >= done:
            done = found.end
            yield found


def _postcode_at(text: str, number: Number, language: str) -> Postcode | None:
    start, end, before, after = number
    label = _label_before(text, start, before)
    # Each address has a capitalized town or region right beside its code.
    after_name = before[:1].isupper()
    if not (label or after_name or after[:1].isupper()):
        return None
    token, found = text[start:end], None
    if token.isdigit() or sum(map(str.isalpha, token)) <= min(_MOST_LETTERS, len(token) - 3):
        by_town = after[:1].isupper() or (after_name and len(token) == 5)
        american = after_name and len(token) > 2 and before.replace(".", "") in english.state_endings()
        if label or by_town or american:
            found = _numeric(text, start, label, language, american=american)
    if not found and not token.isdigit() and (label or (after_name and token.isupper())):
        found = _lettered(text, start, label)
    return found


def _in_small_letters(text: str, start: int, end: int, language: str) -> Postcode | None:
    """An address typed without capitals is read with them, if it is whole: house, street, town and code."""
    code = _small_code().match(text, start)
    origin = max(0, start - _ADDRESS_REACH)
    if not (code and _house().search(text, origin, start)):
        return None
    head = _state_at_end().sub(lambda state: state[0].upper(), text[origin:start].title())
    line = head + code[0].upper() + text[code.end() : code.end() + _ADDRESS_REACH].title()
    at, stop = start - origin, end - origin
    # A few letters grow as capitals, which would move the code.
    if len(head) != at or not (italian.has_street(line, at) or english.has_street(line, at)):
        return None
    found = _postcode_at(line, (at, stop, word_before(line, at), line[stop:].lstrip()[:1]), language)
    if not (found and found.town and found.town[0].rank > Rank.HAMLET):
        return None
    if region := found.region:
        region = region._replace(start=origin + region.start, end=origin + region.end)
    return found._replace(start=origin + found.start, end=origin + found.end, region=region)


def _label_before(text: str, start: int, word: str) -> re.Match[str] | None:
    word = word.lower()
    if word in _LINK_ENDS or (word not in _LABEL_ENDS and ":" in text[start - 2 : start]):
        tail = text[max(0, start - _LABEL_REACH) : start].lower()
        if not ("cap" in tail or "cod" in tail or "zip" in tail or "postale" in tail or ".p" in tail):
            return None
    elif word not in _LABEL_ENDS:
        return None
    return _label().search(text, max(0, start - _LABEL_REACH), start)


def _numeric(
    text: str, start: int, label: re.Match[str] | None, language: str, *, american: bool
) -> Postcode | None:
    match = _digits().match(text, start)
    if not match:
        return None
    code = Postcode(start, match.end(), re.sub("[‑–]", "-", match[0].upper()), "IT")
    head = label.start() if label else start
    if "-" not in code.code and len(code.code) <= 7 and not (label and label["zip"]):
        says_cap = bool(label and _says_cap(label, code.code, language))
        # A label that may mean something else still leads to a town, if one is there.
        found = italian.italian_postcode(
            text, code, head, labelled=says_cap or bool(label and len(code.code) >= 4)
        )
        if label and label["town"] and says_cap:
            return code._replace(town=named("IT", label["town"]), town_may_be_province=True)
        if found and (says_cap or not label or found.town):
            return found
        if says_cap:
            return code
    code = code._replace(country="US")
    says_zip = bool(label and _says_zip(label, code.code))
    if not (american or label) or len(code.code) < 3:
        return None
    return english.american_postcode(text, code, head, labelled=says_zip) or (code if says_zip else None)


def _says_cap(label: re.Match[str], code: str, language: str) -> bool:
    """`cap` is also a limit, a chapter and the Common Agricultural Policy."""
    in_italian = language.startswith("it")
    if label["town"] and not named("IT", label["town"]):
        return False
    if label["codice"]:
        return len(code) >= 4
    if not label["cap"]:
        return False
    explicit = not label["link"].isspace()
    if "." in label["cap"] or (explicit and in_italian):
        return len(code) >= 3
    return (in_italian or label["cap"].isupper()) and _long_enough(code, explicit=explicit)


def _says_zip(label: re.Match[str], code: str) -> bool:
    if not label["zip"]:
        return False
    if len(label["zip"]) > 3:
        return len(code) >= 4
    return (label["zip"].isupper() or ":" in label["link"]) and _long_enough(
        code, explicit=":" in label["link"]
    )


def _long_enough(code: str, *, explicit: bool) -> bool:
    return len(code) > 4 or (len(code) == 4 and (explicit or not "1900" <= code < "2100"))


def _lettered(text: str, start: int, label: re.Match[str] | None) -> Postcode | None:
    starts = [(start, label)]
    # The first half has no digit to be found by when that digit was typed as a letter.
    if not label and (half := _first_half().search(text, max(0, start - 28), start)):
        starts.append((half.start(), _label_before(text, half.start(), word_before(text, half.start()))))
    for start, label in starts:
        match = _halves().match(text, start)
        labelled = bool(label and not label["cap"])
        if not match or not (labelled or match[0].isupper()):
            continue
        head = label.start() if label else start
        code = Postcode(start, match.end(), squeeze(match[0]), "GB")
        british = english.british_postcode(text, code, head, labelled=labelled)
        canadian = english.canadian_postcode(text, code._replace(country="CA"), head, labelled=labelled)
        # A slip can make one country's code look like the other's.
        if found := canadian if canadian and (canadian.region or not british) else british:
            return found
    return None

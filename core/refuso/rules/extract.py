"""Dates, times, postcodes, emails and euro amounts in a text, found by the rules' own patterns."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from refuso.model.pack import Pack
from refuso.rules.dates.calendar import load_calendar
from refuso.rules.dates.shapes import find_dates
from refuso.rules.emails.domains import PRIVATE_ENDINGS, is_public
from refuso.rules.emails.shapes import find_emails, plain, tidy
from refuso.rules.formats_text import find_numbers, lazy
from refuso.rules.postcodes.postcode import spaced, well_formed
from refuso.rules.postcodes.shapes import find_postcodes

Parts = dict[str, int | str | None]

_time = lazy(
    r"""(?: (?<![\w:.,/+]) (?<![0-9]:[0-9]{2}:[0-9]{2}-) | (?<=[0-9]T) ) (?P<hour>[0-9]{1,2})
    (?: (?P<mark>[:.]) (?P<minute>[0-5][0-9]) (?: (?P=mark) (?P<second>[0-5][0-9]) (?:\.[0-9]{1,9})? )? )?
    (?: \s? (?P<half>[ap]) (?:m|\.m\.?)
      | (?P<zone>Z | (?<=:[0-9]{2}:[0-9]{2})[-+][0-9]{2}:[0-9]{2}(?!:)) )?
    (?![\w%]|[:.,][0-9])""",
    re.IGNORECASE,
)
# Without a colon, only the word before it tells a time from a price.
_time_cue = lazy(r"\b(?:(?P<hours>ore|h)|at|alle|dalle)\s+\Z", re.IGNORECASE)
_AMOUNT = r"""(?P<whole> [0-9]{1,3} (?P<group>[.,'’ \xa0\u202f]) [0-9]{3} (?:(?P=group)[0-9]{3}){0,4}
      | [0-9]{1,18} )
    (?: [.,] (?P<cents>[0-9]{1,2}) )? (?![0-9]|[.,][0-9])"""
_sign_first = lazy(rf"(?P<minus>(?<!\w)[-−])? (?:€|\b(?:EUR|[Ee]uro(?=\s[0-9.]+,[0-9]))) \s? {_AMOUNT}")
_sign_last = lazy(
    rf"""(?<![\w.,]) (?P<minus>[-−])? {_AMOUNT} \s?
    (?:€ (?!\s?[0-9][0-9.,]{{0,24}}+(?!\s?€)) | (?i:eur|euros?)\b)"""
)


class Extracted(NamedTuple):
    kind: str
    """`date`, `time`, `postcode`, `email` or `amount`."""
    start: int
    end: int
    text: str
    value: str | None
    """The standard form. None if there is none (`31 April`), or more than one (03/04/2026 in English)."""
    parts: Parts


Item = tuple[str, int, int, str | None, Parts]


def extract(text: str, pack: Pack) -> list[Extracted]:
    """In the order of the text, with no two overlapping."""
    items = [*_emails(text), *_dates(text, pack), *_amounts(text), *_postcodes(text, pack), *_times(text)]
    found: list[Extracted] = []
    for kind, start, end, value, parts in sorted(items, key=lambda item: item[1]):
        if not found or start >= found[-1].end:
            found.append(Extracted(kind, start, end, text[start:end], value, parts))
    return found


def _dates(text: str, pack: Pack) -> Iterator[Item]:
    calendar = load_calendar(pack.folder)
    usual = calendar.orders[0] if len(calendar.orders) == 1 else None
    for date in find_dates(text, find_numbers(text), calendar):
        days = list(dict.fromkeys(date.readings(usual).values()))
        if len(days) > 1:
            parts: Parts = {"year": days[0].year, "day_first": days[0].iso(), "month_first": days[1].iso()}
        else:
            parts = dict((days[0] if days else date.written)._asdict())
        yield "date", date.outer_start, date.outer_end, days[0].iso() if len(days) == 1 else None, parts


def _times(text: str) -> Iterator[Item]:
    for match in _time().finditer(text):
        hour, minute, second = (int(match[group] or 0) for group in ("hour", "minute", "second"))
        if match["half"]:
            if not 1 <= hour <= 12:
                continue
            hour = hour % 12 + 12 * (match["half"] in "pP")
        elif match["mark"] != ":":
            cue = _time_cue().search(text, max(0, match.start() - 12), match.start())
            if not (cue and (match["mark"] or cue["hours"])):
                continue
        if (hour, minute, second) > (24, 0, 0):
            continue
        parts: Parts = {"hour": hour, "minute": minute}
        value = f"{hour:02}:{minute:02}"
        if match["second"]:
            parts["second"] = second
            value += f":{second:02}"
        if match["zone"]:
            parts["zone"] = match["zone"].upper()
            value += match["zone"].upper()
        yield "time", match.start(), match.end(), value, parts


def _postcodes(text: str, pack: Pack) -> Iterator[Item]:
    for found in find_postcodes(text, find_numbers(text), pack.tag):
        parts: Parts = {"country": found.country}
        if found.town:
            parts["town"] = found.town[0].name
        if found.region:
            parts["region"] = found.region.region.code
        value = spaced(found.country, found.code) if well_formed(found.country, found.code) else None
        yield "postcode", found.start, found.end, value, parts


def _emails(text: str) -> Iterator[Item]:
    for email in find_emails(text):
        domain = plain(email.domain)
        name, _, ending = domain.rpartition(".")
        whole = bool(name) and (is_public(ending) or ending in PRIVATE_ENDINGS)
        sound = whole and text[email.start : email.end] == f"{tidy(email.local)}@{tidy(email.domain)}"
        value = f"{email.local}@{domain}" if sound else None
        yield "email", email.start, email.end, value, {"local": email.local, "domain": email.domain}


def _amounts(text: str) -> Iterator[Item]:
    for pattern in (_sign_first(), _sign_last()):
        for match in pattern.finditer(text):
            euros, cents = int(re.sub(r"\D", "", match["whole"])), int((match["cents"] or "").ljust(2, "0"))
            value = f"{'-' if match['minus'] else ''}{euros}.{cents:02}"
            yield (
                "amount",
                match.start(),
                match.end(),
                value,
                {"euros": euros, "cents": cents, "currency": "EUR"},
            )

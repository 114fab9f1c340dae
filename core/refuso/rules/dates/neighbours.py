"""The words beside a date: its weekday, and the one that leads up to it."""

import re
from functools import cache

from refuso.rules.dates.calendar import Calendar, any_of, plain
from refuso.rules.formats_text import ACCENTS, REACH, lazy, word_before

_in_brackets = lazy(rf"\s? \( (?P<name>[\w{ACCENTS}]{{2,16}}[.'’]?) \)")


def cue_before(text: str, start: int) -> str:
    return plain(word_before(text, start))


def weekday_of(text: str, done: int, start: int, end: int, calendar: Calendar) -> re.Match[str] | None:
    match = _in_brackets().match(text, end) if "(" in text[end : end + 2] else None
    if match and calendar.weekday_named(match["name"]) is not None:
        return match
    if cue_before(text, start) not in calendar.weekday_numbers:
        return None
    match = _weekday_before(calendar).search(text, max(done, start - REACH), start)
    number = calendar.weekday_named(match["name"]) if match else None
    if not match or number is None:
        return None
    full = calendar.weekdays[number][0]
    abbreviated = len(plain(match["name"]).rstrip(".")) < len(full)
    # "It rained on Monday. 3 July 2026 was dry", and "we sat 3 July 2026".
    if (match["name"][-1] == "." and not abbreviated) or (
        abbreviated and full[0].isupper() and match[0].islower()
    ):
        return None
    return match


@cache
def _weekday_before(calendar: Calendar) -> re.Pattern[str]:
    return re.compile(rf"\b(?P<name>{any_of(calendar.weekday_numbers)}[.'’]?)(?:,\s*|\s+)\Z", re.IGNORECASE)

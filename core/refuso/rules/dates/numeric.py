"""Dates in numbers, told from the versions, ratios and fractions that only look like them."""

import re

from refuso.rules.dates.calendar import Calendar
from refuso.rules.dates.date import NEAR_DAY, Date, Day, year_of
from refuso.rules.dates.neighbours import cue_before, weekday_of
from refuso.rules.formats_text import lazy

_YEAR = r"(?:1[5-9]|2[01])[0-9]{2}"
# A date does not run on into a word, path or longer number, except into a time or the other end of a range.
_ENDS = r"""(?= T[0-9]{2}:?[0-9]{2} | -[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9] | /[0-9]{4}-
    | (?![\w%@]|[-/.]\w|,[0-9]{3}\b) )"""
_year_first = lazy(
    rf"(?P<year>{_YEAR}) (?P<mark>[-/.]) (?P<month>[0-9]{{1,2}}) (?P=mark) (?P<day>[0-9]{{1,2}}) {_ENDS}"
)
_year_last = lazy(
    rf"""(?P<day>[0-9]{{1,2}}) (?P<mark>[-/.]) (?P<month>[0-9]{{1,2}})
    (?: (?P=mark) (?P<year>{_YEAR}|[0-9]{{2}}) )? {_ENDS}"""
)
_JOINED = frozenset("-/._#@=+$€£\\~^&")


def numeric_date(text: str, start: int, done: int, calendar: Calendar) -> Date | None:
    before = text[start - 1 : start]
    if before.isalnum() or (before in _JOINED and not (done and done == start - 1)):
        return None
    match = _year_first().match(text, start) or _year_last().match(text, start)
    if not match or not (match["year"] or match["mark"] == "/"):
        return None
    order = "YMD" if match.start("year") == start else ""
    written = Day(year_of(match["year"]), int(match["month"]), int(match["day"]))
    weekday = weekday_of(text, done, start, match.end(), calendar)
    date = Date(match, calendar, written, order, start, match.end(), weekday)
    cue = cue_before(text, start)
    if cue in calendar.other_cues:
        return None
    return date if _is_numeric_date(date, bool(date.weekday) or cue in calendar.date_cues) else None


def _is_numeric_date(date: Date, cued: bool) -> bool:
    """The less its shape is a date's alone, the nearer its numbers must be to a real day."""
    match, (_, month, day) = date.match, date.written
    padded = len(match["day"]) == len(match["month"]) == 2
    dotted = match["mark"] == "."
    low, high = sorted((day, month))
    if not match["year"]:
        # `by 1/2` is a fraction.
        return cued and 1 <= low <= 12 and high <= 31 and (padded or high > 28 or bool(date.weekday))
    if len(match["year"]) == 4 and (padded or not dotted):
        return high > 0 and (low <= 31 if cued else low <= 31 and high <= NEAR_DAY)
    if cued and not dotted:
        return 1 <= low <= 12 and high <= NEAR_DAY
    # Nobody writes the month first with dots, and 1.13.26 is a version.
    in_range = 1 <= day <= 31 and 1 <= month <= 12
    if dotted:
        unlike_version = len(match["year"]) == 4 or _leads_with_zero(match) or (padded and day > 28)
        return in_range and (cued or (not date.order and unlike_version))
    near = 1 <= low <= 12 and high <= 31
    return near and (
        _leads_with_zero(match) or (match["mark"] == "/" and not _is_ratio(day, month, match["year"]))
    )


def _is_ratio(first: int, second: int, last: str) -> bool:
    """Shares of a hundred, such as 10/20/70, or steps, such as 8/16/32."""
    third = int(last)
    return first + second + third == 100 or (
        1 < first < second < third and second % first == third % first == 0
    )


def _leads_with_zero(match: re.Match[str]) -> bool:
    return len(match["day"]) == len(match["month"]) == 2 and "0" in (match["day"][0], match["month"][0])

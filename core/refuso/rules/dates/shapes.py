"""Finds dates, real or not, and passes over versions, ratios and counts that only look like them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from refuso.rules.dates.calendar import Calendar, any_of, plain
from refuso.rules.dates.date import Date, Day
from refuso.rules.formats_text import ACCENTS, REACH, Number, lazy, word_before

_NEAR_DAY = 39
"""A larger number is too far from a day to be a slip, unless the words around it say so."""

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
_in_brackets = lazy(rf"\s? \( (?P<name>[\w{ACCENTS}]{{2,16}}[.'’]?) \)")
_JOINED = frozenset("-/._#@=+$€£\\~^&")


def find_dates(text: str, numbers: Iterable[Number], calendar: Calendar) -> Iterator[Date]:
    done = 0
    for start, end, before, after in numbers:
        if start < done or end - start > 4:
            continue
        date = None
        mark = text[end : end + 1]
        if mark == "/" or (mark in "-." and text[end + 1 + len(after) : end + 2 + len(after)] == mark):
            date = _numeric(text, start, done, calendar)
        if not date and (after.lower() in calendar.after_day or before.lower() in calendar.before_day):
            date = _written(text, start, end, before, done, calendar)
        if date:
            done = date.outer_end
            yield date


def _numeric(text: str, start: int, done: int, calendar: Calendar) -> Date | None:
    before = text[start - 1 : start]
    if before.isalnum() or (before in _JOINED and not (done and done == start - 1)):
        return None
    match = _year_first().match(text, start) or _year_last().match(text, start)
    if not match or not (match["year"] or match["mark"] == "/"):
        return None
    order = "YMD" if match.start("year") == start else ""
    written = Day(_year(match["year"]), int(match["month"]), int(match["day"]))
    weekday = _weekday(text, done, start, match.end(), calendar)
    date = Date(match, calendar, written, order, start, match.end(), weekday)
    cue = _word_before(text, start)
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
        return high > 0 and (low <= 31 if cued else low <= 31 and high <= _NEAR_DAY)
    if cued and not dotted:
        return 1 <= low <= 12 and high <= _NEAR_DAY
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


def _written(text: str, start: int, end: int, before: str, done: int, calendar: Calendar) -> Date | None:
    window = max(done, start - REACH)
    if end - start > 2 and text[start:end].isdigit():
        # A year leads to its day only when that is a word, as in `primo maggio 2027`.
        match = _named_day(calendar).search(text, window, start) if calendar.day_names else None
        match, order = match and _day_first(calendar).match(text, match.start()), "DMY"
    else:
        match, order = _day_first(calendar).match(text, start), "DMY"
        if not match and before.lower() in calendar.before_day:
            head = _month_before(calendar).search(text, window, start)
            match, order = head and _month_first(calendar).match(text, head.start()), "MDY"
    if not match:
        return None
    digits = "".join(filter(str.isdecimal, match["day"]))
    day = int(digits) if digits else calendar.day_names.get(plain(match["day"]))
    month = calendar.month_numbers.get(plain(match["month"]).rstrip("."))
    if day is None or month is None:
        return None
    start = match.start()
    if digits != match["day"] and _word_before(text, start) in calendar.articles and order == "DMY":
        article = _article(calendar).search(text, window, start)
        start = article.start() if article else start
    # A full stop at the very end closes the sentence as well as the abbreviation.
    end = match.end() - match[0].endswith(".")
    written = Day(_year(match["year"]), month, day)
    date = Date(match, calendar, written, order, start, end, _weekday(text, done, start, end, calendar))
    return date if _is_written_date(date) else None


def _is_written_date(date: Date) -> bool:
    """Tells `on June 31` from `in June 31 people`, `31 may follow` and `May 68`."""
    match, calendar, (year, month, day) = date.match, date.calendar, date.written
    text, name = match.string, calendar.months[month - 1][0]
    cue = _word_before(text, date.start)
    cued = bool(date.weekday) or cue in calendar.date_cues
    ordinal = not match["day"].isdigit()
    if date.order not in calendar.orders and not (year and "," in match[0]):
        return False
    if name[0].isupper() and match["month"].islower() and not (year or (cued and ordinal)):
        return False
    if date.written.exists():
        return True
    if cue in calendar.other_cues and not (year and 1 <= day <= 31):
        return False
    if day > _NEAR_DAY:
        return bool(year) and (cued or ordinal or date.order == "MDY")
    if year:
        return day > 0 or cued
    counts = date.order == "MDY" and text[date.end : date.end + REACH].lstrip()[:1].isalnum()
    if cued or ordinal:
        return day > 0 and (ordinal or day <= 32 or not counts)
    if not 1 <= day <= 31:
        return False
    if date.order == "DMY":
        return plain(match["month"]) == plain(name) or name[0].isupper()
    return not counts


def _year(digits: str | None) -> int | None:
    """Two digits are read as strptime reads them."""
    if not digits:
        return None
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < 69 else 1900)


def _word_before(text: str, start: int) -> str:
    return plain(word_before(text, start))


def _weekday(text: str, done: int, start: int, end: int, calendar: Calendar) -> re.Match[str] | None:
    match = _in_brackets().match(text, end) if "(" in text[end : end + 2] else None
    if match and calendar.weekday_named(match["name"]) is not None:
        return match
    if _word_before(text, start) not in calendar.weekday_numbers:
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


def day_pattern(calendar: Calendar) -> str:
    return rf"[0-9]{{1,2}}{any_of(calendar.ordinals)}?"


def _month_pattern(calendar: Calendar) -> str:
    full = any_of(names[0] for names in calendar.months)
    short = any_of(name for names in calendar.months for name in names[1:])
    return rf"{full}(?![\w{ACCENTS}]) | {short}(?![\w{ACCENTS}]) \.?"


_WRITTEN_YEAR = r"[12][0-9]{3} (?![\w%]|[.,:/][0-9]|-[0-9]{2}-)"


@cache
def _day_first(calendar: Calendar) -> re.Pattern[str]:
    """`3rd of July`, with or without a year, or `03-Jul-26`, which needs one."""
    link = rf"(?:{any_of(calendar.links)}\s+)?"
    return re.compile(
        rf"""(?<![\w#$€£/]) (?<![0-9][.,:]) (?<![^\W\d]-)
        (?P<day>{day_pattern(calendar)}|{any_of(calendar.day_names)})
        (?: (?P<mark>[-/]) | \s++{link} ) (?P<month>{_month_pattern(calendar)})
        (?: (?(mark)(?P=mark)|,?\s++{link}) (?P<year>{_WRITTEN_YEAR}|(?<=[-/])[0-9]{{2}}\b)
          | (?(mark)(?!)) )""",
        re.IGNORECASE | re.VERBOSE,
    )


@cache
def _month_first(calendar: Calendar) -> re.Pattern[str]:
    return re.compile(
        rf"""(?P<month>{_month_pattern(calendar)}) \s++ (?:{any_of(calendar.articles)}\s+)?
        (?P<day>{day_pattern(calendar)}) (?![\w%]|[.,:/][0-9]{{1,3}}\b|-[^\W\d])
        (?: (?:,\s*+|\s++) (?P<year>{_WRITTEN_YEAR}) )?""",
        re.IGNORECASE | re.VERBOSE,
    )


@cache
def _month_before(calendar: Calendar) -> re.Pattern[str]:
    return re.compile(
        rf"""\b (?:{_month_pattern(calendar)}) \s+ (?:{any_of(calendar.articles)}\s+)? \Z""",
        re.IGNORECASE | re.VERBOSE,
    )


@cache
def _named_day(calendar: Calendar) -> re.Pattern[str]:
    return re.compile(
        rf"\b{any_of(calendar.day_names)}\s+(?:{any_of(calendar.links)}\s+)?\S+\s+\Z", re.IGNORECASE
    )


@cache
def _article(calendar: Calendar) -> re.Pattern[str]:
    return re.compile(rf"\b{any_of(calendar.articles)}\s+\Z", re.IGNORECASE)


@cache
def _weekday_before(calendar: Calendar) -> re.Pattern[str]:
    return re.compile(rf"\b(?P<name>{any_of(calendar.weekday_numbers)}[.'’]?)(?:,\s*|\s+)\Z", re.IGNORECASE)

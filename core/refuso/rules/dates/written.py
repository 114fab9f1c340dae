"""Dates that name their month, told from the counts that only look like them."""

import re
from functools import cache

from refuso.rules.dates.calendar import Calendar, any_of, plain
from refuso.rules.dates.date import NEAR_DAY, Date, Day, year_of
from refuso.rules.dates.neighbours import cue_before, weekday_of
from refuso.rules.formats_text import ACCENTS, REACH


def written_date(text: str, start: int, end: int, before: str, done: int, calendar: Calendar) -> Date | None:
    window = max(done, start - REACH)
    if end - start > 2 and text[start:end].isdigit():
        # A year leads to its day only when that is a word, as in `primo maggio 2027`.
        match = _named_day(calendar).search(text, window, start)
        match, order = match and _day_first(calendar).match(text, match.start()), "DMY"
    else:
        match, order = _day_first(calendar).match(text, start), "DMY"
        if not match and before.lower() in calendar.before_day:
            head = _month_before(calendar).search(text, window, start)
            match, order = head and _month_first(calendar).match(text, head.start()), "MDY"
    if not match:
        return None
    digits = "".join(filter(str.isdecimal, match["day"]))
    day = int(digits) if digits else calendar.day_numbers.get(plain(match["day"]))
    month = calendar.month_numbers.get(plain(match["month"]).rstrip("."))
    if day is None or month is None:
        return None
    start = match.start()
    if digits != match["day"] and cue_before(text, start) in calendar.articles and order == "DMY":
        article = _article(calendar).search(text, window, start)
        start = article.start() if article else start
    # A full stop at the very end closes the sentence as well as the abbreviation.
    end = match.end() - match[0].endswith(".")
    written = Day(year_of(match["year"]), month, day)
    date = Date(match, calendar, written, order, start, end, weekday_of(text, done, start, end, calendar))
    return date if _is_written_date(date) else None


def _is_written_date(date: Date) -> bool:
    """Tells `on June 31` from `in June 31 people`, `31 may follow` and `May 68`."""
    match, calendar, (year, month, day) = date.match, date.calendar, date.written
    text, name = match.string, calendar.months[month - 1][0]
    cue = cue_before(text, date.start)
    cued = bool(date.weekday) or cue in calendar.date_cues
    ordinal = not match["day"].isdigit()
    if not match["day"][0].isdigit():
        # `The second March 2026 meeting` and `trentuno set` count things.
        linked = bool(text[match.end("day") : match.start("month")].strip())
        if date.order == "DMY" and calendar.articles and not linked:
            return False
        if not year and plain(match["month"]) != plain(name):
            return False
    if date.order not in calendar.orders and not (year and "," in match[0]):
        return False
    if name[0].isupper() and match["month"].islower() and not (year or (cued and ordinal)):
        return False
    if date.written.exists():
        return True
    if cue in calendar.other_cues and not (year and 1 <= day <= 31):
        return False
    if day > NEAR_DAY:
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
        (?P<day>{day_pattern(calendar)}|{any_of(calendar.day_numbers)})
        (?: (?P<mark>[-/]) | \s++{link} ) (?P<month>{_month_pattern(calendar)})
        (?: (?(mark)(?P=mark)|,?\s++{link}) (?P<year>{_WRITTEN_YEAR}|(?<=[-/])[0-9]{{2}}\b)
          | (?(mark)(?!)) )""",
        re.IGNORECASE | re.VERBOSE,
    )


@cache
def _month_first(calendar: Calendar) -> re.Pattern[str]:
    return re.compile(
        rf"""(?P<month>{_month_pattern(calendar)}) \s++ (?:{any_of(calendar.articles)}\s+)?
        (?P<day>{day_pattern(calendar)}|{any_of(calendar.late_days)}) (?![\w%]|[.,:/][0-9]{{1,3}}\b|-[^\W\d])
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
        rf"\b{any_of(calendar.day_numbers)}\s+(?:{any_of(calendar.links)}\s+)?\S+\s+\Z", re.IGNORECASE
    )


@cache
def _article(calendar: Calendar) -> re.Pattern[str]:
    return re.compile(rf"\b{any_of(calendar.articles)}\s+\Z", re.IGNORECASE)

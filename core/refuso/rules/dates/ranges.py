"""Ranges: `date-range` for one that ends before it starts, and `date-invalid` for an end past the month's."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from refuso.finding import Finding
from refuso.rules.dates.calendar import Calendar, any_of, plain
from refuso.rules.dates.date import Date, Day, month_length
from refuso.rules.dates.faults import why_invalid
from refuso.rules.dates.written import day_pattern
from refuso.rules.formats_text import REACH, lazy, report

_DASHES = ("-", "–", "—", "--", "‑")
_SENTENCE_REACH = 120
_sentence_end = lazy(r"[.!?]\s")


def faulty_ranges(dates: Sequence[Date], expected: str | None) -> Iterator[Finding]:
    for first, last in pairwise(dates):
        if finding := _two_dates(first, last, expected):
            yield finding
    for i, date in enumerate(dates):
        if not date.numeric and date.written.exists():
            text = date.match.string
            free = (
                dates[i - 1].outer_end if i else 0,
                dates[i + 1].outer_start if i + 1 < len(dates) else len(text),
            )
            if finding := _two_days(date, *free):
                yield finding


def _is_range(text: str, start: int, joiner: str, calendar: Calendar) -> bool:
    before = text[max(0, start - _SENTENCE_REACH) : start]
    openers = [""] if joiner in _DASHES else calendar.openers.get(joiner, [])
    sentence = plain(_sentence_end().split(before)[-1]) if openers else ""
    if not any(f" {sentence}".endswith(f" {opener}") or not opener for opener in openers):
        return False
    # A meeting may well be moved from the 20th to the 10th.
    return not any(word.startswith(tuple(calendar.moves)) for word in sentence.split())


def _is_backward(first: Day, last: Day) -> bool:
    if first.year and last.year:
        return last < first
    # Without both years, an earlier month is in the next year, and 6 April to 5 April is a whole one.
    return first.month == last.month and last.day < first.day - 1


def _two_dates(first: Date, last: Date, expected: str | None) -> Finding | None:
    text = first.match.string
    if last.outer_start - first.outer_end > REACH:
        return None
    between = text[first.outer_end : last.outer_start]
    pairs = [
        (order, a, b)
        for order, a in first.readings(expected).items()
        for other, b in last.readings(expected).items()
        if order == other or first.order or last.order
    ]
    if not pairs or not all(_is_backward(a, b) for _, a, b in pairs):
        return None
    if not _is_range(text, first.outer_start, plain(between).strip(",. "), first.calendar):
        return None
    whole_first, whole_last = (
        text[first.outer_start : first.outer_end],
        text[last.outer_start : last.outer_end],
    )
    order, a, b = pairs[0]
    repairs = []
    if a.year == b.year and b.year and a.month - b.month >= 6 and len(pairs) == 1 and not last.weekday:
        following = b._replace(year=b.year + 1)
        if following.exists():
            repairs.append(whole_first + between + last.respell(following, order))
    if not _elides(text, first.outer_start, last.outer_start):
        if bool(a.year) == bool(b.year):
            repairs.append(whole_last + between + whole_first)
        elif not (first.weekday or last.weekday):
            starts, ends = a._replace(day=b.day), b._replace(day=a.day)
            repairs.append(first.respell(starts, order) + between + last.respell(ends, order))
    return _report(text, first.outer_start, last.outer_end, repairs)


def _two_days(date: Date, free_start: int, free_end: int) -> Finding | None:
    """Both ends share the month: `from 20 to 10 March`, or `March 20–10, 2026`."""
    text, calendar, (start, end) = date.match.string, date.calendar, date.match.span("day")
    if date.order == "DMY" and not date.weekday:
        match = _day_before(calendar).search(text, max(free_start, start - REACH), start)
    elif date.order == "MDY" and not date.written.year:
        match = _day_after(calendar).match(text, end, free_end)
    else:
        return None
    if not match:
        return None
    other = date.written._replace(day=int(match["number"]))
    first, last = sorted([(start, end), match.span("day")])
    days = (other.day, date.written.day) if date.order == "DMY" else (date.written.day, other.day)
    opening = match.start() if date.order == "DMY" else date.outer_start
    joiner = plain(match["joiner"])
    if date.order == "MDY":
        closing = other._replace(year=int(match["year"]) if match["year"] else None)
        if 28 < other.day <= 31 and not closing.exists() and _is_range(text, opening, joiner, calendar):
            return _past_the_month(date, closing, *last)
    if (
        not other.exists()
        or days[0] <= days[1]
        or days[1] < 1
        or not _is_range(text, opening, joiner, calendar)
    ):
        return None
    # `Week 20 - 10 March` and `rose by 20 to 10 March` are no ranges.
    if date.order == "DMY" and joiner not in _DASHES and not _is_opened(text, opening, joiner, calendar):
        return None
    start, end = min(first[0], date.start), max(last[1], date.end)
    swapped = text[start : first[0]] + text[slice(*last)] + text[first[1] : last[0]] + text[slice(*first)]
    keeps_grammar = not (date.weekday or _elides(text, first[0], last[0]))
    return _report(text, start, end, [swapped + text[last[1] : end]] if keeps_grammar else [])


def _past_the_month(date: Date, closing: Day, start: int, end: int) -> Finding:
    text, last = date.match.string, month_length(closing.year, closing.month)
    suffix = "" if text[start:end].isdigit() else date.calendar.ordinal(last)
    repairs = [f"{text[date.start : start]}{last}{suffix}"] if last > date.written.day else []
    message = f"There is no “{text[date.start : end]}”: {why_invalid(date, closing)}"
    return report(text, date.start, end, "date-invalid", message, repairs)


def _is_opened(text: str, start: int, joiner: str, calendar: Calendar) -> bool:
    before = " " + plain(text[max(0, start - REACH) : start])
    return any(opener and before.endswith(f" {opener}") for opener in calendar.openers[joiner])


def _elides(text: str, *starts: int) -> bool:
    """In `dal 20 all'8` the articles depend on the numbers, which so cannot just change places."""
    return any(text[start - 1 : start] in ("'", "’") for start in starts)


def _report(text: str, start: int, end: int, repairs: list[str]) -> Finding:
    return report(text, start, end, "date-range", f"“{text[start:end]}” ends before it starts", repairs)


def _joiner(calendar: Calendar) -> str:
    return rf"(?P<joiner> {any_of(_DASHES)} | \s+ {any_of(calendar.openers)} (?:\s+|(?<=['’])) )"


def _day(calendar: Calendar) -> str:
    return rf"(?=(?P<number>[0-9]{{1,2}})) (?P<day>{day_pattern(calendar)})"


@cache
def _day_before(calendar: Calendar) -> re.Pattern[str]:
    article = rf"(?:{any_of(calendar.articles)}\s+)?"
    pattern = rf"(?<![\w.,:/-]) {article} {_day(calendar)} {_joiner(calendar)} {article} \Z"
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


@cache
def _day_after(calendar: Calendar) -> re.Pattern[str]:
    # Followed by a word, the number counts something: `rose on March 20 to 10 percent`.
    pattern = rf"""{_joiner(calendar)} {_day(calendar)}
        (?= ,?\s+(?P<year>[12][0-9]{{3}})\b | [.,;)](?![0-9]) | \s*\Z )"""
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)

"""Finds dates, real or not."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from heapq import merge

from refuso.rules.dates.calendar import Calendar, any_of
from refuso.rules.dates.date import Date
from refuso.rules.dates.numeric import numeric_date
from refuso.rules.dates.written import written_date
from refuso.rules.formats_text import Number, word_before


def names_late_day(text: str, calendar: Calendar) -> bool:
    """A quick test for a day in words that some month lacks. Any other can be wrong only with a year."""
    return any(map(text.__contains__, calendar.late_stems))


def find_dates(text: str, numbers: Iterable[Number], calendar: Calendar) -> Iterator[Date]:
    if names_late_day(text, calendar):
        numbers = merge(numbers, _late_days(text, calendar))
    done = 0
    for start, end, before, after in numbers:
        if start < done or (end - start > 4 and text[start].isdigit()):
            continue
        date = None
        mark = text[end : end + 1]
        if mark == "/" or (mark in "-." and text[end + 1 + len(after) : end + 2 + len(after)] == mark):
            date = numeric_date(text, start, done, calendar)
        if not date and (after.lower() in calendar.after_day or before.lower() in calendar.before_day):
            date = written_date(text, start, end, before, done, calendar)
        if date:
            done = date.outer_end
            yield date


def _late_days(text: str, calendar: Calendar) -> Iterator[Number]:
    for day in _late_day(calendar).finditer(text):
        yield *day.span(), word_before(text, day.start()), day["after"]


@cache
def _late_day(calendar: Calendar) -> re.Pattern[str]:
    return re.compile(rf"\b{any_of(calendar.late_days)}\b(?=\s*+(?P<after>\w*+))", re.IGNORECASE)

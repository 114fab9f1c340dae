"""`date-invalid` and `date-weekday`: one date against the calendar."""

import datetime
from collections.abc import Iterator

from refuso.finding import Finding
from refuso.rules.dates.date import Date, Day, month_length, name_like
from refuso.rules.formats_text import report


def invalid_date(date: Date, expected: str | None) -> Finding | None:
    if date.readings():
        return None
    spellings = date.spellings()
    # Read it in an order that gives a real month, and failing that in the expected one.
    order = min(spellings, key=lambda order: (not 1 <= spellings[order].month <= 12, order != expected))
    repairs = (date.respell(day, order) for day in _near_days(date, spellings[order]) if day.exists())
    message = f"There is no “{date.text}”: {why_invalid(date, spellings[order])}"
    return report(date.match.string, date.start, date.end, "date-invalid", message, repairs)


def why_invalid(date: Date, written: Day) -> str:
    year, month, day = written
    if not 1 <= month <= 12:
        return "months run from 1 to 12"
    if day < 1:
        return "days are counted from 1"
    if (month, day) == (2, 29):
        return f"{year} is not a leap year"
    name = date.calendar.months[month - 1][0] if date.calendar.months else f"month {month}"
    return f"{name} has {'at most ' * (month == 2 and not year)}{month_length(year, month)} days"


def _near_days(date: Date, written: Day) -> Iterator[Day]:
    year, month, day = written
    if date.numeric:
        yield written.exchanged()
    if not 1 <= month <= 12:
        yield written._replace(month=_digits_exchanged(month))
        yield written._replace(month=12 if month else 1)
        return
    last = month_length(year, month)
    if day > 32:
        yield written._replace(day=_digits_exchanged(day))
    yield written._replace(day=last if day else 1)
    if day == last + 1 and month < 12:
        yield Day(year, month + 1, 1)
    if day <= 32:
        yield written._replace(day=_digits_exchanged(day))


def _digits_exchanged(number: int) -> int:
    return int(f"{number:02}"[::-1])


def wrong_weekday(date: Date, expected: str | None) -> Finding | None:
    said = date.said_weekday()
    readings = date.readings(expected)
    days = {order: real for order, day in readings.items() if (real := day.as_date())}
    if (
        not date.weekday
        or said is None
        or not days
        or any(date.falls_on(day, said) for day in readings.values())
    ):
        return None
    names, typed = date.calendar.weekdays, date.weekday["name"]
    repairs = [
        _with(date, name_like(typed, names[said], names[day.weekday()]), date.text) for day in days.values()
    ]
    for order, day in days.items():
        near = day + datetime.timedelta((said - day.weekday() + 3) % 7 - 3)
        repairs.append(_with(date, typed, date.respell(Day(near.year, near.month, near.day), order)))
    actual = " or ".join(dict.fromkeys(names[day.weekday()][0] for day in days.values()))
    message = f"“{date.text}” falls on {actual}, not {names[said][0]}"
    return report(date.match.string, date.outer_start, date.outer_end, "date-weekday", message, repairs)


def _with(date: Date, weekday: str, day: str) -> str:
    """The date's whole text, with these in place of its weekday and its day."""
    assert date.weekday
    text, (start, end) = date.match.string, date.weekday.span("name")
    if start < date.start:
        return weekday + text[end : date.start] + day
    return day + text[date.end : start] + weekday + text[end : date.outer_end]

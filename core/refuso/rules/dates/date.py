"""A date as it was written: the days it can mean, and how to write another day the same way."""

import datetime
import re
from typing import NamedTuple

from refuso.rules.dates.calendar import Calendar, plain

GREGORIAN = 1753
"""Before this year much of the world still counted by the Julian calendar."""
NEAR_DAY = 39
"""A larger number is too far from a day to be a slip, unless the words around it say so."""
_LENGTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def year_of(digits: str | None) -> int | None:
    """Two digits are read as strptime reads them."""
    if not digits:
        return None
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < 69 else 1900)


def month_length(year: int | None, month: int) -> int:
    if month != 2 or year is None:
        return _LENGTHS[month - 1]
    return 28 + (year % 4 == 0 and (year % 100 != 0 or year % 400 == 0 or year < GREGORIAN))


class Day(NamedTuple):
    year: int | None
    month: int
    day: int

    def exists(self) -> bool:
        return 1 <= self.month <= 12 and 1 <= self.day <= month_length(self.year, self.month)

    def exchanged(self) -> "Day":
        return Day(self.year, self.day, self.month)

    def as_date(self) -> datetime.date | None:
        """None where the weekday cannot be known."""
        return (
            datetime.date(self.year, self.month, self.day) if self.year and self.year >= GREGORIAN else None
        )

    def iso(self) -> str:
        return f"{self.year or '-'}-{self.month:02}-{self.day:02}"


class Date(NamedTuple):
    match: re.Match[str]
    """Has the groups `day`, `month` and `year`; in a numeric date, as if the day came before the month."""
    calendar: Calendar
    written: Day
    order: str
    """YMD, DMY or MDY; empty for numbers that may be in either of the last two."""
    start: int
    end: int
    weekday: re.Match[str] | None

    @property
    def numeric(self) -> bool:
        return self.match["month"].isdigit()

    @property
    def outer_start(self) -> int:
        return min(self.start, self.weekday.start()) if self.weekday else self.start

    @property
    def outer_end(self) -> int:
        return max(self.end, self.weekday.end()) if self.weekday else self.end

    @property
    def text(self) -> str:
        return self.match.string[self.start : self.end]

    def spellings(self) -> dict[str, Day]:
        """What it says in each order that it can be in, whether or not there is such a day."""
        if self.order:
            return {self.order: self.written}
        return {"DMY": self.written, "MDY": self.written.exchanged()}

    def readings(self, expected: str | None = None) -> dict[str, Day]:
        """The real days that it can mean, by order. `expected` decides between two."""
        real = {order: day for order, day in self.spellings().items() if day.exists()}
        return {expected: real[expected]} if expected and expected in real else real

    def said_weekday(self) -> int | None:
        """The weekday written with it, with Monday as 0."""
        return self.calendar.weekday_named(self.weekday["name"]) if self.weekday else None

    def falls_on(self, day: Day, weekday: int) -> bool:
        """In either century, if the year has only two digits."""
        days = [day]
        if day.year and len(self.match["year"]) == 2:
            days = [day._replace(year=century + day.year % 100) for century in (1900, 2000)]
        return any(day.exists() and (real := day.as_date()) and real.weekday() == weekday for day in days)

    def respell(self, day: Day, order: str) -> str:
        """`day`, with this date's separators, padding, abbreviation and capitals."""
        match, old = self.match, self.written
        if not self.order and order == "MDY":
            day = day.exchanged()
        parts = {}
        if day.day != old.day and not match["day"][0].isdigit() and 1 <= day.day <= 31:
            parts["day"] = _capitalized_like(match["day"], self.calendar.days[day.day - 1])
        elif day.day != old.day:
            suffix = self.calendar.ordinal(day.day) if not match["day"].isdigit() else ""
            parts["day"] = self._number(day.day) + (suffix.upper() if match["day"].isupper() else suffix)
        if day.month != old.month and self.numeric:
            parts["month"] = self._number(day.month)
        elif day.month != old.month:
            names = self.calendar.months
            parts["month"] = name_like(match["month"], names[old.month - 1], names[day.month - 1])
        if day.year != old.year:
            parts["year"] = str(day.year)[-len(match["year"]) :]
        text = self.text
        for group in sorted(parts, key=match.start, reverse=True):
            text = (
                text[: match.start(group) - self.start] + parts[group] + text[match.end(group) - self.start :]
            )
        return text

    def _number(self, value: int) -> str:
        day, month = self.match["day"], self.match["month"]
        padded = any(len(part) == 2 and part[0] == "0" for part in (day, month)) or (
            self.numeric and len(day) == len(month) == 2
        )
        return f"{value:02}" if padded else str(value)


def name_like(model: str, old: list[str], new: list[str]) -> str:
    """The name among `new` that is abbreviated and capitalized as `model` is among `old`."""
    full = len(plain(model).rstrip(".")) >= len(old[0])
    name = new[0] if full or len(new) == 1 else new[1] + "." * model.endswith(".")
    return _capitalized_like(model, name)


def _capitalized_like(model: str, name: str) -> str:
    return name.upper() if model.isupper() else name.capitalize() if model[0].isupper() else name.lower()

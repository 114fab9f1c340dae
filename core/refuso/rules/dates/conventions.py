"""`date-format`: a real date, written against its language, the rest of the file, or the setting."""

from typing import NamedTuple

from refuso.finding import Finding
from refuso.rules.dates.calendar import plain
from refuso.rules.dates.date import Date, Day
from refuso.rules.dates.pattern import order_of, parse, write
from refuso.rules.formats_text import report

_FIRST = {"DMY": "day", "MDY": "month"}


class Convention(NamedTuple):
    """How one file writes the dates of one language."""

    order: str | None
    """DMY or MDY, if anything says."""
    source: str
    """What says so, for a message."""
    unanimous: bool
    """No date in the file goes the other way."""
    pattern: str | None

    @property
    def expected(self) -> str | None:
        """The order in which to read a date that can be read in both."""
        return self.order if self.unanimous else None


def shown_order(date: Date) -> str | None:
    """The order that a numeric date shows by being real in only one."""
    readings = date.readings()
    if date.order or not date.written.year or len(readings) != 1:
        return None
    # With dots, the day comes first even among those who otherwise put it second.
    return None if "DMY" in readings and date.match["mark"] == "." else next(iter(readings))


def unconventional(date: Date, convention: Convention) -> Finding | None:
    if not date.readings():
        return None
    return (
        _off_pattern(date, convention.pattern, convention)
        if convention.pattern
        else _off_order(date, convention)
    )


def _off_order(date: Date, convention: Convention) -> Finding | None:
    order, usual, source = shown_order(date), convention.order, convention.source
    if date.order == "MDY" and date.order not in date.calendar.orders:
        order, usual, source = "MDY", "DMY", "this language"
        repair = " ".join(date.match[group] for group in ("day", "month", "year"))
    elif order and usual and order != usual:
        repair = date.respell(date.readings()[order], usual)
    else:
        return None
    message = f"“{date.text}” has the {_FIRST[order]} first, but {source} puts the {_FIRST[usual]} first"
    return report(date.match.string, date.start, date.end, "date-format", message, [repair])


def _off_pattern(date: Date, pattern: str, convention: Convention) -> Finding | None:
    text, pieces = date.match.string, parse(pattern)
    # A timestamp is written for machines.
    if not date.written.year or text[date.end : date.end + 1] == "T":
        return None
    spellings = {order: write(pieces, day, date.calendar) for order, day in date.readings().items()}
    if None in spellings.values():
        return None
    # The setting itself says how to read a date that has its form.
    own = spellings.get(date.order or order_of(pieces))
    if own and plain(own) == plain(date.text):
        return None
    days = _meant(date, convention.expected)
    rewritten = write(pieces, days[0], date.calendar)
    message = f"“{date.text}” is not in the format {pattern}"
    if len(days) > 1 or not rewritten:
        message += f", and could mean {days[0].iso()} or {days[-1].iso()}"
        return report(text, date.start, date.end, "date-format", message)
    certain = len(set(spellings.values())) == 1 and len(date.match["year"]) == 4
    return report(text, date.start, date.end, "date-format", message, [rewritten], preferred=certain)


def _meant(date: Date, expected: str | None) -> list[Day]:
    days = list(dict.fromkeys(date.readings(expected).values()))
    said = date.said_weekday()
    return [day for day in days if said is not None and date.falls_on(day, said)] or days

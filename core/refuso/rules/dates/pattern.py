"""The `date-format` setting: a pattern such as `YYYY-MM-DD` or `D MMMM YYYY`."""

import re
from functools import cache

from refuso.errors import SettingsError
from refuso.rules.dates.calendar import Calendar
from refuso.rules.dates.date import Day

_FIELDS = ("YYYY", "YY", "MMMM", "MMM", "MM", "M", "DD", "D", "Do")
_LONGEST = 40


@cache
def parse(pattern: str) -> tuple[str, ...]:
    """Its fields at the odd positions, and the text around them at the even ones."""
    pieces = tuple(re.split(r"([^\W_]+)", pattern))
    unknown = [field for field in pieces[1::2] if field not in _FIELDS]
    if len(pattern) > _LONGEST or not pattern.isprintable():
        trouble = f"it must be one line of at most {_LONGEST} characters"
    elif unknown:
        trouble = f"{unknown[0]} is not one of {', '.join(_FIELDS)}"
    elif order_of(pieces) not in ("YMD", "DMY", "MDY"):
        trouble = "it needs one day, one month and one year, with the year first or last"
    elif pieces[0] or pieces[-1] or not all(re.fullmatch(r"[-/., ]+", mark) for mark in pieces[2:-1:2]):
        trouble = "only spaces and - / . , may stand between its fields, and nothing around them"
    elif pieces[1] == "YY":
        trouble = "a year that comes first needs four digits, or it reads as a day"
    else:
        return pieces
    shown = pattern[:_LONGEST]
    raise SettingsError(f"{shown!r} is not a date format: {trouble}. Try YYYY-MM-DD or D MMMM YYYY.")


def order_of(pieces: tuple[str, ...]) -> str:
    return "".join(field[0] for field in pieces[1::2])


def write(pieces: tuple[str, ...], day: Day, calendar: Calendar) -> str | None:
    """None if the pattern names the month and the language has no names for months."""
    fields = {
        "YYYY": str(day.year),
        "YY": str(day.year)[2:],
        "MM": f"{day.month:02}",
        "M": str(day.month),
        "DD": f"{day.day:02}",
        "D": str(day.day),
        "Do": f"{day.day}{calendar.ordinal(day.day)}",
    }
    if calendar.months:
        names = calendar.months[day.month - 1]
        fields |= {"MMMM": names[0], "MMM": names[:2][-1]}
    if any(field not in fields for field in pieces[1::2]):
        return None
    return "".join(fields.get(piece, piece) for piece in pieces)

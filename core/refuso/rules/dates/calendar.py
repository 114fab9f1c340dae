"""The words and the order in which one language writes dates: a pack's calendar.toml."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from refuso.errors import PackError
from refuso.text.normalize import normalized

ORDERS = ("DMY", "MDY")


def plain(words: str) -> str:
    """The form in which words are looked up."""
    return normalized("NFC", " ".join(words.lower().replace("’", "'").split()))


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of `words`, with accents composed or not. Of no words, it never matches."""
    choices = "|".join(map(re.escape, sorted(_forms(words), key=lambda form: (-len(form), form))))
    return "(?:" + (choices.replace(r"\ ", r"\s+").replace("'", "['’]") or "(?!)") + ")"


class Calendar:
    def __init__(self, table: dict[str, Any]) -> None:
        self.orders = tuple(_strings(table.get("orders", list(ORDERS)), "orders"))
        self.regions: dict[str, str] = dict(table.get("regions", {}))
        if not self.orders or any(order not in ORDERS for order in (*self.orders, *self.regions.values())):
            raise ValueError("an order must be DMY or MDY")
        self.months = _names(table, "months", 12)
        self.weekdays = _names(table, "weekdays", 7)
        self.month_numbers = {plain(name): n for n, names in enumerate(self.months, 1) for name in names}
        self.weekday_numbers = {plain(name): n for n, names in enumerate(self.weekdays) for name in names}
        self.ordinals = {
            suffix: [*map(int, days)] for suffix, days in dict(table.get("ordinals", {})).items()
        }
        self.days = _strings(table.get("days", []), "days")
        if len(self.days) not in (0, 31) or not all(self.days):
            raise ValueError("days must hold 31 names")
        self.day_numbers = {
            plain(name).replace("-", mark): n for n, name in enumerate(self.days, 1) for mark in "- "
        }
        self.late_days = [name for name, day in self.day_numbers.items() if day > 29]
        self.late_stems = {case(name[1:5]) for name in self.late_days for case in (str.lower, str.upper)}
        self.articles, self.links, self.date_cues, self.other_cues, self.moves = (
            frozenset(map(plain, _strings(table.get(key, []), key)))
            for key in ("articles", "links", "date_cues", "other_cues", "moves")
        )
        self.before_day = _forms({*self.month_numbers, *self.articles})
        self.after_day = _forms({*self.month_numbers, *self.links})
        self.openers: dict[str, list[str]] = {}
        """For each word that joins the ends of a range, what may stand before the first end."""
        for opener, joiner in (_strings(pair, "ranges") for pair in table.get("ranges", [])):
            self.openers.setdefault(plain(joiner), []).append(plain(opener))

    def weekday_named(self, written: str) -> int | None:
        return self.weekday_numbers.get(plain(written).rstrip(".'"))

    def ordinal(self, day: int) -> str:
        """The suffix that lists this day, or else the one that lists none."""
        listed = (suffix for suffix, days in self.ordinals.items() if day in days)
        return next(listed, None) or next((suffix for suffix, days in self.ordinals.items() if not days), "")


def _forms(words: Iterable[str]) -> frozenset[str]:
    return frozenset(normalized(form, word) for word in words for form in ("NFC", "NFD"))


def _strings(value: object, key: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(
            f"{key} must hold lists of strings" if key == "ranges" else f"{key} must list strings"
        )
    return value


def _names(table: dict[str, Any], key: str, count: int) -> list[list[str]]:
    names = [_strings(entry, f"each of {key}") for entry in table.get(key, [])]
    if key in table and (len(names) != count or not all(entry and all(entry) for entry in names)):
        raise ValueError(f"{key} must hold {count} lists of names")
    return names


@cache
def load_calendar(folder: Path) -> Calendar:
    """A pack without a calendar has no words for dates, so only numeric ones are found."""
    path = folder / "calendar.toml"
    try:
        return Calendar(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except FileNotFoundError:
        return Calendar({})
    except (OSError, ValueError, TypeError) as error:
        raise PackError(f"{path} is damaged: {error}") from error

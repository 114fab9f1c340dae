"""What the finders of dates, postcodes and emails share."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from refuso.finding import Finding, Severity, Suggestion

MOST_SUGGESTIONS = 5
ACCENTS = "\u0300-\u036f"
"""For a character class: `\\w` leaves out the accents of decomposed letters."""

REACH = 48
"""How far from a number the words that belong with it may be."""

Number = tuple[int, int, str, str]
"""Its start and end, with any letters after it; then the word before it and the word after it."""


def lazy(pattern: str, flags: int = 0) -> Callable[[], re.Pattern[str]]:
    """A verbose pattern that is compiled on first use, since most runs never need it."""
    return cache(lambda: re.compile(pattern, flags | re.VERBOSE))


_numbers = lazy(rf"([0-9]\w*+) (?=\W{{0,{REACH}}}+ ([\w{ACCENTS}]{{0,{REACH}}}+)) (?:[./][0-9]++){{0,9}}")
_last_word = lazy(rf"[^\w{ACCENTS}]*+ ([\w{ACCENTS}]++ (?:\.\w\b){{0,3}})")


def find_numbers(text: str) -> Iterator[Number]:
    """Every date and postcode holds a number. Its neighbours rule out most before any pattern runs.

    Looking only a fixed way around each number keeps a scan linear.
    """
    for found in _numbers().finditer(text):
        start, end = found.span(1)
        # After a decomposed letter, the number is part of a word.
        if not "\u0300" <= text[start - 1 : start] <= "\u036f":
            yield start, end, word_before(text, start), found[2]


def word_before(text: str, start: int) -> str:
    """An abbreviation such as C.A.P. counts as one word."""
    backwards = text[start - REACH if start > REACH else 0 : start][::-1]
    match = _last_word().match(backwards)
    return match[1][::-1] if match else ""


def report(
    text: str,
    start: int,
    end: int,
    rule: str,
    message: str,
    repairs: Iterable[str] = (),
    *,
    preferred: bool = False,
) -> Finding:
    """What cannot be right is a warning; what is only unusual is information."""
    severity = Severity.INFORMATION if rule in ("date-format", "email-domain") else Severity.WARNING
    suggestions = tuple(map(Suggestion, dict.fromkeys(repairs)))[:MOST_SUGGESTIONS]
    # A quoted date or town may run over a line break.
    return Finding(
        start, end, text[start:end], rule, severity, " ".join(message.split()), suggestions, preferred
    )


def without_overlaps(text: str, *kinds: Iterable[Finding | None]) -> tuple[Finding, ...]:
    """One finding for any stretch of text, from the earliest of `kinds` that has one there."""
    kept: list[Finding] = []
    taken = bytearray(len(text))
    for finding in itertools.chain(*kinds):
        if finding and 1 not in taken[finding.start : finding.end]:
            kept.append(finding)
            taken[finding.start : finding.end] = [1] * len(finding.text)
    return tuple(kept)

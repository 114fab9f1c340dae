"""Dates, postcodes and emails: a scan of each block, then a cheap pass over the whole file."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from refuso.finding import Finding
from refuso.model.pack import Pack
from refuso.rules.dates.calendar import load_calendar
from refuso.rules.dates.shapes import find_dates, names_late_day
from refuso.rules.formats_text import find_numbers, without_overlaps
from refuso.rules.postcodes.shapes import find_postcodes
from refuso.settings import Settings

# The modules that judge are imported where they are needed: most files hold nothing for them.
if TYPE_CHECKING:
    from refuso.rules.dates.block import BlockDates

_holds_sign = re.compile("[0-9@]").search
_LONG_BLOCK = 50_000


class Scan(NamedTuple):
    findings: tuple[Finding, ...]
    """Of postcodes and emails, which need nothing beyond their block."""
    dates: "BlockDates | None"


def scan(text: str, pack: Pack) -> Scan | None:
    """A pure function of one block. None when it holds nothing of interest."""
    calendar = load_calendar(pack.folder)
    if not (_holds_sign(text) or names_late_day(text, calendar)):
        return None
    findings: list[Finding | None] = []
    if "@" in text:
        from refuso.rules.emails.faults import email_faults

        findings += email_faults(text, pack)
    # A long block's numbers are found twice rather than all held in memory.
    numbers = list(find_numbers(text)) if len(text) < _LONG_BLOCK else None
    for code in find_postcodes(text, numbers or find_numbers(text), pack.tag):
        from refuso.rules.postcodes.faults import postcode_fault

        findings.append(postcode_fault(text, code))
    if dates := list(find_dates(text, numbers or find_numbers(text), calendar)):
        from refuso.rules.dates.block import BlockDates

        return Scan(without_overlaps(text, findings), BlockDates(dates, pack.tag))
    return Scan(without_overlaps(text, findings), None) if any(findings) else None


def settle(scans: Sequence[Scan | None], settings: Settings) -> Iterator[tuple[int, Finding]]:
    """Every finding of a file, with the index of its block."""
    if dated := [found.dates for found in scans if found and found.dates]:
        from refuso.rules.dates.block import conventions

        by_language = conventions(dated, settings.languages, settings.date_format)
    for i, found in enumerate(scans):
        if found:
            for finding in found.findings:
                yield i, finding
            if found.dates:
                for finding in found.dates.findings(by_language[found.dates.language]):
                    yield i, finding

"""The dates of one block, and the convention that a whole file's dates add up to."""

from collections import Counter
from collections.abc import Sequence

from refuso.finding import Finding
from refuso.rules.dates.calendar import Calendar
from refuso.rules.dates.conventions import Convention, shown_order, unconventional
from refuso.rules.dates.date import Date
from refuso.rules.dates.faults import invalid_date, wrong_weekday
from refuso.rules.dates.pattern import order_of, parse
from refuso.rules.dates.ranges import faulty_ranges
from refuso.rules.formats_text import without_overlaps


class BlockDates:
    """Remembers its findings under each convention, so that an edit elsewhere in the file costs a look-up."""

    def __init__(self, dates: Sequence[Date], language: str) -> None:
        self.dates = dates
        self.language = language
        self.calendar = dates[0].calendar
        self.votes = [order for date in dates if date.numeric and (order := shown_order(date))]
        self._findings: dict[Convention, tuple[Finding, ...]] = {}

    def findings(self, convention: Convention) -> tuple[Finding, ...]:
        if convention not in self._findings:
            dates, expected = self.dates, convention.expected
            self._findings[convention] = without_overlaps(
                dates[0].match.string,
                (invalid_date(date, convention.order) or wrong_weekday(date, expected) for date in dates),
                faulty_ranges(dates, expected),
                (unconventional(date, convention) for date in dates),
            )
        return self._findings[convention]


def conventions(
    blocks: Sequence[BlockDates], languages: Sequence[str], pattern: str | None
) -> dict[str, Convention]:
    """By language, since a bilingual file rightly writes each language's dates its own way."""
    calendars = {block.language: block.calendar for block in blocks}
    votes: dict[str, list[str]] = {language: [] for language in calendars}
    for block in blocks:
        votes[block.language] += block.votes
    return {
        language: _convention(_usual_orders(language, calendar, languages), votes[language], pattern)
        for language, calendar in calendars.items()
    }


def _usual_orders(language: str, calendar: Calendar, enabled: Sequence[str]) -> set[str]:
    """Narrowed by a tag such as en-GB."""
    tags = (tag.replace("_", "-").partition("-") for tag in (enabled or [language]))
    regions = [
        region.upper() for base, _, region in tags if base.lower() == language.partition("-")[0].lower()
    ]
    narrowed = {calendar.regions[region] for region in regions if region in calendar.regions}
    return narrowed if narrowed and all(regions) else set(calendar.orders)


def _convention(usual: set[str], votes: list[str], pattern: str | None) -> Convention:
    counts = Counter(votes)
    if len(usual) == 1:
        [order], source = usual, "this language"
    elif counts:
        # A tie goes to the first date in the file.
        order, source = counts.most_common(1)[0][0], "the rest of the file"
    else:
        return Convention(None, "", False, pattern)
    contrary = set(counts) | (
        {order_of(parse(pattern))} - {"YMD"} if pattern and _is_numeric(pattern) else set()
    )
    return Convention(order, source, contrary <= {order}, pattern)


def _is_numeric(pattern: str) -> bool:
    return "MMM" not in pattern

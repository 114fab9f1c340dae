"""A set of ranges in a text."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from refuso.finding import Finding


class Spans:
    def __init__(self, spans: Iterable[tuple[int, int]]) -> None:
        ordered = sorted(span for span in spans if span[0] < span[1])
        self._starts = [start for start, _ in ordered]
        self._reach = list(accumulate((end for _, end in ordered), max))

    def touch(self, finding: Finding) -> bool:
        before = bisect_left(self._starts, finding.end)
        return before > 0 and self._reach[before - 1] > finding.start

"""Findings with the lines and columns that reports need."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from refuso.finding import Finding

_LINE_END = re.compile(r"\r\n?|\n")
_CONTEXT = 120


class Located(NamedTuple):
    """Lines and columns count from 1, columns in code points, and the end is exclusive."""

    finding: Finding
    line: int
    column: int
    end_line: int
    end_column: int
    before: str
    """The nearest text on the same line, if it was asked for."""
    after: str
    marked: bool
    """The file starts with UTF-8's byte-order mark, which editors hide and the columns leave out."""


def locate(findings: Sequence[Finding], text: str, with_context: bool, marked: bool) -> list[Located]:
    if not findings:
        return []
    starts = [0, *(line_end.end() for line_end in _LINE_END.finditer(text))]
    located = []
    for finding in findings:
        line, end_line = bisect_right(starts, finding.start), bisect_right(starts, finding.end)
        before = after = ""
        if with_context:
            before = text[max(starts[line - 1], finding.start - _CONTEXT) : finding.start]
            after = (
                _LINE_END.split(text[finding.end : finding.end + _CONTEXT], 1)[0] if line == end_line else ""
            )
        column, end_column = finding.start - starts[line - 1] + 1, finding.end - starts[end_line - 1] + 1
        located.append(Located(finding, line, column, end_line, end_column, before, after, marked))
    return located

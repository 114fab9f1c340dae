"""Lists of typos and their corrections."""

import csv
import math
import re
from pathlib import Path

from refuso.errors import RefusoError
from refuso.settings.files import read_text, reason
from refuso.text.normalize import fold
from refuso.training.material import Pair

LONGEST = 200
_FORMS = "`typed TAB right`, with an optional TAB and count, or `right: wrong1 wrong2`"
_TYPED_HEADING = re.compile(r"(?:typo|typed|wrong|misspell(?:ing|ed)|error|incorrect|mistake)s?")
_RIGHT_HEADING = re.compile(r"(?:right|meant|correct(?:ion|ed)?|expected|intended|fix|word)s?")
_REPEATED = re.compile(r"(.+?)(?:\*(\d+))?")


def read_pairs(path: Path) -> list[Pair]:
    """Folded, as training needs them."""
    try:
        text = read_text(path)
    except (OSError, RefusoError) as error:
        raise RefusoError(f"cannot read {path}: {reason(error)}") from None
    return [Pair(fold(typed), fold(meant), weight) for typed, meant, weight in parse_pairs(text, str(path))]


def parse_pairs(text: str, origin: str) -> list[Pair]:
    """Lines of `typed TAB right [TAB count [TAB notes]]`, or of `right: wrong1 wrong2*count`, with case kept.

    A spreadsheet's commas or semicolons may stand for tabs, and its headings may put the right word first.
    """
    pairs: list[Pair] = []
    right_first = False
    for number, line in enumerate(text.splitlines(), 1):
        if not pairs and "#" not in line and ":" not in line and (order := _heading(line)):
            right_first = order < 0
            continue
        try:
            found = _parse_line(line.strip("\ufeff\x1a"))
        except (ValueError, csv.Error) as error:
            raise RefusoError(f"{origin}:{number}: {error}") from None
        pairs += [Pair(meant, typed, weight) for typed, meant, weight in found] if right_first else found
    return pairs


def _fields(line: str) -> list[str]:
    delimiter = next((mark for mark in "\t;," if mark in line), "\t")
    row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    fields = [" ".join(field.split()) for field in row]
    if any(len(field) > LONGEST for field in fields[:2]):
        raise ValueError(f"a word is longer than the limit of {LONGEST} characters")
    while fields and not fields[-1]:
        fields.pop()
    return fields


def _heading(line: str) -> int:
    """1 if the line heads the columns with the typo first, -1 if with the right word first, else 0."""
    first, second, *_ = *re.findall(r"\w+", line.lower()), "", ""
    if _TYPED_HEADING.fullmatch(first) and _RIGHT_HEADING.fullmatch(second):
        return 1
    return -bool(_RIGHT_HEADING.fullmatch(first) and _TYPED_HEADING.fullmatch(second))


def _parse_line(line: str) -> list[Pair]:
    if not line.strip(' \t,;"') or line.lstrip(' "').startswith("#"):
        return []
    right, colon, wrong = line.partition(":")
    if colon and "\t" not in right:
        slips = [_REPEATED.fullmatch(item) for item in wrong.replace(",", " ").split()]
        rows = [_fields(f"{slip[1]}\t{right}\t{slip[2] or ''}") for slip in slips if slip]
    else:
        rows = [_fields(line)]
    if not rows or not all(len(row) >= 2 and row[0] and row[1] for row in rows):
        raise ValueError(f"expected {_FORMS}")
    return [Pair(typed, meant, _count(rest[0]) if rest and rest[0] else 1) for typed, meant, *rest in rows]


def _count(text: str) -> float:
    # 1,234 and 1.234 each mean two things.
    if re.fullmatch(r"\d+(?:\.\d{1,2})?|[\d.]+[eE][-+]?\d+", text) and 0 < float(text) < math.inf:
        return float(text)
    raise ValueError(f"the count “{text}” is not a plain number above 0, such as 1200 or 0.5")

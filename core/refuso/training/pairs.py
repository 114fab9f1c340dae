"""Lists of typos and their corrections."""

import math
from pathlib import Path

from refuso.errors import RefusoError
from refuso.text.normalize import fold
from refuso.training.material import Pair


def read_pairs(path: Path) -> list[Pair]:
    return parse_pairs(path.read_text("utf-8"), str(path))


def parse_pairs(text: str, origin: str) -> list[Pair]:
    """Lines of `typed TAB right [TAB count]`, or of `right: wrong1 wrong2`."""
    pairs = []
    for number, line in enumerate(text.splitlines(), 1):
        fields = [field.strip() for field in fold(line).split("\t")]
        if not any(fields) or fields[0].startswith("#"):
            continue
        right, colon, wrong = fields[0].partition(":")
        try:
            if colon and len(fields) == 1:
                found = [Pair(typed, right.strip()) for typed in wrong.split()]
            else:
                found = [Pair(fields[0], fields[1], float(fields[2]) if fields[2:] and fields[2] else 1)]
        except (IndexError, ValueError):
            found = []
        if not found or not all(typed and meant and 0 < weight < math.inf for typed, meant, weight in found):
            forms = "`typed TAB right`, with an optional TAB and count, or `right: wrong1 wrong2`"
            raise RefusoError(f"{origin}:{number}: expected {forms}")
        pairs += found
    return pairs

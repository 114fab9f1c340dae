"""Reads the name of a town just before or just after a postcode."""

from refuso.rules.formats_text import ACCENTS, lazy
from refuso.rules.postcodes.atlas import Place, named

REACH = 120
"""How far from its postcode the rest of an address may be."""
_MOST_WORDS = 7
_word = lazy(rf"(?<![^\W\d_]) [^\W\d_] (?:[^\W\d_]|[{ACCENTS}])*+ (?!\w) ['’]?")
_within_name = lazy(r"\.?\s* | \s*[-/]\s*")


def _run(text: str, words: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The first of `words`, in either direction, for as long as nothing but a name's own marks parts them."""
    for count in range(1, min(len(words), _MOST_WORDS)):
        left, right = sorted(words[count - 1 : count + 1])
        between = text[left[1] : right[0]]
        if not _within_name().fullmatch(between) or (between[:1] == "." and left[1] - left[0] > 3):
            return words[:count]
    return words[:_MOST_WORDS]


def word_ends(text: str, start: int) -> list[int]:
    """Each place where a name that begins at `start` could end."""
    words = [word.span() for word in _word().finditer(text, start, start + REACH)]
    return [end for _, end in _run(text, words)] if words and words[0][0] == start else []


def town_after(country: str, text: str, start: int) -> tuple[tuple[Place, ...], int]:
    """The longest known name that begins at `start`, and its end."""
    for end in reversed(word_ends(text, start)):
        if places := named(country, text[start:end]):
            return places, end
    return (), start


def town_before(country: str, text: str, end: int) -> tuple[tuple[Place, ...], int]:
    """The longest known name that stops at `end`, and its start."""
    words = [word.span() for word in _word().finditer(text, max(0, end - REACH // 2), end)][::-1]
    if words and words[0][1] == end:
        for start, _ in reversed(_run(text, words)):
            if text[start].isupper() and (places := named(country, text[start:end])):
                return places, start
    return (), end


def skip_back(text: str, end: int, marks: str = ",") -> int:
    """Where the text before `end` stops, less spaces and `marks`."""
    start = max(0, end - REACH)
    return start + len(text[start:end].rstrip().rstrip(marks).rstrip())

"""Cut text into tokens, in two steps so that the costly one is paid once for each distinct run.

A run is a stretch with no spaces, less the punctuation around it. A run holds one token or several:
`well-known` and `dell'isola` hold two words, and a URL or a version is one token that is not a word.
"""

import re
from collections.abc import Iterator
from enum import IntEnum

from refuso.text.normalize import APOSTROPHES, INVISIBLE


class Kind(IntEnum):
    WORD = 0
    NUMBER = 1
    CODE = 2
    MARK = 3


Token = tuple[int, int, Kind]

# `\w` leaves out combining marks, which belong to the letter before them.
_COMBINING = "\u0300-\u036f\u0483-\u0489\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0dff\u1dc0-\u1dff"
_LETTERS = rf"[^\W\d_]++(?:[{_COMBINING}{INVISIBLE}]++[^\W\d_]*+)*+"
_WORD = re.compile(rf"{_LETTERS}(?:[{APOSTROPHES}]{_LETTERS})*+[{APOSTROPHES}]?")

RUN = re.compile(
    rf"(?:(?<![\w.)])[-@#$%&~./\\`]{{1,3}})?\w(?:[^\s\ufffc]*[\w{_COMBINING}])?(?:[{APOSTROPHES}`]|\(\))?"
    rf"|[^\s*`\ufeff\u200b{INVISIBLE}]"
)
NAME_PART = re.compile(r"[A-ZÀ-Þ]+(?![a-zß-ÿ])|[A-ZÀ-Þ]?[a-zß-ÿ\u0300-\u036f]+")

_ADDRESS = re.compile(r"://|www\.|[@=]")
# Besides punctuation, the brackets of markup, which turns up in plain text and comments too.
# A bracket after a first letter marks a key, as in `(q)uit`, and cuts nothing.
_SEPARATOR = re.compile(
    r"((?<!\.)\.{2,}+(?![/\\])|(?<=\w)-{2,}|^-(?=[^\W\da-z]\w)|(?<!\()(?<!^\w)\)|,(?!\d)|\*+"
    r"|\\[a-z]+\{|\\\\$|</|\]\(|[}—–…;!?\"“”„«»\u200b\U0001f000-\U0001faff\u2600-\u27bf])"
)
_JOINT = re.compile(r"([-‐‑/])")
_ELIDED = re.compile(rf"{_LETTERS}[{APOSTROPHES}](?![b-dfgj-np-tv-z][a-z]?\b)(?=\w)")
_NUMBER = re.compile(r"[-$#]?\d[\d.,:/-]*[^\W\d]{0,3}\W?")


def tokens_of(run: str, elision: bool) -> list[Token]:
    """The tokens of one match of RUN. With `elision`, an apostrophe ends its word and stays with it."""
    if run.isalpha():
        return [(0, len(run), Kind.WORD)]
    if len(run) == 1 and not run.isalnum():
        return [(0, 1, Kind.CODE if run == "\ufffc" else Kind.MARK)]
    if _ADDRESS.search(run):
        return [(0, len(run), Kind.CODE)]
    tokens: list[Token] = []
    start = 0
    for index, part in enumerate(_SEPARATOR.split(run)):
        if index and run[start - 2 : start] in ("</", "]("):
            tokens.append((start, start + len(part), Kind.CODE))
        elif index % 2 == 0 and part:
            tokens += _compound(part, start, elision)
        elif part.strip("*\u200b"):
            tokens.append((start, start + len(part), Kind.MARK))
        start += len(part)
    return tokens


def _compound(text: str, offset: int, elision: bool) -> list[Token]:
    """Words joined by hyphens or one slash; anything else is a number or code."""
    tokens: list[Token] = []
    start = 0
    while elision and (elided := _ELIDED.match(text, start)):
        tokens.append((offset + start, offset + elided.end(), Kind.WORD))
        start = elided.end()
    rest = text[start:]
    start += offset
    if _NUMBER.fullmatch(rest):
        return [*tokens, (start, start + len(rest), Kind.NUMBER)]
    parts = _JOINT.split(rest)
    if rest.count("/") > 1 or not all(_WORD.fullmatch(part) or part.isdigit() for part in parts[::2]):
        return [*tokens, (start, start + len(rest), Kind.CODE)]
    for index, part in enumerate(parts):
        end = start + len(part)
        if index % 2:
            tokens.append((start, end, Kind.MARK))
        elif part.isdigit():
            tokens.append((start, end, Kind.NUMBER))
        elif part[-1] in APOSTROPHES and not elision and len(part) > 1:
            tokens += [(start, end - 1, Kind.WORD), (end - 1, end, Kind.MARK)]
        else:
            tokens.append((start, end, Kind.WORD))
        start = end
    return tokens


def words(text: str, elision: bool = False) -> Iterator[tuple[int, int]]:
    """The range of each word in `text`."""
    for run in RUN.finditer(text):
        for start, end, kind in tokens_of(run[0], elision):
            if kind is Kind.WORD:
                yield run.start() + start, run.start() + end

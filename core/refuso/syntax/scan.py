"""What each syntax provides, and the little that scanners share."""

import re
import sys
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple
from urllib.parse import unquote

from refuso.syntax.block import Block
from refuso.text.normalize import normalized

State = tuple[str, ...] | None
"""What one piece of a file hands to the next, such as the language in force. The first piece gets None."""

NEWLINE = r"(?:\r\n?+|\n)"
BLANK_LINE = rf"{NEWLINE}[ \t]*+{NEWLINE}"
UNINDENTED = rf"{BLANK_LINE}(?=\S)"

DIRECTIVE_START = r"(?:refuso|c[sS]pell|codespell|spell-?checker):"
"""Starts an order to a spell checker, which runs to the end of its line."""

A_WHILE = 400
"""For what is probably half-typed if it does not close soon, such as a string."""
FOREVER = sys.maxsize
"""For what runs to the end of the file unless it is closed, such as a code fence."""

_NOT_ASCII = re.compile(r"[^\x01-\x7f]")
_NOT_IN_ANCHOR = re.compile(r"[\W_]+")


class Scan(NamedTuple):
    blocks: Sequence[Block]
    unfinished: int = 0
    """If the text stops inside something, it was a bad place to cut: over how many lines to seek the end."""
    state: tuple[str, ...] = ()
    names: frozenset[str] = frozenset()
    """The names that the code uses, case-folded."""
    defined: Mapping[str, int] = MappingProxyType({})
    """The names that the code defines, each with its first offset."""
    links: frozenset[str] = frozenset()
    """The anchors that the text links to."""


class Syntax(NamedTuple):
    scan: Callable[[str, State], Scan]
    """Reads one piece of a file, whose lines end in LF."""
    cuts: tuple[str, ...] = ()
    """Where a piece may end, the better first. Each pattern starts at a line end, takes at most one
    blank line, and looks no further than the next line."""
    largest: int | None = 2_000_000
    """The most characters that a piece may hold."""


class Line(NamedTuple):
    text: str
    """Without the white space around it."""
    start: int
    indent: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, count: int) -> "Line":
        """The rest of the line, as if its first characters were indentation."""
        return Line(self.text[count:], self.start + count, self.indent + count)


def lines_of(text: str) -> list[Line]:
    lines, at = [], 0
    for line in text.split("\n"):
        margin = len(line) - len(line.lstrip())
        lines.append(
            Line(line.strip(), at + margin, len(line[:margin].expandtabs()) if "\t" in line else margin)
        )
        at += len(line) + 1
    return lines


def anchor_of(title: str) -> str:
    """The same for a heading and for a link to it, whichever way a renderer makes its identifiers."""
    return _NOT_IN_ANCHOR.sub("", normalized("NFKD", unquote(title)).casefold()).strip("0123456789")


def ascii_twin(text: str) -> str:
    """A text of the same shape and length in ASCII, so that a parser's byte offsets count code points."""
    if text.isascii() and "\0" not in text:
        return text
    return _NOT_ASCII.sub(_stand_in, text)


def _stand_in(match: re.Match[str]) -> str:
    kind = unicodedata.category(match[0])[0]
    return " " if kind == "Z" else "z" if kind in "LMN" else ","


def column_at(text: str, offset: int) -> int:
    """How far into its line the offset is. Far along a line it does not matter, and is capped."""
    start = max(offset - 200, 0)
    return len(text[text.rfind("\n", start, offset) + 1 or start : offset].expandtabs())


def blank(match: re.Match[str]) -> str:
    """White space of the same length and width, to substitute for a marker without moving what follows."""
    return "\t".join(" " * len(part) for part in match[0].split("\t"))


def set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())

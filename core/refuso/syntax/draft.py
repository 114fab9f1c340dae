"""Builds blocks from the parts of a source that a scanner picks out."""

import html
import re
from collections.abc import Iterable
from functools import cache

from refuso.syntax.block import GAP, Block, Layer, Role, Run, Writer

_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_SUFFIX = re.compile(r"['’]?[a-z]{1,4}\b")
_NAMES_IN_A_BLOCK = 32

ENTITY = r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});"
LINE_BREAK = r"\n[ \t]*"
BRACES = r"\{(?:[^{}]|\{[^{}]*+\})*+\}"


def inline(openers: str, **kinds: str) -> re.Pattern[str]:
    """A pattern for `Draft.fill`. Every match starts with one of `openers`, which makes the search quick."""
    branches = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    return re.compile(f"(?=[{openers}])(?:{branches})")


@cache
def quoting(quote: str, written: str | None) -> Writer:
    """A writer for the inside of `quote`, where that is `written` so, or cannot be."""

    def write(text: str) -> str | None:
        if "\\" in text or (written is None and quote in text):
            return None
        return text.replace(quote, written) if written else text

    return write


class Draft:
    """Collects runs of `source` into blocks. `source` starts at `offset` in the text being scanned."""

    def __init__(self, source: str, role: Role = Role.PROSE, write: Writer | None = None, offset: int = 0):
        self.source = source
        self.role = role
        self.write = write
        self.offset = offset
        self.language: str | None = None
        self.blocks: list[Block] = []
        self.length = 0
        self.labels: list[tuple[int, int]] = []
        self._parts: list[str] = []
        self._runs: list[Run] = []
        self._gap_end = -1
        self._paused: list[tuple[list[str], list[Run], list[tuple[int, int]], int, str | None]] = []

    def keep(self, start: int, end: int) -> None:
        """Copy a range of the source."""
        # Letters stuck to cut code, as in `Vec`s or $n$th, are no word of their own.
        if start == self._gap_end and (suffix := _SUFFIX.match(self.source, start, end)):
            start = suffix.end()
            self._runs[-1] = (*self._runs[-1][:2], start, False)
        if start < end:
            self._parts.append(self.source[start:end])
            self._runs.append((self.length, start, end, True))
            self.length += end - start

    def put(self, start: int, end: int, text: str) -> None:
        """Let `text` stand for a range of the source."""
        self._parts.append(text)
        self._runs.append((self.length, start, end, False))
        self.length += len(text)

    def gap(self, start: int, end: int) -> None:
        if start == self._gap_end:
            self._runs[-1] = (*self._runs[-1][:2], end, False)
        else:
            self.put(start, end, GAP)
        self._gap_end = end

    def entity(self, start: int, end: int) -> None:
        text = html.unescape(self.source[start:end])
        if len(text) == 1:
            self.put(start, end, text)
        else:
            self.gap(start, end)

    def numbered(self, start: int, end: int) -> None:
        """An escape that gives a character by its number: a backslash, a letter and hexadecimal digits."""
        number = int(self.source[start + 2 : end].strip("{}"), 16)
        if number < 0xD800:
            self.put(start, end, chr(number))
        else:
            self.gap(start, end)

    def label(self, start: int, end: int) -> None:
        """Copy a range that is also the name of something."""
        self.labels.append((self.length, self.length + end - start))
        self.keep(start, end)

    def fill(self, start: int, end: int, markup: re.Pattern[str]) -> None:
        """Copy a range, treating each match of `markup` as the name of its group says.

        `line` is a line break, `gap` is code, `hide` vanishes and `stop` ends the block. `space`, `entity`,
        `numbered` and `escaped` stand for one character. `reference` makes a label of the word before it.
        Of `text…` and `label…` only an inner group is kept, which has the same name and an underscore.
        """
        for match in markup.finditer(self.source, start, end):
            a, b = match.span()
            self.keep(start, a)
            start = b
            kind = match.lastgroup or "hide"
            if kind == "line":
                self.put(a, b, "\n")
            elif kind == "gap":
                self.gap(a, b)
            elif kind == "stop":
                self.close()
            elif kind == "space":
                self.put(a, b, " ")
            elif kind == "entity":
                self.entity(a, b)
            elif kind == "numbered":
                self.numbered(a, b)
            elif kind == "escaped":
                self.put(a, b, self.source[b - 1])
            elif kind == "reference":
                self.labels.append((self.length - 1, self.length))
            elif kind.startswith("text"):
                self.keep(*match.span(kind + "_"))
            elif kind.startswith("label"):
                self.label(*match.span(kind + "_"))
        self.keep(start, end)

    def close(self, anchor: str | None = None, room: range | None = None) -> None:
        """End the block. One with nothing to read is dropped."""
        if not self._runs:
            self.labels.clear()
            return
        whole, layer = self.take()
        text = whole.strip()
        if _LETTER_OR_DIGIT.search(text):
            lead = len(whole) - len(whole.lstrip())
            labels = tuple((a - lead, b - lead) for a, b in self.labels) if self.labels else ()
            start = self.offset + layer.start_of(lead)
            layers = ((lead, layer),)
            self.blocks.append(Block(text, self.role, start, self.language, layers, labels, anchor, room))
        self.labels.clear()

    def digress(self, language: str | None = None) -> None:
        """Set the block aside for another, such as a footnote, so that its sentence can carry on later."""
        self._paused.append((self._parts, self._runs, self.labels, self.length, self.language))
        self._parts, self._runs, self.labels, self.length, self._gap_end = [], [], [], 0, -1
        self.language = language or self.language

    def resume(self) -> None:
        self.close()
        self._parts, self._runs, self.labels, self.length, self.language = self._paused.pop()

    def finish(self) -> list[Block]:
        while self._paused:
            self.resume()
        self.close()
        return self.blocks

    def take(self) -> tuple[str, Layer]:
        """The text collected so far and its map, leaving the draft empty."""
        taken = "".join(self._parts), Layer(self._runs, self.write)
        self._parts, self._runs, self.length, self._gap_end = [], [], 0, -1
        return taken


def name_blocks(text: str, names: Iterable[tuple[str, int]]) -> list[Block]:
    """Blocks for the names that stand at the given offsets of `text`."""
    draft = Draft(text, Role.NAME)
    for count, (name, start) in enumerate(names, 1):
        end = start + len(name)
        draft.keep(start, end)
        draft.put(end, end, " ")
        if count % _NAMES_IN_A_BLOCK == 0:
            draft.close()
    return draft.finish()

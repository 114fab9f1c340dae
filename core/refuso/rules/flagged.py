"""`flagged-word`: words and phrases that the settings ban, each with its replacement."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from refuso.finding import Finding, Severity, Suggestion
from refuso.syntax.block import Block, Role
from refuso.text.normalize import Shape, fold, restyle, shape_of

Entries = tuple[tuple[str, str | None], ...]

# A word, or any other single character: so `e-mail` and `C++` are phrases of three tokens.
_TOKEN = re.compile(r"(?:[^\W_]|[\u0300-\u036f\u00ad])+|\S")
_NAME_TOKEN = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])|\d+|\S")
# A word glued to one of these is part of a path, an address or a name in code.
_GLUED_BEFORE = re.compile(r"(?<=[/\\@_])|(?<=\w\.)")
_GLUED_AFTER = re.compile(r"[\\@_]|[./]\w+[./]|\.[a-z]")
_LONGEST_REMEMBERED = 2000


def find_flagged(blocks: Sequence[Block], source: str, entries: Entries) -> list[Finding]:
    matcher = _matcher(entries)
    return [block.place(finding, source) for block in blocks for finding in matcher.read(block)]


class _Matcher:
    def __init__(self, entries: Entries) -> None:
        self._phrases: dict[tuple[str, ...], tuple[str, str | None]] = {}
        self._lengths: dict[str, set[int]] = {}
        for entry in entries:
            if phrase := tuple(_TOKEN.findall(fold(entry[0]))):
                self._phrases[phrase] = entry
                self._lengths.setdefault(phrase[0], set()).add(len(phrase))
        # After a keystroke all blocks but one are the same.
        self._remembered = lru_cache(maxsize=4096)(lambda text, role: tuple(self._scan(text, role)))

    def read(self, block: Block) -> Iterable[Finding]:
        scan = self._remembered if len(block.text) <= _LONGEST_REMEMBERED else self._scan
        return scan(block.text, block.role)

    def _scan(self, text: str, role: Role) -> Iterator[Finding]:
        pattern = _NAME_TOKEN if role is Role.NAME else _TOKEN
        words = list(map(fold, pattern.findall(text)))
        if self._lengths.keys().isdisjoint(words):
            return
        spans = [match.span() for match in pattern.finditer(text)]
        taken = 0
        for first, word in enumerate(words):
            for length in sorted(self._lengths.get(word, ()), reverse=True):
                entry = self._phrases.get(tuple(words[first : first + length]))
                if entry is None or first < taken or first + length > len(words):
                    continue
                start, end = spans[first][0], spans[first + length - 1][1]
                if role is Role.NAME or not (
                    _GLUED_BEFORE.match(text, start) or _GLUED_AFTER.match(text, end)
                ):
                    taken = first + length
                    yield from _finding(text, start, end, *entry, role)


_matcher = lru_cache(maxsize=8)(_Matcher)


def _finding(
    text: str, start: int, end: int, word: str, replacement: str | None, role: Role
) -> Iterator[Finding]:
    typed = text[start:end]
    shown = " ".join(typed.split())
    finding = Finding(start, end, typed, "flagged-word", Severity.WARNING, f"“{shown}” is a flagged word")
    if replacement is None:
        yield finding
        return
    # `Github = "GitHub"` bans a way of writing capitals, which a name in code is free to ignore.
    about_capitals = fold(word) == fold(replacement)
    meant = restyle(
        replacement, Shape.MIXED if about_capitals else shape_of(typed), "’" if "’" in typed else "'"
    )
    # With `node = "Node.js"`, the right form holds the wrong one.
    held_at = fold(meant).find(fold(typed))
    if (0 <= held_at <= start and text.startswith(meant, start - held_at)) or (
        about_capitals and role is Role.NAME
    ):
        return
    yield finding._replace(
        message=f"{finding.message}: use “{meant}”",
        suggestions=(Suggestion(meant),),
        preferred=True,
        fixable=True,
    )

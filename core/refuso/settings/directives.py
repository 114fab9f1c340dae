"""Comments in a file that speak to the checker: ours, cspell's and codespell's."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from refuso.finding import RULES
from refuso.text.normalize import fold

EVERYTHING = ""
"""In place of a rule's name."""

# Starts at the colon, because the regex engine finds a fixed first character fast.
_DIRECTIVE = re.compile(
    r":(?<=[oOlLrR]:):?[ \t\xa0]*+"
    r"((?i:disable(?:-line|-next-line|-next)?|enable|words?|language|ignore(?:-?words?|-next-line)?))(?![\w-])"
)
_TOOL = re.compile(r"\b(?:(refuso)|(codespell)|c?spell|spell-?checker)\Z", re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")
_ARGUMENTS = re.compile(r"(?:(?!-->|--\s)[\w\u0300-\u036f'’.,+ \t\xa0-])*+")
_ARGUMENT = re.compile(r"[^\s,]+")
_NAME_PART = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])")
_QUOTE_REACH = 80

Span = tuple[int, int]


@dataclass
class Directives:
    silenced: dict[str, list[Span]] = field(default_factory=dict)
    """By rule."""
    words: set[str] = field(default_factory=set)
    """Folded, and accepted in the whole file."""
    local_words: dict[str, list[Span]] = field(default_factory=dict)
    languages: list[tuple[int, str | None]] = field(default_factory=list)

    def language_at(self, offset: int) -> str | None:
        if not self.languages:
            return None
        after = bisect_right(self.languages, offset, key=lambda change: change[0])
        return self.languages[after - 1][1] if after else None


def read_directives(text: str) -> Directives:
    directives = Directives()
    disabled_since: dict[str, int] = {}
    lines = _Lines(text)

    def silence(rule: str, span: Span) -> None:
        directives.silenced.setdefault(rule, []).append(span)

    for tool, verb, arguments, (start, end) in _comments(text):
        silence(EVERYTHING, (start, end))
        rules = [name for name in arguments if name in RULES] or [EVERYTHING]
        if tool == "codespell":
            first, last = lines.around(start)
            span = (first, last) if verb == "ignore" else lines.after(last)
            for word in arguments:
                directives.local_words.setdefault(fold(word), []).append(span)
            if not arguments:
                silence(EVERYTHING, span)
        elif verb.startswith("disable-"):
            line = lines.around(start)
            for rule in rules:
                silence(rule, line if verb == "disable-line" else lines.after(line[1]))
        elif _is_quoted(text, start):
            continue
        elif verb == "disable":
            for rule in rules:
                disabled_since.setdefault(rule, start)
        elif verb == "enable":
            for rule in list(disabled_since) if rules == [EVERYTHING] else rules:
                silence(rule, (disabled_since.pop(rule, start), start))
        elif verb != "language":
            parts = (part for word in arguments for part in _NAME_PART.findall(word))
            directives.words.update(map(fold, (*arguments, *parts)))
        elif tool == "refuso" and arguments:
            tag = None if arguments[0] == "auto" else arguments[0]
            directives.languages.append((lines.around(start)[0], tag))
    for rule, start in disabled_since.items():
        silence(rule, (start, len(text)))
    return directives


def _comments(text: str) -> Iterator[tuple[str, str, list[str], Span]]:
    """Each directive's tool, verb, arguments and extent."""
    for match in _DIRECTIVE.finditer(text):
        colon, verb = match.start(), match[1].lower()
        if named := _TOOL.search(text, max(0, colon - len("spell-checker")), colon):
            tool = (named[1] or named[2] or "cspell").lower()
            if tool != "codespell" or verb in ("ignore", "ignore-next-line"):
                rest = _ARGUMENTS.match(text, match.end())
                assert rest is not None
                arguments = [word.rstrip(".") for word in _ARGUMENT.findall(rest[0])]
                yield tool, verb, arguments, (named.start(), rest.end())


def _is_quoted(text: str, start: int) -> bool:
    """A manual that shows a directive in backticks must not switch off the rest of its page."""
    before = _LINE_END.split(text[max(0, start - _QUOTE_REACH) : start])[-1]
    return len(re.findall("`+", before)) % 2 == 1


class _Lines:
    """Finds lines at rising offsets, in linear time however many directives share a line."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._current = self._following = (0, -1)

    def around(self, offset: int) -> Span:
        if offset > self._current[1]:
            floor = max(0, self._current[1])
            start = max(self._text.rfind(end, floor, offset) for end in "\r\n") + 1
            self._current = start, self._end_of_line(offset)
        return self._current

    def after(self, line_end: int) -> Span:
        """The next line that has anything on it: formatters put an empty one after a comment."""
        if self._following[1] <= line_end:
            first = re.compile(r"\S|\Z").search(self._text, line_end)
            assert first is not None
            self._following = first.start(), self._end_of_line(first.start())
        return self._following

    def _end_of_line(self, offset: int) -> int:
        found = _LINE_END.search(self._text, offset)
        return found.start() if found else len(self._text)

"""Typst, in which markup and code nest inside each other."""

import re
from enum import Enum, auto

from refuso.syntax.comments import comment_blocks
from refuso.syntax.draft import Draft
from refuso.syntax.scan import A_WHILE, UNINDENTED, Scan, State, Syntax, blank

_COMMENT = r"(?P<comment>(?<!:)//.*|/\*(?s:.*?)(?:\*/|\Z))"
_RAW = r"(?P<raw>(?P<ticks>`{3,}+)(?s:.*?)(?:(?P=ticks)|(?P<unclosed>\Z))|`[^`]*+`)"
_MATHS = r"\$(?:[^$\\]|\\.)*+\$"
_MARKUP = re.compile(
    rf"""{_COMMENT} | {_RAW}
    | (?P<stop>\n(?:[ \t]*+\n)++|^[ \t]*+(?:[-+/]|\d++\.)\ ) | (?P<heading>^[ \t]*+=++\ )
    | (?P<line>\\?\n[ \t]*+(?![-+/=]\ |\d++\.\ ))
    | (?P<gap>{_MATHS} | (?<![\w.])@[\w:-]++(?:\.\w++)*+ | \\u\{{\w++\}}) | (?P<url>https?://[^\s\[\]]++)
    | (?P<statement>\#(?:let|set|show|import|include|if|for|while|context)\b)
    | (?P<call>\#(?:(?P<function>[^\W\d][\w-]*+(?:\.[^\W\d][\w-]*+)*+)|(?=[(\{{\["])))
    | (?P<hide><[\w:.-]++> | (?<![^\W_])[*_] | [*_](?![^\W_])) | (?P<space>~) | (?P<escaped>\\\S)
    | (?P<open>\[) | (?P<close>\])""",
    re.VERBOSE | re.MULTILINE,
)
_CODE = re.compile(
    rf"""{_COMMENT} | {_RAW} | {_MATHS} | \blang:\s*+"(?P<language>[a-z]{{2,3}})" | "(?:[^"\\\n]|\\.)*+"?
    | (?P<open>[({{]) | (?P<close>[)}}\]]) | (?P<content>\[) | (?P<end>[\n;])""",
    re.VERBOSE,
)
_COMMENT_MARKER = re.compile(r"\A//++|\A/\*++|\*/\Z")
_IN_SENTENCE = frozenset(
    {"emph", "strong", "underline", "highlight", "smallcaps", "link", "text", "strike", "quote"}
)


class _Mode(Enum):
    BRACKET = auto()
    """Markup inside a bracket that is only punctuation."""
    INLINE = auto()
    """Markup that carries on the sentence around it."""
    CONTENT = auto()
    """Markup that is a block of its own."""
    STATEMENT = auto()
    """Code up to the end of the line."""
    ARGUMENTS = auto()
    """Code up to the closing bracket."""


class _Walk:
    def __init__(self, text: str, language: str | None) -> None:
        self.text = text
        self.draft = Draft(text)
        self.draft.language = language
        self.modes: list[_Mode] = []
        self.unfinished = 0
        self._in_heading = False
        self._call = (0, "")
        """The start and name of the last call in markup."""
        self._language: str | None = None
        """What its arguments gave as the language."""

    def run(self) -> None:
        at = 0
        while True:
            in_code = bool(self.modes) and self.modes[-1] in (_Mode.STATEMENT, _Mode.ARGUMENTS)
            token = (_CODE if in_code else _MARKUP).search(self.text, at)
            if not in_code:
                self.draft.keep(at, token.start() if token else len(self.text))
            if not token:
                break
            if token["comment"]:
                body = _COMMENT_MARKER.sub(blank, token[0])
                self.draft.blocks += comment_blocks(body, token.start())
            if token["unclosed"] is not None or (token[0].startswith("/*") and not token[0].endswith("*/")):
                self.unfinished = A_WHILE
            at = self._code(token) if in_code else self._markup(token)
        if any(mode is not _Mode.BRACKET for mode in self.modes):
            self.unfinished = A_WHILE

    def _markup(self, token: re.Match[str]) -> int:
        draft, (start, end) = self.draft, token.span()
        match token.lastgroup:
            case "line" if not self._in_heading:
                draft.put(start, end, "\n")
            case "line" | "stop" | "heading":
                draft.close()
                self._in_heading = token.lastgroup == "heading"
            case "gap" | "raw" | "url":
                draft.gap(start, end)
            case "space":
                draft.put(start, end, " ")
            case "escaped":
                draft.put(start, end, token[0][1])
            case "statement":
                self._call = (start, token[0])
                self.modes.append(_Mode.STATEMENT)
            case "call":
                self._call, self._language = (start, token["function"] or ""), None
                return self._after_call(end)
            case "open":
                self.modes.append(_Mode.BRACKET)
                draft.keep(start, end)
            case "close":
                return self._close_markup(start, end)
        return end

    def _close_markup(self, start: int, end: int) -> int:
        mode = self.modes.pop() if self.modes else _Mode.BRACKET
        if mode is _Mode.BRACKET:
            self.draft.keep(start, end)
        elif mode is _Mode.CONTENT:
            self.draft.resume()
            if not self.modes or self.modes[-1] not in (_Mode.STATEMENT, _Mode.ARGUMENTS):
                self._call = (start, "")
                return self._after_call(end)
        return end

    def _after_call(self, at: int) -> int:
        """Takes the next list of arguments or content, if one follows."""
        start, name = self._call
        if self.text.startswith(("(", "{"), at):
            self.modes.append(_Mode.ARGUMENTS)
        elif not self.text.startswith("[", at):
            self.draft.gap(start, at)
            return at
        elif name in _IN_SENTENCE and not self._language:
            self.modes.append(_Mode.INLINE)
        else:
            self.modes.append(_Mode.CONTENT)
            self.draft.digress(self._language)
        return at + 1

    def _code(self, token: re.Match[str]) -> int:
        match token.lastgroup:
            case "language" if self._call[1] != "#set":
                self._language = token["language"] if self._call[1] in ("text", "quote") else None
            case "language" if self.text.startswith("#set text", self._call[0]):
                self.draft.close()
                self.draft.language = token["language"]
            case "open":
                self.modes.append(_Mode.ARGUMENTS)
            case "content":
                self.modes.append(_Mode.CONTENT)
                self.draft.digress()
            case "end" | "close" if self.modes[-1] is _Mode.STATEMENT:
                self.modes.pop()
                return token.start()
            case "close":
                self.modes.pop()
                if not self.modes or self.modes[-1] not in (_Mode.STATEMENT, _Mode.ARGUMENTS):
                    return self._after_call(token.end())
        return token.end()


def _scan(text: str, state: State) -> Scan:
    walk = _Walk(text, state[0] if state else None)
    walk.run()
    blocks = walk.draft.finish()
    return Scan(blocks, walk.unfinished, (walk.draft.language,) if walk.draft.language else ())


SYNTAX = Syntax(_scan, (UNINDENTED,))

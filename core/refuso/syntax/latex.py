"""LaTeX. Macros are not expanded: a table gives the usual commands, and the rest are judged by looks."""

import re
from functools import cache

from refuso.syntax import tex_commands as tex
from refuso.syntax.block import Writer
from refuso.syntax.comments import comment_blocks
from refuso.syntax.draft import Draft
from refuso.syntax.prose import is_code, is_prose
from refuso.syntax.scan import A_WHILE, BLANK_LINE, Scan, State, Syntax, blank
from refuso.text.normalize import normalized

_ACCENT = r"""\\(?:[`'^~=."]|[urHvck](?![A-Za-z]))\ ?
    (?:\{(?:\\[ij]|[A-Za-z])\}|\\[ij](?![A-Za-z])(?:\{\}|\ )?|[A-Za-z])"""
_SAME_PARAGRAPH = r"\n(?![ \t]*+\n)"
_TOKEN = re.compile(
    rf"""(?=[\n\\{{}}$%~&`'])(?:
      (?P<stop>\n(?:[ \t]*+\n)++ | & | \\\\\*?(?:\[[^\[\]]*+\])?)
    | (?P<line>\n[ \t]*+)
    | (?P<accent>\{{{_ACCENT}\}} | {_ACCENT})
    | (?P<letter>\\(?P<letter_name>{"|".join(tex.LETTERS)})(?![A-Za-z])(?:\{{\}}|\ )?)
    | (?P<gap>\$\$(?:[^$\\\n]|\\.|{_SAME_PARAGRAPH}|\$(?!\$))*+(?:\$\$)?
        | \$(?:[^$\\\n]|\\(?s:.)|{_SAME_PARAGRAPH})*+\$
        | \\\[(?:[^\\\n]|\\[^\]]|{_SAME_PARAGRAPH})*+(?:\\\])?
        | \\\((?:[^\\\n]|\\[^)]|{_SAME_PARAGRAPH})*+(?:\\\))?)
    | (?P<command>\\(?P<name>[A-Za-z@]++)\*?)
    | (?P<space>~ | \\[\ ,;:\n]) | (?P<escaped>\\[%&$\#_{{}}]) | (?P<soft>\\[-/]) | (?P<symbol>\\.)
    | (?P<quote>``|'') | (?P<open>\{{) | (?P<close>\}}) | (?P<comment>%.*(?:\n[ \t]*+%.*)*+))""",
    re.VERBOSE,
)
_ACCENT_STYLE = re.compile(rf"\{{{_ACCENT}\}}|{_ACCENT}|[À-ÖØ-öø-ÿ\u0300-\u036f]", re.VERBOSE)
_BRACE = re.compile(r"\\.|[{}]")
_OPTIONS = re.compile(r"(?:\[(?:[^\[\]{}]|\{[^{}]*+\})*+\]|<[\d,+-]++>)*+")
_BEFORE_ARGUMENT = re.compile(rf"{_OPTIONS.pattern}[ \t]*+(?:%.*)?\n?[ \t]*+(?=[{{\\])")
_CONTROL_WORD = re.compile(r"\\[A-Za-z@]++")
_WORD_ARGUMENT = re.compile(rf"{_OPTIONS.pattern} ?\{{([^{{}}]*+)\}}")
_PARAMETER_TEXT = re.compile(r"[^{}\n]{0,80}+")
_DELIMITED = re.compile(r"(?:\[[^\[\]]*+\])?(?:\{\w++\}(?=\S))?(?:\{[^{}\n]*+\}|([^\w\s{]).{0,300}?\1)")
_SWITCH = re.compile(r"\s*+\\(?:tt|ttfamily)\b")
_COMMANDS_AND_MATHS = re.compile(r"\\[A-Za-z]++|\$[^$]*+\$|[{}]")
_LATEX_SIGN = re.compile(r"[\\$&]|^[%{}]")
_COMMENT_MARGIN = re.compile(r"^[ \t]*+%++", re.MULTILINE)
_ACCENT_COMMANDS = {mark: command for command, mark in tex.ACCENTS.items()}


@cache
def _writer(accents: str) -> Writer:
    """`accents` is a format for a command and its letter, or empty where accents are typed as they are."""

    def spell(letter: str) -> str:
        parts = normalized("NFD", letter)
        base, command = parts[0], _ACCENT_COMMANDS.get(parts[1:])
        if not accents or not command:
            return "\\" + letter if letter in "%&$#_" else letter
        return f"\\{command}{{{base}}}" if command.isalpha() else accents % (command, base)

    return lambda text: "".join(map(spell, normalized("NFC", text)))


def _accent_style(sample: str) -> str:
    if len(sample) == 1:
        return ""
    return "{\\%s%s}" if sample[0] == "{" else "\\%s{%s}" if sample[-1] == "}" else "\\%s%s"


class Walk:
    """Reads stretches of LaTeX into a draft."""

    def __init__(self, text: str, state: State = None) -> None:
        self.text = text
        state = state or ("", "")
        self.accents, self.languages = state[0], list(state[1:])
        """The writer's way with accents, and the language in each open environment that switches it."""
        if sample := _ACCENT_STYLE.search(text):
            self.accents = _accent_style(sample[0])
        self.draft = Draft(text, write=_writer(self.accents))
        self.draft.language = self.languages[-1] or None
        self.unfinished = 0
        self.closers = _match_braces(text)
        self._digressions: dict[int, bool] = {}
        """The braces that end a block of their own, and whether it leaves a gap in the sentence."""
        self._skips: dict[int, int] = {}
        """Where to go on from a closing brace that has arguments after it."""
        self._unclosed: set[str] = set()

    def read(self, at: int, end: int) -> None:
        draft = self.draft
        while at < end and (token := _TOKEN.search(self.text, at, end)):
            start = token.start()
            draft.keep(at, start)
            at = token.end()
            match token.lastgroup:
                case "command":
                    at = self._command(token["name"], start, at)
                case "line":
                    draft.put(start, at, "\n")
                case "gap" | "symbol":
                    draft.gap(start, at)
                case "stop":
                    draft.close()
                case "accent":
                    self._accent(token)
                case "letter":
                    draft.put(start, at, tex.LETTERS[token["letter_name"]])
                case "space":
                    draft.put(start, at, " ")
                case "escaped":
                    draft.put(start, at, token[0][1])
                case "soft":
                    draft.put(start, at, "")
                case "quote":
                    draft.put(start, at, '"')
                case "open" if _SWITCH.match(self.text, at) and start in self.closers:
                    at = self.closers[start] + 1
                    draft.gap(start, at)
                case "close":
                    at = self._close(start)
                case "comment":
                    self._comment(token)
        if at < end:
            draft.keep(at, end)

    def _accent(self, token: re.Match[str]) -> None:
        command, letter = token[0].strip("{} ")[1], token[0].strip("{} ")[-1]
        self.draft.put(*token.span(), normalized("NFC", letter + tex.ACCENTS[command]))
        self.accents = _accent_style(token[0])
        self.draft.write = _writer(self.accents)

    def _comment(self, token: re.Match[str]) -> None:
        body = _COMMENT_MARGIN.sub(blank, token[0])
        # Most comments that hold commands are LaTeX put aside, and not remarks.
        if "\\" not in body:
            found = comment_blocks(body, token.start(), write=self.draft.write)
            self.draft.blocks += [block for block in found if is_prose(block.text)]

    def _close(self, brace: int) -> int:
        if brace in self._digressions:
            self.draft.resume()
            if self._digressions.pop(brace):
                self.draft.gap(brace, brace + 1)
        after = self._skips.pop(brace, None)
        # One argument does not carry on the sentence of another.
        if after and self.text.startswith("{", after):
            self.draft.close()
        return after or brace + 1

    def _command(self, name: str, start: int, at: int) -> int:
        """Deals with a command that ends at `at`, and returns where reading goes on."""
        if name in ("begin", "end", "selectlanguage") and (word := _WORD_ARGUMENT.match(self.text, at)):
            return self._environment(name, word[1], start, word.end())
        if name in tex.VERBATIM_COMMANDS and (verbatim := _DELIMITED.match(self.text, at)):
            self.draft.gap(start, verbatim.end())
            return verbatim.end()
        if name in tex.DEFINITIONS:
            return self._skip(_end_of(_PARAMETER_TEXT, self.text, at), 1)
        if name in tex.BREAKS:
            self.draft.close()
        if name == "item" and (end := _end_of(_OPTIONS, self.text, at)) > at:
            self._aside(at + 1, end - 1)
            return end
        if name.startswith("text") and name[4:] in tex.LANGUAGES:
            return self._arguments("b", start, at, tex.LANGUAGES[name[4:]])
        if name not in tex.ARGUMENTS:
            return at if name in tex.SILENT or name in tex.BREAKS else self._unknown(name, start, at)
        arguments = tex.ARGUMENTS[name]
        if arguments.strip("x"):
            return self._arguments(arguments, start, at)
        end = self._skip(at, len(arguments))
        if name not in tex.SILENT:
            self.draft.gap(start, end)
        return end

    def _arguments(self, arguments: str, start: int, at: int, language: str | None = None) -> int:
        """Goes into the one argument that is language."""
        if arguments[0] == "l" and (word := _WORD_ARGUMENT.match(self.text, at)):
            if word[1] not in tex.LANGUAGES:
                self.draft.gap(start, end := self._skip(at, 2))
                return end
            language = tex.LANGUAGES[word[1]]
        rest = arguments.lstrip("xl")
        at = self._skip(at, len(arguments) - len(rest))
        brace = _end_of(_BEFORE_ARGUMENT, self.text, at)
        if brace not in self.closers:
            self.unfinished = A_WHILE if self.text.startswith("{", brace) else self.unfinished
            return brace
        closer = self.closers[brace]
        self._skips[closer] = self._skip(closer + 1, len(rest) - 1)
        if rest[0] == "b":
            self._title_in_brackets(at)
            self._digress(brace, language)
        return brace + 1

    def _digress(self, brace: int, language: str | None = None) -> None:
        self._digressions[self.closers[brace]] = language is not None
        self.draft.digress(language)

    def _title_in_brackets(self, at: int) -> None:
        """Reads an optional argument if it is a theorem's name or a short caption, and not options."""
        end = _end_of(_OPTIONS, self.text, at)
        if end > at and _is_title(self.text[at + 1 : min(end - 1, at + 200)]):
            self._aside(at + 1, end - 1)

    def _aside(self, start: int, end: int) -> None:
        self.draft.digress()
        self.read(start, end)
        self.draft.resume()

    def _unknown(self, name: str, start: int, at: int) -> int:
        """An argument is part of the sentence if it looks like it, and the command then leaves no gap."""
        has_keys = tex.TAKES_KEYS.search(name)
        while True:
            at = _end_of(_OPTIONS, self.text, at)
            if at not in self.closers:
                break
            sample = self.text[at + 1 : min(self.closers[at], at + 200)]
            if not has_keys and is_prose(_COMMANDS_AND_MATHS.sub("", sample)):
                self.draft.put(start, start, " ")
                self._skips[self.closers[at]] = self._skip_words(self.closers[at] + 1)
                return at + 1
            at = self.closers[at] + 1
        self.draft.gap(start, at)
        return at

    def _skip_words(self, at: int) -> int:
        """Past further arguments that are single words, and so probably keys."""
        while at in self.closers and " " not in self.text[at : min(self.closers[at], at + 200)]:
            at = self.closers[at] + 1
        return at

    def _environment(self, command: str, name: str, start: int, at: int) -> int:
        if command == "begin" and name not in self._unclosed and self._holds_code(name, at):
            closer = f"\\end{{{name}}}"
            if (found := self.text.find(closer, at)) >= 0:
                self.draft.gap(start, found + len(closer))
                return found + len(closer)
            self._unclosed.add(name)
            self.unfinished = A_WHILE
        self.draft.close()
        switches = name.startswith("otherlanguage") or name in tex.LANGUAGES
        if command == "selectlanguage":
            self.languages[-1] = tex.LANGUAGES.get(name, "")
        elif switches and command == "begin":
            word = _WORD_ARGUMENT.match(self.text, at)
            self.languages.append(tex.LANGUAGES.get(name) or tex.LANGUAGES.get(word[1] if word else "", ""))
        elif switches and len(self.languages) > 1:
            self.languages.pop()
        self.draft.language = self.languages[-1] or None
        return self._environment_arguments(at) if command == "begin" else at

    def _holds_code(self, name: str, at: int) -> bool:
        """Authors define their own listings, which only their first lines give away."""
        if tex.OPAQUE_ENVIRONMENT.search(name):
            return True
        body = self.text[at : at + 1000].partition("\\end{")[0].partition("\\begin{")[0]
        if at + len(body) == len(self.text) and name != "document":
            self.unfinished = A_WHILE
        lines = [line.strip() for line in body.split("\n")[1:12] if line.strip()]
        statements = sum(is_code(line) for line in lines if not _LATEX_SIGN.search(line))
        return name != "document" and 4 * statements > len(lines)

    def _environment_arguments(self, at: int) -> int:
        """Past placements and column formats. A title is a block of its own."""
        while True:
            self._title_in_brackets(at)
            at = _end_of(_OPTIONS, self.text, at)
            if at not in self.closers:
                return at
            if _is_title(self.text[at + 1 : min(self.closers[at], at + 200)]):
                self._digress(at)
                return at + 1
            at = self.closers[at] + 1

    def _skip(self, at: int, count: int) -> int:
        """Past so many arguments, as far as they are there."""
        for _ in range(count):
            start = _end_of(_BEFORE_ARGUMENT, self.text, at)
            if start in self.closers:
                at = self.closers[start] + 1
            elif word := _CONTROL_WORD.match(self.text, start):
                at = word.end()
            elif self.text.startswith("{", start):
                self.unfinished = A_WHILE
        return at


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at


def _is_title(argument: str) -> bool:
    return argument[:1].isupper() and len(argument) > 4 and is_prose(argument, 1) and not argument.isupper()


def _match_braces(text: str) -> dict[int, int]:
    closers, opened = {}, []
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif brace[0] == "}" and opened:
            closers[opened.pop()] = brace.start()
    return closers


def _scan(text: str, state: State) -> Scan:
    walk = Walk(text, state)
    walk.read(0, len(text))
    return Scan(walk.draft.finish(), walk.unfinished, (walk.accents, *walk.languages[-8:]))


SYNTAX = Syntax(_scan, (BLANK_LINE,))

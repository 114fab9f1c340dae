"""Markdown and MDX, as CommonMark with GitHub's extensions, maths, front matter and templates."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any

import pyromark
from pyromark import Options

from refuso.syntax.block import Block, Role
from refuso.syntax.draft import ENTITY, Draft, inline, quoting
from refuso.syntax.scan import (
    A_WHILE,
    FOREVER,
    NEWLINE,
    UNINDENTED,
    Scan,
    State,
    Syntax,
    anchor_of,
    ascii_twin,
)

# A reference may be defined in another piece of the file, so all but footnotes are taken to be defined.
_PARSER = pyromark.Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_WIKILINKS,
    broken_link_callback=lambda link: None if link["reference"].startswith(("^", "@")) else ("", ""),
)
# Parsed after the text: it is a rule unless a fence or a comment is still open.
_PROBE = "\n\n***"

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*+\n(?=[\w#\"\[])(?:(.*?)^(?:\1|\.\.\.)[ \t]*+$)?", re.DOTALL | re.MULTILINE
)
_PROSE_FIELD = re.compile(
    r"""^(?:title|subtitle|description|summary|excerpt|abstract)[ \t]*+[:=][ \t]*+(?:[|>][-+]?\n)?
    (?P<quote>["']?)(?P<value>.*(?:\n[ \t]++.*)*+)""",
    re.MULTILINE | re.VERBOSE,
)
_TEXT = inline(r"&\\", entity=ENTITY, escaped=r"\\[!-/:-@\[-`{-~]")
_FIELD_TEXT = inline(r"\n\\`", line=r"\n[ \t]*+", gap=r"`[^`]*+`|\\\w", escaped=r"\\.")

# What CommonMark takes for text but renderers do not. It may run over several of the parser's events.
_MATHS = r"(?:equation|align|gather|multline|eqnarray|[pbv]?matrix|cases|array)\*?"
_FOREIGN = rf"""\$\$[^$]*+\$\$
    | \\begin\{{(?P<maths>{_MATHS})\}}(?:[^\\]|\\(?!(?:begin|end)\{{(?P=maths)\}}))*+\\end\{{[\w*]++\}}
    | \\\((?:[^\\]|\\[^()])*+\\\) | \\\[(?=\s|\\)(?:[^\\]|\\[^\[\]])*+\\\]
    | \\[A-Za-z]{{2,}}+(?:\{{[^{{}}]*+\}})*+
    | \{{\{{[^{{}}]*+\}}\}} | \{{%[^%]*+%\}} | \{{[:.\#][^{{}}]*+\}} | \{{[\w:-]++\}}(?=`)
    | \[[\^@][^\[\]]++\]:?
    | :(?<![\w:]:)[a-z][\w+-]*+: | :::++\ ?[\w-]*+ | !!!\ [\w-]++"""
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_JSX = rf"""{_BRACES} | </?[A-Za-z](?:{_BRACES}|[^<>{{}}])*+>"""
_MARKDOWN = re.compile(_FOREIGN, re.VERBOSE)
_MDX = re.compile(f"{_FOREIGN}|{_JSX}", re.VERBOSE)
_MDX_COMMENT = re.compile(r"\{\s*+/\*++([^<]*)\*/\s*+\}")
_MODULE_CODE = re.compile(r"(?:import|export) .*(?:\n.+)*+")
_FOREIGN_START = re.compile(r"[$\\{\[:!<]")
_NOT_ONLY_TEXT = re.compile(r"[&$\\{\[:!<]")
_OPEN_MATHS = re.compile(r"\$\$|\\begin\{")

_FRAGMENT = re.compile(r"#([\w%-]++)")
_TITLE = re.compile(r"""\s(["'])([^"'\n]++)\1\s*+\)\Z""")
_SPANS = frozenset({"Emphasis", "Strong", "Strikethrough"})
_CODE = frozenset({"Code", "InlineMath", "DisplayMath"})


class _Walk:
    """One pass over the parser's events. An event or tag is a name, or maps one to details."""

    def __init__(self, text: str, foreign: re.Pattern[str]) -> None:
        self.text = text
        self.draft = Draft(text)
        self.links = {anchor_of(fragment) for fragment in _FRAGMENT.findall(text)}
        self.unfinished = 0
        self._foreign = foreign
        self._tags: Any = None
        self._done = 0
        """Events that start before this offset are inside something already dealt with."""
        self._admonition_end = 0
        self._line_break: int | None = None
        self._open_links: list[tuple[int, bool]] = []

    def run(self, events: Iterable[tuple[Any, Any]]) -> None:
        draft, limit = self.draft, len(self.text)
        event: Any = None
        for event, where in events:
            start, end = where["start"], where["end"]
            if end > limit:
                end = limit
            kind = event if type(event) is str else next(iter(event))
            if kind == "End":
                self._leave(event[kind], start, end)
                continue
            if self._line_break is not None:
                # The break takes the next line's margin with it, so that a sentence can be joined.
                if self._line_break >= self._done:
                    draft.put(self._line_break, start, "\n")
                self._line_break = None
            if kind == "Text":
                if start >= self._done and not _NOT_ONLY_TEXT.search(self.text, max(start - 1, 0), end):
                    draft.keep(start, end)
                elif end > self._done:
                    self._text(max(start, self._done), end)
            elif kind == "Start":
                self._enter(event[kind], start, end)
            elif start < self._done:
                continue
            elif kind in ("SoftBreak", "HardBreak"):
                self._line_break = start
            elif kind in _CODE:
                draft.gap(start, end)
            elif kind == "InlineHtml":
                self._html(start, end)
        if event != "Rule":
            self.unfinished = FOREVER

    def _text(self, start: int, end: int) -> None:
        # The parser leaves the backslash of an escape out of its range.
        at = start - 1 if start > self._done and self.text[start - 1] == "\\" else start
        while at < end and (found := _FOREIGN_START.search(self.text, at, end)):
            at = found.start() + 1
            if match := self._foreign.match(self.text, found.start()):
                self.draft.fill(start, max(start, match.start()), _TEXT)
                self.draft.gap(*match.span())
                if comment := _MDX_COMMENT.fullmatch(self.text, *match.span()):
                    self._like_comment(*comment.span(1), 0, Role.COMMENT)
                at = start = self._done = match.end()
            elif _OPEN_MATHS.match(self.text, found.start()):
                self.unfinished = A_WHILE
        if start < end:
            self.draft.fill(start, end, _TEXT)

    def _enter(self, tag: Any, start: int, end: int) -> None:
        name = tag if type(tag) is str else next(iter(tag))
        if name in ("Link", "Image"):
            style = tag[name]["link_type"]
            if start >= self._done:
                if style in ("Autolink", "Email"):
                    self.draft.keep(start, end)
                    self._done = end
                elif self.text[start - 1 : start].isalnum():
                    self.draft.keep(start, start + 1)
            is_label = type(style) is dict or style.startswith(("Shortcut", "Collapsed"))
            self._open_links.append((self.draft.length, is_label))
        elif name not in _SPANS:
            self.draft.close()
            if name == "HtmlBlock" and end > self._done:
                self._html(max(start, self._done), end)
            elif name == "CodeBlock":
                if tag[name] == "Indented" and start >= self._done and self._indents_prose(start):
                    self._like_comment(start, end, 4, Role.PROSE)
                self._done = max(self._done, end)
            elif name == "Paragraph" and self.text.startswith(("!!! ", "??? ", "???+ ", '=== "'), start):
                self._admonition_end = end
            elif self._foreign is _MDX and (code := _MODULE_CODE.match(self.text, start)):
                self._done = max(self._done, code.end())

    def _leave(self, tag: Any, start: int, end: int) -> None:
        self._line_break = None
        if type(tag) is dict:
            heading = self.text[start:end].partition("{")[0]
            self.draft.close(anchor_of(re.sub(r"\]\([^()]*+\)", "", heading)) if "Heading" in tag else None)
        elif tag in ("Link", "Image"):
            begin, is_label = self._open_links.pop()
            if is_label:
                self.draft.labels.append((begin, self.draft.length))
                self.links.add(anchor_of(self.text[start : min(end, start + 200)]))
            elif start >= self._done and (title := _TITLE.search(self.text, max(start, end - 300), end)):
                self.draft.blocks += _quoted(self.text, *title.span(2), title[1], "\\" + title[1])
            if self.text[end : end + 1] in ("[", "!"):
                self.draft.put(end, end, " ")
        elif tag not in _SPANS:
            self.draft.close()

    def _indents_prose(self, start: int) -> bool:
        """MDX has no indented code, and MkDocs indents the body of an admonition."""
        after_admonition = self._admonition_end > 0 and 0 <= start - self._admonition_end < 12
        return self._foreign is _MDX or after_admonition

    def _like_comment(self, start: int, end: int, column: int, role: Role) -> None:
        from refuso.syntax.comments import comment_blocks

        self.draft.blocks += comment_blocks(self.text[start:end], start, column, role)

    def _html(self, start: int, end: int) -> None:
        from refuso.syntax.html import Tags

        self._tags = self._tags or Tags(self.draft)
        self._done = self._tags.read(start, end)


def _quoted(text: str, start: int, end: int, quote: str, written: str | None) -> list[Block]:
    draft = Draft(text, write=quoting(quote or ": ", written))
    draft.fill(start, end, _FIELD_TEXT)
    return draft.finish()


def _front_matter(text: str, matter: re.Match[str]) -> list[Block]:
    blocks = []
    for field in _PROSE_FIELD.finditer(text, *matter.span(2)):
        quote = field["quote"]
        start = field.start("value")
        end = start + len(field["value"].rstrip().removesuffix(quote))
        written = {'"': '\\"', "'": "''" if matter[1] == "---" else None}.get(quote)
        blocks += _quoted(text, start, end, quote, written)
    return blocks


def _scan(foreign: re.Pattern[str], text: str, state: State) -> Scan:
    walk = _Walk(text, foreign)
    twin = ascii_twin(text)
    if state is None and (matter := _FRONT_MATTER.match(text)):
        if matter[2] is None:
            walk.unfinished = A_WHILE
        else:
            walk.draft.blocks += _front_matter(text, matter)
            twin = "\n" * matter.end() + twin[matter.end() :]
    walk.run(_PARSER.events_with_range(twin + _PROBE, merge_text=True))
    return Scan(walk.draft.finish(), walk.unfinished, links=frozenset(walk.links))


SYNTAX = Syntax(partial(_scan, _MARKDOWN), (UNINDENTED, rf"{UNINDENTED}|{NEWLINE}(?=[-*+#]++ |\d++\. )"))


def syntax_for(dialect: str) -> Syntax:
    return SYNTAX._replace(scan=partial(_scan, _MDX))

"""Source code and configuration: comments, docstrings, strings that are prose, and names."""

import re
from functools import cache, partial

from refuso.syntax.block import Block
from refuso.syntax.comments import comment_blocks
from refuso.syntax.draft import quoting
from refuso.syntax.languages import LANGUAGES, Language
from refuso.syntax.parsers import Parser, Span, grammar_parser, lexer_parser
from refuso.syntax.scan import A_WHILE, Scan, State, Syntax, blank, column_at
from refuso.syntax.strings import docstring_blocks, string_blocks, text_blocks

_NAME = re.compile(r"[^\W\d]\w*+")
_SHORTEST_NAME = 4
_LINE_MARKER = r"(?://[/!]*+<?|#++[':]?|--++|;++)"
_LINE_COMMENT = re.compile(rf"(?!--\[=*\[|#=){_LINE_MARKER}")
_LINE_MARGINS = re.compile(rf"^[ \t]*+{_LINE_MARKER}", re.MULTILINE)
_BLOCK_MARGINS = re.compile(
    r"\A(?:/\*++[!<]?|--\[=*+\[|=begin|\{-\|?|<#|#=)|(?:(?<!\*)\*++/|\]=*+\]|=end|-\}|#>|=#)\Z"
    r"|^[ \t]*+\*++(?!\S)",
    re.MULTILINE,
)
_ONE_LINE_BREAK = re.compile(r"[ \t]*+\n?[ \t]*+")
_MACRO_PARTS = re.compile(r"""(?P<string>"(?:[^"\\\n]|\\.)*+"?)|'(?:\\.|.)'|(?P<comment>//.*)""")

# Where two captures start together, the earlier here wins.
_PRECEDENCE = {kind: rank for rank, kind in enumerate(("attribute", "data", "name", "docstring"), -4)}


@cache
def syntax_for(name: str) -> Syntax:
    language = LANGUAGES[name]
    parser = grammar_parser(language) if "." in language.parser else lexer_parser(language)
    return Syntax(partial(_scan, language, parser), language.cuts)


def _scan(language: Language, parser: Parser, text: str, state: State) -> Scan:
    spans, broken = parser(text)
    spans.sort(key=lambda span: (span[0], _PRECEDENCE.get(span[2], 0), span[1], span[2]))
    blocks: list[Block] = []
    code: list[str] = []
    defined: dict[str, int] = {}
    page: list[Span] = []
    covered = taken = last = 0
    for start, end, kind in _join_comments(text, spans):
        if start < taken:
            continue
        if kind == "name":
            taken = end
            for name in _NAME.finditer(text, start, end):
                if len(name[0]) >= _SHORTEST_NAME:
                    defined.setdefault(name[0], name.start())
            continue
        # What a string interpolates is code again, and may hold strings of its own.
        taken = start + 1 if kind == "string" else end
        code.append(text[covered:start])
        covered, last = max(covered, end), start
        if kind == "page":
            page.append((start, end, kind))
        else:
            blocks += _blocks(language, text, start, end, kind)
    if page:
        blocks += _page_blocks(text, page)
    bare = " ".join([*code, text[covered:]])
    # Some grammars let a comment run to the end without calling it an error.
    runs_on = covered == len(text) and text.startswith("/*", last) and not text.rstrip().endswith("*/")
    unfinished = A_WHILE if runs_on or (broken and re.search(language.spanning, bare)) else 0
    return Scan(blocks, unfinished, names=frozenset(_NAME.findall(bare.casefold())), defined=defined)


def _blocks(language: Language, text: str, start: int, end: int, kind: str) -> list[Block]:
    source = text[start:end]
    match kind:
        case "comment":
            margins = _LINE_MARGINS if _LINE_COMMENT.match(source) else _BLOCK_MARGINS
            body = margins.sub(blank, source.rstrip())
            return comment_blocks(body, start, column_at(text, start))
        case "docstring":
            return docstring_blocks(source, start, column_at(text, start))
        # A string that is split at once is a list of names.
        case "string" if not text.startswith(".split(", end):
            return string_blocks(source, start, language.verbatim)
        case "text":
            return text_blocks(source, start)
        case "attribute":
            return text_blocks(source[1:-1], start + 1, quoting(source[0], f"&#{ord(source[0])};"))
        case "macro":
            parts = _MACRO_PARTS.finditer(text, start, end)
            return [
                block
                for part in parts
                for block in _blocks(language, text, *part.span(), part.lastgroup or "")
            ]
    return []


def _join_comments(text: str, spans: list[Span]) -> list[Span]:
    """Make one span of line comments that stand one above the other."""
    joined: list[Span] = []
    above = None
    for start, end, kind in spans:
        marker = _LINE_COMMENT.match(text, start, end) if kind == "comment" else None
        shape = marker and (marker[0], column_at(text, start))
        if shape and shape == above and _ONE_LINE_BREAK.fullmatch(text, joined[-1][1], start):
            start = joined.pop()[0]
        joined.append((start, end, kind))
        above = shape
    return joined


def _page_blocks(text: str, page: list[Span]) -> list[Block]:
    """The HTML that a template's code stands in, read as one page with that code in braces."""
    from refuso.syntax.html import SYNTAX

    parts, at = [], 0
    for start, end, _ in page:
        parts += ["{".ljust(start - at - 1) + "}" if start - at > 1 else " " * (start - at), text[start:end]]
        at = end
    return list(SYNTAX.scan("".join(parts), None).blocks)

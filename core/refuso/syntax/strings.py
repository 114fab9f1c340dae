"""The string literals that are prose, and how a correction is written inside one."""

import re
from collections.abc import Mapping

from refuso.syntax.block import Block, Role, Writer
from refuso.syntax.comments import comment_blocks
from refuso.syntax.draft import BRACES, ENTITY, LINE_BREAK, Draft, inline, quoting
from refuso.syntax.prose import is_code, is_prose

_OPENER = re.compile(
    r"""(?P<prefix>[A-Za-z@$]{0,3}8?R?)(?P<hashes>\#*+)(?P<quote>"{3}|'{3}|["'`])"""
    r"|\[=*+\[|%[qQ]?[^\w\s]|[|>][-+\d]*+"
)
_TWO_WORDS = re.compile(r"[\s\\]")
_PLACEHOLDER = (
    rf"[$#]?{BRACES}|[$\\]\([^()]*+\)|\$\w++"
    r"|%(?:\(\w++\)|\[\d++\]|\d++\$)?[-+#0]?[\d.*]*+[hlz]{0,2}[A-Za-z@]"
    r"""|\\?`[^`\n]*+`|</?[A-Za-z][^<>@]*+>|(?<![\w-])--?[A-Za-z][\w-]*+"""
    r"""|(?<!\w)\\?(?:"[^\s"]++"|'[^\s']++'(?!\w))"""
    r"|\\(?:e|033|x1[bB]|u001[bB])\[[\d;]*+[A-Za-z]|\[[^\s\[\]]++\]"
)
_OPENERS = r"""\n\\{$#%`<&"'\[-"""
_PARAGRAPH_END = r"\n(?:[ \t]*+\n)++"
_RAW = inline(_OPENERS, stop=_PARAGRAPH_END, line=LINE_BREAK, gap=rf"{_PLACEHOLDER}|\\\w*+", entity=ENTITY)
_DOUBLED = inline(_OPENERS, escaped="''", stop=_PARAGRAPH_END, line=LINE_BREAK, gap=_PLACEHOLDER)
_ESCAPED = inline(
    _OPENERS,
    stop=_PARAGRAPH_END,
    line=rf"\\?{LINE_BREAK}",
    gap=rf"{_PLACEHOLDER}|\\(?:N{BRACES}|\d{{1,3}}|[^\WnrtuUx])",
    space=r"\\[nrt]",
    escaped=r"\\\W",
    entity=ENTITY,
    numbered=r"\\(?:u\{[0-9A-Fa-f]{1,6}\}|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|x[0-9A-Fa-f]{2})",
)


def string_blocks(literal: str, offset: int, verbatim: Mapping[str, str | None]) -> list[Block]:
    """The prose of a literal with its quotes. `verbatim` has the quotes inside which backslash is plain."""
    if not _TWO_WORDS.search(literal):
        return []
    opener = _OPENER.match(literal)
    if not opener or not opener["quote"]:
        start = opener.end() if opener else 0
        return text_blocks(literal[start:], offset + start, quoting(": ", None))
    quote, prefix = opener["quote"], opener["prefix"].lower()
    if "b" in prefix:
        return []
    if "r" in prefix or "@" in prefix:
        markup, written = _RAW, None
    elif quote in verbatim:
        written = verbatim[quote]
        markup = _DOUBLED if written == "''" else _RAW
    else:
        markup, written = _ESCAPED, "\\" + quote[0]
    start, end = _inside(literal, opener)
    draft = Draft(literal, Role.STRING, quoting(quote[0], written), offset)
    draft.fill(start, end, markup)
    return _prose(draft)


def text_blocks(text: str, offset: int, write: Writer | None = None) -> list[Block]:
    """The prose of a string that has no quotes, such as a here-document."""
    draft = Draft(text, Role.STRING, write, offset)
    draft.fill(0, len(text), _RAW)
    return _prose(draft)


def docstring_blocks(literal: str, offset: int, column: int) -> list[Block]:
    opener = _OPENER.match(literal)
    if not opener or not opener["quote"]:
        return []
    quote = opener["quote"][0]
    start, end = _inside(literal, opener)
    write = quoting(quote, None if "r" in opener["prefix"].lower() else "\\" + quote)
    return comment_blocks(literal[start:end], offset + start, column, write=write)


def _inside(literal: str, opener: re.Match[str]) -> tuple[int, int]:
    closer = opener["quote"] + opener["hashes"]
    return opener.end(), max(opener.end(), len(literal.removesuffix(closer)))


def _prose(draft: Draft) -> list[Block]:
    return [block for block in draft.finish() if is_prose(block.text) and not is_code(block.text)]

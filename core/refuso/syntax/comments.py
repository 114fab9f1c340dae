"""The prose in a comment or docstring.

People mix Markdown, reStructuredText, Javadoc, XML and house styles in comments whatever the language,
so one scanner knows the conventions of them all.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from refuso.syntax import conventions
from refuso.syntax.block import Block, Role, Writer
from refuso.syntax.draft import Draft
from refuso.syntax.prose import is_code, is_prose
from refuso.syntax.scan import Line, lines_of
from refuso.syntax.sphinx import DIRECTIVE, has_prose_body, prose_start

_LETTER = re.compile(r"[^\W\d_]")
_THREE_WORDS = re.compile(r"(?<!\S)[^\W\d_]++,? [^\W\d_]++,? [^\W\d_]++(?![\w(=])")
_CODE_WITH_WORDS = re.compile(r"""["'#]|//|:$""")


@dataclass(slots=True)
class _Paragraph:
    start: int
    end: int
    room: range | None = None


def comment_blocks(
    body: str, offset: int, column: int = 0, role: Role = Role.COMMENT, write: Writer | None = None
) -> list[Block]:
    """The paragraphs of a comment whose markers have been blanked. It starts at `offset`, in `column`."""
    lines = lines_of(body)
    lines[0] = Line(lines[0].text, lines[0].start, lines[0].indent + column)
    draft = Draft(body, role, write, offset)
    for paragraph in _paragraphs(lines):
        draft.fill(paragraph.start, paragraph.end, conventions.INLINE)
        draft.close(room=paragraph.room)
    return draft.blocks


def _paragraphs(lines: list[Line]) -> list[_Paragraph]:
    paragraphs: list[_Paragraph] = []
    follows = None
    """The index of the line that would carry on the last paragraph."""
    for index, skip in _language_lines(lines):
        text, start, _ = lines[index]
        pragma = (conventions.PRAGMA.search if ":" in text or "#" in text else conventions.PRAGMA.match)(
            text, skip
        )
        end = pragma.start() if pragma else len(text)
        joined = index == follows and not skip
        if _LETTER.search(text, skip, end) or (joined and text[0].isdigit()):
            if not joined:
                paragraphs.append(_Paragraph(start + skip, start))
            paragraphs[-1].end = start + end
            if text[0] == "|":
                paragraphs[-1].room = range(1)
            follows = None if pragma or text[0] == "#" else index + 1
        elif joined and conventions.UNDERLINE.fullmatch(text):
            paragraphs[-1].room = range(-len(text), 1)
        if pragma and (lead := conventions.BEFORE_REASON.match(text, end)) and _is_reason(text[lead.end() :]):
            paragraphs.append(_Paragraph(start + lead.end(), start + len(text)))
            follows = None
    return paragraphs


def _is_reason(text: str) -> bool:
    return is_prose(text) and not (conventions.PRAGMA.search(text) or conventions.NOT_LANGUAGE.match(text))


def _language_lines(lines: list[Line]) -> Iterator[tuple[int, int]]:
    """The index of each line that is not code or data, and where its sentence starts."""
    code: str | None = None
    """The kind of code that is open."""
    code_under: int | None = None
    """The indentation under which all is code."""
    section: int | None = None
    above, above_indent = "", 0
    for index, (text, _, indent) in enumerate(lines):
        if code:
            was, code = code, None if conventions.CODE_END[code].match(text) else code
            # The tag that ends an example is a line in its own right.
            if code or was != "example":
                continue
        if not text or (code_under is not None and indent > code_under):
            continue
        code_under = None
        if section is not None and indent <= section:
            section = None
        item = conventions.ITEM.match(text)
        if not item and section is not None and indent <= section + 4:
            item = conventions.PARAMETER.match(text)
        set_off = above and indent > above_indent + 1 and (above[-1] == ":" or not lines[index - 1].text)
        if set_off and (
            _introduces_code(above, text) or not (item or section is not None or _is_sentence(text))
        ):
            code_under = above_indent
            continue
        above, above_indent = text, indent
        if opener := conventions.CODE.match(text):
            code = opener.lastgroup
        elif directive := DIRECTIVE.match(text):
            above, code_under = "", None if has_prose_body(directive) else indent
            yield index, prose_start(directive)
        elif not item and _is_statement(text):
            code_under = indent if text[-1] in "{([:" else None
        elif not conventions.NOT_LANGUAGE.match(text):
            section = indent if conventions.SECTION.fullmatch(text) else section
            yield index, item.end() if item else 0


def _is_statement(line: str) -> bool:
    """A long sentence may open like code, unless its words are in a string or a comment of their own."""
    return is_code(line) and (_CODE_WITH_WORDS.search(line) is not None or not is_prose(line, 7))


def _is_sentence(line: str) -> bool:
    return _THREE_WORDS.search(line) is not None and line[0] not in "/#$" and not is_code(line)


def _introduces_code(line: str, below: str) -> bool:
    if conventions.EXAMPLE.fullmatch(line):
        # A command has words too, but no capital. An example often opens with what it shows.
        return not (below.partition(" ")[0].istitle() and _is_sentence(below) and is_prose(below, 4))
    return line.endswith("::")

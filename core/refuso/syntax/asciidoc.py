"""AsciiDoc."""

import re

from refuso.syntax.comments import comment_blocks
from refuso.syntax.draft import ENTITY, LINE_BREAK, Draft, inline
from refuso.syntax.prose import is_prose
from refuso.syntax.scan import FOREVER, UNINDENTED, Line, Scan, State, Syntax, anchor_of, lines_of

_BRACKETS = r"\[[^\[\]]*+\]"
_LINK = r"(?<![\w/])(?:link|xref|mailto|image|footnote|https?):[^\s\[\]]{0,500}+"
_INLINE = inline(
    r"\n`+{<\[*_#|&a-z",
    line=rf"(?:(?<= )\+)?{LINE_BREAK}",
    stop=r"(?<!\w)[adehlms]\||\|",
    text=rf"{_LINK}\[(?P<text_>[^\[\]=`]++)(?:(?<=,)[^\[\]]*+)?\]",
    text2=r"<<[^<>,]++,(?P<text2_>[^<>]++)>>",
    gap=rf"(?<![\w/])(?:{_LINK}|[a-z]++::?[^\s\[\]]{{0,500}}+){_BRACKETS}|`[^`]++`++|\+{{3}}[^+]*+\+{{3}}"
    r"|(?<!\w)\+\+?[^\s+][^+\n]*+\+\+?|\{[\w:-]++\}|<<[^<>]++>>",
    hide=rf"\[\[[^\[\]]++\]\]|{_BRACKETS}(?=[#*_])|\*\*|##|(?<!\w)[*_#]++(?=\w)|(?<=[\w.,?!)])[*_#]++(?!\w)",
    entity=ENTITY,
)
_REFERENCE = re.compile(r"<<(?:[^<>,#]*+#)?([^<>,]++)|xref:(?:[^\s\[#]{0,200}+#)?([^\s\[]++)|#([\w-]++)")
_VERBATIM = re.compile(r"-{4,}|\.{4,}|\+{4,}|/{4,}|[,:]={3,}|```\w*")
_CODE_STYLE = re.compile(
    r"\[(?:source|listing|literal|stem|latexmath|asciimath|pass|comment|plantuml|mermaid)\b"
)
# Delimiters, attributes and macros that take a whole line.
_STRUCTURE = re.compile(
    r"[=*_]{4,}|[|!]={3,}|--|\+|'''|<<<|\[.*\]"
    r"|(?!:description: ):!?[\w-]++!?:(?: .*)?|(?!image:)[a-z]++::[^\s\[]*+\[.*\]"
)
_UNDERLINE = re.compile(r"([-=~^+])\1{2,}+")
_HEADING = re.compile(r"(?:={1,6}|#{1,6}) ++")
_ITEM = re.compile(
    r"(?:[*.-]++|\d++\.|<(?:\d++|\.)>) ++(?:\[[ x*]\] )?|\.(?=\w)"
    r"|(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION|:description): |(?=\||image::)"
)


def _underlines(line: Line, title: Line) -> bool:
    return abs(len(line.text) - len(title.text)) <= 1 and _UNDERLINE.fullmatch(line.text) is not None


def _scan(text: str, state: State) -> Scan:
    draft = Draft(text)
    paragraph: list[Line] = []
    closer: str | None = None
    opened = 0
    is_code = after_term = False

    def end_paragraph(anchor: str | None = None, room: range | None = None) -> None:
        if paragraph:
            draft.fill(paragraph[0].start, paragraph[-1].end, _INLINE)
            draft.close(anchor, room)
            paragraph.clear()

    def comment(start: int, end: int) -> None:
        draft.blocks += [block for block in comment_blocks(text[start:end], start) if is_prose(block.text)]

    for line in lines_of(text):
        if closer:
            if line.text == closer and closer[0] == "/":
                comment(opened, line.start)
            closer = None if line.text == closer else closer
        elif len(paragraph) == 1 and _underlines(line, paragraph[0]):
            end_paragraph(anchor_of(paragraph[0].text), range(1))
        elif _VERBATIM.fullmatch(line.text) or (is_code and line.text == "--"):
            end_paragraph()
            closer, is_code = line.text if line.text[0] != "`" else "```", False
            opened = line.end
        elif not line.text or _STRUCTURE.fullmatch(line.text):
            end_paragraph()
            is_code = bool(line.text) and (is_code or _CODE_STYLE.match(line.text) is not None)
        elif line.text.startswith("//"):
            end_paragraph()
            comment(line.start + 2, line.end)
        elif heading := _HEADING.match(line.text):
            end_paragraph()
            paragraph.append(line.after(heading.end()))
            end_paragraph(anchor_of(line.text))
        elif (item := _ITEM.match(line.text)) and (not is_code or item[0] == "."):
            end_paragraph()
            paragraph.append(line.after(item.end()))
        elif is_code or (line.indent and not paragraph and not after_term):
            is_code = True
        else:
            paragraph.append(line)
        after_term = line.text.endswith("::") if line.text else after_term
    end_paragraph()
    links = frozenset(anchor_of(match[match.lastindex or 0]) for match in _REFERENCE.finditer(text))
    return Scan(draft.finish(), FOREVER if closer else 0, links=links)


SYNTAX = Syntax(_scan, (UNINDENTED,))

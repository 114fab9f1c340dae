"""reStructuredText, with the directives and roles of Sphinx."""

import re

from refuso.syntax.block import Role
from refuso.syntax.comments import comment_blocks
from refuso.syntax.draft import LINE_BREAK, Draft, inline
from refuso.syntax.prose import is_prose
from refuso.syntax.scan import A_WHILE, UNINDENTED, Scan, State, Syntax, anchor_of, lines_of
from refuso.syntax.sphinx import DIRECTIVE, ROLE, has_prose_body, prose_start

_INLINE = inline(
    r"\n`:|\[*\\{_",
    line=LINE_BREAK,
    text=rf"{ROLE}`(?P<text_>[^`<]+?)\s<[^`>]++>`",
    text2=r":(?:emphasis|strong|dfn|guilabel|menuselection|title-reference):`(?P<text2_>[^`]++)`",
    label=r"`(?<!``)(?=[^`]++`_)(?P<label_>[^`<]++)(?:<[^`>]*+>)?`__?",
    gap=rf"``(?:[^`]|`(?!`))++`++|{ROLE}`[^`]*+`|`[^`]++`(?:{ROLE}|__?)?|\|[^\s|][^|]*+(?<=\S)\|_{{0,2}}"
    r"|\{\{[^{}]*+\}\}|\\[A-Za-z]++",
    hide=r"\[[#*\w.-]++\]_|(?<!\w)\*{1,2}+(?=\w)|(?<=[\w.,?!)])\*{1,2}+(?!\w)|\\\s",
    reference=r"(?<=[^\W_])__?(?!\w)",
    escaped=r"\\.",
)
_REFERENCE = re.compile(
    r"`([^`<]++)`_|<([^`<>]+)_>`_|:(?:std:)?(?:ref|term):`(?:[^`<]*+<)?([^`>]++)"
    r"|(?<![\w-])([^\W_][\w-]*+)(?<=_)"
)
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1{2,}+|([=~^\"-])\2?")
_SIMPLE_BORDER = re.compile(r"=++(?: ++=++)++")
_GRID_BORDER = re.compile(r"\+[-=+]++")
_GRID_CELL = re.compile(r"\|([^|]++)(?=\|)")
_SIMPLE_CELL = re.compile(r"(\S++(?: \S++)*+)")
_ITEM = re.compile(r"(?:(?:[-*+•|]|\(?(?:\d++|[A-Za-z#])[.)]|\.\. \[[^\]]++\])(?: ++|$))++")
_FIELD = re.compile(r":(?P<name>[^:`]++):(?: ++|$)")
_OPTION = re.compile(r"(?:--?\w[\w-]*+(?:[ =]\S++)?(?:, )?)++(?: {2,}+|$)")
_PROSE_OPTIONS = frozenset({"alt", "caption", "synopsis"})
_DATA_FIELD = re.compile(r"(?i:r?type|vartype|meta|authors?|contact|copyright|version|tags|slug|keywords)\b")
_SAME_LENGTH = range(1)


class _Walk:
    """One pass over the lines. Each method takes the index of a line and returns that of the next to read."""

    def __init__(self, text: str) -> None:
        self.draft = Draft(text)
        self.lines = lines_of(text)
        self.unfinished = 0

    def run(self) -> None:
        at = 0
        while at < len(self.lines):
            at = self._construct(at) if self.lines[at].text else at + 1

    def _construct(self, at: int) -> int:
        line = self.lines[at]
        item = _ITEM.match(line.text)
        if item:
            line = self.lines[at] = line.after(item.end())
        if directive := DIRECTIVE.match(line.text):
            return self._directive(at, directive)
        if line.text == ".." or line.text.startswith((".. ", "__ ")):
            return self._comment(at)
        if line.text.startswith(">>>"):
            return self._blank_after(at)
        if _SIMPLE_BORDER.fullmatch(line.text):
            return self._simple_table(at)
        if _GRID_BORDER.fullmatch(line.text):
            return self._table(at, self._blank_after(at), _GRID_CELL)
        if _ADORNMENT.fullmatch(line.text):
            return at + 1
        if not item and (underline := self._text(at + 1)) and _ADORNMENT.fullmatch(underline):
            return self._title(at)
        if field := _FIELD.match(line.text):
            if _DATA_FIELD.match(field["name"]):
                return self._after_block(at)
            return self._paragraph(at, field.end(), hanging=True)
        option = _OPTION.match(line.text)
        return self._paragraph(at, option.end() if option else 0, hanging=bool(option))

    def _paragraph(self, at: int, skip: int, hanging: bool = False) -> int:
        first = last = self.lines[at]
        at += 1
        while self._text(at):
            line = self.lines[at]
            continues = line.indent > first.indent if hanging else line.indent == first.indent
            if not continues or line.text.startswith(("| ", ".. ")) or (hanging and _FIELD.match(line.text)):
                break
            last, at = line, at + 1
        self.draft.fill(first.start + skip, last.end, _INLINE)
        is_term = first is last and self._text(at) and self.lines[at].indent > first.indent
        self.draft.close(anchor_of(first.text) if is_term else None)
        return self._after_block(at - 1) if last.text.endswith("::") else at

    def _title(self, at: int) -> int:
        title, underline = self.lines[at], self.lines[at + 1]
        slack = underline.indent + len(underline.text) - title.indent - len(title.text)
        # Every word may be corrected in the same run, so they share what the underline has to spare.
        share = max(slack, 0) // max(len(re.findall(r"\w{3,}", title.text)), 1)
        self.draft.fill(title.start, title.end, _INLINE)
        self.draft.close(anchor_of(title.text), range(-len(title.text), share + 1))
        return at + 2

    def _directive(self, at: int, directive: re.Match[str]) -> int:
        end = self._after_block(at)
        has_prose = has_prose_body(directive)
        if (skip := prose_start(directive)) < len(directive.string):
            at = self._paragraph(at, skip, hanging=True)
        else:
            at += 1
        head_end = self._blank_after(at, end)
        while at < head_end:
            option = _FIELD.match(self._text(at))
            if option and option["name"] in _PROSE_OPTIONS:
                at = self._paragraph(at, option.end(), hanging=True)
            elif option:
                at = min(self._after_block(at), head_end)
            elif has_prose and is_prose(self._text(at)):
                break
            else:
                at += 1
        return at if has_prose else max(at, end)

    def _comment(self, at: int) -> int:
        line, end = self.lines[at], self._after_block(at)
        if line.text.startswith("..") and not line.text.startswith((".. _", ".. |")):
            body = self.draft.source[line.start + 2 : self.lines[end - 1].end]
            found = comment_blocks(body, line.start + 2, line.indent + 2, Role.COMMENT)
            self.draft.blocks += [block for block in found if is_prose(block.text)]
        return end

    def _simple_table(self, at: int) -> int:
        for end in range(at + 1, len(self.lines)):
            if _SIMPLE_BORDER.fullmatch(self._text(end)) and not self._text(end + 1):
                return self._table(at, end + 1, _SIMPLE_CELL)
            if _ADORNMENT.fullmatch(self._text(end)):
                break
        else:
            end, self.unfinished = len(self.lines), A_WHILE
        return self._table(at, end, _SIMPLE_CELL)

    def _table(self, at: int, end: int, cell: re.Pattern[str]) -> int:
        for line in self.lines[at:end]:
            for match in cell.finditer(line.text):
                # Half of a literal or a role that wraps inside its cell cannot be told from prose.
                if match[1].count("`") % 2 == 0 and match[1].count("``") % 2 == 0:
                    self.draft.fill(line.start + match.start(1), line.start + match.end(1), _INLINE)
                    self.draft.close(room=_SAME_LENGTH)
        return end

    def _text(self, at: int) -> str:
        return self.lines[at].text if at < len(self.lines) else ""

    def _blank_after(self, at: int, end: int | None = None) -> int:
        end = len(self.lines) if end is None else end
        return next((below for below in range(at, end) if not self.lines[below].text), end)

    def _after_block(self, at: int) -> int:
        """The index after the last line that is indented under this one."""
        indent, end = self.lines[at].indent, at + 1
        for below in range(end, len(self.lines)):
            line = self.lines[below]
            if line.text:
                if line.indent <= indent:
                    break
                end = below + 1
        return end


def _scan(text: str, state: State) -> Scan:
    walk = _Walk(text)
    walk.run()
    references = _REFERENCE.finditer(text) if "_" in text or ":`" in text else ()
    links = frozenset(anchor_of(match[match.lastindex or 0]) for match in references)
    return Scan(walk.draft.finish(), walk.unfinished, links=links)


SYNTAX = Syntax(_scan, (UNINDENTED,))

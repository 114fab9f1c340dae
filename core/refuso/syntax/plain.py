"""Plain text, whose blocks are its paragraphs."""

import re

from refuso.syntax.block import Block, Role
from refuso.syntax.scan import BLANK_LINE, DIRECTIVE_START, NEWLINE, Scan, State, Syntax

_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*+\S.*)*+")
_DIRECTIVE = re.compile(rf"\b{DIRECTIVE_START}\w.*")


def scan(text: str, state: State) -> Scan:
    if "pell:" in text or "refuso:" in text or "checker:" in text:
        text = _DIRECTIVE.sub(lambda directive: "\n" * len(directive[0]), text)
    return Scan([Block(match[0], Role.PROSE, match.start()) for match in _PARAGRAPH.finditer(text)])


# A text with no blank lines is cut after a sentence, or failing that after any line.
SYNTAX = Syntax(scan, (BLANK_LINE, rf"(?<=[.!?]){NEWLINE}", NEWLINE), largest=None)

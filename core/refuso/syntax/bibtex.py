"""BibTeX. Only the fields that hold sentences are read; the others are names, keys and numbers."""

import re

from refuso.syntax.latex import Walk
from refuso.syntax.scan import NEWLINE, Scan, State, Syntax

_FIELD = re.compile(
    r"""(?<![\w-])(?P<name>[\w-]++)\s*+=\s*+(?:"(?P<quoted>(?:[^"\\]|\\.)*+)"|(?=\{))|^%.*""", re.MULTILINE
)
_PROSE_FIELDS = frozenset({"title", "subtitle", "shorttitle", "abstract", "note", "annote", "annotation"})


def _scan(text: str, state: State) -> Scan:
    walk = Walk(text, state)
    at = 0
    while field := _FIELD.search(text, at):
        at = field.end()
        if not field["name"]:
            continue
        if field["quoted"] is not None:
            start, end = field.span("quoted")
        elif at in walk.closers:
            start, end = at + 1, walk.closers[at]
            at = end
        else:
            continue
        if field["name"].lower() in _PROSE_FIELDS:
            walk.read(start, end)
            walk.draft.close()
    return Scan(walk.draft.finish(), state=(walk.accents, ""))


SYNTAX = Syntax(_scan, (rf"{NEWLINE}(?=@)",))

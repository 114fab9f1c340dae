"""Where a comment can go that silences one line and changes nothing else."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from refuso.syntax import Reader, comment_markers
from refuso.syntax.block import Edit, Role
from refuso.syntax.kinds import kind_of

_THIS_LINE, _NEXT_LINE = "refuso:disable-line", "refuso:disable-next-line"
_LINE = re.compile(r"(\ufeff?)([ \t]*)([^\r\n]*)(\r\n?|\n|)")
_CONTINUED = re.compile(r"(?<!\\)\\(?:\r\n?|\n|)\Z")
_WORD = re.compile(r"\w+")
_PROBE = "Nothing to see here"
"""Stands in for the directive, which a reader might pass over as not being language."""
_LARGEST_EXCERPT = 50_000


class _Content(NamedTuple):
    shown: Sequence[tuple[Role, list[str]]]
    """The words outside comments, block by block."""
    commented: list[str]
    probes: int
    """How many times a comment holds the probe, which `commented` leaves out."""


@lru_cache(maxsize=4)
def ignoring_comment(excerpt: str, offset: int, name: str, language_id: str) -> Edit | None:
    """What to insert in a piece of a file for the line at `offset`. None if no place is safe."""
    markers = comment_markers(name, language_id)
    # BibTeX stops at a comment inside an entry.
    if markers is None or kind_of(name, language_id).syntax == "bibtex" or len(excerpt) > _LARGEST_EXCERPT:
        return None
    comment = f"{markers[0]} … {markers[1]}".rstrip()

    def read(at: int, template: str) -> _Content:
        text = excerpt[:at] + template.replace("…", _PROBE) + excerpt[at:]
        return _content(text, name, language_id)

    # In a string, a table or another comment it would show, or break something. The reader can tell.
    visible = _content(comment.replace("…", _PROBE), name, language_id).probes
    before = read(0, "")
    for at, template, directive in _places(excerpt, offset, comment):
        if read(at, template) == before._replace(probes=visible if comment in template else 1):
            return Edit(at, at, template.replace("…", directive))
    return None


def _places(text: str, offset: int, comment: str) -> Iterator[tuple[int, str, str]]:
    start = max(text.rfind(end, 0, offset) for end in "\r\n") + 1
    line = _LINE.match(text, start)
    assert line
    end = line.start(3) + len(line[3].rstrip(" \t|" if line[3].startswith("|") else None))
    can_append = not _CONTINUED.search(line[3][-2:])
    # A line of its own would split a paragraph or a list, but an ending would rename a heading's anchor.
    if can_append and not comment.endswith("…") and not line[3].startswith("#"):
        yield end, f" {comment}", _THIS_LINE
    if not _CONTINUED.search(text[max(0, start - 4) : start]):
        newline = line[4] or ("\r\n" if text.endswith("\r\n", 0, start) else "\n")
        # A reStructuredText comment runs to the next blank line.
        yield line.start(2), line[2] + comment + newline * (2 if comment.startswith("..") else 1), _NEXT_LINE
    if can_append:
        yield end, " …", _THIS_LINE  # The line may end inside a comment already.


def _content(text: str, name: str, language_id: str) -> _Content:
    blocks = Reader(name, language_id).read(text).blocks
    comments = " ".join(block.text for block in blocks if block.role is Role.COMMENT)
    shown = [(block.role, _WORD.findall(block.text)) for block in blocks if block.role is not Role.COMMENT]
    return _Content(shown, _WORD.findall(comments.replace(_PROBE, "")), comments.count(_PROBE))

"""Jupyter notebooks: each cell's source is decoded from JSON and read in its own syntax."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from refuso.syntax.block import Block
from refuso.syntax.draft import Draft, inline
from refuso.syntax.kinds import kind_of
from refuso.syntax.reader import Reader
from refuso.syntax.scan import Scan, State, Syntax

# The json module gives no positions, and gives up on a half-typed file.
_TOKEN = re.compile(
    r""""(?P<string>(?:[^"\\\n]++|\\.)*+)"?(?P<key>\s*+:)?|(?P<open>[{\[])|(?P<close>[}\]])"""
)
_ESCAPES = inline(
    r"\\", line=r"(?:\\r)?\\n", space=r"\\[trbf]", numbered=r"\\u[0-9A-Fa-f]{4}", escaped=r"\\."
)
_LANGUAGE_PATHS = (["metadata", "kernelspec", "language"], ["metadata", "language_info", "name"])
_MAGIC = re.compile(r"%%(?!time|capture)(\w++)")
_DEEPEST = 4


@dataclass
class _Cell:
    kind: str = ""
    strings: list[tuple[int, int]] = field(default_factory=list)


def _write(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _strings(text: str) -> Iterator[tuple[list[str], int, re.Match[str]]]:
    """Each string that is a value, with the keys that lead to it and the number of the cell it may be in."""
    path: list[str] = []
    cell = 0
    for token in _TOKEN.finditer(text):
        if token["open"]:
            cell += path == ["cells", ""]
            path.append("")
        elif token["close"]:
            del path[-1:]
        elif token["key"]:
            path[-1:] = [token["string"]]
        elif len(path) <= _DEEPEST:
            yield [key for key in path if key], cell, token


def _scan(text: str, state: State) -> Scan:
    cells: dict[int, _Cell] = {}
    language = "python"
    for path, number, token in _strings(text):
        if path == ["cells", "source"]:
            cells.setdefault(number, _Cell()).strings.append(token.span("string"))
        elif path == ["cells", "cell_type"]:
            cells.setdefault(number, _Cell()).kind = token["string"]
        elif path in _LANGUAGE_PATHS:
            language = token["string"].lower()
    blocks: list[Block] = []
    names: set[str] = set()
    links: set[str] = set()
    for cell in cells.values():
        draft = Draft(text, write=_write)
        for start, end in cell.strings:
            draft.fill(start, end, _ESCAPES)
        source, layer = draft.take()
        magic = _MAGIC.match(source)
        language_id = {"markdown": "markdown", "code": magic[1] if magic else language}.get(cell.kind)
        if kind_of("", language_id).syntax != "plain":
            outline = Reader("", language_id).read(source)
            blocks += [block.within(layer) for block in outline.blocks]
            names |= outline.names
            links |= outline.links
    return Scan(blocks, names=frozenset(names), links=frozenset(links))


SYNTAX = Syntax(_scan, largest=None)

"""`--diff`: corrections as a patch."""

import os
import re
import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from refuso.settings.files import TextFile
from refuso.syntax.block import Edit
from refuso_server.cli.reports import project_path
from refuso_server.cli.terminal import BLUE, BOLD, GREEN, RED, Paint, printable
from refuso_server.edits import apply_edits

_COLOURS = {"@": BLUE, "-": RED, "+": GREEN}
_CONTEXT_LINES = 3
# Only LF ends a line for `patch` and `git apply`.
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def print_patch(name: str, source: TextFile, edits: Sequence[Edit], paint: Paint) -> None:
    """For the eye on a terminal. Elsewhere in the file's own bytes, so that `git apply` takes it."""
    path = project_path(name).as_posix().lstrip("/")
    header = [f"--- {_quoted('a/' + path)}\n", f"+++ {_quoted('b/' + path)}\n"]
    if sys.stdout.isatty() or paint.on:
        for line in header:
            print(paint(printable(line.rstrip()), BOLD))
        for line in "".join(_hunks(source.text, edits)).split("\n")[:-1]:
            shown = printable(line.removesuffix("\r").expandtabs())
            print(paint(shown, _COLOURS[line[0]]) if line[0] in _COLOURS else shown)
        return
    # No patch tool reads UTF-16.
    encoding = source.encoding if "\n".encode(source.encoding) == b"\n" else "utf-8"
    mark = "\ufeff" if source.has_utf8_mark and encoding == "utf-8" else ""
    shifted = [Edit(start + len(mark), end + len(mark), text) for start, end, text in edits]
    body = "".join(_hunks(mark + source.text, shifted)).encode(encoding, "backslashreplace")
    sys.stdout.buffer.write(os.fsencode("".join(header)) + body)


def _quoted(path: str) -> str:
    """As git writes a name in a patch."""
    if printable(path) == path and '"' not in path and "\\" not in path:
        return path + "\t" * (" " in path)
    escaped = (chr(b) if 32 <= b < 127 and chr(b) not in '"\\' else f"\\{b:03o}" for b in os.fsencode(path))
    return f'"{"".join(escaped)}"'


def _hunks(text: str, edits: Sequence[Edit]) -> Iterator[str]:
    """The body of a unified diff. We know where the changes are, so it takes linear time."""
    lines = _LINE.findall(text)
    starts = [match.start() for match in _LINE.finditer(text)] + [len(text)]
    changes: list[tuple[int, int, list[Edit]]] = []
    for edit in edits:
        first, stop = bisect_right(starts, edit.start) - 1, min(bisect_right(starts, edit.end), len(lines))
        if changes and first < changes[-1][1]:
            first, _, on_these_lines = changes.pop()
        else:
            on_these_lines = []
        on_these_lines.append(edit)
        changes.append((first, stop, on_these_lines))

    growth = 0
    body: list[str] = []
    for index, (first, stop, on_these_lines) in enumerate(changes):
        if not body:
            top, growth_above = max(0, first - _CONTEXT_LINES), growth
            body += _marked(" ", lines[top:first])
        new = _LINE.findall(apply_edits(text, on_these_lines, starts[first], starts[stop]))
        body += (*_marked("-", lines[first:stop]), *_marked("+", new))
        growth += len(new) - (stop - first)
        if index + 1 < len(changes) and changes[index + 1][0] - stop <= 2 * _CONTEXT_LINES:
            body += _marked(" ", lines[stop : changes[index + 1][0]])
            continue
        bottom = min(len(lines), stop + _CONTEXT_LINES)
        length = bottom - top
        yield f"@@ -{top + 1},{length} +{top + 1 + growth_above},{length + growth - growth_above} @@\n"
        yield from (*body, *_marked(" ", lines[stop:bottom]))
        body = []


def _marked(sign: str, lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        yield sign + line if line.endswith("\n") else f"{sign}{line}\n\\ No newline at end of file\n"

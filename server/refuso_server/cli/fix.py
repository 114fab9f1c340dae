"""Saving corrections, or printing them as a patch."""

import os
import sys
from collections.abc import Sequence

from refuso.errors import RefusoError
from refuso.settings.files import TextFile, reason, replace_file
from refuso.settings.trust import confine
from refuso.syntax.block import Edit
from refuso_server.cli.edits import apply_edits, hunks
from refuso_server.cli.reports import project_path
from refuso_server.cli.terminal import BLUE, BOLD, GREEN, RED, Paint, printable
from refuso_server.cli.walk import Found

_COLOURS = {"@": BLUE, "-": RED, "+": GREEN}


def corrected(source: TextFile, edits: Sequence[Edit]) -> bytes:
    return source.encode(apply_edits(source.text, edits))


def save(file: Found, source: TextFile, edits: Sequence[Edit]) -> None:
    assert file.path is not None
    try:
        root = file.resolved.root
        if root and file.path.resolve() != root.resolve() / file.path.relative_to(
            root
        ):  # A link is involved.
            confine(file.path, root)
        replace_file(file.path, corrected(source, edits), source.data)
    except (OSError, RefusoError) as error:
        raise RefusoError(f"{file.name}: not changed: {reason(error)}") from None


def print_patch(name: str, source: TextFile, edits: Sequence[Edit], paint: Paint) -> None:
    """For the eye on a terminal. Elsewhere in the file's own bytes, so that `git apply` takes it."""
    path = project_path(name).as_posix().lstrip("/")
    header = [f"--- {_quoted('a/' + path)}\n", f"+++ {_quoted('b/' + path)}\n"]
    if sys.stdout.isatty() or paint.on:
        for line in header:
            print(paint(printable(line.rstrip()), BOLD))
        for line in "".join(hunks(source.text, edits)).split("\n")[:-1]:
            shown = printable(line.removesuffix("\r").expandtabs())
            print(paint(shown, _COLOURS[line[0]]) if line[0] in _COLOURS else shown)
        return
    # No patch tool reads UTF-16.
    encoding = source.encoding if "\n".encode(source.encoding) == b"\n" else "utf-8"
    mark = "\ufeff" if source.bom == b"\xef\xbb\xbf" and encoding == "utf-8" else ""
    shifted = [Edit(start + len(mark), end + len(mark), text) for start, end, text in edits]
    body = "".join(hunks(mark + source.text, shifted)).encode(encoding, "backslashreplace")
    sys.stdout.buffer.write(os.fsencode("".join(header)) + body)


def _quoted(path: str) -> str:
    """As git writes a name in a patch."""
    if printable(path) == path and '"' not in path and "\\" not in path:
        return path + "\t" * (" " in path)
    escaped = (chr(b) if 32 <= b < 127 and chr(b) not in '"\\' else f"\\{b:03o}" for b in os.fsencode(path))
    return f'"{"".join(escaped)}"'

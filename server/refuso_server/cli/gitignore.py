"""What a repository says is not its own writing: .gitignore, and the linguist marks of .gitattributes."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from refuso.errors import RefusoError
from refuso.settings.files import read_text, reason
from refuso.settings.globs import Globs, matches

_LINGUIST = re.compile(r"(?<=\s)([-!]?)linguist-(?:generated|vendored)(?:=(\w+))?(?!\S)")


class GitRules(NamedTuple):
    ignored: tuple[Globs, ...] = ()
    generated: tuple[Globs, ...] = ()

    def entering(self, folder: Path, names: Collection[str]) -> "GitRules":
        """The rules inside `folder`, which holds `names`."""
        ignored, generated = self
        if ".git" in names:  # Another repository's rules stop at its door.
            ignored, generated = _globs(_lines(folder / ".git/info/exclude"), folder), ()
        if ".gitignore" in names:
            ignored += _globs(_lines(folder / ".gitignore"), folder)
        if ".gitattributes" in names:
            marks = (
                (line.split()[0], m)
                for line in _lines(folder / ".gitattributes")
                if (m := _LINGUIST.search(line))
            )
            generated += _globs(["!" * bool(m[1] or m[2] == "false") + glob for glob, m in marks], folder)
        return GitRules(ignored, generated)

    def reason(self, path: Path, is_folder: bool) -> str | None:
        if matches(self.ignored, path.parts, is_folder):
            return "ignored by git"
        if not is_folder and matches(self.generated, path.parts):
            return ".gitattributes marks it as generated or vendored"
        return None


def _lines(path: Path) -> list[str]:
    # Like git, we do not follow a link here.
    if os.path.islink(path) or not os.path.isfile(path):
        return []
    try:
        return read_text(path).split("\n")
    except (OSError, RefusoError) as error:
        raise RefusoError(f"cannot read {path.name}: {reason(error)}") from None


def _globs(lines: list[str], folder: Path) -> tuple[Globs, ...]:
    return (Globs(lines, folder, lenient=True),) if lines else ()

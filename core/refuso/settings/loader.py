"""Opens the files that settings live in or name, and keeps the record of what was opened and what failed."""

import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from refuso.errors import LimitError, RefusoError, SettingsError
from refuso.settings.files import MAX_FILE_BYTES, read_text, reason
from refuso.settings.trust import confine
from refuso.settings.wordlist import parse_words


@dataclass
class Loader:
    project: Path | None = None
    """Nothing outside this folder is opened. None for the user's own settings."""
    sources: list[Path] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    _spent: int = 0

    @contextmanager
    def reporting(self, where: object) -> Iterator[None]:
        """Record a failure, and carry on after the block."""
        try:
            yield
        except (RefusoError, OSError, ValueError) as error:
            self.problems.append(f"{where}: {reason(error)}")
        except RecursionError:
            self.problems.append(f"{where}: it is nested too deeply")

    def locate(self, name: str, folder: Path | None) -> Path:
        """The path that a setting names. The caller may open it."""
        named = os.path.expanduser(name.replace("\\", "/"))
        if folder is None and not os.path.isabs(named):
            raise SettingsError(f"“{name}” must be an absolute path when no folder is open")
        path = Path(os.path.abspath(os.path.join(folder or "", named)))
        try:
            self._admit(path)
        except RefusoError as error:
            raise SettingsError(
                f"“{name}” is not read: {error}; only personal settings may name it"
            ) from None
        return path

    def text(self, path: Path) -> str:
        self._admit(path)
        self.sources.append(path)
        if self._spent > MAX_FILE_BYTES:  # Settings can name the same large file any number of times.
            raise LimitError(f"the named files add up to more than {MAX_FILE_BYTES // 1_000_000} MB")
        text = read_text(path)
        self._spent += len(text)
        return text

    def words(self, name: str, folder: Path | None) -> frozenset[str]:
        path = self.locate(name, folder)
        try:
            return parse_words(self.text(path))
        except (OSError, RefusoError) as error:
            raise SettingsError(f"cannot read “{name}”: {reason(error)}") from None

    def toml(self, path: Path, table: str = "") -> Mapping[str, Any] | None:
        """The whole file, or its dotted `table`: None if it has no such table."""
        text = self.text(path)
        # A shared file that never mentions us is not ours to parse, or to complain about.
        if table.rpartition(".")[2] not in text:
            return None
        import tomllib

        try:
            found: Any = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise SettingsError(f"not valid TOML: {error}{_pasted_character(text, str(error))}") from None
        for key in table.split(".") if table else ():
            found = found.get(key) if isinstance(found, dict) else None
        if found is not None and not isinstance(found, dict):
            raise SettingsError(f"{table} must be a table")
        return found

    def _admit(self, path: Path) -> None:
        if self.project is not None:
            confine(path, self.project)


def _pasted_character(text: str, error: str) -> str:
    """Text pasted from a web page or a word processor looks right, so the place alone would not help."""
    place = re.search(r"line (\d+), column (\d+)", error)
    character = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    return "" if character.isascii() else f"; the character there is {unicodedata.name(character, 'unknown')}"

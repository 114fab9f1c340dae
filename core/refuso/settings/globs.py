"""Path patterns in the syntax of .gitignore, matched in linear time."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath

from refuso.errors import SettingsError

MAX_GLOB_LENGTH = 1000


class Globs:
    def __init__(self, patterns: Iterable[str], folder: PurePath | None, lenient: bool = False) -> None:
        """Patterns are relative to `folder`, or with None to the top of the disk.

        `lenient` drops a malformed pattern, as git does.
        """
        import re2
        from pathspec import GitIgnoreSpec
        from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

        self._base = folder.parts if folder else None
        parsed = []
        for pattern in patterns:
            try:
                if len(pattern) > MAX_GLOB_LENGTH:
                    raise ValueError
                parsed.append(GitIgnoreSpecPattern(pattern))
            except ValueError:
                if not lenient:
                    raise SettingsError(f"“{pattern[:80]}” is not a valid path pattern") from None
        try:
            self._spec = GitIgnoreSpec(parsed, backend="re2")
        except (re2.error, UnicodeError):
            raise SettingsError("the path patterns are too many or too complex") from None

    def verdict(self, path: PurePath, is_folder: bool = False) -> bool | None:
        """True if the path is matched, False if it is let back in by `!`, None if no pattern speaks of it."""
        parts = path.parts
        base = parts[:1] if self._base is None else self._base
        if parts[: len(base)] != base or len(parts) == len(base):
            return None
        # A file's name need not be valid Unicode.
        name = "/".join(parts[len(base) :]).encode(errors="replace").decode()
        return self._spec.check_file(name + "/" * is_folder).include


def last_verdict(stack: Sequence[Globs], path: PurePath, is_folder: bool = False) -> bool:
    """Whether the last set of patterns that speaks of `path` matches it."""
    verdicts = (globs.verdict(path, is_folder) for globs in reversed(stack))
    return next((verdict for verdict in verdicts if verdict is not None), False)

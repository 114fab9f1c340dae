"""From the paths on the command line to the files to check, in a stable order."""

import os
import stat
from collections.abc import Iterator, Sequence
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from refuso.errors import RefusoError
from refuso.settings.files import reason, refuse_if_large
from refuso.settings.project import Resolved, Resolver, absolute
from refuso.settings.trust import VERSION_CONTROL, holds_secrets
from refuso.syntax import is_known
from refuso_server.cli import skip
from refuso_server.cli.gitignore import GitRules

EXCLUDED = "excluded by the settings"


class Found(NamedTuple):
    name: str
    """As the reports spell it."""
    path: Path | None
    """Absolute. None for standard input with no name."""
    size: int
    named: bool
    """The user asked for this very file."""
    resolved: Resolved
    data: bytes | None = None
    """The contents, if they came from standard input."""


class Passed(NamedTuple):
    name: str
    reason: str
    aloud: bool = False
    """Say so even without --verbose."""


class Trouble(NamedTuple):
    message: str


Step = Found | Passed | Trouble


class Walker:
    def __init__(self, resolver: Resolver, force_exclude: bool) -> None:
        self._resolver, self._force_exclude = resolver, force_exclude
        self._workspace = Path.cwd()
        self._seen: set[Path] = set()
        self._inside: dict[Path, tuple[GitRules, str | None]] = {}

    def stdin(self, name: str | None, data: bytes) -> Iterator[Step]:
        try:
            refuse_if_large(len(data))
        except RefusoError as error:
            yield Trouble(f"standard input: {error}")
            return
        path = absolute(Path(name)) if name else None
        for step in self._file(name or "-", path, len(data), named=True):
            yield step._replace(data=data) if isinstance(step, Found) else step

    def argument(self, argument: str) -> Iterator[Step]:
        for name in _expand(argument):
            shown, path = os.path.normpath(name), absolute(Path(name))
            try:
                status = os.stat(name)
                if stat.S_ISDIR(status.st_mode):
                    rules, why = self._rules_in(path.parent)
                    # Naming a folder that git ignores is asking for what it holds.
                    yield from self._tree(
                        shown, path, GitRules() if why or rules.reason(path, True) else rules
                    )
                elif not stat.S_ISREG(status.st_mode):
                    yield Trouble(f"{shown}: not a regular file; to check a stream, pipe it to -")
                else:
                    why = self._why_a_walk_would_miss(path) if self._force_exclude else None
                    named = not self._force_exclude
                    yield from [Passed(shown, why)] if why else self._file(shown, path, status.st_size, named)
            except (OSError, RefusoError) as error:
                yield Trouble(f"{name}: {reason(error)}")

    def _tree(self, top_name: str, top: Path, top_rules: GitRules) -> Iterator[Step]:
        pending: list[tuple[str, Path, GitRules, os.DirEntry[str] | None]] = [
            (top_name, top, top_rules, None)
        ]
        while pending:
            name, path, rules, entry = pending.pop()
            try:
                if entry and (why := self._why_not(entry, path, rules)):
                    yield Passed(name, why)
                elif entry and entry.is_file():
                    yield from self._file(name, path, entry.stat().st_size, named=False)
                else:
                    with os.scandir(path) as listing:
                        entries = sorted(listing, key=attrgetter("name"), reverse=True)
                    names = {inner.name for inner in entries}
                    if entry and (why := skip.folder_by_entries(names)):
                        yield Passed(name, why)
                        continue
                    rules, prefix = rules.entering(path, names), "" if name == os.curdir else name
                    pending += ((os.path.join(prefix, e.name), path / e.name, rules, e) for e in entries)
            except (OSError, RefusoError) as error:
                yield Trouble(f"{name}: {reason(error)}")

    def _why_not(self, entry: os.DirEntry[str], path: Path, rules: GitRules) -> str | None:
        # A link's target is either in the tree, and checked under its own name, or not ours to read.
        if entry.is_symlink() or (os.name == "nt" and entry.is_dir() and _is_junction(entry)):
            return "a symbolic link"
        if entry.is_dir():
            why = skip.folder_by_name(entry.name) or rules.reason(path, is_folder=True)
            return why or (EXCLUDED if self._resolver.excludes_folder(path) else None)
        return rules.reason(path, is_folder=False) if entry.is_file() else "not a regular file"

    def _file(self, name: str, path: Path | None, size: int, named: bool) -> Iterator[Step]:
        if path in self._seen:
            return
        resolved = self._resolver.resolve(path, self._workspace)
        if resolved.problems:
            yield from map(Trouble, resolved.problems)
            return
        why = _why_not_file(path, resolved, named) if path else None
        if path and not why:
            self._seen.add(path)
        yield Passed(name, why, named) if why else Found(name, path, size, named, resolved)

    def _why_a_walk_would_miss(self, path: Path) -> str | None:
        rules, why = self._rules_in(path.parent)
        return why or ("a symbolic link" if path.is_symlink() else rules.reason(path, is_folder=False))

    def _rules_in(self, folder: Path) -> tuple[GitRules, str | None]:
        """The rules inside a folder, and why a walk from the top of its repository would not get there."""
        if folder not in self._inside:
            chain = [folder, *folder.parents]
            tops = (above for above in chain if any(os.path.exists(above / vcs) for vcs in VERSION_CONTROL))
            top = next(tops, self._workspace)
            if top not in chain:
                return GitRules(), None
            names = os.listdir(folder)
            rules, why = GitRules(), None
            if folder != top:
                rules, why = self._rules_in(folder.parent)
                why = why or skip.folder_by_name(folder.name) or skip.folder_by_entries(names)
                why = why or rules.reason(folder, is_folder=True)
            self._inside[folder] = rules.entering(folder, names), why
        return self._inside[folder]


def _why_not_file(path: Path, resolved: Resolved, named: bool) -> str | None:
    if holds_secrets(path) or (named and holds_secrets(Path(os.path.realpath(path)))):
        return skip.SECRETS
    if resolved.excluded:
        return EXCLUDED
    if named:
        return None
    if path in resolved.opened and path.suffix in (".txt", ".text"):
        return "a word list"
    return skip.file_by_name(path.name) or (
        None if is_known(path.name) else "not a kind of file that we read"
    )


def _is_junction(entry: os.DirEntry[str]) -> bool:
    return getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0) == 0xA0000003


def _expand(argument: str) -> Sequence[str]:
    """Windows shells leave wildcards to the program, and people quote `**` to protect it from any shell."""
    if os.path.lexists(argument) or not any(wildcard in argument for wildcard in "*?"):
        return [argument]
    import glob

    return sorted(glob.glob(argument, recursive=True)) or [argument]

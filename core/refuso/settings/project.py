"""Finds the settings in force for a file.

From weakest to strongest: the personal files, the editor, other tools' files, the project's file, the flags.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from refuso.settings import other_tools, schema
from refuso.settings.globs import Globs, covers
from refuso.settings.layer import Layer, merge
from refuso.settings.loader import Loader
from refuso.settings.trust import VERSION_CONTROL
from refuso.settings.values import Settings
from refuso.settings.wordlist import PERSONAL_WORDS, PROJECT_WORDS, parse_words, personal_folder

SETTINGS_FILES = ("refuso.toml", ".refuso.toml", "pyproject.toml")
_OWN_FILES = frozenset({*SETTINGS_FILES, PROJECT_WORDS})
_PROJECT_FILES = _OWN_FILES | other_tools.FILES
DEDICATED_FILES = frozenset(name.rpartition("/")[2] for name in _PROJECT_FILES) - other_tools.SHARED_FILES
"""The names of files that hold nothing but a spell checker's settings."""


@dataclass(frozen=True)
class _Folder:
    """What a folder and those above it, up to the top of the repository, say about the files in it."""

    searched: tuple[Path, ...] = ()
    repository: Path | None = None
    home: Path | None = None
    """The nearest folder that has our settings or word list."""
    borrowed: tuple[Layer, ...] = ()
    dictionaries: tuple[Layer, ...] = ()
    own: tuple[Layer, ...] = ()
    opened: tuple[Path, ...] = ()
    problems: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Resolved:
    settings: Settings
    excluded: bool
    project_dictionary: Path | None
    """Where "add to project dictionary" writes; None outside any project."""
    personal_dictionary: Path
    problems: tuple[str, ...]
    """Bad settings. `settings` holds what was valid."""
    notes: tuple[str, ...] = ()
    """What could not be taken over from other tools' settings."""
    root: Path | None = None
    """The folder that nothing in the project may lead out of."""
    opened: tuple[Path, ...] = ()
    searched: tuple[Path, ...] = ()

    @cached_property
    def sources(self) -> tuple[Path, ...]:
        """Every file whose change or creation would alter the result."""
        possible = (folder / name for folder in self.searched for name in sorted(_PROJECT_FILES))
        return tuple(dict.fromkeys((*self.opened, *possible)))


class Resolver:
    """Reads each file once: make a new one when any of `Resolved.sources` changes."""

    def __init__(
        self,
        editor: Mapping[str, object] | None = None,
        flags: Mapping[str, object] | None = None,
        isolated: bool = False,
    ) -> None:
        self._editor, self._isolated = editor or {}, isolated
        self._personal_dictionary = personal_folder() / PERSONAL_WORDS
        self._loader = Loader()
        self._personal = () if isolated else self._read_personal()
        self._flags = (schema.parse(flags, "command line", Path.cwd(), self._loader),) if flags else ()
        self._editors: dict[Path | None, tuple[Layer, Loader]] = {}
        self._folders: dict[Path, _Folder] = {}
        self._merged: dict[tuple[Layer, ...], tuple[Settings, tuple[str, ...]]] = {}

    def resolve(self, path: Path | None, workspace: Path | None = None) -> Resolved:
        """The settings for `path`. A text with no path gets those of the top of the `workspace`."""
        path = absolute(path) if path else None
        workspace = absolute(workspace) if workspace else None
        folder = self._folder(path.parent if path else workspace)
        editor, editor_loader = self._editor_in(workspace)
        stack = self._stack(folder, editor)
        settings, problems = self._merge(tuple(one for layer in stack for one in layer.in_force(path)))
        opened = (*self._loader.sources, *editor_loader.sources, *folder.opened)
        if settings.flagged and path in opened:  # The file that bans a word has to spell it.
            settings = replace(settings, flagged=())
        open_folder = workspace if workspace and (path is None or path.is_relative_to(workspace)) else None
        home = None if self._isolated else folder.home or folder.repository or open_folder
        return Resolved(
            settings,
            path is not None and covers(_exclusions(stack), path),
            home / PROJECT_WORDS if home else None,
            self._personal_dictionary,
            (*self._loader.problems, *editor_loader.problems, *folder.problems, *problems),
            folder.notes,
            folder.repository or folder.home,
            opened,
            folder.searched,
        )

    def excludes_folder(self, path: Path) -> bool:
        """Whether the settings above a folder exclude all of it."""
        path = absolute(path)
        stack = self._stack(self._folder(path.parent), self._editor_in(None)[0])
        return covers(_exclusions(stack), path, is_folder=True)

    def _stack(self, folder: _Folder, editor: Layer) -> tuple[Layer, ...]:
        return (*self._personal, editor, *folder.borrowed, *folder.dictionaries, *folder.own, *self._flags)

    def _merge(self, layers: tuple[Layer, ...]) -> tuple[Settings, tuple[str, ...]]:
        if layers not in self._merged:
            settings, loader = merge(layers), Loader()
            if settings.languages:
                origin = next(layer.origin for layer in reversed(layers) if layer.languages)
                settings = replace(settings, languages=schema.known_languages(settings, origin, loader))
            self._merged[layers] = settings, tuple(loader.problems)
        return self._merged[layers]

    def _editor_in(self, workspace: Path | None) -> tuple[Layer, Loader]:
        key = workspace if self._editor else None
        if key not in self._editors:
            loader = Loader()
            self._editors[key] = schema.parse(self._editor, "editor settings", key, loader), loader
        return self._editors[key]

    def _read_personal(self) -> tuple[Layer, ...]:
        words, settings = self._personal_dictionary, personal_folder() / SETTINGS_FILES[0]
        self._loader.sources += [words, settings]
        layers = [_dictionary(words, self._loader)] if os.path.exists(words) else []
        if os.path.exists(settings):
            with self._loader.reporting(settings):
                table = self._loader.toml(settings) or {}
                layers.append(
                    schema.parse(table, str(settings), settings.parent, self._loader, anywhere=True)
                )
        return tuple(layers)

    def _folder(self, path: Path | None) -> _Folder:
        if path is None:
            return _Folder()
        if path not in self._folders:
            unread, above = [], _Folder()
            for ancestor in (path, *path.parents):
                if ancestor in self._folders:
                    above = self._folders[ancestor]
                    break
                unread.append((ancestor, _names_in(ancestor)))
                if not VERSION_CONTROL.isdisjoint(unread[-1][1]):
                    above = _Folder(repository=ancestor)
                    break
            for ancestor, names in reversed(unread):
                above = above if self._isolated else _read_folder(ancestor, names, above)
                self._folders[ancestor] = above
        return self._folders[path]


def absolute(path: Path) -> Path:
    """Without `..`, but with links kept: a linked file belongs to the project that links it."""
    return path if path.is_absolute() and ".." not in path.parts else Path(os.path.abspath(path))


def _exclusions(stack: tuple[Layer, ...]) -> list[Globs]:
    return [globs for layer in stack for globs in layer.exclude]


def _names_in(folder: Path) -> frozenset[str]:
    names: set[str] = set()
    with suppress(OSError, ValueError):
        names.update(os.listdir(folder))
    for inner in names & {".vscode", ".config"}:
        with suppress(OSError):
            names.update(f"{inner}/{name}" for name in os.listdir(folder / inner))
    return frozenset(names)


def _read_folder(path: Path, names: frozenset[str], above: _Folder) -> _Folder:
    folder = replace(above, searched=(*above.searched, path))
    # Our own files are found in any case, as they would be on Windows and macOS.
    spelled = {name.lower(): name for name in sorted(names) if name.lower() in _OWN_FILES}
    if not spelled and names.isdisjoint(other_tools.FILES):
        return folder
    root = above.repository or above.home or path
    ours, theirs = Loader(root), Loader(root)
    for name in filter(None, map(spelled.get, SETTINGS_FILES)):
        shared = name.lower() in other_tools.SHARED_FILES
        with ours.reporting(path / name):
            table = ours.toml(path / name, "tool.refuso" if shared else "")
            if table is not None:
                folder = replace(folder, home=path, own=(schema.parse(table, str(path / name), path, ours),))
                break
    if PROJECT_WORDS in spelled:
        words = _dictionary(path / spelled[PROJECT_WORDS], ours)
        folder = replace(folder, home=path, dictionaries=(*folder.dictionaries, words))
    borrowed = other_tools.read(path, names, theirs)
    return replace(
        folder,
        borrowed=(*folder.borrowed, *borrowed),
        opened=(*folder.opened, *ours.sources, *theirs.sources),
        problems=(*folder.problems, *dict.fromkeys(ours.problems)),
        notes=(*folder.notes, *dict.fromkeys(theirs.problems)),
    )


def _dictionary(path: Path, loader: Loader) -> Layer:
    layer = Layer(str(path))
    with loader.reporting(path):
        layer.words |= parse_words(loader.text(path))
    return layer

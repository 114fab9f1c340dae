"""The settings for each file: the editor's, the project's and the user's, as they are now."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from refuso import Checker, Settings
from refuso.settings.project import Resolved, Resolver
from refuso_server.lsp.locations import file_path
from refuso_server.lsp.protocol import Json

_CLIENT_ONLY = ("path", "fileTypes", "trace", "status")

_Stamp = tuple[int, int, int, int] | None


class Configuration:
    def __init__(self, options: object, folders: Iterable[str]) -> None:
        self.folders: dict[str, Path] = {}
        """The workspace's roots, by URI."""
        self.change_folders(folders, ())
        section = section_of(options)
        self._initial = options if section is None else section
        self.pushed: Json = {}
        self.pulled: dict[str | None, Any] = {}
        """The editor's answers, by folder; under None, for files outside them all."""
        self._resolvers: dict[str | None, Resolver] = {}
        self._stamps: dict[Path, _Stamp] = {}
        self._before_reading: dict[Path, _Stamp] = {}
        self._checkers: WeakValueDictionary[Settings, Checker] = WeakValueDictionary()

    def change_folders(self, added: Iterable[str], removed: Iterable[str]) -> None:
        for uri in removed:
            self.folders.pop(uri, None)
        self.folders.update({uri: path for uri in added if (path := file_path(uri))})

    def resolve(self, path: Path | None) -> Resolved:
        folder = self._folder_of(path)
        if folder not in self._resolvers:
            self._resolvers[folder] = Resolver(editor=self._editor_settings(folder))
        resolved = self._resolvers[folder].resolve(path, self.folders[folder] if folder else None)
        for source in resolved.sources:
            if source not in self._stamps:
                self._stamps[source] = self._before_reading.get(source, _stamp(source))
        return resolved

    def checker(self, settings: Settings) -> Checker:
        checker = self._checkers.get(settings) or Checker(settings)
        self._checkers[settings] = checker
        return checker

    def changed_on_disk(self) -> bool:
        return any(_stamp(source) != stamp for source, stamp in self._stamps.items())

    def forget(self) -> None:
        self._resolvers.clear()
        # Stamped after it is read, a file that is being saved could pass for unchanged.
        self._before_reading = {source: _stamp(source) for source in self._stamps}
        self._stamps = {}

    def _folder_of(self, path: Path | None) -> str | None:
        if path is None:
            # An unsaved text most likely belongs to the project that is open.
            return next(iter(self.folders)) if len(self.folders) == 1 else None
        around = [uri for uri, root in self.folders.items() if path.is_relative_to(root)]
        return max(around, key=lambda uri: len(self.folders[uri].parts), default=None)

    def _editor_settings(self, folder: str | None) -> Json:
        # The freshest source replaces the others whole, or a setting that the user cleared would linger.
        sources = (self.pulled.get(folder), self.pushed, self._initial)
        settings = next((source for source in sources if source and isinstance(source, dict)), {})
        return {k: v for k, v in settings.items() if k not in _CLIENT_ONLY and v not in (None, "", [], {})}


def section_of(settings: object) -> Json | None:
    section = settings.get("refuso") if isinstance(settings, dict) else None
    return section if isinstance(section, dict) else None


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

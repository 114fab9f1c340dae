"""The open files, and when each is checked and shown."""

import asyncio
import math
import time
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any

from lsprotocol import types

from refuso import RefusoError
from refuso_server.lsp.buffer import Buffer
from refuso_server.lsp.client import describe_client
from refuso_server.lsp.configuration import Configuration
from refuso_server.lsp.connection import Connection
from refuso_server.lsp.diagnostics import MOST_DIAGNOSTICS, Diagnostics
from refuso_server.lsp.faults import report_fault
from refuso_server.lsp.locations import locate
from refuso_server.lsp.open_file import OpenFile

_PAUSE_SECONDS = 0.8
"""After this long without an edit, the word at the caret counts as finished."""
_PROGRESS_SECONDS = 0.5
_POLL_SECONDS = 0.3


class Session:
    def __init__(self, connection: Connection, params: types.InitializeParams) -> None:
        self.connection = connection
        self.client = describe_client(params)
        roots = [folder.uri for folder in params.workspace_folders or ()] or [params.root_uri or ""]
        self.configuration = Configuration(params.initialization_options, roots)
        self.diagnostics = Diagnostics(connection, self.client)
        self.files: dict[str, OpenFile] = {}
        """The most recently touched comes last, and is checked first."""
        self._pauses: dict[str, asyncio.TimerHandle] = {}
        self._next_progress: dict[str, float] = {}
        self._languages: dict[str, list[str]] = {}
        self._told: set[str] = set()
        self._work = asyncio.Event()
        jobs = (self._check_files(), self._watch_settings(), connection.watch_editor())
        self._tasks = [asyncio.create_task(job) for job in jobs]

    def touch(self, uri: str) -> OpenFile | None:
        if file := self.files.pop(uri, None):
            self.files[uri] = file
        return file

    def open(self, item: types.TextDocumentItem) -> None:
        self._drop(item.uri)
        buffer = Buffer(item.text, self.client.encoding, self.client.lone_cr_breaks(item.text))
        self.files[item.uri] = file = OpenFile(item, locate(item.uri), buffer)
        self._configure(file, force=True)

    def change(
        self,
        document: types.VersionedTextDocumentIdentifier,
        changes: Sequence[types.TextDocumentContentChangeEvent],
    ) -> None:
        if (file := self.touch(document.uri)) is None:
            return
        file.change(document.version, changes)
        if self.client.pulls and not self.client.refreshes:
            file.typing = None  # Nothing would make the editor ask again after the pause.
        if pause := self._pauses.get(file.uri):
            pause.cancel()
        self._pauses[file.uri] = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._pause, file)
        self._work.set()

    def close(self, uri: str) -> None:
        if self._drop(uri):
            self.diagnostics.clear(uri)

    def stop(self) -> None:
        for uri in list(self.files):
            self._drop(uri)

    async def catch_up(self, file: OpenFile, patience: float) -> None:
        """Check a file ahead of the others, until it is done. For a large one, wait only so many seconds."""
        deadline = time.monotonic() + (patience if file.large else math.inf)
        self._advance(file)
        while file.busy and time.monotonic() < deadline:
            await self.connection.give_way()
            self._advance(file)

    def reconfigure(self) -> None:
        """Read all settings again, and check afresh the files for which they changed."""
        self.configuration.forget()
        messages = {message for file in self.files.values() for message in self._configure(file)}
        # A problem that is mended and comes back is news again.
        self._told &= messages

    def ask_for_settings(self) -> None:
        if not self.client.answers_configuration:
            return
        folders = [None, *self.configuration.folders]
        items = [types.ConfigurationItem(scope_uri=folder, section="refuso") for folder in folders]

        def take(request: Future[Any]) -> None:
            if not request.cancelled() and isinstance(answers := request.result(), list):
                self.configuration.pulled = dict(zip(folders, answers, strict=False))
                self.reconfigure()

        # pygls's own callback would log a traceback when a shutdown cancels the request.
        self.connection.workspace_configuration(types.ConfigurationParams(items)).add_done_callback(take)

    def _configure(self, file: OpenFile, force: bool = False) -> list[str]:
        """Returns what there is to say about the file's settings."""
        problems: list[str] = []
        notes: list[str] = []
        checker = None
        try:
            resolved = self.configuration.resolve(file.location.path)
            problems += resolved.problems
            notes += resolved.notes
            file.in_project = resolved.project_dictionary is not None
            checker = None if resolved.excluded else self.configuration.checker(resolved.settings)
        except Exception as error:
            problems.append(_describe(error))
        for problem in problems:
            self._tell_once(problem)
        for note in notes:
            self._tell_once(note, types.MessageType.Info)
        if force or checker is not file.checker:
            file.use(checker)
            self._work.set()
        return problems + notes

    async def _check_files(self) -> None:
        while True:
            await self._work.wait()
            await self.connection.give_way()
            if file := next((file for file in reversed(self.files.values()) if file.busy), None):
                self._advance(file)
            else:
                self._work.clear()

    def _advance(self, file: OpenFile) -> None:
        if not file.busy:
            return
        first_check = not file.checked_before
        try:
            file.advance()
            if file.busy and not (first_check and file.large and self._progress_is_due(file)):
                return
        except Exception as error:
            file.abandon()
            self._tell_once(f"{file.location.name} is not checked: {_describe(error)}")
        if file.fault:
            self._tell_once(f"{file.location.name} is only partly checked: {_describe(file.fault)}")
        self.diagnostics.show(file)
        if len(file.findings()) > MOST_DIAGNOSTICS:
            self._tell_once(f"{file.location.name}: only the first {MOST_DIAGNOSTICS:,} findings are shown")
        if not file.busy and (first_check or file.uri not in self._pauses):
            self._report_languages(file)

    def _pause(self, file: OpenFile) -> None:
        """The writer has stopped typing in this file."""
        del self._pauses[file.uri]
        typing, file.typing = file.typing, None
        if not file.busy:
            if typing and file.findings_at(*typing):
                self.diagnostics.show(file)
            self._report_languages(file)

    def _progress_is_due(self, file: OpenFile) -> bool:
        due = time.monotonic() >= self._next_progress.get(file.uri, 0) and bool(file.findings())
        if due:
            self._next_progress[file.uri] = time.monotonic() + _PROGRESS_SECONDS
        return due

    def _report_languages(self, file: OpenFile) -> None:
        if self.client.wants_status and (languages := file.languages()) != self._languages.get(file.uri):
            self._languages[file.uri] = languages
            self.connection.protocol.notify_json("refuso/status", {"uri": file.uri, "languages": languages})

    async def _watch_settings(self) -> None:
        # Polling works in editors that watch no files, and for the personal files outside the workspace.
        while True:
            start = time.thread_time()
            changed = self.configuration.changed_on_disk()
            # With files open in very many folders, poll less often rather than keep a core busy.
            rest = max(_POLL_SECONDS, 100 * (time.thread_time() - start))
            if changed:
                self.reconfigure()
            await asyncio.sleep(rest)

    def _tell_once(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        if message not in self._told:
            self._told.add(message)
            self.connection.tell(message, kind)

    def _drop(self, uri: str) -> bool:
        if pause := self._pauses.pop(uri, None):
            pause.cancel()
        self._next_progress.pop(uri, None)
        self._languages.pop(uri, None)
        if file := self.files.pop(uri, None):
            file.abandon()
        return file is not None


def _describe(error: Exception) -> str:
    return str(error) if isinstance(error, RefusoError) else report_fault(error)

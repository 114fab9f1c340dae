"""The life of the server: messages in, one at a time, until the editor leaves or dies."""

import asyncio
import contextlib
import threading
from collections import deque
from typing import BinaryIO

import psutil
from lsprotocol import types
from pygls.lsp.server import LanguageServer

from refuso_server import __version__
from refuso_server.lsp.protocol import StrictProtocol
from refuso_server.lsp.transport import Writer, read_messages

_EDITOR_POLL_SECONDS = 1.0


class Connection(LanguageServer):
    """Every handler and every write runs on the one event loop, so replies cannot interleave."""

    protocol: StrictProtocol

    def __init__(self) -> None:
        any_notebook = types.NotebookDocumentFilterWithNotebook(notebook="*")
        super().__init__(
            "refuso",
            __version__,
            notebook_document_sync=types.NotebookDocumentSyncOptions(notebook_selector=[any_notebook]),
            protocol_cls=StrictProtocol,
        )
        self._inbox: deque[bytes | None] = deque()
        self._arrived = asyncio.Event()

    async def run(self, stdin: BinaryIO, stdout: BinaryIO) -> int:
        """Serve, and return the exit code that the specification asks for."""
        self._loop = asyncio.get_running_loop()
        self.protocol.set_writer(Writer(stdout, on_lost=lambda: self._post(None)))
        # A daemon, because nothing can interrupt its read. pygls's own reader keeps the process alive.
        threading.Thread(target=self._listen, args=(stdin,), daemon=True).start()
        while not self.protocol.exit_requested:
            while not self._inbox:
                await self._arrived.wait()
                self._arrived.clear()
            if (body := self._inbox.popleft()) is None:
                break
            self.protocol.receive(body)
            # Lets an async handler start on the text that its request was about.
            await asyncio.sleep(0)
        return 0 if self.protocol.shut_down else 1

    async def give_way(self) -> None:
        """Return once every message that has arrived is handled."""
        await asyncio.sleep(0)
        while self._inbox:
            await asyncio.sleep(0)

    async def watch_editor(self) -> None:
        """End with the editor, even if some other process keeps our stdin open."""
        try:
            editor = psutil.Process(self.process_id or -1)
        except (psutil.Error, ValueError):
            return  # It gave no id, or runs where we cannot see it, such as outside our container.
        with contextlib.suppress(psutil.NoSuchProcess):
            while editor.is_running() and editor.status() != psutil.STATUS_ZOMBIE:
                await asyncio.sleep(_EDITOR_POLL_SECONDS)
        self._post(None)

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        self.window_show_message(types.ShowMessageParams(kind, f"refuso: {message}"))

    def report_server_error(self, error: Exception, source: object) -> None:
        """Handlers report their own faults. pygls would quote the error, and it may hold the user's text."""

    def _listen(self, stdin: BinaryIO) -> None:
        with contextlib.suppress(OSError):
            for body in read_messages(stdin):
                self._post(body)
        self._post(None)

    def _post(self, body: bytes | None) -> None:
        self._inbox.append(body)
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._arrived.set)

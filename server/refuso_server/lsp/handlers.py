"""One handler for each message that the server takes."""

import functools
import inspect
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcContentModified,
    JsonRpcException,
    JsonRpcInternalError,
    JsonRpcInvalidParams,
)

from refuso import RefusoError
from refuso_server.dictionaries import save_word
from refuso_server.lsp import actions
from refuso_server.lsp.configuration import section_of
from refuso_server.lsp.connection import Connection
from refuso_server.lsp.faults import report_fault
from refuso_server.lsp.hover import explain
from refuso_server.lsp.locations import locate
from refuso_server.lsp.open_file import OpenFile
from refuso_server.lsp.protocol import Json
from refuso_server.lsp.session import Session

_PATIENCE_SECONDS = 0.1
"""How long a request waits for a check, before it is answered from the findings so far."""


class Handlers:
    session: Session
    """From `initialize` on. The protocol lets nothing else through before."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def initialize(self, params: types.InitializeParams) -> None:
        self.session = Session(self.connection, params)
        if self.session.client.pulls:
            options = types.DiagnosticOptions(False, False, identifier="refuso")
            self.connection.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, options)(_guarded(self.diagnostic))

    def initialized(self, params: None) -> None:
        self.session.ask_for_settings()

    def shutdown(self, params: None) -> None:
        self.session.stop()

    def did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        self.session.open(params.text_document)

    def did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        self.session.change(params.text_document, params.content_changes)

    def lost_change(self, uri: str) -> None:
        """Our copy of the text is now wrong, and a fix made from it would land in the wrong place."""
        if file := self.session.files.get(uri):
            self.session.close(uri)
            self.connection.tell(f"{file.location.name}: the editor sent an invalid change; reopen the file")

    def did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self.session.close(params.text_document.uri)

    def did_open_notebook(self, params: types.DidOpenNotebookDocumentParams) -> None:
        for cell in params.cell_text_documents:
            self.session.open(cell)

    def did_change_notebook(self, params: types.DidChangeNotebookDocumentParams) -> None:
        if (cells := params.change.cells) is None:
            return
        if cells.structure:
            for closed in cells.structure.did_close or ():
                self.session.close(closed.uri)
            for opened in cells.structure.did_open or ():
                self.session.open(opened)
        for content in cells.text_content or ():
            self.session.change(content.document, content.changes)

    def did_close_notebook(self, params: types.DidCloseNotebookDocumentParams) -> None:
        for cell in params.cell_text_documents:
            self.session.close(cell.uri)

    def did_change_configuration(self, params: types.DidChangeConfigurationParams) -> None:
        if (section := section_of(params.settings)) is not None:
            self.session.configuration.pushed, self.session.configuration.pulled = section, {}
            self.session.reconfigure()
        self.session.ask_for_settings()

    def did_change_folders(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        added, removed = params.event.added, params.event.removed
        self.session.configuration.change_folders([f.uri for f in added], [f.uri for f in removed])
        self.session.reconfigure()
        self.session.ask_for_settings()

    async def diagnostic(self, params: types.DocumentDiagnosticParams) -> Json:
        patience = _PATIENCE_SECONDS if self.session.client.refreshes else math.inf
        if file := await self._checked(params.text_document.uri, patience):
            return self.session.diagnostics.report(file, params.previous_result_id)
        return {"kind": "full", "items": []}

    async def code_action(self, params: types.CodeActionParams) -> list[Json]:
        # Unasked, fix-all would be in the menu at every cursor position.
        only = params.context.only or [actions.QUICK_FIX]
        wants_all = actions.is_wanted(actions.FIX_ALL, only)
        file = await self._checked(params.text_document.uri, math.inf if wants_all else _PATIENCE_SECONDS)
        if file is None:
            return []
        found: list[Json] = []
        if actions.is_wanted(actions.QUICK_FIX, only):
            found += actions.quick_fixes(file, file.buffer.span(params.range), self.session.client)
        if wants_all:
            found += actions.fix_all(file, self.session.client)
        return found

    async def hover(self, params: types.HoverParams) -> Json | None:
        file = await self._checked(params.text_document.uri, _PATIENCE_SECONDS)
        if file is None or file.checker is None:
            return None
        at = file.buffer.offset(params.position)
        if not (findings := file.findings_at(at, at)):
            return None
        finding, markdown = findings[-1], self.session.client.markdown_hover
        text = explain(finding, file.checker.speller.pack(file.place_of(finding).language), markdown)
        [range_] = file.buffer.ranges([(finding.start, finding.end)])
        return {"contents": {"kind": "markdown" if markdown else "plaintext", "value": text}, "range": range_}

    def add_to_project(self, *arguments: Any) -> None:
        self._add_word(arguments, personal=False)

    def add_to_personal(self, *arguments: Any) -> None:
        self._add_word(arguments, personal=True)

    def _add_word(self, arguments: tuple[Any, ...], personal: bool) -> None:
        # The file to write follows from the document, so that no message can name one.
        match arguments:
            case [str(word), str(uri)]:
                resolved = self.session.configuration.resolve(locate(uri).path)
            case _:
                raise JsonRpcInvalidParams("Expected a word and the URI of a document")
        try:
            save_word(word, resolved, personal)
        except RefusoError as error:
            self.connection.tell(str(error), types.MessageType.Error)  # Helix only logs a failed command.
            raise
        self.session.reconfigure()

    async def _checked(self, uri: str, patience: float) -> OpenFile | None:
        """The open file, with its check brought forward. Refuses if its text changes meanwhile."""
        if file := self.session.touch(uri):
            text = file.buffer.text
            await self.session.catch_up(file, patience)
            if file.buffer.text is not text or self.session.files.get(uri) is not file:
                raise JsonRpcContentModified()
        return file


def create_server() -> Connection:
    connection = Connection()
    handlers = Handlers(connection)
    connection.protocol.on_lost_change = handlers.lost_change
    features: dict[str, Callable[..., Any]] = {
        types.INITIALIZE: handlers.initialize,
        types.INITIALIZED: handlers.initialized,
        types.SHUTDOWN: handlers.shutdown,
        types.TEXT_DOCUMENT_DID_OPEN: handlers.did_open,
        types.TEXT_DOCUMENT_DID_CHANGE: handlers.did_change,
        types.TEXT_DOCUMENT_DID_CLOSE: handlers.did_close,
        types.NOTEBOOK_DOCUMENT_DID_OPEN: handlers.did_open_notebook,
        types.NOTEBOOK_DOCUMENT_DID_CHANGE: handlers.did_change_notebook,
        types.NOTEBOOK_DOCUMENT_DID_CLOSE: handlers.did_close_notebook,
        types.WORKSPACE_DID_CHANGE_CONFIGURATION: handlers.did_change_configuration,
        types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: handlers.did_change_folders,
        types.TEXT_DOCUMENT_HOVER: handlers.hover,
    }
    for method, handler in features.items():
        connection.feature(method)(_guarded(handler))
    kinds = types.CodeActionOptions(code_action_kinds=[actions.QUICK_FIX, actions.FIX_ALL])
    connection.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(_guarded(handlers.code_action))
    connection.command(actions.ADD_TO_PROJECT)(_guarded(handlers.add_to_project))
    connection.command(actions.ADD_TO_PERSONAL)(_guarded(handlers.add_to_personal))
    return connection


def _guarded(handler: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(handler)
    def call(*arguments: Any) -> Any:
        with _plain_errors():
            return handler(*arguments)

    @functools.wraps(handler)
    async def call_async(*arguments: Any) -> Any:
        with _plain_errors():
            return await handler(*arguments)

    return call_async if inspect.iscoroutinefunction(handler) else call


@contextmanager
def _plain_errors() -> Iterator[None]:
    """pygls would send the editor a traceback, and a message that may quote the document."""
    try:
        yield
    except JsonRpcException:
        raise
    except RefusoError as error:
        raise JsonRpcException(f"refuso: {error}", types.LSPErrorCodes.RequestFailed) from None
    except Exception as error:
        raise JsonRpcInternalError(f"refuso: {report_fault(error)}") from None

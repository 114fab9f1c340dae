"""pygls's protocol, held to the specification: one reply to every request, and the lifecycle."""

import json
import logging
import re
from collections.abc import Callable, Iterator
from typing import Any

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
    JsonRpcServerNotInitialized,
)
from pygls.lsp.server import LanguageServer
from pygls.protocol import JsonRPCNotification, JsonRPCResponseMessage, LanguageServerProtocol

Json = dict[str, Any]

_SURROGATE = re.compile("[\ud800-\udfff]")
_MAY_HOLD_SURROGATE = re.compile(rb"\\u[dD]|\xed")

# pygls would keep its own copy of each text and folder list. It splits lines where editors do not, takes time
# in proportion to the file for each edit, and reads unopened files from the disk.
_REPLACED = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.NOTEBOOK_DOCUMENT_DID_OPEN,
    types.NOTEBOOK_DOCUMENT_DID_CHANGE,
    types.NOTEBOOK_DOCUMENT_DID_CLOSE,
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS,
)

# lsprotocol refuses a whole message for one value that it does not know, as a newer editor may well send.
_USED_AT_INITIALIZE: Json = {
    **dict.fromkeys(("processId", "clientInfo", "rootUri", "workspaceFolders", "initializationOptions")),
    "capabilities": {
        "general": {"positionEncodings": None},
        "notebookDocument": None,
        "textDocument": {
            "diagnostic": {"codeDescriptionSupport": None},
            "publishDiagnostics": {"codeDescriptionSupport": None},
            "hover": {"contentFormat": None},
        },
        "workspace": {
            "configuration": None,
            "diagnostics": {"refreshSupport": None},
            "workspaceEdit": {"documentChanges": None, "resourceOperations": None},
        },
    },
}


class StrictProtocol(LanguageServerProtocol):
    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        # pygls logs whole messages, and so the user's text, even among its errors.
        logging.getLogger("pygls").setLevel(logging.CRITICAL + 1)
        # Results that are plain JSON already need no walk by cattrs, which costs more than the check.
        converter.register_unstructure_hook(
            JsonRPCResponseMessage, lambda m: {"jsonrpc": m.jsonrpc, "id": m.id, "result": m.result}
        )
        converter.register_unstructure_hook(
            JsonRPCNotification, lambda m: {"jsonrpc": m.jsonrpc, "method": m.method, "params": m.params}
        )
        super().__init__(server, converter)
        for method in _REPLACED:
            del self.fm.builtin_features[method]
        self.exit_requested = False
        self.on_lost_change: Callable[[str], None] = lambda uri: None

    @property
    def initialized(self) -> bool:
        return hasattr(self, "server_capabilities")

    @property
    def shut_down(self) -> bool:
        return self._shutdown

    def receive(self, body: bytes) -> None:
        """Handle one message. pygls would leave a request that it cannot read without a reply."""
        try:
            message = _decode(body)
        except (ValueError, RecursionError):
            return self._refuse(None, JsonRpcParseError())
        if not isinstance(message, dict):
            return self._refuse(None, JsonRpcInvalidRequest())
        if "method" not in message and ("result" in message or "error" in message):
            return self._take_response(message)
        method, request_id = message.get("method"), message.get("id")
        if "id" in message and type(request_id) not in (int, str):
            return self._refuse(None, JsonRpcInvalidRequest("The id must be an integer or a string"))
        if not isinstance(method, str) or message.get("jsonrpc") != self.VERSION:
            return self._refuse(request_id, JsonRpcInvalidRequest())
        try:
            self._dispatch(method, request_id, message.get("params"))
        except JsonRpcException as error:
            if request_id is not None:
                self._refuse(request_id, error)

    def notify_json(self, method: str, params: Json) -> None:
        self._send_data(JsonRPCNotification(method=method, jsonrpc=self.VERSION, params=params))

    def _dispatch(self, method: str, request_id: int | str | None, params: Any) -> None:
        if method == types.EXIT and request_id is None:
            self.exit_requested = True
            return
        if self.shut_down:
            raise JsonRpcInvalidRequest("The server has shut down")
        if method == types.INITIALIZE and self.initialized:
            raise JsonRpcInvalidRequest("The server is already initialized")
        if method != types.INITIALIZE and not self.initialized:
            raise JsonRpcServerNotInitialized()
        handled = (
            method in self.fm.features or method in self.fm.builtin_features or method == types.CANCEL_REQUEST
        )
        if not handled or (types.METHOD_TO_TYPES[method][1] is None) != (request_id is None):
            raise JsonRpcMethodNotFound()
        params = self._structure(method, params)
        if method == types.CANCEL_REQUEST and not isinstance(params.id, int | str):
            raise JsonRpcInvalidParams()
        if request_id is None:
            self._handle_notification(method, params)
        else:
            self._handle_request(request_id, method, params)

    def _structure(self, method: str, params: Any) -> Any:
        params_type: Any = types.METHOD_TO_TYPES[method][2]
        if params_type is None or method == types.INITIALIZED:
            return None
        try:
            if method == types.INITIALIZE:
                params = _only(params, _USED_AT_INITIALIZE)
            elif method == types.TEXT_DOCUMENT_CODE_ACTION:
                # Its diagnostics may be another server's, in any shape. We answer from our own findings.
                params["context"] = {"diagnostics": [], "only": (params["context"] or {}).get("only")}
            return self._converter.structure(params, params_type)
        except Exception:
            for uri in _changed_documents(method, params):
                self.on_lost_change(uri)
            raise JsonRpcInvalidParams() from None

    def _take_response(self, message: Json) -> None:
        # The requests that we send have strings for ids, and a failed one counts as an empty answer.
        request_id = message.get("id")
        if isinstance(request_id, str) and request_id in self._result_types:
            # pygls 2 would keep this for ever, and fail on the answer to a request that a shutdown cancelled.
            del self._result_types[request_id]
            if not self.shut_down:
                self._handle_response(request_id, message.get("result"))

    def _refuse(self, request_id: int | str | None, error: JsonRpcException) -> None:
        reason = {"code": error.code, "message": error.message}
        self._send_data({"jsonrpc": self.VERSION, "id": request_id, "error": reason})


def _decode(body: bytes) -> Any:
    message = json.loads(body)
    if _MAY_HOLD_SURROGATE.search(body):
        # Half a surrogate pair is not text. U+FFFD is as wide in every encoding, so positions still agree.
        return json.loads(_SURROGATE.sub("\ufffd", json.dumps(message, ensure_ascii=False)))
    return message


def _changed_documents(method: str, params: Any) -> Iterator[str]:
    """The URIs that can still be made out in a change that cannot be read."""
    match method, params:
        case types.TEXT_DOCUMENT_DID_CHANGE, {"textDocument": {"uri": str(uri)}}:
            yield uri
        case types.NOTEBOOK_DOCUMENT_DID_CHANGE, {"change": {"cells": {"textContent": list(cells)}}}:
            for cell in cells:
                match cell:
                    case {"document": {"uri": str(uri)}}:
                        yield uri


def _only(value: Any, keys: Json | None) -> Any:
    if keys is None or value is None:
        return value
    # Lua writes an empty object as an empty array.
    return {key: _only(inner, keys[key]) for key, inner in dict(value).items() if key in keys}

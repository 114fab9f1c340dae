"""Findings as diagnostics, pushed or pulled."""

import asyncio
import itertools
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from refuso import Finding, Severity
from refuso_server.lsp.client import Client
from refuso_server.lsp.connection import Connection
from refuso_server.lsp.open_file import OpenFile
from refuso_server.lsp.protocol import Json

MOST_DIAGNOSTICS = 5_000
_SEVERITIES = {Severity.ERROR: 1, Severity.WARNING: 2, Severity.INFORMATION: 3}


def to_diagnostics(file: OpenFile, findings: Sequence[Finding], client: Client) -> list[Json]:
    """As JSON, since building and converting lsprotocol's objects would cost more than the check."""
    ranges = file.buffer.ranges([(f.start, f.end) for f in findings])
    diagnostics = [
        {
            "range": range_,
            "severity": _SEVERITIES[f.severity],
            "source": "refuso",
            "code": f.rule,
            "message": f.message,
        }
        for f, range_ in zip(findings, ranges, strict=True)
    ]
    if client.links_to_rules:
        for diagnostic, finding in zip(diagnostics, findings, strict=True):
            diagnostic["codeDescription"] = _description(finding.rule)
    return diagnostics


@cache
def _description(rule: str) -> Json:
    package = Path(__file__).resolve().parent.parent
    shipped = package / "rules.md"
    page = shipped if shipped.exists() else package.parent.parent / "docs" / "rules.md"
    return {"href": f"{page.as_uri()}#{rule}"}


class _Pulled(NamedTuple):
    version: int | None
    """None once the editor is told to pull again, which it does for all files."""
    result_id: str
    items: list[Json]


class Diagnostics:
    """Keeps the editor's underlines up to date, in whichever of the two ways it uses."""

    def __init__(self, connection: Connection, client: Client) -> None:
        self._connection = connection
        self._client = client
        self._pulled: dict[str, _Pulled] = {}
        self._result_ids = map(str, itertools.count())

    def show(self, file: OpenFile) -> None:
        if not self._client.pulls:
            self._push({"uri": file.uri, "version": file.version, "diagnostics": self._items(file)})
            return
        # An editor that has not asked about this version is about to.
        pulled = self._pulled.get(file.uri)
        outdated = pulled and pulled.version == file.version and pulled.items != self._items(file)
        if outdated and self._client.refreshes:
            self._pulled = {uri: last._replace(version=None) for uri, last in self._pulled.items()}
            # The outdated reply may not be written yet, and must not come after the call to replace it.
            asyncio.get_running_loop().call_soon(self._connection.workspace_diagnostic_refresh, None)

    def report(self, file: OpenFile, previous_result_id: str | None) -> Json:
        items, last = self._items(file), self._pulled.get(file.uri)
        result_id = last.result_id if last and last.items == items else next(self._result_ids)
        self._pulled[file.uri] = _Pulled(file.version, result_id, items)
        if result_id == previous_result_id:
            return {"kind": "unchanged", "resultId": result_id}
        return {"kind": "full", "resultId": result_id, "items": items}

    def clear(self, uri: str) -> None:
        self._pulled.pop(uri, None)
        if not self._client.pulls:
            self._push({"uri": uri, "diagnostics": []})

    def _items(self, file: OpenFile) -> list[Json]:
        findings = file.findings()
        if file.typing:
            start, end = file.typing
            findings = [f for f in findings if f.end <= start or f.start >= end]
        return to_diagnostics(file, findings[:MOST_DIAGNOSTICS], self._client)

    def _push(self, params: Json) -> None:
        self._connection.protocol.notify_json(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

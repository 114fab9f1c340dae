"""Sends the server well-formed, damaged and senseless messages.

For a long run on fresh examples: REFUSO_FUZZ_EXAMPLES=20000 pytest --timeout=0 tests/lsp/test_fuzz.py
"""

import asyncio
import copy
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lsp.editor import PULLING, Editor

EXAMPLES = os.environ.get("REFUSO_FUZZ_EXAMPLES")
REQUESTS = (
    "textDocument/hover",
    "textDocument/codeAction",
    "textDocument/diagnostic",
    "workspace/executeCommand",
)
INTERNAL_ERROR = -32603

SCRAPS = [
    *("It was a mistkae. ", "Il gatot dorme sul divano. ", "31/02/2026", "a@gmial.com", "refuso:language "),
    *("\n", "\n\n", "\r", "\r\n", "😀", "\ud83d", "\ude00", "\0", "\u0301", "\ufeff", "\ufffc"),
    *("# ", '"""', "`", "<!--", "\\", "{", "it", "xx"),
]
texts = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=8).map("".join)
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)
record = st.fixed_dictionaries
URIS = ["untitled:a", "untitled:a.md", "untitled:a.py", "untitled:a.tex", "untitled:a.ipynb", "file:"]
uris = st.sampled_from(URIS)
numbers = st.integers(0, 2) | st.integers(0, 30) | st.just(2**31 - 1)
positions = record({"line": numbers, "character": numbers})
ranges = record({"start": positions, "end": positions})
documents = record({"uri": uris, "version": numbers})
items = record({"uri": uris, "version": numbers, "languageId": st.sampled_from(["", "rust"]), "text": texts})
changes = st.lists(record({"text": texts}, optional={"range": ranges}), max_size=3)
folders = st.lists(record({"uri": uris, "name": texts}), max_size=2)
options = st.dictionaries(
    st.sampled_from(["words", "languages", "level", "flagged", "severity", "other"]),
    junk | st.lists(texts, max_size=2),
)
kinds = st.lists(st.sampled_from(["quickfix", "source", ""]), max_size=2)
notebook = st.just({"uri": "untitled:n", "notebookType": "", "version": 1, "cells": []})
cell_changes = record(
    {"textContent": st.lists(record({"document": documents, "changes": changes}), max_size=2)}
)

PARAMS = {
    "textDocument/didOpen": {"textDocument": items},
    "textDocument/didChange": {"textDocument": documents, "contentChanges": changes},
    "textDocument/didClose": {"textDocument": documents},
    "textDocument/hover": {"textDocument": documents, "position": positions},
    "textDocument/diagnostic": {"textDocument": documents, "previousResultId": texts},
    "textDocument/codeAction": {
        "textDocument": documents,
        "range": ranges,
        "context": record({"only": kinds}),
    },
    "workspace/executeCommand": {
        "command": st.sampled_from(["refuso.addToPersonalDictionary", "refuso.addToProjectDictionary"]),
        "arguments": st.tuples(texts, uris).map(list),
    },
    "workspace/didChangeConfiguration": {"settings": record({"refuso": options})},
    "workspace/didChangeWorkspaceFolders": {"event": record({"added": folders, "removed": folders})},
    "notebookDocument/didOpen": {
        "notebookDocument": notebook,
        "cellTextDocuments": st.lists(items, max_size=2),
    },
    "notebookDocument/didChange": {"notebookDocument": notebook, "change": record({"cells": cell_changes})},
    "$/cancelRequest": {"id": numbers},
    "$/setTrace": {"value": st.just("verbose")},
}

# Finishes every check, and leaves the server as it was, so that a failure can be repeated.
TIDY_UP = [
    *(("textDocument/diagnostic", {"textDocument": {"uri": uri}}) for uri in URIS),
    *(("textDocument/didClose", {"textDocument": {"uri": uri}}) for uri in URIS),
    ("workspace/didChangeConfiguration", {"settings": {"refuso": {}}}),
]


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from slots(value[key])


@st.composite
def messages(draw):
    method = draw(st.sampled_from(list(PARAMS)))
    holder = [copy.deepcopy(draw(record(PARAMS[method])))]
    if draw(st.integers(0, 2)) == 2:
        parent, key = draw(st.sampled_from(list(slots(holder))))
        parent[key] = draw(junk)
    return method, holder[0]


async def exchange(editor, batch):
    editor.messages.clear()
    ids = []
    for method, params in batch:
        if method in REQUESTS:
            ids.append(editor.ask(method, params))
        else:
            editor.notify(method, params)
    for request_id in ids:
        await editor.reply_to(request_id)
    await editor.refusal("the/end")
    replies = [m for m in editor.messages if "method" not in m]
    assert sorted(reply["id"] for reply in replies[:-1]) == ids
    assert INTERNAL_ERROR not in [reply["error"]["code"] for reply in replies if "error" in reply]
    assert not any("internal error" in told["message"] for told in editor.sent("window/showMessage"))


@pytest.fixture
def runner():
    with asyncio.Runner() as runner:
        yield runner


def test_every_request_gets_one_reply_and_nothing_breaks(runner):
    editor = runner.run(Editor.launch())

    @settings(
        max_examples=int(EXAMPLES or 80),
        derandomize=not EXAMPLES,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(items, st.lists(messages(), max_size=10))
    def fuzz(item, batch):
        runner.run(exchange(editor, [("textDocument/didOpen", {"textDocument": item}), *batch, *TIDY_UP]))

    try:
        runner.run(editor.initialize(PULLING))
        fuzz()
        assert runner.run(editor.quit()) == 0
    finally:
        runner.run(editor.kill())
        log = runner.run(editor.log())
        print(log)
    assert log == ""

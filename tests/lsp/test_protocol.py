"""The specification's rules, and each thing that pygls leaves undone."""

import asyncio
import signal
import subprocess
import sys
import textwrap

import pytest

from lsp.editor import CAPABILITIES, PULLING, SERVER, TIMEOUT, frame

shared = pytest.mark.asyncio(loop_scope="module")

TEXT = "It was a mistkae to say so.\n"
URI = "untitled:a"
POINT = {"line": 0, "character": 10}


def patched_server(code):
    """The command for a server in which `code` has run first."""
    serve = "from refuso_server.lsp import serve; raise SystemExit(serve())"
    return sys.executable, "-c", f"{textwrap.dedent(code)}\n{serve}"


def long_text(paragraphs):
    return "".join(f"It was a mistkae to say so on page {n} of the book.\n\n" for n in range(paragraphs))


async def test_the_lifecycle(launch):
    editor = await launch(SERVER, "--stdio")
    hover = {"textDocument": {"uri": URI}, "position": POINT}
    assert (await editor.refusal("textDocument/hover", hover))["code"] == -32002
    assert (await editor.refusal("shutdown"))["code"] == -32002
    editor.open(URI, TEXT)
    assert (await editor.refusal("initialize", {"capabilities": 3}))["code"] == -32602

    await editor.initialize(
        {"textDocument": {"completion": {"insertTextMode": 99}}, "workspace": []}, trace="new"
    )
    assert await editor.request("textDocument/hover", hover) is None
    assert (await editor.refusal("initialize", {"capabilities": {}}))["code"] == -32600

    # A client that claims nothing gets the plainest forms.
    editor.open(URI, TEXT)
    [diagnostic] = await editor.diagnostics(URI)
    assert "codeDescription" not in diagnostic
    assert (await editor.hover(URI, "mistkae"))["contents"]["kind"] == "plaintext"
    assert (await editor.actions(URI, "mistkae"))[0]["edit"]["changes"][URI][0]["newText"] == "mistake"
    assert editor.sent("refuso/status") == editor.sent("workspace/configuration") == []

    assert await editor.request("shutdown") is None
    assert (await editor.refusal("textDocument/hover", hover))["code"] == -32600
    editor.notify("exit")  # With stdin still open, as editors leave it.
    assert await editor.exit_code() == 0
    assert await editor.log() == ""


@pytest.mark.parametrize("ending", ["exit", "end of input", "interrupt"])
async def test_ending_without_shutdown(launch, ending):
    if ending == "interrupt" and sys.platform == "win32":
        pytest.skip("Windows cannot interrupt one process")
    editor = await (await launch()).initialize()
    editor.open(URI, long_text(5000))
    if ending == "exit":
        editor.notify("exit")
    elif ending == "end of input":
        editor.process.stdin.write(b"Content-Length: 99999999999\r\n\r\n{")
        editor.process.stdin.close()
    else:
        editor.process.send_signal(signal.SIGINT)
    assert await editor.exit_code() == (130 if ending == "interrupt" else 1)
    assert await editor.log() == ""


async def test_a_shutdown_while_the_server_waits_for_settings_logs_nothing(launch):
    editor = await launch()
    # Both arrive before the editor can answer, so its answer comes after the shutdown.
    await editor.initialize({"workspace": {"configuration": True}})
    assert await editor.quit() == 0
    assert editor.sent("workspace/configuration") and await editor.log() == ""


def test_the_server_ends_when_nobody_reads_its_output():
    pipe = subprocess.PIPE
    with subprocess.Popen([SERVER], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0) as server:
        server.stdout.close()
        server.stdin.write(frame({"id": 1, "method": "initialize", "params": {"capabilities": {}}}))
        assert (server.wait(TIMEOUT), server.stderr.read()) == (1, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot interrupt one process")
async def test_an_interrupt_while_a_word_is_saved_leaves_the_list_whole(launch, personal_folder):
    personal_folder.mkdir()
    (personal_folder / "words.txt").write_text("etcd\n")
    command = patched_server("import os, signal; os.fsync = lambda _: signal.raise_signal(signal.SIGINT)")
    editor = await (await launch(*command)).initialize()
    add = {"command": "refuso.addToPersonalDictionary", "arguments": ["kubelet", URI]}
    editor.ask("workspace/executeCommand", add)
    assert (await editor.exit_code(), await editor.log()) == (130, "")
    assert (personal_folder / "words.txt").read_text() in ("etcd\n", "etcd\nkubelet\n")
    assert not list(personal_folder.glob("*.tmp"))


async def test_the_server_ends_when_its_editor_dies(launch):
    stand_in = await asyncio.create_subprocess_exec(
        sys.executable, "-c", "input()", stdin=asyncio.subprocess.PIPE
    )
    editor = await (await launch()).initialize(processId=stand_in.pid)
    assert await editor.underlined(editor.open(URI, TEXT)) == ["mistkae"]
    await stand_in.communicate(b"\n")
    assert await editor.exit_code() == 1


@shared
@pytest.mark.parametrize(
    ("method", "params", "code"),
    [
        ("textDocument/hover", None, -32602),
        ("textDocument/hover", [1], -32602),
        (
            "textDocument/hover",
            {"textDocument": {"uri": URI}, "position": {"line": -1, "character": 0}},
            -32602,
        ),
        ("textDocument/codeAction", {"textDocument": {"uri": URI}}, -32602),
        ("workspace/executeCommand", {"command": "other"}, -32602),
        ("workspace/executeCommand", {"command": "refuso.addToPersonalDictionary"}, -32602),
        ("textDocument/diagnostic", {"textDocument": {"uri": URI}}, -32601),
        ("textDocument/completion", "nonsense", -32601),
        ("textDocument/didClose", {"textDocument": {"uri": URI}}, -32601),
        ("$/unknown", {"jsonrpc": "2.0"}, -32601),
        (7, {}, -32600),
    ],
)
async def test_a_bad_request_gets_one_reply(editor, method, params, code):
    request_id = editor.ask(method, params)
    await editor.refusal("the/next")
    assert [m["error"]["code"] for m in editor.messages if m.get("id") == request_id] == [code]


@shared
@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"{", -32700),
        (b"\xff", -32700),
        (b"", -32700),
        (b"[" * 100_000, -32700),
        (b"[]", -32600),
        (b"{}", -32600),
    ],
    ids=range(6),
)
async def test_a_message_that_is_not_one_gets_an_error(editor, body, code):
    since = len(editor.messages)
    editor.send(body)
    reply = await editor.wait_for(lambda m: "error" in m, since)
    assert (reply["id"], reply["error"]["code"]) == (None, code)


@shared
async def test_another_servers_odd_diagnostic_does_not_spoil_the_menu(editor):
    editor.open(URI, TEXT)
    odd = [
        {"range": {"start": {"line": -1}}, "severity": 0, "code": {"a": 1}, "data": {"jsonrpc": 1, "id": 1}}
    ]
    assert (await editor.actions(URI, "mistkae", diagnostics=odd))[0]["title"] == 'Change to "mistake"'


@shared
@pytest.mark.parametrize("separator", "\f\v\x1c\x1d\x1e\x85\u2028\u2029")
async def test_only_cr_and_lf_end_a_line(editor, separator):
    editor.open(URI, f"One page.{separator}Another page.\nIt was a mistake to say so.\n")
    start = editor.texts[URI].index("mistake")
    editor.change(URI, (start, start + 8, "mistkae "))
    [diagnostic] = await editor.diagnostics(URI)
    assert diagnostic["range"] == {"start": {"line": 1, "character": 9}, "end": {"line": 1, "character": 16}}


async def test_in_neovim_a_lone_cr_is_not_a_line_end(launch):
    editor = await (await launch()).initialize(clientInfo={"name": "Neovim"})
    for text, line in ((f"One.\rTwo.\n{TEXT}", 1), (f"One.\rTwo.\r{TEXT.strip()}\r", 2)):
        editor.open(URI, text)
        [diagnostic] = await editor.diagnostics(URI)
        assert diagnostic["range"]["start"] == {"line": line, "character": 9}


@shared
async def test_lone_surrogates_keep_their_place(editor):
    editor.open(URI, "\ud83d\n\n\udc00\ud83d\n\nIt was 😀 a mistkae to say so.")
    assert await editor.underlined(URI) == ["mistkae"]
    # Cut the emoji in two, as an editor that counts in UTF-16 can.
    editor.texts[URI] = editor.texts[URI].replace("😀", "\ud83d\ude00")
    start = editor.texts[URI].index("\ude00")
    editor.change(URI, (start, start + 1, " "))
    assert (await editor.underlined(URI))[-1] == "mistkae"


@shared
async def test_a_file_that_is_not_open_is_never_read(editor, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    uri = (tmp_path / "a.txt").as_uri()
    editor.item(uri, TEXT, "plaintext")
    editor.type(uri, " ")
    assert await editor.actions(uri, "mistkae") == []
    assert await editor.hover(uri, "mistkae") is None
    assert editor.published(uri) == []


@shared
@pytest.mark.parametrize("in_notebook", [False, True])
async def test_after_a_change_that_cannot_be_read_no_fix_is_offered(editor, in_notebook):
    editor.open(URI, TEXT)
    document = {"uri": URI, "version": 2}
    if in_notebook:
        change = {"cells": {"textContent": [{"document": document, "changes": [{}]}]}}
        editor.notify("notebookDocument/didChange", {"notebookDocument": document, "change": change})
    else:
        editor.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{}]})
    assert await editor.actions(URI, "mistkae") == []
    assert "reopen the file" in editor.sent("window/showMessage")[-1]["message"]


@shared
async def test_a_text_past_the_size_limit_is_refused_with_a_message(editor):
    assert await editor.diagnostics(editor.open("untitled:huge", "a" * 32_000_001)) == []
    assert "huge is not checked: it is larger than" in editor.sent("window/showMessage")[-1]["message"]
    editor.close("untitled:huge")


@shared
async def test_replies_to_a_flood_of_requests_arrive_whole(editor):
    editor.open(URI, long_text(50))
    ids = [editor.ask("textDocument/codeAction", editor.action_params(URI, "mistkae")) for _ in range(100)]
    replies = [await editor.reply_to(request_id) for request_id in ids]
    assert all(reply["result"][0]["title"] == 'Change to "mistake"' for reply in replies)


@shared
async def test_a_long_check_shows_its_first_findings_and_gives_way(editor):
    long = editor.open("untitled:long", long_text(6000))
    first = await editor.diagnostics(long)
    assert 0 < len(first) < 5000
    fix_all = editor.action_params(long, only=["source.fixAll"])
    cancelled, overtaken = (editor.ask("textDocument/codeAction", fix_all) for _ in range(2))
    assert await editor.underlined(editor.open(URI, TEXT)) == ["mistkae"]
    assert (await editor.actions(long, "mistkae"))[0]["title"] == 'Change to "mistake"'

    editor.notify("$/cancelRequest", {"id": cancelled})
    assert (await editor.reply_to(cancelled))["error"]["code"] == -32800
    editor.change(long, (0, 0, "We recieve the mail.\n\n"))
    assert (await editor.reply_to(overtaken))["error"]["code"] == -32801

    await editor.wait_for(lambda m: "only the first 5,000" in m.get("params", {}).get("message", ""))
    diagnostics = await editor.diagnostics(long)
    assert len(diagnostics) == 5000 and editor.words(long, diagnostics[:2]) == ["recieve", "mistkae"]
    editor.close(long)


async def test_an_editor_that_pulls_is_never_pushed_to(launch, project):
    editor = await (await launch()).initialize(PULLING)
    assert "diagnosticProvider" in editor.capabilities

    async def after_refresh(uri):
        last_reply = max(n for n, m in enumerate(editor.messages) if "result" in m)
        await editor.wait_for(lambda m: m.get("method") == "workspace/diagnostic/refresh", last_reply)
        return (await editor.pull(uri))["items"]

    uri = editor.open((project / "a.txt").as_uri(), TEXT + "Say hello to the whole wrol")
    await editor.actions(uri, only=["source.fixAll"])  # Waits for the whole check.
    editor.type(uri, "d")
    report = await editor.pull(uri)
    assert editor.words(uri, report["items"]) == ["mistkae"]
    assert editor.words(uri, await after_refresh(uri)) == ["mistkae", "wrold"]

    latest = await editor.pull(uri, report["resultId"])
    assert await editor.pull(uri, latest["resultId"]) == {"kind": "unchanged", "resultId": latest["resultId"]}
    (project / "refuso-words.txt").write_text("mistkae\n")
    assert editor.words(uri, await after_refresh(uri)) == ["wrold"]
    editor.close(uri)
    assert (await editor.pull(uri))["items"] == []

    long = editor.open("untitled:long", long_text(4000))
    counts = [len((await editor.pull(long))["items"])]
    while counts[-1] < 4000:
        counts.append(len(await after_refresh(long)))
    assert counts[-1] == 4000
    assert editor.sent("textDocument/publishDiagnostics") == []


async def test_an_editor_that_cannot_be_told_to_pull_again_gets_everything_at_once(launch):
    editor = await (await launch()).initialize({**CAPABILITIES, "textDocument": {"diagnostic": {}}})
    editor.open(URI, long_text(1000) + "Say hello to the whole wrol")
    editor.type(URI, "d")
    assert len((await editor.pull(URI))["items"]) == 1001


async def test_a_fault_is_reported_without_the_text_and_stops_nothing(launch):
    command = patched_server("""
        import os
        from refuso.rules import formats

        def scan(text, pack):
            print("stray print")
            os.write(1, b"stray write")
            if "secret" in text:
                raise KeyError(text)

        formats.scan = scan
    """)
    editor = await (await launch(*command)).initialize()
    bad = editor.open("untitled:bad", "It was a mistkae to tell her the secret plan.")
    assert await editor.underlined(bad) == ["mistkae"]
    editor.type(bad, " ")
    assert await editor.underlined(bad) == ["mistkae"]
    assert await editor.actions(bad, only=["source.fixAll"]) == []
    [told] = editor.sent("window/showMessage")
    assert "bad is only partly checked" in told["message"] and "KeyError" in told["message"]
    assert await editor.underlined(editor.open(URI, TEXT)) == ["mistkae"]
    editor.change(bad, (33, 40, ""))
    assert len(await editor.actions(bad, only=["source.fixAll"])) == 1

    editor.notify("textDocument/didOpen", {"textDocument": {"text": "the secret plan"}})
    await editor.refusal("textDocument/hover", {"textDocument": "the secret plan"})
    assert await editor.quit() == 0
    log = await editor.log()
    assert "stray print" in log and "stray write" in log and "KeyError" in log
    assert "secret plan" not in log + str(editor.messages)


async def test_notifications_and_closed_files_leave_nothing_behind(launch):
    command = patched_server("""
        import collections, gc, sys
        from refuso_server.lsp.handlers import Handlers

        def count(self, params):
            gc.collect()
            kinds = collections.Counter(type(thing).__name__ for thing in gc.get_objects())
            return [kinds[name] for name in ("Future", "Task", "OpenFile", "Section", "Entry")]

        async def hover(self, params):
            return count(self, params)

        Handlers.hover = hover
    """)
    editor = await (await launch(*command)).initialize()
    counts = []
    for _ in range(2):
        editor.open(URI, TEXT)
        for _ in range(100):
            editor.type(URI, " ")
        await editor.actions(URI, "mistkae")
        editor.close(URI)
        counts.append(await editor.hover(URI, "mistkae"))
    assert counts[0][0] < 20 and counts[1][0] < 20
    assert counts[0][1:] == counts[1][1:]

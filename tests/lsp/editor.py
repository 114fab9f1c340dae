"""A small LSP client that drives the installed server over stdio. It shares no code with the server."""

import asyncio
import itertools
import json
import os
import re
import shutil
import sysconfig

SERVER = shutil.which("refuso", path=sysconfig.get_path("scripts"))
TIMEOUT = 30

CAPABILITIES = {
    "workspace": {"workspaceEdit": {"documentChanges": True}, "workspaceFolders": True},
    "textDocument": {
        "publishDiagnostics": {"codeDescriptionSupport": True},
        "hover": {"contentFormat": ["markdown"]},
    },
    "notebookDocument": {"synchronization": {}},
}
PULLING = {
    **CAPABILITIES,
    "workspace": {**CAPABILITIES["workspace"], "diagnostics": {"refreshSupport": True}},
    "textDocument": {**CAPABILITIES["textDocument"], "diagnostic": {}},
}

_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def position(text, offset, encoding="utf-16"):
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    codec, size = _UNITS[encoding]
    return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec, "surrogatepass")) // size}


def offset_of(text, point, encoding="utf-16"):
    start = [0, *(m.end() for m in re.finditer(r"\r\n|\r|\n", text))][point["line"]]
    codec, size = _UNITS[encoding]
    before = text[start : start + point["character"]].encode(codec, "surrogatepass")[
        : point["character"] * size
    ]
    return start + len(before.decode(codec, "surrogatepass"))


class Editor:
    def __init__(self, process):
        self.process = process
        self.messages = []
        """Everything that the server has sent."""
        self.texts, self.versions = {}, {}
        self.encoding = "utf-16"
        self.settings = {}
        """The answers to `workspace/configuration`, by scope."""
        self._ids = itertools.count(1)
        self._news = asyncio.Event()
        self._log = asyncio.create_task(process.stderr.read())
        self._listener = asyncio.create_task(self._listen())

    @classmethod
    async def launch(cls, *command):
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            *(command or [SERVER]), stdin=pipe, stdout=pipe, stderr=pipe, env=os.environ.copy()
        )
        return cls(process)

    async def initialize(self, capabilities=CAPABILITIES, folders=(), **params):
        folders = [{"uri": folder.as_uri(), "name": folder.name} for folder in folders]
        params = {"processId": None, "capabilities": capabilities, "workspaceFolders": folders, **params}
        self.capabilities = (await self.request("initialize", params))["capabilities"]
        self.encoding = self.capabilities["positionEncoding"]
        self.notify("initialized", {})
        return self

    async def quit(self):
        """Leave as the specification says, and return the exit code."""
        await self.request("shutdown")
        self.notify("exit")
        return await self.exit_code()

    async def exit_code(self):
        await asyncio.wait_for(self._listener, TIMEOUT)
        return await asyncio.wait_for(self.process.wait(), TIMEOUT)

    async def log(self):
        """All of stderr, once the server has ended."""
        return (await self._log).decode()

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        self.process.stdin.close()
        await asyncio.gather(self.process.wait(), self._log, self._listener)

    def send(self, message):
        self.process.stdin.write(frame(message))

    def notify(self, method, params=None):
        self.send({"method": method, "params": params})

    def ask(self, method, params=None):
        """Send a request and return its id."""
        self.send({"id": (request_id := next(self._ids)), "method": method, "params": params})
        return request_id

    async def reply_to(self, request_id):
        return await self.wait_for(lambda m: "method" not in m and m["id"] == request_id)

    async def request(self, method, params=None):
        reply = await self.reply_to(self.ask(method, params))
        assert "error" not in reply, reply
        return reply["result"]

    async def refusal(self, method, params=None):
        return (await self.reply_to(self.ask(method, params)))["error"]

    async def wait_for(self, wanted, since=0):
        async with asyncio.timeout(TIMEOUT):
            while True:
                for message in self.messages[since:]:
                    if wanted(message):
                        return message
                since = len(self.messages)
                assert not self._listener.done(), await self.log()
                self._news.clear()
                await self._news.wait()

    def sent(self, method):
        return [message.get("params") for message in self.messages if message.get("method") == method]

    def open(self, uri, text, language_id="plaintext"):
        self.notify("textDocument/didOpen", {"textDocument": self.item(uri, text, language_id)})
        return uri

    def item(self, uri, text, language_id):
        self.texts[uri], self.versions[uri] = text, self.versions.get(uri, 0) + 1
        return {"uri": uri, "languageId": language_id, "version": self.versions[uri], "text": text}

    def close(self, uri):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def change(self, uri, *edits):
        """Each edit is (start, end, text), in the text that the one before left."""
        document, changes = self.changes(uri, *edits)
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def changes(self, uri, *edits):
        changes = []
        for start, end, new in edits:
            changes.append({"range": self.range(uri, start, end), "text": new})
            self.texts[uri] = self.texts[uri][:start] + new + self.texts[uri][end:]
        self.versions[uri] += 1
        return {"uri": uri, "version": self.versions[uri]}, changes

    def type(self, uri, text):
        self.change(uri, (len(self.texts[uri]), len(self.texts[uri]), text))

    def range(self, uri, start, end):
        text = self.texts[uri]
        return {"start": position(text, start, self.encoding), "end": position(text, end, self.encoding)}

    def span(self, uri, range_):
        return tuple(offset_of(self.texts[uri], range_[side], self.encoding) for side in ("start", "end"))

    def words(self, uri, diagnostics):
        return [self.texts[uri][slice(*self.span(uri, d["range"]))] for d in diagnostics]

    def published(self, uri):
        """Each set of diagnostics pushed for the current version."""
        pushed = self.sent("textDocument/publishDiagnostics")
        return [p["diagnostics"] for p in pushed if (p["uri"], p.get("version")) == (uri, self.versions[uri])]

    async def diagnostics(self, uri):
        """The latest for the current version, as soon as there are any."""
        await self.wait_for(lambda _: self.published(uri), since=max(len(self.messages) - 1, 0))
        return self.published(uri)[-1]

    async def underlined(self, uri):
        return self.words(uri, await self.diagnostics(uri))

    async def until_underlined(self, uri, words):
        def is_so(_):
            return bool(published := self.published(uri)) and self.words(uri, published[-1]) == words

        await self.wait_for(is_so, since=max(len(self.messages) - 1, 0))

    async def pull(self, uri, previous=None):
        params = {"textDocument": {"uri": uri}, "previousResultId": previous}
        return await self.request("textDocument/diagnostic", params)

    def action_params(self, uri, word="", **context):
        start = self.texts[uri].index(word)
        range_ = self.range(uri, start, start + len(word))
        return {"textDocument": {"uri": uri}, "range": range_, "context": {"diagnostics": [], **context}}

    async def actions(self, uri, word="", **context):
        return await self.request("textDocument/codeAction", self.action_params(uri, word, **context))

    async def choose(self, uri, word, title):
        """Take the one quick fix for a word whose title holds `title`."""
        [action] = [action for action in await self.actions(uri, word) if title in action["title"]]
        await self.apply(action)

    async def apply(self, action):
        if "command" in action:
            await self.request("workspace/executeCommand", action["command"])
            return
        [change] = action["edit"]["documentChanges"]
        uri = change["textDocument"]["uri"]
        assert change["textDocument"]["version"] == self.versions[uri]
        edits = [(*self.span(uri, edit["range"]), edit["newText"]) for edit in change["edits"]]
        self.change(uri, *sorted(edits, reverse=True))

    async def hover(self, uri, word):
        point = position(self.texts[uri], self.texts[uri].index(word) + 1, self.encoding)
        return await self.request("textDocument/hover", {"textDocument": {"uri": uri}, "position": point})

    async def _listen(self):
        """Fails on any byte of stdout that is not part of a message."""
        try:
            while first := await self.process.stdout.read(1):
                header = first + await self.process.stdout.readuntil(b"\r\n\r\n")
                length = re.fullmatch(rb"Content-Length: (\d+)\r\n(?:Content-Type: .*\r\n)?\r\n", header)
                assert length, header
                message = json.loads(await self.process.stdout.readexactly(int(length[1])))
                if "method" in message and "id" in message:
                    self._answer(message)
                self.messages.append(message)
                self._news.set()
        finally:
            self._news.set()

    def _answer(self, request):
        result = None
        if request["method"] == "workspace/configuration":
            result = [self.settings.get(item.get("scopeUri")) for item in request["params"]["items"]]
        self.send({"id": request["id"], "result": result})

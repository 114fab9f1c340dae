"""A text that the editor has open, and how far its check has come."""

import re
import time
from collections.abc import Iterator, Sequence

from lsprotocol import types

from refuso import Checker, Finding
from refuso.document import Document, Place
from refuso.settings.files import refuse_if_large
from refuso_server.lsp.buffer import Buffer
from refuso_server.lsp.locations import Location

_BATCH = 6_000
"""Characters that the model reads between two chances to give way."""
_TURN_SECONDS = 0.01
_FIRST_LOOK = 16_000
_LONGEST_WORD = 64
_UNFINISHED_WORD = re.compile(r"(?:[\w'’@-]|[\u0300-\u036f])+\Z")


class OpenFile:
    def __init__(self, item: types.TextDocumentItem, location: Location, buffer: Buffer) -> None:
        self.uri, self.version, self.language_id = item.uri, item.version, str(item.language_id)
        self.location = location
        self.buffer = buffer
        self.checker: Checker | None = None
        self.in_project = False
        self.typing: tuple[int, int] | None = None
        """The span of the word that the last edit left unfinished."""
        self.checked_before = False
        self._document: Document | None = None
        self._horizon: int | None = None
        self._steps: Iterator[None] | None = None
        self._findings: list[Finding] | None = []

    @property
    def busy(self) -> bool:
        return self._steps is not None

    @property
    def large(self) -> bool:
        """Whether the check may take long enough for part of the findings to be worth showing."""
        return len(self.buffer.text) > 2 * _FIRST_LOOK

    @property
    def fault(self) -> Exception | None:
        """A bug in a rule, for which the last `findings` may lack some."""
        return self._document.fault if self._document else None

    def use(self, checker: Checker | None) -> None:
        """Check afresh with this checker. With None, the file has no findings."""
        self.checker, self._document = checker, None
        self._restart()

    def change(self, version: int, changes: Sequence[types.TextDocumentContentChangeEvent]) -> None:
        self.version, self.typing = version, None
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                caret = self.buffer.edit(change.range, change.text)
                word = _UNFINISHED_WORD.search(self.buffer.text, max(0, caret - _LONGEST_WORD), caret)
                # Keystrokes may come several to a change, but a paste with spaces in it is not being typed.
                typed = word and caret - len(change.text) >= word.start() - 1
                self.typing = word.span() if word and typed else None
            else:
                self.buffer.replace(0, len(self.buffer.text), change.text)
                self.typing = None
        self._restart()

    def advance(self) -> None:
        """Check for one short turn."""
        if self._steps is None:
            return
        self._findings = None
        deadline = time.monotonic() + _TURN_SECONDS
        for _ in self._steps:
            if time.monotonic() > deadline:
                return
        self._steps, self.checked_before = None, True
        self.findings()

    def abandon(self) -> None:
        """Stop, with no findings. The next edit starts from nothing."""
        self._document, self._steps, self._findings = None, None, []

    def findings(self) -> list[Finding]:
        """Those of the current version: all of them, unless the file is busy."""
        if self._findings is None:
            self._findings = self._document.findings() if self._document else []
        return self._findings

    def findings_at(self, start: int, end: int) -> list[Finding]:
        """Those that overlap or touch a span."""
        return [f for f in self.findings() if f.start <= end and start <= f.end]

    def languages(self) -> list[str]:
        return self._document.languages() if self._document else []

    def place_of(self, finding: Finding) -> Place:
        assert self._document
        return self._document.place_of(finding)

    def _restart(self) -> None:
        self._steps, self._findings = self._check(), []

    def _check(self) -> Iterator[None]:
        if self.checker is None:
            return
        text = self.buffer.text
        refuse_if_large(len(text))
        if self._document is None:
            self._document = Document(self.checker.settings, self.location.name, self.language_id)
            self._horizon = _FIRST_LOOK
        # Parsing cannot give way, so a large file is first taken as if it grew from its opening lines.
        while self._horizon and self._horizon + _FIRST_LOOK < len(text):
            self._document.update(text[: text.rfind("\n", 0, self._horizon) + 1])
            yield from self.checker.read([self._document], _BATCH)
            self._horizon += max(2 * _FIRST_LOOK, self._horizon // 4)
            yield
        self._horizon = None
        self._document.update(text)
        yield from self.checker.read([self._document], _BATCH)

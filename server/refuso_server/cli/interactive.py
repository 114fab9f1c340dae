"""`--interactive`: one key for each finding."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from refuso.errors import RefusoError
from refuso.rules.garbled import garbled_words
from refuso.settings.files import TextFile
from refuso.syntax.block import Edit
from refuso.text.normalize import fold
from refuso_server.cli.fix import save
from refuso_server.cli.located import Located
from refuso_server.cli.reports import Report
from refuso_server.cli.terminal import BOLD, printable, say
from refuso_server.cli.walk import Found
from refuso_server.dictionaries import save_word

_MOST_SUGGESTIONS = 5
_ALIASES = {" ": "s", "n": "s", "\x04": "q", "": "q"}


class Dialogue:
    def __init__(self, report: Report) -> None:
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
            raise RefusoError("--interactive needs a terminal; elsewhere use --diff or --fix")
        self._report = report
        self._added: set[tuple[Path, str]] = set()
        self._ignored: set[str] = set()
        self.fixed = 0
        self.quit = False

    def review(self, file: Found, source: TextFile, findings: Sequence[Located]) -> list[Located]:
        """Returns the findings that were left. The choices made are saved however the dialogue ends."""
        if next(garbled_words(source.text), None):
            self._report.add(file.name, findings)
            say(f"{file.name}: not changed: mend its encoding first")
            return list(findings)
        dictionaries = {"a": file.resolved.project_dictionary, "p": file.resolved.personal_dictionary}
        edits: list[Edit] = []
        left = []
        try:
            for located in findings:
                finding = located.finding
                word = fold(finding.word or finding.text)
                if (edits and finding.start < edits[-1].end) or any(
                    finding.word and (path, word) in self._added for path in dictionaries.values()
                ):
                    continue
                key = "s" if self.quit or word in self._ignored else self._ask(file, located)
                if key.isdigit():
                    edits.append(Edit(finding.start, finding.end, finding.suggestions[int(key) - 1].text))
                elif not (key in dictionaries and finding.word and self._add(finding.word, key, file)):
                    left.append(located)
                    self.quit |= key == "q"
                    if key == "i":
                        self._ignored.add(word)
        finally:
            if edits:
                save(file, source, edits)
                self.fixed += len(edits)
        return left

    def _add(self, word: str, key: str, file: Found) -> bool:
        try:
            path = save_word(word, file.resolved, personal=key == "p")
        except RefusoError as error:
            say(str(error))
            return False
        self._added.add((path, fold(word)))
        print(printable(f"  added “{word}” to {path}"))
        return True

    def _ask(self, file: Found, located: Located) -> str:
        finding = located.finding
        picks = {str(n): printable(s.text) for n, s in enumerate(finding.suggestions[:_MOST_SUGGESTIONS], 1)}
        actions = {"s": "skip", "i": "skip all like it"}
        if finding.word and file.resolved.project_dictionary:
            actions["a"] = "add to project"
        if finding.word:
            actions["p"] = "add to personal"
        actions["q"] = "quit"
        print()
        self._report.add(file.name, [located])
        for row in filter(None, (picks, actions)):
            print("".join(f"  {self._report.paint(f'[{key}]', BOLD)} {label}" for key, label in row.items()))
        sys.stdout.flush()
        while True:
            key = _read_key().lower()
            key = _ALIASES.get(key, key)
            if key in picks or key in actions:
                return key


def _read_key() -> str:
    """An arrow or function key comes back whole, so that its last letter is not taken for a choice."""
    if sys.platform == "win32":
        import msvcrt

        key = msvcrt.getwch()
        if key == "\x03":
            raise KeyboardInterrupt
        return key + msvcrt.getwch() if key in "\0\xe0" else key
    import select
    import termios
    import tty

    keyboard = sys.stdin.fileno()
    before = termios.tcgetattr(keyboard)
    try:
        tty.setcbreak(keyboard, termios.TCSANOW)
        typed = os.read(keyboard, 1)
        if typed == b"\x1b" and select.select([keyboard], [], [], 0.05)[0]:
            typed += os.read(keyboard, 16)
        return typed.decode(errors="replace")
    finally:
        termios.tcsetattr(keyboard, termios.TCSANOW, before)

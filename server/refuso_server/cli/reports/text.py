"""`path:line:column: severity: message [rule]`, and on a terminal the line with carets."""

import os
import shutil
import unicodedata
from collections.abc import Sequence

from refuso.finding import Severity
from refuso_server.cli.located import Located
from refuso_server.cli.reports import Report
from refuso_server.cli.terminal import BLUE, BOLD, FAINT, RED, YELLOW, printable

_COLOURS = {Severity.ERROR: RED, Severity.WARNING: YELLOW, Severity.INFORMATION: BLUE}
_INDENT = "    "


class TextReport(Report):
    def add(self, name: str, findings: Sequence[Located]) -> None:
        # In a GitHub log, a line that starts with `::` is a command.
        shown = printable(os.path.join(os.curdir, name) if name.lstrip().startswith("::") else name)
        columns = shutil.get_terminal_size().columns if self.stream.isatty() else 0
        lines = []
        for located in findings:
            finding = located.finding
            place = self.paint(f"{shown}:{located.line}:{located.column}:", BOLD)
            severity = self.paint(f"{finding.severity}:", _COLOURS[finding.severity])
            lines.append(
                f"{place} {severity} {printable(finding.message)} {self.paint(f'[{finding.rule}]', FAINT)}\n"
            )
            if columns:
                lines.append(self._excerpt(located, max(columns - len(_INDENT) - 1, 20)))
        self.stream.write("".join(lines))

    def _excerpt(self, located: Located, room: int) -> str:
        """Cut to one row of the terminal, or the carets would not line up."""
        first_line = located.finding.text.partition("\n")[0].partition("\r")[0]
        before, word, after = (
            printable(part.replace("\t", " "))
            for part in (located.before.lstrip(), first_line[:room], located.after)
        )
        word = _clipped(word, room)
        spare = room - _width(word)
        before = _clipped(before[::-1], max(spare - _width(after), spare // 2))[::-1]
        after = _clipped(after, spare - _width(before))
        colour = _COLOURS[located.finding.severity]
        carets = self.paint("^" * max(_width(word), 1), colour)
        return (
            f"{_INDENT}{before}{self.paint(word, colour)}{after}\n{_INDENT}{' ' * _width(before)}{carets}\n"
        )


def _clipped(text: str, room: int) -> str:
    if _width(text) <= room:
        return text
    used = 0
    for end, character in enumerate(text):
        used += _width(character)
        if used >= room:
            return text[:end] + "…" * (room > 0)
    return text


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    spacing = (c for c in text if c == "\xad" or unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in spacing)

"""The unknown words by count, as a word list."""

from collections import Counter
from collections.abc import Sequence
from typing import TextIO

from refuso.text.normalize import fold
from refuso_server.cli.located import Located
from refuso_server.cli.reports import Report
from refuso_server.cli.terminal import Paint, printable


class WordsReport(Report):
    def __init__(self, stream: TextIO, paint: Paint) -> None:
        super().__init__(stream, paint)
        self._spellings: dict[str, Counter[str]] = {}
        self._probably_meant: dict[str, str] = {}

    def add(self, name: str, findings: Sequence[Located]) -> None:
        for finding, *_ in findings:
            # A `wrong-word` is a known word, and listing it would hide its every misuse.
            if finding.word and finding.rule != "wrong-word":
                key = fold(finding.word)
                self._spellings.setdefault(key, Counter())[finding.word] += 1
                if finding.rule == "misspelling" and finding.suggestions:
                    self._probably_meant.setdefault(key, finding.suggestions[0].text)

    def finish(self, troubles: Sequence[str]) -> None:
        for key, spellings in sorted(self._spellings.items(), key=lambda item: (-item[1].total(), item[0])):
            doubt = (
                f", probably a typo for {self._probably_meant[key]}" if key in self._probably_meant else ""
            )
            self.stream.write(
                printable(f"{spellings.most_common(1)[0][0]:<23} # {spellings.total()}{doubt}") + "\n"
            )

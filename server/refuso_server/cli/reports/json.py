"""One JSON array, a finding a line."""

import json
from collections.abc import Sequence

from refuso_server.cli.located import Located
from refuso_server.cli.reports import Report


class JsonReport(Report):
    _started = False

    def add(self, name: str, findings: Sequence[Located]) -> None:
        rows = (json.dumps(_row(name, located)) for located in findings)
        self.stream.write((",\n" if self._started else "[\n") + ",\n".join(rows))
        self._started = True

    def finish(self, troubles: Sequence[str]) -> None:
        self.stream.write("\n]\n" if self._started else "[]\n")


def _row(name: str, located: Located) -> dict[str, object]:
    finding = located.finding
    # These columns are for programs, to which the mark is the first character of the file.
    mark, end_mark = (located.marked and line == 1 for line in (located.line, located.end_line))
    return {
        "path": name,
        "line": located.line,
        "column": located.column + mark,
        "end_line": located.end_line,
        "end_column": located.end_column + end_mark,
        "rule": finding.rule,
        "severity": finding.severity,
        "text": finding.text,
        "suggestions": [suggestion.text for suggestion in finding.suggestions],
        "probabilities": [suggestion.probability for suggestion in finding.suggestions],
        "fixable": finding.fixable,
        "message": finding.message,
    }

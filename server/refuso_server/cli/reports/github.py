"""Workflow commands, which GitHub Actions shows as annotations on the lines of a pull request."""

from collections.abc import Sequence

from refuso.finding import Severity
from refuso_server.cli.located import Located
from refuso_server.cli.reports import Report, project_path
from refuso_server.cli.terminal import printable

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFORMATION: "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


class GithubReport(Report):
    def add(self, name: str, findings: Sequence[Located]) -> None:
        path = project_path(name).as_posix()
        file = printable(path.translate(_IN_PROPERTY))
        lines = []
        for finding, line, column, end_line, end_column, *_ in findings:
            # GitHub takes columns only within one line.
            extent = f"col={column},endColumn={end_column}" if line == end_line else f"endLine={end_line}"
            properties = f"file={file},line={line},{extent},title=refuso ({finding.rule})"
            # The log shows only the message, so it repeats the place.
            message = printable(f"{path}:{line}:{column}: {finding.message}".translate(_IN_MESSAGE))
            lines.append(f"::{_COMMANDS[finding.severity]} {properties}::{message}\n")
        self.stream.write("".join(lines))

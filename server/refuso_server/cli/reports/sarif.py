"""SARIF 2.1.0, for code scanning services."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO
from urllib.parse import quote

from refuso.finding import RULES, Severity
from refuso_server import __version__
from refuso_server.cli.located import Located
from refuso_server.cli.reports import Report, project_path
from refuso_server.cli.terminal import Paint

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFORMATION: "note"}
# In a message, brackets make a link and braces a placeholder.
_LITERAL = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


class SarifReport(Report):
    def __init__(self, stream: TextIO, paint: Paint) -> None:
        super().__init__(stream, paint)
        self._separator = ""
        # Results are written as they come, and the rest of the run after them.
        stream.write(f'{{"$schema": "{_SCHEMA}", "version": "2.1.0", "runs": [{{"results": [')

    def add(self, name: str, findings: Sequence[Located]) -> None:
        path = project_path(name)
        artifact = {"uri": Path(path).as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}
        for located in findings:
            self.stream.write(f"{self._separator}\n{json.dumps(_result(artifact, located))}")
            self._separator = ","

    def finish(self, troubles: Sequence[str]) -> None:
        rules = [
            {"id": rule, "shortDescription": {"text": rule.replace("-", " ").capitalize()}} for rule in RULES
        ]
        notifications = [{"level": "error", "message": _message(trouble)} for trouble in troubles]
        run = {
            "tool": {"driver": {"name": "refuso", "version": __version__, "rules": rules}},
            "invocations": [
                {"executionSuccessful": not troubles, "toolExecutionNotifications": notifications}
            ],
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
        }
        self.stream.write(f"\n], {json.dumps(run).removeprefix('{')}]}}\n")


def _result(artifact: dict[str, str], located: Located) -> dict[str, object]:
    finding, line, column, end_line, end_column, *_ = located
    region = {"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column}
    place = {"artifactLocation": artifact, "region": {**region, "snippet": {"text": finding.text}}}
    result: dict[str, object] = {
        "ruleId": finding.rule,
        "ruleIndex": RULES.index(finding.rule),
        "level": _LEVELS[finding.severity],
        "message": _message(finding.message),
        "locations": [{"physicalLocation": place}],
    }
    if finding.preferred and finding.suggestions:
        replacement = {"deletedRegion": region, "insertedContent": {"text": finding.suggestions[0].text}}
        result["fixes"] = [
            {"artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}]}
        ]
    return result


def _message(text: str) -> dict[str, str]:
    return {"text": text.translate(_LITERAL)}

"""The formats of `--check`. Each is a module here with a subclass of `Report`."""

import io
import os
from collections.abc import Sequence
from importlib import import_module
from pathlib import PurePath
from typing import TextIO

from refuso_server.cli.located import Located
from refuso_server.cli.terminal import Paint


class Report:
    def __init__(self, stream: TextIO, paint: Paint) -> None:
        self.stream, self.paint = stream, paint

    def add(self, name: str, findings: Sequence[Located]) -> None:
        """One file's findings, which are never empty."""
        raise NotImplementedError

    def finish(self, troubles: Sequence[str]) -> None:
        """`troubles` have been printed already, and are given for formats that record them."""


def open_report(format_name: str, stream: TextIO, paint: Paint) -> Report:
    # Only text is for the console. The others go to a file or a program, which expects UTF-8.
    if format_name != "text" and isinstance(stream, io.TextIOWrapper) and not stream.isatty():
        stream.reconfigure(encoding="utf-8", errors=stream.errors)
    report: Report = getattr(import_module(f"{__name__}.{format_name}"), f"{format_name.title()}Report")(
        stream, paint
    )
    return report


def project_path(name: str) -> PurePath:
    """Relative to the current folder if it lies there, which is how CI services and patches find a file."""
    path, here = PurePath(os.path.abspath(name)), os.getcwd()
    return path.relative_to(here) if path.is_relative_to(here) else path

"""Writing to a console that may be a terminal, a log, or unable to show Unicode."""

import codecs
import io
import os
import re
import sys
import time
from contextlib import suppress
from typing import TextIO

BOLD, FAINT, RED, GREEN, YELLOW, BLUE = "1", "2", "31", "32", "33", "36"

# Controls, line separators, the marks that reorder text, and the undecodable bytes of a file's name.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PLAINER = {"“": '"', "”": '"', "‘": "'", "’": "'", "…": "...", "–": "-", "—": "-", "→": "->"}


def printable(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would act on."""
    return _UNSAFE.sub(lambda unsafe: ascii(unsafe[0])[1:-1], text)


def say(message: str) -> None:
    with suppress(OSError):
        print(f"refuso: {printable(message)}", file=sys.stderr)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)


def prepare_streams() -> None:
    codecs.register_error("refuso-console", _substitute)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Closed by the caller.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="refuso-console")


def _substitute(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_PLAINER.get(character) or ascii(character)[1:-1] for character in missing), error.end


def understands_escapes(stream: TextIO) -> bool:
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    return sys.platform != "win32" or any(
        name in os.environ for name in ("WT_SESSION", "TERM", "TERM_PROGRAM")
    )


class Paint:
    def __init__(self, when: str, stream: TextIO) -> None:
        wanted = bool(os.environ.get("FORCE_COLOR")) or understands_escapes(stream)
        self.on = when == "always" or (when == "auto" and wanted and not os.environ.get("NO_COLOR"))

    def __call__(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.on and text else text


class Progress:
    """A counter on the last line of a terminal, shown once the wait is long enough to notice."""

    _EVERY = 0.1

    def __init__(self, wanted: bool) -> None:
        self._wanted = wanted and sys.stderr.isatty()
        self._due = time.monotonic() + 3 * self._EVERY
        self._width = 0

    def show(self, line: str) -> None:
        if self._wanted and (now := time.monotonic()) >= self._due:
            self._due, self._width = now + self._EVERY, max(self._width, len(line))
            print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
            self._width = 0

"""Messages as bytes on the standard streams."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from typing import BinaryIO

_CHUNK = 1 << 20


def claim_stdio() -> tuple[BinaryIO, BinaryIO]:
    """Private copies of stdin and stdout. Whatever else is printed from now on goes to stderr."""
    # Python aborts at exit if a thread is still reading sys.stdin, so the reader gets its own file.
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return streams


def read_messages(stream: BinaryIO) -> Iterator[bytes]:
    """The body of each message, until the stream ends."""
    length = None
    while line := stream.readline(_CHUNK):
        # Searching the line, not just its start, finds the next message after one of a wrong length.
        _, found, value = line.lower().rpartition(b"content-length:")
        if found:
            with contextlib.suppress(ValueError):
                length = max(0, int(value))
        elif length is not None and not line.strip():
            body = bytearray()
            while len(body) < length:
                if not (chunk := stream.read(min(_CHUNK, length - len(body)))):
                    return
                body += chunk
            yield bytes(body)
            length = None


class Writer:
    """Writes whole messages, and calls `on_lost` once nobody reads them."""

    def __init__(self, stream: BinaryIO, on_lost: Callable[[], None]) -> None:
        self._stream = stream
        self._on_lost = on_lost

    def write(self, data: bytes) -> None:
        rest = memoryview(data)
        try:
            while rest:
                rest = rest[self._stream.write(rest) :]
        except OSError:
            self._on_lost()

    def close(self) -> None:
        self._stream.close()

"""Reading and replacing the files that people save, whatever their encoding."""

import codecs
import errno
import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from refuso.errors import LimitError, RefusoError

MAX_FILE_BYTES = 32_000_000


class TextFile(NamedTuple):
    data: bytes
    text: str
    encoding: str
    bom: bytes

    @property
    def has_utf8_mark(self) -> bool:
        """Programs that read UTF-8 keep this mark as a character, unlike that of UTF-16."""
        return self.bom == codecs.BOM_UTF8

    def encode(self, text: str) -> bytes:
        """A new version of the text, saved the way this one was."""
        belies_its_mark = self.bom and self.bom != "\ufeff".encode(self.encoding, "ignore")
        if belies_its_mark or self.bom + self.text.encode(self.encoding, "replace") != self.data:
            raise RefusoError("some of its bytes are not valid in its encoding")
        try:
            return self.bom + text.encode(self.encoding)
        except UnicodeEncodeError as error:
            raise RefusoError(f"{self.encoding} has no “{text[error.start]}”: save it as UTF-8") from None


def decode(data: bytes) -> TextFile:
    import logging

    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # A lost character becomes a finding, with its place.
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    bom = data[: len(data) - len(read.markup)]
    text = read.unicode_markup if read.markup else ""
    return TextFile(data, text or "", read.original_encoding or "utf-8", bom)


def read_bytes(path: Path) -> bytes:
    # Opening a pipe or a device could block for ever.
    if not stat.S_ISREG(path.stat().st_mode):
        raise OSError(errno.EINVAL, "Not a regular file")
    with path.open("rb") as file:
        refuse_if_large(os.fstat(file.fileno()).st_size)
        return file.read()


def read_text(path: Path) -> str:
    """A settings file or word list, with plain line ends."""
    text = decode(read_bytes(path)).text
    if "\0" in text:
        raise RefusoError("it holds NUL bytes: it is binary, or UTF-16 without a byte-order mark")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def refuse_if_large(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(f"it is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB")


def replace_file(path: Path, data: bytes, expected: bytes | None) -> None:
    """Write all of `data` or nothing, if the file still holds `expected` (None: it does not exist).

    A symbolic link stays a link, and the permissions and owner stay as they were.
    """
    import shutil

    target = Path(os.path.realpath(path))
    if expected is not None and not os.access(target, os.W_OK):
        raise RefusoError("it is read-only")
    draft = target.with_name(f".refuso-{os.urandom(6).hex()}.tmp")
    try:
        # A draft of a private file is private from the start.
        mode = 0o666 if expected is None else 0o600
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if expected is not None:
            with suppress(OSError, AttributeError):  # Only some systems and users can set an owner.
                before = target.stat()
                os.chown(draft, before.st_uid, before.st_gid)
            shutil.copystat(target, draft)
            os.utime(draft)
        if (read_bytes(target) if target.exists() else None) != expected:
            raise RefusoError("it has changed since it was read")
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def reason(error: Exception) -> str:
    """The cause alone, for a message that already names the file."""
    return error.strerror if isinstance(error, OSError) and error.strerror else str(error)

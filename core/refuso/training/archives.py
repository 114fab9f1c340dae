"""The plain files inside a folder, an archive or a compressed file, as streams."""

import bz2
import gzip
import io
import lzma
import os
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Any

from refuso.errors import LimitError, RefusoError
from refuso.model.parts import MANIFEST
from refuso.settings.files import reason
from refuso.settings.trust import holds_secrets

Member = tuple[str, io.BufferedReader]
Skipper = Callable[[str, str], None]
"""Is told the name of each thing that is passed over, and why."""

DEEPEST = 4
_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d(?:1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
_COMPRESSED_SUFFIX = re.compile(r"\.(?:gz|bz2|xz)$", re.IGNORECASE)
_NOT_THE_USERS = ("node_modules", "site-packages", "__pycache__", "__MACOSX")
# zipfile raises RuntimeError for a password or an unknown method.
_DAMAGE = (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile)


@contextmanager
def reading(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise RefusoError(f"cannot read {name}: {reason(error)}") from None


def members_of_path(path: Path, name: str, skip: Skipper) -> Iterator[Member]:
    """Each member must be read before the next is asked for."""
    with reading(name):
        if not path.is_dir():
            with path.open("rb") as file:
                yield from members_of_stream(file, name, skip)
            return
        entries = sorted(path.iterdir())
    for entry in entries:
        inner = os.path.join(name, entry.name)
        if entry.is_symlink() or not (entry.is_file() or entry.is_dir()):
            skip(inner, "a link or a special file")
        elif why := "a language pack" if os.path.exists(entry / MANIFEST) else _unwanted(entry.name):
            skip(inner, why)
        else:
            yield from members_of_path(entry, inner, skip)


def members_of_stream(stream: Any, name: str, skip: Skipper, depth: int = 0) -> Iterator[Member]:
    """The first bytes decide, as a pipe or a download may have no suffix."""
    if depth > DEEPEST:
        raise LimitError(f"{name} is packed more than {DEEPEST} times over")
    with reading(name):
        file = io.BufferedReader(stream)
        head = file.peek(tarfile.BLOCKSIZE)
        if opener := next((each for magic, each in _DECOMPRESSORS.items() if re.match(magic, head)), None):
            yield from members_of_stream(opener(file), _COMPRESSED_SUFFIX.sub("", name), skip, depth + 1)
            return
        if head.startswith(b"PK\3\4"):
            listing = _zipped(file)
        elif head[257:265] in (tarfile.POSIX_MAGIC, tarfile.GNU_MAGIC):
            listing = _tarred(file)
        else:
            yield name, file
            return
        for inner, member in listing:
            if why := _unwanted(inner):
                skip(f"{name}/{inner}", why)
            else:
                yield from members_of_stream(member, f"{name}/{inner}", skip, depth + 1)


def _zipped(file: io.BufferedReader) -> Iterator[tuple[str, Any]]:
    # A zip is read from its end, and neither a pipe nor another archive can go back.
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        with zipfile.ZipFile(copy) as archive:
            for entry in archive.infolist():
                if not entry.is_dir():
                    with archive.open(entry.filename) as member:
                        yield entry.filename, member


def _tarred(file: io.BufferedReader) -> Iterator[tuple[str, Any]]:
    with tarfile.open(fileobj=file, mode="r|") as archive:
        for entry in archive:
            if entry.isfile():
                yield entry.name, archive.extractfile(entry)


def _unwanted(name: str) -> str | None:
    parts = [part for part in PurePosixPath(name).parts if part != ".."]
    if any(part.startswith(".") or part in _NOT_THE_USERS for part in parts):
        return "hidden or installed"
    return "it may hold secrets" if holds_secrets(Path(name)) else None

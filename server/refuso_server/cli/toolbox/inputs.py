"""What the toolbox commands share: where their text comes from, and which pack reads it."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from refuso.errors import LimitError, RefusoError
from refuso.model.pack import Pack, open_pack
from refuso.model.parts import MANIFEST
from refuso.model.speller import Passage, Speller
from refuso.settings.files import decode
from refuso.syntax.block import Role
from refuso.text.split import refuse_floods
from refuso.text.tokenize import words

MOST_BYTES = 20_000_000
_SAMPLE = 2_000


def add_text(parser: ArgumentParser, metavar: str = "TEXT") -> None:
    parser.add_argument("text", nargs="*", metavar=metavar, help="default: standard input")


def add_language(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--language", metavar="TAG_OR_PACK", help="en, it or a pack's path; default: detect it"
    )


def text_of(arguments: Sequence[str]) -> str:
    """The arguments as one text, or else standard input."""
    return read("-") if list(arguments) in ([], ["-"]) else _checked(" ".join(arguments))


def pair_of(arguments: Sequence[str], what: str) -> tuple[str, str]:
    """Two arguments, or else two lines of standard input."""
    parts = list(map(_checked, arguments)) or read("-").splitlines()
    if len(parts) != 2:
        raise RefusoError(f"give {what} as two arguments or two lines of standard input, not {len(parts)}")
    return parts[0], parts[1]


def read(path: str) -> str:
    """The text of a file, or of standard input for `-`."""
    name = "standard input" if path == "-" else path
    try:
        if path != "-":
            with Path(path).open("rb") as file:
                data = file.read(MOST_BYTES + 1)
        elif sys.stdin is None or sys.stdin.isatty():
            raise RefusoError("there is no input: give it as arguments, or pipe it in")
        else:
            data = sys.stdin.buffer.read(MOST_BYTES + 1)
    except OSError as error:
        raise RefusoError(f"cannot read {name}: {error.strerror}") from None
    if len(data) > MOST_BYTES:
        raise LimitError(f"{name} is over the limit of {MOST_BYTES // 10**6} MB")
    text = decode(data).text
    if "\0" in text:
        raise RefusoError(f"{name} holds NUL bytes: it is binary, or UTF-16 without a byte-order mark")
    return refuse_floods(text)


def pack_for(language: str | None, text: str, *, must_fit: bool = True) -> Pack:
    """The pack that `--language` names, or else the one that fits the start of `text`."""
    if language is not None:
        is_path = Path(language).name != language or os.path.isfile(Path(language, MANIFEST))
        return open_pack(language) if is_path else Speller([language]).pack(None)
    speller, sample = Speller(), text.lstrip()[:_SAMPLE]
    tag = speller.read([Passage(sample, Role.PROSE)])[0].language
    if tag is None and must_fit and any(words(sample)):
        raise RefusoError("the text is in no language that there is a pack for: choose one with --language")
    return speller.pack(tag)


def _checked(argument: str) -> str:
    try:
        argument.encode()
    except UnicodeEncodeError:
        raise RefusoError("an argument is not text in this terminal's encoding") from None
    return refuse_floods(argument)

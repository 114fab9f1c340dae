"""A user's raw text as the paragraphs that training counts, a few at a time."""

import io
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from refuso.errors import LimitError, RefusoError
from refuso.settings.files import TextFile, decode
from refuso.syntax import Reader
from refuso.syntax.block import Role
from refuso.syntax.kinds import PLAIN, kind_of
from refuso.text.split import refuse_floods
from refuso.training.archives import Member, Skipper, members_of_path, members_of_stream, reading
from refuso.training.download import download, is_url, public

MOST_CHARACTERS = 1_000_000_000
_AT_ONCE = 1 << 21
_REPORT_EVERY = 10_000_000
_NAMED = 3
_WIDEST_WRAP = 132
_BROKEN_WORD = re.compile(r"[-‐\u00ad](?<=[^\W\d_]{2}.)\n[ \t]*+(?=[^\W\d_])")
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1a]")
_SAMPLE = 4000
_ENDINGS = (".", "!", "?", "…", '."', ".”", ".»")


class Texts:
    """Reads the sources of one corpus, and says how far it is and what it leaves out."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._characters = 0
        self._guessed = False

    def of(self, source: str | Path) -> Iterator[str]:
        """Pieces of a file, a folder, a URL or standard input (`-`), with a paragraph a line."""
        shown = public(str(source)) if is_url(source) else "standard input" if source == "-" else str(source)
        skipped: defaultdict[str, list[str]] = defaultdict(list)

        def skip(name: str, why: str) -> None:
            skipped[why].append(name)

        if source == "-":
            if sys.stdin is None or sys.stdin.isatty():
                raise RefusoError("there is no input: name the corpus, or pipe it in")
            members = members_of_stream(sys.stdin.buffer, shown, skip)
        else:
            path = download(str(source), self._report) if is_url(source) else Path(source)
            members = members_of_path(path, str(path), skip)
        self._report(f"reading {shown}")
        found = False
        for piece in self._pieces(members, skip):
            found = found or bool(piece.strip())
            self._count(len(piece))
            yield piece
        notes = [f"skipped {_some(names)}: {why}" for why, names in skipped.items()]
        if not found:
            raise RefusoError("; ".join([f"{shown} holds no text", *notes]))
        for note in notes:
            self._report(note)

    def _pieces(self, members: Iterator[Member], skip: Skipper) -> Iterator[str]:
        for name, file in members:
            for index, (_, text, encoding, _) in enumerate(_chunks(name, file)):
                if not index and _is_binary(text):
                    skip(name, "binary, or UTF-16 without a byte-order mark")
                    break
                if not encoding.startswith("utf") and not self._guessed:
                    self._guessed = True
                    self._report(f"{name} is not UTF-8, so it and any others like it are read as {encoding}")
                try:
                    paragraphs = _paragraphs(name, refuse_floods(_CONTROLS.sub("", text)))
                except RefusoError as error:
                    skip(name, str(error))
                    break
                yield paragraphs

    def _count(self, characters: int) -> None:
        before, self._characters = self._characters, self._characters + characters
        if self._characters > MOST_CHARACTERS:
            raise LimitError(f"the corpus is over the limit of {MOST_CHARACTERS:,} characters")
        if before // _REPORT_EVERY < self._characters // _REPORT_EVERY:
            self._report(f"read {self._characters // 10**6:,} million characters")


def _some(names: list[str]) -> str:
    return ", ".join(names[:_NAMED]) + f" and {len(names) - _NAMED:,} more" * (len(names) > _NAMED)


def _is_binary(text: str) -> bool:
    """A stray NUL does not make a text binary."""
    sample = text[:_SAMPLE]
    is_noisy = "\0" in sample and len(_CONTROLS.findall(sample)) > 2 + len(sample) // 50
    return is_noisy or text.startswith("%PDF-")


def _chunks(name: str, file: io.BufferedReader) -> Iterator[TextFile]:
    """The text, cut between lines or else between words, and so never inside a character."""
    with reading(name):
        data = file.read(_AT_ONCE)
        _, _, encoding, bom = decode(data[:4])
        data = data[len(bom) :]
        gaps = [gap.encode(encoding) for gap in ("\n", "\r", " ")]
        while more := file.read(_AT_ONCE):
            cut = next((at + len(gap) for gap in gaps if (at := data.rfind(gap)) >= 0), len(data))
            cut -= cut % len(gaps[0])
            yield decode(bom + data[:cut])
            data = data[cut:] + more
    yield decode(bom + data)


def _paragraphs(name: str, text: str) -> str:
    """Of markup and code, only the prose and the comments, as the checker reads them."""
    if kind_of(name) is PLAIN:
        return unwrap(text)
    blocks = Reader(name).read(text).blocks
    return "\n".join(" ".join(b.text.split()) for b in blocks if b.role in (Role.PROSE, Role.COMMENT))


def unwrap(text: str) -> str:
    """A line runs on into the next, unless it ends a sentence or is too long to have been wrapped."""
    text = _BROKEN_WORD.sub(
        lambda gap: "" if gap.string[gap.end()].islower() else "-",
        "\n".join(map(str.rstrip, text.splitlines())),
    )
    paragraphs: list[list[str]] = [[]]
    for line in text.split("\n"):
        if line:
            paragraphs[-1].append(line.lstrip())
        if not line or len(line) > _WIDEST_WRAP or line.endswith(_ENDINGS):
            paragraphs.append([])
    return "\n".join(" ".join(lines) for lines in paragraphs if lines)

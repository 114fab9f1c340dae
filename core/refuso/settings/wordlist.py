"""Plain word lists: a word a line, and comments after `#`."""

import os
import re
from pathlib import Path

from refuso.errors import RefusoError
from refuso.settings.files import decode, read_bytes, read_text, reason, replace_file
from refuso.settings.trust import confine
from refuso.text.normalize import normalized

PROJECT_WORDS = "refuso-words.txt"
PERSONAL_WORDS = "words.txt"
_LOCK_SECONDS = 10

_COMMENT = re.compile(r"(?<!\S)#[^\r\n]*")
# Lists also come with commas or quotes from a spreadsheet, Hunspell's /FLAGS, and cspell's marks.
_ENTRY = re.compile(r'([^\s,;"“”*+~/\ufeff\u200b\0-\x1f\ud800-\udfff]+)(?:/\S*)?')


def personal_folder() -> Path:
    """Where the user's own refuso.toml and words.txt live."""
    if chosen := os.environ.get("REFUSO_CONFIG_DIR"):
        return Path(os.path.abspath(chosen))
    import platformdirs

    return platformdirs.user_config_path("refuso", appauthor=False, roaming=True)


def parse_words(text: str) -> frozenset[str]:
    entries = _ENTRY.findall(_COMMENT.sub("", normalized("NFC", text)))
    return frozenset(entry for entry in entries if entry[0] != "!")


def read_words(path: Path) -> frozenset[str]:
    return parse_words(read_text(path))


def add_word(path: Path, word: str, inside: Path | None = None) -> None:
    """Append `word` to the list, making it if need be. With `inside`, write nowhere but in that folder."""
    import filelock

    word = normalized("NFC", word)
    if parse_words(word) != {word} or not word.isprintable():
        raise RefusoError(f"cannot add {word[:80]!r} to {path}: it is not one word")
    try:
        if inside is not None:
            confine(path, inside)
        # One lock for all of a user's lists, so that none is left lying in a project.
        personal_folder().mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(personal_folder() / "words.lock", timeout=_LOCK_SECONDS):
            _append(path, word)
    except (OSError, RefusoError) as error:
        cause = "another program holds the lock" if isinstance(error, filelock.Timeout) else reason(error)
        raise RefusoError(f"cannot add “{word}” to {path}: {cause}") from None


def _append(path: Path, word: str) -> None:
    before = read_bytes(path) if path.exists() else None
    saved = decode(before or b"")
    if "\0" in saved.text:
        raise RefusoError("it holds NUL bytes")
    if word in parse_words(saved.text):
        return
    line_end = next((end for end in ("\r\n", "\n", "\r") if end in saved.text), "\n")
    unfinished = saved.text and not saved.text.endswith(("\n", "\r"))
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, saved.encode(saved.text + (line_end if unfinished else "") + word + line_end), before)

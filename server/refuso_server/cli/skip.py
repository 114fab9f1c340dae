"""Why a file or folder is not worth checking. Each function gives the reason, or None."""

import re
from collections.abc import Collection
from pathlib import PurePath

from refuso.settings.project import DEDICATED_FILES
from refuso.settings.trust import VERSION_CONTROL

SECRETS = "it may hold secrets"
BINARY = "it is binary, or UTF-16 without a byte-order mark"

_FOLDERS = {
    **dict.fromkeys(VERSION_CONTROL, "version control data"),
    **dict.fromkeys(("node_modules", "bower_components", "site-packages", ".yarn"), "installed packages"),
    **dict.fromkeys((".venv", ".tox", ".nox"), "a virtual environment"),
    **dict.fromkeys(("__pycache__", ".ipynb_checkpoints", ".terraform", ".gradle", ".next"), "a cache"),
}
_MARKERS = {
    "pyvenv.cfg": "a virtual environment",
    "conda-meta": "a virtual environment",
    "CACHEDIR.TAG": "a cache",
}
_LOCK_FILE = re.compile(
    r".*[.-]lock(?:file|\.(?:json|ya?ml|hcl|toml))?|pylock\..*toml|go\.sum|npm-shrinkwrap\.json"
)
_GENERATED_NAME = re.compile(
    r".*(?:[.-]min\.(?:[cm]?js|css)|\.bundle\.js|\.(?:js|css)\.map|_pb2(?:_grpc)?\.pyi?|\.pb\.(?:go|cc|h)"
    r"|\.(?:g|freezed)\.dart|\.designer\.cs|\.generated\.\w+)"
)
_GENERATED_HEADER = re.compile(
    r"""^\W{0,20}(?:
        @generated\b | auto-generated>
      | (?=.{0,160}generated\b) (?=.{0,200}\bdo\ not\ (?:edit|modify)\b) (?<=[\#/*!%;"-]\ )
      | this\ (?:file|code)\ (?:is|was|has\ been)\ (?:auto(?:matically\ |-)?|machine[\ -])?generated\b
      | (?:auto(?:matically\ |-)?generated\ (?:by|from) | generated\ by\ (?:cython|gnu|the\ protocol))\b
    )""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_PRIVATE_KEY = re.compile(
    r"^-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----|^PuTTY-User-Key-File", re.MULTILINE
)
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1a]")
_SAMPLE_LENGTH = 8000
_HEADER_LENGTH = 1500
_MINIFIED_SUFFIXES = (".js", ".mjs", ".cjs", ".css", ".svg")
_MINIFIED_LINE = 1000


def folder_by_name(name: str) -> str | None:
    return _FOLDERS.get(name)


def folder_by_entries(names: Collection[str]) -> str | None:
    return next((reason for marker, reason in _MARKERS.items() if marker in names), None)


def file_by_name(name: str) -> str | None:
    if name in DEDICATED_FILES:
        return "a spell checker's settings"
    if _LOCK_FILE.fullmatch(name.lower()):
        return "a lock file"
    return "minified or generated" if _GENERATED_NAME.fullmatch(name.lower()) else None


def unfit_text(text: str) -> str | None:
    """What is never checked, even when it is asked for by name."""
    if text.startswith("%PDF-") or ("\0" in text and _full_of_controls(text.rstrip("\0") or text)):
        return BINARY
    return SECRETS if _PRIVATE_KEY.search(text, 0, _HEADER_LENGTH) else None


def _full_of_controls(text: str) -> bool:
    """A stray NUL does not make a letter binary. Random bytes are about one tenth controls."""
    sample = text[:_SAMPLE_LENGTH]
    return len(_CONTROL.findall(sample)) > max(3, len(sample) // 50)


def machine_made(text: str, path: PurePath) -> str | None:
    if _GENERATED_HEADER.search(text, 0, _HEADER_LENGTH):
        return "its header says that it is generated"
    if path.suffix in _MINIFIED_SUFFIXES and len(text) > _MINIFIED_LINE * (
        text.count("\n") + text.count("\r") + 1
    ):
        return "minified"
    return None

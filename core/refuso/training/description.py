"""What the user says of the language that a pack is for."""

import re
import tomllib
from dataclasses import fields
from pathlib import Path
from typing import Any

from refuso.errors import RefusoError
from refuso.model.language import Language
from refuso.model.lexicon import NOT_IN_VARIANT
from refuso.settings.files import read_text, reason

UNDETERMINED = "und"
_TAG = re.compile(r"(?:[A-Za-z]{2,3}|x(?=-))(?:-[A-Za-z0-9]+)*")
_REWRITES = ("sounds", "forms", "derivations", "inflections")


def is_tag(text: str) -> bool:
    return _TAG.fullmatch(text) is not None


def read_description(path: Path) -> dict[str, Any]:
    """The checked keys of a TOML file's `[language]` table, or of the whole file if it has none."""
    try:
        document = tomllib.loads(read_text(path))
        table = document.get("language", document)
        if not isinstance(table, dict):
            raise RefusoError("`language` must be a table")
        for key, value in table.items():
            _check(key, value)
    except (OSError, RefusoError, tomllib.TOMLDecodeError) as error:
        raise RefusoError(f"{path}: {reason(error)}") from None
    return table


def _check(key: str, value: Any) -> None:
    types = {field.name: field.type for field in fields(Language)}
    if key not in types:
        raise RefusoError(f"unknown key `{key}`; choose from {', '.join(types)}")
    if key in _REWRITES:
        for rule in value if isinstance(value, list) else [value]:
            _check_rule(key, rule)
    elif types[key] in (str, bool):
        if type(value) is not types[key]:
            raise RefusoError(f"`{key}` must be {'a string' if types[key] is str else 'true or false'}")
    elif not _are_strings(value) or not all(value):
        raise RefusoError(f"`{key}` must be a list of strings, none of them empty")
    elif key == "variants" and len(value) > len(NOT_IN_VARIANT):
        raise RefusoError(f"`variants` can hold at most {len(NOT_IN_VARIANT)} tags")


def _check_rule(key: str, rule: Any) -> None:
    if not _are_strings(rule) or len(rule) < 2 or (key == "sounds" and len(rule) > 2):
        wanted = "one replacement" if key == "sounds" else "its replacements"
        raise RefusoError(f"each rule of `{key}` must be a list of a pattern and {wanted}, not {rule!r}")
    try:
        pattern = re.compile(rule[0], re.MULTILINE)
        # Sounds are rewritten for many words at once, a word a line.
        if key == "sounds" and pattern.sub(rule[1], "a\nb\n").count("\n") != 2:
            raise re.error("it must leave line breaks alone: write [^a\\n] for [^a]")
    except (re.error, IndexError) as error:
        raise RefusoError(f"the rule {rule!r} of `{key}` is wrong: {error}") from None


def _are_strings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)

"""Path patterns in the syntax of .gitignore, matched in linear time."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from refuso.errors import SettingsError

MAX_GLOB_LENGTH = 1000

_TOKEN = re.compile(
    r"""(?P<folders> (?<![^/]) \*\*+ / )
      | (?P<everything> (?<![^/]) \*\*+ \Z )
      | (?P<star> \*+ )
      | (?P<one> \? )
      | \[ (?P<negated> [!^]?+ ) (?P<members> \]?+ (?: \[:\w+:\] | \\. | [^\]\\] )*+ ) \]
      | (?P<unfinished> \[ | \\\Z )
      | \\? (?P<literal> . )""",
    re.VERBOSE | re.DOTALL,
)
_WILDCARDS = {"folders": "(?:.*/)?", "everything": ".*[^/]", "star": "[^/]*", "one": "[^/]"}
# An entry is matched with one of these after its path.
_FILE, _FOLDER = "\0f", "\0d"


class Globs:
    def __init__(self, patterns: Iterable[str], folder: PurePath | None, lenient: bool = False) -> None:
        """Patterns are relative to `folder`, or with None to the top of the disk.

        `lenient` drops a malformed pattern, as git does.
        """
        import re2

        self._base = folder.parts if folder else None
        self._verdicts: list[bool] = []
        options = re2.Options()
        options.log_errors, options.dot_nl, options.max_mem = False, True, 64 << 20
        self._set = re2.Set.FullMatchSet(options)
        for pattern in patterns:
            if pattern.strip() and not pattern.startswith("#"):
                try:
                    self._set.Add(_translate(pattern.removeprefix("!")))
                    self._verdicts.append(not pattern.startswith("!"))
                except (ValueError, re2.error):
                    if not lenient:
                        raise SettingsError(f"“{pattern[:80]}” is not a valid path pattern") from None
        try:
            self._set.Compile()
        except re2.error:
            raise SettingsError("the path patterns are too many") from None

    def verdict(self, parts: tuple[str, ...], is_folder: bool) -> bool | None:
        """True if the entry is matched, False if `!` lets it back in, None if no pattern speaks of it."""
        base = parts[:1] if self._base is None else self._base
        if len(parts) <= len(base) or parts[: len(base)] != base:
            return None
        entry = "/".join(parts[len(base) :]) + (_FOLDER if is_folder else _FILE)
        matched = self._set.Match(entry.encode(errors="replace"))  # A name need not be valid Unicode.
        return self._verdicts[max(matched)] if matched else None


def matches(stack: Sequence[Globs], parts: tuple[str, ...], is_folder: bool = False) -> bool:
    """Whether the last pattern that speaks of this very entry matches it."""
    for globs in reversed(stack):
        if (verdict := globs.verdict(parts, is_folder)) is not None:
            return verdict
    return False


def covers(stack: Sequence[Globs], path: PurePath, is_folder: bool = False) -> bool:
    """Whether `path`, or a folder that it lies in, is matched."""
    parts = path.parts
    above = (matches(stack, parts[:depth], is_folder=True) for depth in range(len(parts)))
    return bool(stack) and (matches(stack, parts, is_folder) or any(above))


def _translate(glob: str) -> str:
    if len(glob) > MAX_GLOB_LENGTH:
        raise ValueError(glob)
    glob = glob.rstrip(" ") + " " * (glob.endswith(" ") and glob.rstrip(" ").endswith("\\"))
    ending = r"\x00d" if glob.endswith("/") else r"\x00[df]"
    glob = glob.removesuffix("/")
    anywhere = "" if "/" in glob else _WILDCARDS["folders"]
    return anywhere + _TOKEN.sub(_translate_token, glob.removeprefix("/")) + ending


def _translate_token(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "literal":
            return re.escape(token["literal"])
        case "members":
            return f"[^{token['members']}/]" if token["negated"] else f"[{token['members']}]"
        case "unfinished" | None:
            raise ValueError(token.string)
        case wildcard:
            return _WILDCARDS[wildcard]

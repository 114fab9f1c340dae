"""The settings in force for one file. Hashable, so that equal settings share a checker."""

from dataclasses import dataclass
from pathlib import Path

from refuso.finding import Severity


@dataclass(frozen=True)
class Settings:
    languages: tuple[str, ...] = ()
    """Tags such as `it` or `en-GB`. Empty means every built-in pack and every one in `packs`."""
    packs: tuple[Path, ...] = ()
    words: frozenset[str] = frozenset()
    flagged: tuple[tuple[str, str | None], ...] = ()
    """Words to always flag, each with its replacement."""
    ignore_patterns: tuple[str, ...] = ()
    severities: tuple[tuple[str, Severity | None], ...] = ()
    """By rule; None turns the rule off."""
    level: Severity = Severity.INFORMATION
    date_format: str | None = None

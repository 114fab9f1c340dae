"""One source of settings, and how sources combine."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from refuso.finding import Severity
from refuso.settings.globs import Globs, covers
from refuso.settings.values import Settings
from refuso.text.normalize import fold


@dataclass(eq=False)
class Layer:
    origin: str
    """Names the source in messages."""
    languages: tuple[str, ...] = ()
    packs: list[Path] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    flagged: dict[str, str | None] = field(default_factory=dict)
    ignore_patterns: list[str] = field(default_factory=list)
    severities: dict[str, Severity | None] = field(default_factory=dict)
    level: Severity | None = None
    date_format: str | None = None
    exclude: list[Globs] = field(default_factory=list)
    overrides: list[tuple[Globs, "Layer"]] = field(default_factory=list)

    def in_force(self, path: Path | None) -> Iterator["Layer"]:
        yield self
        if path is not None:
            yield from (layer for paths, layer in self.overrides if covers([paths], path))


def merge(layers: Sequence[Layer]) -> Settings:
    """Lists add up. Elsewhere the last layer wins, also between accepting a word and flagging it."""
    flagged: dict[str, tuple[str, str | None]] = {}
    severities: dict[str, Severity | None] = {}
    for layer in layers:
        if flagged:
            for word in layer.words:
                flagged.pop(fold(word), None)
        flagged |= {fold(word): (word, replacement) for word, replacement in layer.flagged.items()}
        severities |= layer.severities
    strongest_first = layers[::-1]
    return Settings(
        languages=next((layer.languages for layer in strongest_first if layer.languages), ()),
        packs=tuple(dict.fromkeys(pack for layer in layers for pack in layer.packs)),
        words=frozenset().union(*(layer.words for layer in layers)),
        flagged=tuple(flagged.values()),
        ignore_patterns=tuple(dict.fromkeys(p for layer in layers for p in layer.ignore_patterns)),
        severities=tuple(sorted(severities.items())),
        level=next((layer.level for layer in strongest_first if layer.level), Severity.INFORMATION),
        date_format=next((layer.date_format for layer in strongest_first if layer.date_format), None),
    )

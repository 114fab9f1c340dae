"""Lenient access to another tool's settings: checking their types is that tool's job."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from refuso.settings.layer import Layer
from refuso.settings.loader import Loader
from refuso.settings.patterns import compile_pattern


def add_pattern(layer: Layer, pattern: str, path: Path, loader: Loader) -> None:
    with loader.reporting(path):
        compile_pattern(pattern)
        layer.ignore_patterns.append(pattern)


def items(config: Mapping[str, Any], key: str, kind: type) -> list[Any]:
    """The values of one type under `key`, which may hold a list or a lone value."""
    value = config.get(key)
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, kind)]


def table_at(config: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    return value if isinstance(value := config.get(key), dict) else {}

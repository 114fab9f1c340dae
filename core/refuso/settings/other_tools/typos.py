"""The settings of typos."""

import re
from pathlib import Path

from refuso.settings.globs import Globs
from refuso.settings.layer import Layer
from refuso.settings.loader import Loader
from refuso.settings.other_tools.fields import add_pattern, items, table_at

FILES = ("typos.toml", "_typos.toml", ".typos.toml", "Cargo.toml", "pyproject.toml")


def read(path: Path, folder: Path, loader: Loader) -> Layer | None:
    tables = {
        "pyproject.toml": ["tool.typos"],
        "Cargo.toml": ["workspace.metadata.typos", "package.metadata.typos"],
    }.get(path.name, [""])
    config = next(filter(None, (loader.toml(path, table) for table in tables)), None)
    if config is None:
        return None
    layer = Layer(str(path))
    excluded = items(table_at(config, "files"), "extend-exclude", str)
    kinds = [table_at(table_at(config, "type"), name) for name in table_at(config, "type")]
    for section in (table_at(config, "default"), *kinds):
        for typed, meant in table_at(section, "extend-words").items():
            if str(meant).lower() == typed.lower():
                layer.words.add(typed)
            else:
                layer.flagged[typed] = str(meant) or None
        names = [name for name, meant in table_at(section, "extend-identifiers").items() if name == meant]
        # Rust's flag R makes CRLF a line end, which it already is for us.
        patterns = [
            re.sub(r"\(\?([a-zA-Z]*)R([a-zA-Z]*)", r"(?m\1\2", p)
            for p in items(section, "extend-ignore-re", str)
        ]
        for first in range(0, len(names), 50):
            patterns.append(rf"\b(?:{'|'.join(map(re.escape, names[first : first + 50]))})\b")
        for pattern in patterns:
            add_pattern(layer, pattern, path, loader)
        if section.get("check-file") is False:
            excluded += items(section, "extend-glob", str)
    if excluded:
        layer.exclude.append(Globs(excluded, folder, lenient=True))
    return layer

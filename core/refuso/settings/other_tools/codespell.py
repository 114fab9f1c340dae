"""codespell's settings."""

import re
from collections.abc import Mapping
from pathlib import Path

from refuso.errors import SettingsError
from refuso.settings.globs import Globs
from refuso.settings.layer import Layer
from refuso.settings.loader import Loader
from refuso.settings.other_tools.fields import add_pattern, items
from refuso.settings.schema import portable_glob

FILES = ("pyproject.toml", "setup.cfg", ".codespellrc")


def read(path: Path, folder: Path, loader: Loader) -> Layer | None:
    config = loader.toml(path, "tool.codespell") if path.suffix == ".toml" else _ini_section(path, loader)
    if not config:
        return None

    def listed(key: str) -> list[str]:
        text = re.sub(r"\s[#;].*", "", "\n".join(items(config, key, str)))
        return [entry for part in re.split("[,\n]", text) if (entry := part.strip().strip("\"'"))]

    layer = Layer(str(path), words=set(listed("ignore-words-list")))
    for name in listed("ignore-words"):
        with loader.reporting(path):
            layer.words |= loader.words(name, folder)
    for pattern in items(config, "ignore-regex", str):
        add_pattern(layer, pattern, path, loader)
    for pattern in items(config, "ignore-multiline-regex", str):
        add_pattern(layer, f"(?s){pattern}", path, loader)
    if skipped := listed("skip"):
        layer.exclude.append(Globs(map(_from_fnmatch, skipped), folder, lenient=True))
    return layer


def _ini_section(path: Path, loader: Loader) -> Mapping[str, str] | None:
    text = loader.text(path)
    if "[codespell]" not in text:
        return None
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text)
    except configparser.Error:
        raise SettingsError("not a valid INI file") from None
    return dict(parser["codespell"]) if parser.has_section("codespell") else None


def _from_fnmatch(pattern: str) -> str:
    """In codespell's patterns a star also crosses folders."""
    glob = portable_glob(pattern)
    return re.sub(r"(?<=/)\*+(?=[^/*])", "**/*", re.sub(r"(^|/)\*/", r"\1**/", glob))

"""The words and ignored paths that a repository already keeps for other spell checkers.

Each tool is a module with its `FILES` and `read(path, folder, loader)`.
"""

from pathlib import Path

from refuso.settings.layer import Layer
from refuso.settings.loader import Loader
from refuso.settings.other_tools import codespell, cspell, typos

_TOOLS = (cspell, typos, codespell)

FILES = frozenset(name for tool in _TOOLS for name in tool.FILES)
"""Relative to the folder that they speak for."""
SHARED_FILES = frozenset({"package.json", "Cargo.toml", "pyproject.toml", "setup.cfg"})


def read(folder: Path, present: frozenset[str], loader: Loader) -> list[Layer]:
    """A layer for each of the `present` files that holds a spell checker's settings."""
    layers = []
    for tool in _TOOLS:
        for name in filter(present.__contains__, tool.FILES):
            with loader.reporting(folder / name):
                if layer := tool.read(folder / name, folder, loader):
                    layers.append(layer)
    return layers

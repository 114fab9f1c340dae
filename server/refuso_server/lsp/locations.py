"""What a document's URI says about where and what it is."""

import os
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

_CELL = re.compile(r"vscode-notebook-cell:(//[^/]*)?")


class Location(NamedTuple):
    path: Path | None
    """The file whose settings apply; None for a text that is not saved."""
    name: str
    """Tells its kind."""


def locate(uri: str, windows: bool = os.name == "nt") -> Location:
    if cell := _CELL.match(uri):
        # A cell's URI is its notebook's, with another scheme and a fragment. In a remote window it keeps
        # the window's host, such as `127.0.0.1:8080` or `wsl+Ubuntu`, though the file is on this machine.
        host = cell[1] or ""
        is_share = windows and not re.search("[:+]", unquote(host))
        path = file_path(f"file:{host if is_share else ''}{uri[cell.end() :]}", windows)
    else:
        path = file_path(uri, windows) if uri[:5].lower() == "file:" else None
    return Location(path, str(path) if path else unquote(uri.partition("?")[0]).rpartition("/")[2])


def file_path(uri: str, windows: bool = os.name == "nt") -> Path | None:
    """None if the URI names no file, as for Neovim's unnamed buffers, which are `file://`."""
    try:
        _, host, path, _, _ = urlsplit(uri)
        path = unquote(path, errors="surrogateescape")
        os.fsencode(path)
    except ValueError:
        return None
    if not path.startswith("/") or path == "/" or "\0" in path:
        return None
    if host not in ("", "localhost"):
        return Path(f"//{unquote(host)}{path}")
    return Path(path[1:] if windows and path[2:3] == ":" else path)

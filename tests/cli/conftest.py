import gc
import io
import json
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from refuso_server.main import main


class Run(NamedTuple):
    status: int
    raw: bytes
    err: str

    @property
    def out(self):
        return self.raw.decode()

    @property
    def rows(self):
        return json.loads(self.raw)

    @property
    def paths(self):
        return list(dict.fromkeys(Path(row["path"]).as_posix() for row in self.rows))


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Writes files into a repository that is the current folder."""
    root = tmp_path / "project"
    (root / ".git").mkdir(parents=True)
    monkeypatch.chdir(root)

    def write(files):
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return root

    return write


@pytest.fixture
def check(project, monkeypatch, capsysbinary):
    """Runs `server --check` in this process, which spares each test the start-up."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["server", "--check", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        handler, threshold = signal.getsignal(signal.SIGTERM), gc.get_threshold()
        try:
            status = main()
        except SystemExit as stop:
            status = stop.code
        finally:
            signal.signal(signal.SIGTERM, handler)
            gc.set_threshold(*threshold)
            gc.unfreeze()
        out, err = capsysbinary.readouterr()
        return Run(status, out, err.decode())

    return run


@pytest.fixture
def server():
    """The installed command."""
    return str(Path(sys.executable).with_name("server"))

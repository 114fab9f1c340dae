import os
import shutil
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def need():
    """Skips a test for want of an editor, except under .ci/run, which has installed them all."""

    def check(found, name):
        if not found:
            stop = pytest.fail if os.environ.get("REFUSO_REQUIRE_EDITORS") else pytest.skip
            stop(f"needs {name}: see docs/editors.md")
        return found

    return check


@pytest.fixture(scope="session")
def refuso_program():
    return Path(shutil.which("refuso", path=Path(sys.executable).parent))


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my progetto è"
    folder.mkdir()
    (folder / "refuso.toml").touch()
    return folder


@pytest.fixture
def terminal_environment(tmp_path, refuso_program):
    """`refuso` on the PATH, and none of the user's own editor settings."""
    folders = {
        f"XDG_{kind}_HOME": str(tmp_path / kind.lower()) for kind in ("CONFIG", "DATA", "STATE", "CACHE")
    }
    return os.environ | folders | {"PATH": os.pathsep.join([str(refuso_program.parent), *os.get_exec_path()])}

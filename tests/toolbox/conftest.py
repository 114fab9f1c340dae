import json
import shutil
import subprocess
import sysconfig

import pytest

from refuso.model.pack import open_pack

COMMAND = shutil.which("refuso", path=sysconfig.get_path("scripts"))


@pytest.fixture(scope="session")
def english():
    return open_pack("en")


@pytest.fixture(scope="session")
def italian():
    return open_pack("it")


@pytest.fixture
def pack_copy(tmp_path, italian):
    return shutil.copytree(italian.folder, tmp_path / "my pack")


@pytest.fixture
def refuso():
    """Runs the installed command. Gives its exit code, output and errors."""

    def run(*arguments, stdin=b""):
        done = subprocess.run([COMMAND, *map(str, arguments)], input=stdin, capture_output=True, timeout=120)
        return done.returncode, *(out.decode().replace("\r\n", "\n") for out in (done.stdout, done.stderr))

    return run


@pytest.fixture
def refuso_json(refuso):
    def run(*arguments, stdin=b""):
        code, output, errors = refuso(*arguments, "--json", stdin=stdin)
        assert (code, errors) == (0, "")
        return json.loads(output)

    return run

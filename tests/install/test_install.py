"""Installed outside the checkout, from a wheel or a git URL, refuso works offline and finds the same."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
FILES = {
    "letter.txt": "I did not recieve it on 31/02/2026.\n\nIl gatot dorme in via Po 1, 20121 Roma.\n",
    "notes.md": "# Notes\n\nThere is a mistkae in *this* line, but not in `wrold`.\n",
    "greet.py": "# Say hello to the whole wrold.\nprint(1)\n",
}
NO_NETWORK = """
import os, sys

def refuse(event, _):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        print("the network was used", file=sys.stderr, flush=True)
        os._exit(99)

sys.addaudithook(refuse)
"""
PIP_OFFLINE = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]


def requirements(name):
    """Every installed distribution that `name` needs at run time."""
    for requirement in map(Requirement, distribution(name).requires or ()):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield distribution(requirement.name)
            yield from requirements(requirement.name)


def install(source, folder):
    """Makes an environment of `source` and only its declared dependencies, and returns its script folder."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    python = shutil.which("python", path=paths["scripts"])
    # pip and the build backend are lent for the install alone.
    lent = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}
    pip = [python, "-m", "pip", "install", "--ignore-installed", *PIP_OFFLINE, source]
    subprocess.run(pip, env=lent, cwd=folder, check=True)

    packages = Path(paths["purelib"])
    entries = {
        needed.locate_file(top)
        for needed in requirements("refuso")
        for top in {file.parts[0] for file in needed.files} - {"..", "__pycache__"}
    }
    for entry in entries:
        (packages / entry.name).symlink_to(entry, target_is_directory=entry.is_dir())
    (packages / "no_network.py").write_text(NO_NETWORK, encoding="utf-8")
    (packages / "no_network.pth").write_text("import no_network\n", encoding="utf-8")
    return paths["scripts"]


def findings(scripts, program, folder):
    command = [shutil.which(program, path=scripts), "--check", "--format", "json", *FILES]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 1 and done.stdout, done.stderr
    return [
        (
            found["path"],
            found["line"],
            found["column"],
            found["rule"],
            found["text"],
            found["suggestions"][:1],
        )
        for found in json.loads(done.stdout)
    ]


@pytest.fixture
def wheel(tmp_path):
    subprocess.run([sys.executable, "-m", "pip", "wheel", *PIP_OFFLINE, "-w", tmp_path, ROOT], check=True)
    (built,) = tmp_path.glob("refuso-*-py3-none-any.whl")
    return built


@pytest.fixture
def git_url():
    """The last commit, so this also fails when a file that refuso needs was never committed."""
    if not ((ROOT / ".git").exists() and shutil.which("git")):
        pytest.skip("not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_an_installed_copy_finds_the_same_offline(source, request, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    expected = findings(Path(sys.executable).parent, "refuso", tmp_path)
    assert {"recieve", "31/02/2026", "gatot", "mistkae", "wrold"} <= {found[4] for found in expected}

    scripts = install(request.getfixturevalue(source), tmp_path / "environment")

    assert findings(scripts, "refuso", tmp_path) == expected
    assert findings(scripts, "server", tmp_path) == expected

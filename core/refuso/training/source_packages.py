"""Fetch the word lists of the built-in packs, at fixed versions, with pip, npm and Debian's apt-get."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PYPI = {"spacy-lookups-data": "1.0.5", "codespell": "2.4.3"}
JARGON = {
    "aws": "4.0.17", "companies": "3.2.14", "cpp": "7.2.1", "csharp": "4.0.8", "css": "4.1.2",
    "data-science": "2.0.17", "docker": "1.1.17", "dotnet": "5.0.15", "filetypes": "3.0.18",
    "fullstack": "3.2.9", "git": "3.1.1", "golang": "6.0.30", "html": "4.0.16", "k8s": "1.0.13",
    "latex": "5.1.0", "lua": "4.0.8", "node": "5.0.9", "npm": "5.2.59", "people-names": "1.1.16",
    "php": "4.1.3", "public-licenses": "2.0.17", "python": "4.5.4", "ruby": "5.1.4", "rust": "4.1.2",
    "shell": "1.2.0", "sql": "2.2.1", "typescript": "3.2.3",
}  # fmt: skip
NPM = {
    **{f"@cspell/dict-{name}": version for name, version in JARGON.items()},
    "@cspell/dict-software-terms": "5.4.11",
    "@cspell/dict-en-common-misspellings": "2.2.7",
    **{f"italian-{name}-dict": "3.4.0" for name in ("verbs", "words", "adjectives")},
}


def fetch_sources(folder: Path) -> None:
    """Unpack each package that `folder` lacks into a subfolder of its name."""
    wanted = [("scowl", _from_debian, "scowl")]
    wanted += [(name, _from_pypi, f"{name}=={version}") for name, version in PYPI.items()]
    wanted += [
        (name.lstrip("@").replace("/", "-"), _from_npm, f"{name}@{version}") for name, version in NPM.items()
    ]
    folder.mkdir(parents=True, exist_ok=True)
    for name, fetch, package in wanted:
        if not (folder / name).exists():
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                fetch(package, Path(scratch))
                Path(scratch, "package").rename(folder / name)


def _from_debian(package: str, scratch: Path) -> None:
    _run(scratch, "apt-get", "-qq", "download", package)
    _run(scratch, "dpkg", "-x", next(scratch.glob("*.deb")).name, "package")


def _from_pypi(package: str, scratch: Path) -> None:
    _run(scratch, sys.executable, "-m", "pip", "download", "-q", "--no-deps", package)
    shutil.unpack_archive(next(scratch.glob("*.whl")), scratch / "package", "zip")


def _from_npm(package: str, scratch: Path) -> None:
    _run(scratch, "npm", "pack", "--silent", package)
    _run(scratch, "tar", "xzf", next(scratch.glob("*.tgz")).name)


def _run(folder: Path, *command: str) -> None:
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)

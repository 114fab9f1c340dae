import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from refuso.model.pack import BUILT_IN, BUILT_IN_TAGS

REFUSO = shutil.which("refuso", path=Path(sys.executable).parent)


@pytest.fixture
def project(tmp_path):
    shutil.copytree(BUILT_IN / "en", tmp_path / "mine")
    (tmp_path / "refuso.toml").write_text('packs = ["mine"]\nlanguages = ["en"]\n')
    (tmp_path / "a.txt").write_text("I know thay the letter form the bank has a mistkae.\n")
    return tmp_path


def check(project):
    return subprocess.run([REFUSO, "--check", "a.txt"], cwd=project, capture_output=True, text=True)


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


DAMAGE = {
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:1000]),
    "emptied": lambda path: path.write_bytes(b""),
    "missing": Path.unlink,
    "flipped": flip_a_bit,
}


def test_a_copy_of_a_pack_works(project):
    assert check(project).returncode == 1


@pytest.mark.parametrize(
    ("part", "damage"),
    [(part, damage) for part in ("lexicon.bin", "pack.json") for damage in DAMAGE]
    + [
        (f"{part}.bin", "flipped")
        for part in ("channel", "search", "letters", "confusions", "ngrams", "network")
    ],
)
def test_a_damaged_pack_is_named(project, part, damage):
    DAMAGE[damage](project / "mine" / part)
    done = check(project)
    assert done.returncode == 2
    assert "mine" in done.stderr and part in done.stderr and "Traceback" not in done.stderr


def test_a_later_format_is_refused_by_name(project):
    manifest = project / "mine/pack.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_bytes()), "format": 99}))
    done = check(project)
    assert done.returncode == 2
    assert "mine has format 99" in done.stderr


@pytest.mark.parametrize("tag", BUILT_IN_TAGS)
def test_a_built_in_pack_is_small_and_has_its_data_card(tag):
    assert sum(path.stat().st_size for path in (BUILT_IN / tag).iterdir()) < 25_000_000
    assert "CC BY-SA 4.0" in (BUILT_IN / tag / "README.md").read_text("utf-8")

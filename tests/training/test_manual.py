"""The examples of docs/packs.md, run in order in one folder."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from training import corpora

MANUAL = Path(__file__).parents[2] / "docs" / "packs.md"


def blocks(kind):
    text = MANUAL.read_text(encoding="utf-8").partition("\n## The built-in packs")[0]
    return "".join(re.findall(rf"^```{kind}\n(.*?)^```", text, re.M | re.S))


@pytest.fixture(autouse=True)
def texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONUTF8", "1")
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "a.txt").write_text(corpora.german(), encoding="utf-8")


def test_the_commands(refuso):
    examples = re.findall(r"^\$ (cat|refuso) (.*)\n((?:(?!\$ ).*\n)*)", blocks("console"), re.M)
    assert len(examples) == blocks("console").count("$ ") > 0
    for program, arguments, shown in examples:
        if program == "cat":
            Path(arguments).write_text(shown, encoding="utf-8")
            continue
        code, output, errors = refuso(*shlex.split(arguments))
        assert code == int("--check" in arguments), errors
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown, output, flags), output


def test_the_python():
    examples = doctest.DocTestParser().get_doctest(blocks("pycon"), {}, MANUAL.name, str(MANUAL), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed

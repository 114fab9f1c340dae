import doctest
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def block(kind):
    return re.search(rf"^```{kind}\n(.*?)^```", (ROOT / "README.md").read_text("utf-8"), re.M | re.S)[1]


def test_the_first_command_prints_what_is_shown(server, monkeypatch):
    monkeypatch.setenv("PYTHONUTF8", "1")
    arguments = block("sh").partition(".venv/bin/server")[2].split()
    done = subprocess.run([server, *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.stdout == block("text")


def test_the_python():
    examples = doctest.DocTestParser().get_doctest(block("pycon"), {}, "README.md", "README.md", 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed

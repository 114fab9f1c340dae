"""Text that nobody would write. benchmarks/bad_input.py has the same kinds at full size."""

import subprocess

import pytest

from refuso.rules import formats

TYPO = "It was a mistkae to leave the door open."
ODD = {
    "a long line": "All is well in the quiet garden. " * 4000,
    "a long word": "abcde" * 25_000,
    "nested brackets": "([{" * 3000 + "a" + "}])" * 3000,
    "nested quotes": "“'\"" * 3000 + "a" + "\"'”" * 3000,
    "nested block quotes": "> " * 3000 + "a",
    "combining marks": "e" + "\u0301\u0323" * 5000,
    "all typos": "Teh quikc borwn fxo jumsp ovre teh lazzy dgo. " * 50,
}


@pytest.mark.parametrize("text", ODD.values(), ids=ODD)
def test_odd_text_hides_no_typo_and_is_kept_by_a_fix(project, check, text):
    files = {
        "a.md": f"{text}\n\n{TYPO}\n",
        "a.py": f"# {text}\nx = 1\n# {TYPO}\n",
        "a.txt": f"{text}\n\n{TYPO}\n",
    }
    root = project(files | {"refuso.toml": 'flagged = {door = "gate"}'})
    run = check("--format", "json")
    assert run.status == 1, run.err
    assert [row["path"] for row in run.rows if row["text"] == "mistkae"] == list(files)
    if text is not ODD["all typos"]:
        check("--fix")
        for name in files:
            fixed = (root / name).read_text("utf-8")
            assert text in fixed and fixed.endswith("gate open.\n")


def test_empty_files_make_no_noise(project, server):
    project({"a.txt": "", "mark.txt": "\ufeff", "refuso.toml": "", "refuso-words.txt": "", ".gitignore": ""})
    done = subprocess.run([server, "--check", "a.txt", "mark.txt", "-"], input=b"", capture_output=True)
    assert (done.returncode, done.stdout, done.stderr.strip()) == (0, b"", b"3 files checked, no findings")


def test_a_fault_in_one_rule_is_trouble_and_leaves_the_other_findings_unfixed(project, check, monkeypatch):
    def scan(text, pack):
        assert "Boom" not in text, "a bug"

    monkeypatch.setattr(formats, "scan", scan)
    root = project({"a.txt": "Boom, went the dog.\n", "b.txt": "We like the dog.\n"})
    project({"refuso.toml": 'flagged = {dog = "cat"}'})
    run = check("--fix", "--format", "json")
    assert (run.status, [(row["path"], row["text"]) for row in run.rows]) == (2, [("a.txt", "dog")])
    assert "refuso: a.txt: only partly checked: internal error" in run.err
    assert (root / "a.txt").read_text() == "Boom, went the dog.\n"
    assert (root / "b.txt").read_text() == "We like the cat.\n"

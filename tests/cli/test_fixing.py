"""--fix and --diff, and files as people save them."""

import errno
import os
import random
import shutil
import subprocess
import sys
import unicodedata

import pytest

from refuso import Checker
from refuso.settings.files import MAX_FILE_BYTES

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
LETTER = "Oggi la città è vuota.\nDomani prendiamo il treno per Roma, perché il tour è lungo."
SAVED = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no-break": lambda text: text.replace(" ", "\xa0").encode(),
}


@pytest.fixture
def banned(project):
    """Corrections that do not depend on the model."""
    return project(
        {"refuso.toml": '[flagged]\ndog = "cat"\n"big house" = "home"\nkitty = "猫"\ntour = "viaggio"'}
    )


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_however_a_file_is_saved_the_same_word_is_found_and_fixed(banned, project, check, save):
    root = project({"a.txt": save(LETTER)})
    [row] = check("--format", "json").rows
    assert (row["line"], row["text"], row["suggestions"][0]) == (2, "tour", "viaggio")
    run = check("--fix")
    assert (run.status, run.err) == (0, "1 file checked, 1 correction made, no findings left\n")
    assert (root / "a.txt").read_bytes() == save(LETTER.replace("tour", "viaggio"))


@pytest.mark.parametrize(
    "data", [LETTER.encode().decode("cp1252").encode(), LETTER.encode() + b" \xe8"], ids=["misread", "mixed"]
)
def test_a_garbled_file_gets_one_finding_for_it_and_no_fix(banned, project, check, data):
    root = project({"a.txt": data})
    rows = check("--fix", "--format", "json").rows
    assert [(row["rule"], row["suggestions"][0]) for row in rows] == [
        ("garbled-text", "città"),
        ("flagged-word", "viaggio"),
    ]
    assert "Windows-1252" in rows[0]["message"]
    assert (root / "a.txt").read_bytes() == data


def test_names_strings_and_dates_are_left_and_reported_where_they_now_are(banned, project, check):
    project({"a.py": '# A big house by 31 June 2026.\nthe_dog = "We like the dog here"  # A dog.\n'})
    run = check("--fix", "--format", "json")
    assert (
        banned / "a.py"
    ).read_text() == '# A home by 31 June 2026.\nthe_dog = "We like the dog here"  # A cat.\n'
    assert [(row["line"], row["rule"]) for row in run.rows] == [
        (1, "date-invalid"),
        *[(2, "flagged-word")] * 2,
    ]
    assert 13 <= run.rows[0]["column"] < run.rows[0]["end_column"] <= 25
    assert run.status == 1


@posix
def test_mode_and_links_are_kept(banned, project, check):
    project({"real.txt": "We like the dog.\n"})
    (banned / "real.txt").chmod(0o751)
    (banned / "link.txt").symlink_to("real.txt")
    assert check("--fix", "link.txt").status == 0
    assert (banned / "link.txt").is_symlink()
    assert (banned / "real.txt").read_text() == "We like the cat.\n"
    assert (banned / "real.txt").stat().st_mode & 0o777 == 0o751


@posix
@pytest.mark.parametrize("name", ["link.txt", "linked/victim.txt", "linked"])
def test_a_link_cannot_make_us_write_outside_the_project(banned, project, check, name):
    project({"../elsewhere/victim.txt": "We like the dog.\n"})
    (banned / "link.txt").symlink_to("../elsewhere/victim.txt")
    (banned / "linked").symlink_to("../elsewhere")
    run = check("--fix", name)
    assert run.status == 2 and "not changed: it lies outside the project" in run.err
    assert (banned / "link.txt").read_text() == "We like the dog.\n"


def test_a_commit_message_can_be_fixed(banned, project, check):
    project({".git/COMMIT_EDITMSG": "Feed the dog\n"})
    assert check("--fix", ".git/COMMIT_EDITMSG").status == 0
    assert (banned / ".git/COMMIT_EDITMSG").read_text() == "Feed the cat\n"


def test_a_file_that_changed_since_it_was_read_is_left(banned, project, check, monkeypatch):
    project({"a.txt": "We like the dog.\n"})
    documents = Checker.documents

    def meanwhile(self, files, *more):
        project({"a.txt": "We love the dog.\n"})
        return documents(self, files, *more)

    monkeypatch.setattr(Checker, "documents", meanwhile)
    run = check("--fix")
    assert run.status == 2 and "a.txt: not changed: it has changed since it was read" in run.err
    assert (banned / "a.txt").read_text() == "We love the dog.\n"


@pytest.mark.parametrize("failure", [errno.ENOSPC, errno.EROFS])
def test_a_failed_write_loses_nothing(banned, project, check, monkeypatch, failure):
    def fail(_):
        raise OSError(failure, os.strerror(failure))

    project({"a.txt": "We like the dog.\n"})
    monkeypatch.setattr(os, "fsync", fail)
    run = check("--fix")
    assert run.status == 2 and os.strerror(failure) in run.err and "flagged-word" in run.out
    assert (banned / "a.txt").read_text() == "We like the dog.\n"
    assert sorted(os.listdir(banned)) == [".git", "a.txt", "refuso.toml"]


def test_a_correction_that_the_encoding_cannot_hold(banned, project, check):
    data = "The kitty is in the café.\n".encode("cp1252")
    project({"a.txt": data})
    assert "windows-1252 has no “猫”" in check("--fix").err
    assert (banned / "a.txt").read_bytes() == data


def test_a_file_that_belies_its_byte_order_mark_is_left(banned, project, check):
    data = b"\xef\xbb\xbfThe dog is in the caf\xe9.\n"
    project({"a.txt": data})
    assert "not valid in its encoding" in check("--fix").err
    assert (banned / "a.txt").read_bytes() == data


def test_fixing_standard_input_always_gives_the_text_back(banned, project, check):
    assert check("--fix", "-", stdin=b"We like the dog.\r\n")[:2] == (0, b"We like the cat.\r\n")
    assert check("--fix", "-", stdin=b"All is well.")[:2] == (0, b"All is well.")
    project({"refuso.toml": "bad = 1"})
    assert check("--fix", "-", stdin=b"We like the dog.")[:2] == (2, b"We like the dog.")


def test_fixing_standard_input_gives_back_even_a_text_past_the_limit(banned, check):
    data = b"dog " * (MAX_FILE_BYTES // 4) + b"The end."
    run = check("--fix", "-", stdin=data)
    assert (run.status, len(run.raw), run.raw[-12:]) == (2, len(data), b"dog The end.")
    assert "limit of 32 MB" in run.err


@posix
def test_in_a_read_only_folder_findings_are_reported_and_nothing_is_lost(banned, project, check):
    folder = project({"locked/a.txt": "We like the dog.\n"}) / "locked"
    folder.chmod(0o555)
    try:
        if os.access(folder, os.W_OK):
            pytest.skip("this user may write anywhere")
        run = check("--fix")
    finally:
        folder.chmod(0o755)
    assert run.status == 2 and "a.txt: not changed: Permission denied" in run.err and "flagged" in run.out
    assert [path.read_text() for path in folder.iterdir()] == ["We like the dog.\n"]


def test_diff_shows_and_changes_nothing(banned, project, check):
    project({"a.txt": "Hello.\nWe like the dog.\n"})
    run = check("--diff")
    assert (
        run.out
        == "--- a/a.txt\n+++ b/a.txt\n@@ -1,2 +1,2 @@\n Hello.\n-We like the dog.\n+We like the cat.\n"
    )
    assert run.status == 1 and "dog" in (banned / "a.txt").read_text()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_applies_the_diff_to_the_same_result_as_fix(banned, project, check):
    chance = random.Random(2)
    lines = [
        "We like the dog.",
        "A dog met a dog in the café.",
        "It is a big",
        "house.",
        *["All is well."] * 9,
    ]
    files = {
        f"{n} è.txt": chance.choice(["\n", "\r\n", "\r"])
        .join(chance.choices(lines, k=chance.randint(1, 40)) + [""] * (n % 2))
        .encode(chance.choice(["utf-8", "utf-8-sig", "cp1252"]))
        for n in range(40)
    }
    project(files)
    patch = check("--diff").raw
    check("--fix")
    fixed = {name: (banned / name).read_bytes() for name in files}
    assert fixed != files
    project(files)
    subprocess.run(
        ["git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"], input=patch, check=True
    )
    assert {name: (banned / name).read_bytes() for name in files} == fixed

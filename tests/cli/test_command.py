"""The command as a whole: flags, exit status, and the formats of its reports."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from refuso import Checker

TYPO = "The first line is fine.\nThe second has a mistkae in it.\n"
LETTER = Path(__file__).parents[2] / "examples" / "letter.txt"
posix_names = pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")


def test_the_example_letter_through_the_installed_command(server):
    done = subprocess.run([server, "--check", "--format", "json", LETTER], capture_output=True)
    rows = json.loads(done.stdout)
    first = {row["text"]: row["suggestions"][0] for row in rows}
    assert done.returncode == 1
    assert first.items() >= {"recieve": "receive", "indirizo": "indirizzo", "perchè": "perché"}.items()
    assert "date-invalid" in {row["rule"] for row in rows}
    assert [row["text"] for row in rows] == [f.text for f in Checker().check(LETTER.read_text("utf-8"))]


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], "numpy"),
        (["--version"], "numpy"),
        (["--check", str(LETTER)], "pygls|lsprotocol|multiprocessing"),
    ],
)
def test_each_mode_imports_only_what_it_needs(server, arguments, unwanted):
    done = subprocess.run(
        [server, *arguments],
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"},
    )
    assert done.stdout and "refuso_server" in done.stderr
    assert not re.search(unwanted, done.stderr)


def test_a_finding_is_one_line_and_the_summary_goes_to_stderr(project, check):
    project({"a.txt": TYPO})
    run = check("a.txt")
    assert re.fullmatch(r"a\.txt:2:18: warning: .*mistake.* \[misspelling\]\n", run.out)
    assert re.fullmatch(r"1 file checked, 1 finding \(1 warning\).*\n", run.err)
    assert run.status == 1


def test_json_columns_index_the_file_as_read_and_the_others_as_shown(project, check):
    root = project({"a.txt": "\ufeffIt was a mistkae.\nIt was a mistkae.\n".encode()})
    lines = (root / "a.txt").read_text("utf-8").split("\n")
    rows = check("--format", "json").rows
    assert [lines[row["line"] - 1][row["column"] - 1 : row["end_column"] - 1] for row in rows] == [
        "mistkae"
    ] * 2
    assert re.findall(r"a\.txt:(\d+:\d+)", check().out) == ["1:10", "2:10"]


def test_exit_status(project, check):
    project({"good.txt": "All is well here.\n", "empty.txt": "", "bad.txt": TYPO})
    assert check("good.txt", "empty.txt") == (0, b"", "2 files checked, no findings\n")
    assert check("--exit-zero", "bad.txt").status == 0
    assert check("--exit-zero", "bad.txt", "gone.txt").status == 2


def test_a_missing_file_is_named_and_the_others_are_checked(project, check):
    project({"a.txt": TYPO})
    run = check("gone.txt", "--format", "json", "a.txt", "./a.txt", "-q")
    assert (run.status, len(run.rows)) == (2, 1)
    assert re.fullmatch(r"refuso: gone\.txt: [^\n]+\n", run.err)


def test_json_counts_code_points_and_only_real_line_ends(project, check):
    project({"a.txt": "One\fline\u2028here.\r\nTwo.\r😀 The second has a mistkae in it."})
    [row] = check("--format", "json").rows
    assert [row[key] for key in ("line", "column", "end_line", "end_column")] == [3, 20, 3, 27]
    assert (row["path"], row["text"], row["suggestions"][0]) == ("a.txt", "mistkae", "mistake")
    assert len(row["probabilities"]) == len(row["suggestions"])


def test_level_hides_what_is_milder_and_beats_the_project(project, check):
    project({"a.txt": TYPO, "refuso.toml": 'level = "information"\nseverity = {misspelling = "information"}'})
    assert check().status == 1
    assert check("--level", "warning")[:2] == (0, b"")


def test_standard_input_takes_syntax_and_settings_from_its_name(project, check):
    project({"refuso.toml": 'words = ["wrold"]\nexclude = ["old"]'})
    text = b"Hello wrold, this `recieve` has a mistkae in it.\n"
    rows = check("--format", "json", "--stdin-filename", "new/a.md", "-", stdin=text).rows
    assert [(row["path"], row["text"]) for row in rows] == [("new/a.md", "mistkae")]
    assert check("--format", "json", "-", stdin=TYPO.encode()).paths == ["-"]
    assert "excluded" in check("--stdin-filename", "old/a.md", stdin=text).err


def test_bad_settings_stop_only_the_files_that_they_govern(project, check):
    project({"a/refuso.toml": 'wrods = ["x"]', "a/1.txt": TYPO, "a/2.txt": TYPO, "b/1.txt": TYPO})
    run = check("--format", "json")
    assert (run.status, run.paths) == (2, ["b/1.txt"])
    assert run.err.count("refuso.toml: unknown key “wrods”; did you mean “words”?") == 1
    assert check("--isolated", "--format", "json").paths == ["a/1.txt", "a/2.txt", "b/1.txt"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--language", "eng"], "did you mean “en”"),
        (["--language", "en-XX"], "en-XX"),
        (["--word-list", "gone.txt"], "gone.txt"),
        (["--fix", "--diff"], "not allowed"),
        (["--diff", "--format", "json"], "--format"),
        (["--interactive"], "terminal"),
        (["--jobs", "0"], "1 or more"),
    ],
)
def test_bad_flags(project, check, arguments, said):
    project({"a.txt": TYPO})
    run = check(*arguments)
    assert run.status == 2 and said in run.err and "internal" not in run.err


def test_a_path_without_check_gets_a_hint(server):
    done = subprocess.run([server, "a.txt"], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 2 and "add --check" in done.stderr


@posix_names
@pytest.mark.parametrize("report", ["text", "json", "sarif", "github"])
def test_no_control_character_gets_out(project, check, report):
    project(
        {
            os.fsdecode(b"\x1b[2J\n\xff\xe2\x80\xae.txt"): "We like the dog.\n",
            "refuso.toml": r'flagged = {dog = "\u001b]0;x\u0007\u009b\n::error::"}',
        }
    )
    run = check("--format", report, "gone\x1b.txt", ".")
    assert "flagged" in run.out
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]|^::error", run.out + run.err, re.MULTILINE)


@posix_names
def test_github_escapes_its_separators(project, check):
    project({"a,b:100%.txt": "We like the dog.\n", "refuso.toml": r'flagged = {dog = "5%\nx"}'})
    assert check("--format", "github", Path.cwd()).out == (
        "::warning file=a%2Cb%3A100%25.txt,line=1,col=13,endColumn=16,title=refuso (flagged-word)"
        "::a,b:100%25.txt:1:13: “dog” is a flagged word: use “5%25%0Ax”\n"
    )


def test_sarif(project, check):
    project({"my docs/é.txt": "We like the dog.\n", "refuso.toml": 'flagged = {dog = "[cat](1) {0}"}'})
    [run] = check("--format", "sarif", ".", "gone.txt").rows["runs"]
    [result] = run["results"]
    place = result["locations"][0]["physicalLocation"]
    assert place["artifactLocation"] == {"uri": "my%20docs/%C3%A9.txt"}
    assert (place["region"]["startColumn"], place["region"]["endColumn"]) == (13, 16)
    assert result["message"]["text"].endswith(r"“\[cat\](1) {{0}}”")
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "flagged-word"
    assert run["invocations"][0]["executionSuccessful"] is False


def test_the_list_of_words_is_a_dictionary(project, check):
    project({"a.txt": TYPO + "We recieve mail.\n", "b.txt": "Recieve my thanks, for we recieve guests.\n"})
    listed = check("--format", "words").out
    assert [line.split()[:3] for line in listed.splitlines()] == [
        ["recieve", "#", "3,"],
        ["mistkae", "#", "1,"],
    ]
    project({"refuso-words.txt": listed})
    assert check().status == 0


def test_the_list_of_words_leaves_out_a_real_word_in_the_wrong_place(project, check):
    project({"a.txt": "I would like to hear form you as soon as possible.\n"})
    assert [row["rule"] for row in check("--format", "json").rows] == ["wrong-word"]
    assert check("--format", "words").out == ""


def test_a_console_that_is_not_unicode(project, server):
    project({"città.txt": "We like the dog.\n", "refuso.toml": 'flagged = {dog = "猫"}'})
    done = subprocess.run(
        [server, "--check"], capture_output=True, env={**os.environ, "PYTHONIOENCODING": "cp850"}
    )
    assert done.returncode == 1
    assert done.stdout.decode("cp850").startswith(
        'città.txt:1:13: warning: "dog" is a flagged word: use "\\u732b"'
    )

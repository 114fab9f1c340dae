import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from refuso_server.cli.toolbox import COMMANDS

MANUAL = Path(__file__).parents[2] / "docs" / "toolbox.md"


def blocks(kind):
    return "".join(re.findall(rf"^```{kind}\n(.*?)^```", MANUAL.read_text(encoding="utf-8"), re.M | re.S))


@pytest.mark.parametrize(
    ("command", "shown"), re.findall(r"^\$ refuso (.*)\n((?:(?!\$ ).*\n)*)", blocks("console"))
)
def test_a_command_in_the_manual(refuso, command, shown):
    code, output, errors = refuso(*shlex.split(command))
    assert (code, errors) == (0, "")
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(shown, output, flags), output


def test_the_python_in_the_manual():
    examples = doctest.DocTestParser().get_doctest(blocks("pycon"), {}, MANUAL.name, str(MANUAL), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_listing_the_commands_imports_none_of_them():
    script = "import sys, refuso_server.cli.toolbox; print({'numpy', 'refuso'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("command", COMMANDS)
def test_help(refuso, command):
    code, output, _ = refuso(command, "--help")
    assert code == 0
    assert f"usage: refuso {command}" in output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_standard_input_as_people_save_it(refuso, encoding):
    text = "La città è bella.\r\n\r\nChe cos’è?\r\nL’isola è lì.\r\n"
    assert refuso("normalize", stdin=text.encode(encoding)) == (0, "città bella\n\n\nisola\n", "")


def test_distance_as_json(refuso_json):
    result = refuso_json("distance", "--table", stdin=b"gatot\r\ngatto\r\n")
    assert (result["levenshtein"]["distance"], result["damerau"]["table"][-1][-1]) == (2, 1)
    assert result["damerau"]["steps"][-1] == {
        "operation": "transpose",
        "source": "ot",
        "target": "to",
        "cost": 1,
    }
    assert result["weighted"]["distance"] == result["weighted"]["table"][-1][-1] > 0


def test_a_string_that_no_slips_make_is_infinitely_far(refuso, refuso_json):
    assert "weighted inf" in refuso("distance", "abracadabra", "a")[1]
    assert refuso_json("distance", "abracadabra", "a")["weighted"]["distance"] is None


def test_an_accent_is_one_character_however_it_is_saved(refuso_json):
    assert refuso_json("distance", "citta\u0300", "città")["levenshtein"]["distance"] == 0


def test_long_strings_keep_their_plain_distances(refuso):
    code, output, _ = refuso("distance", "\x1b" + "a" * 50, "a" * 50)
    assert code == 0
    assert "damerau 1\n  \\x1b a" in output
    assert "weighted not measured: a weighted distance takes at most 40" in output


def test_wer_of_files(refuso_json, tmp_path):
    (tmp_path / "reference.txt").write_text("Hello, big\nworld!", encoding="utf-16")
    result = refuso_json(
        "wer", "--files", "--normalize", tmp_path / "reference.txt", "-", stdin=b"hello world"
    )
    assert (result["deletions"], result["substitutions"], result["reference_words"]) == (1, 0, 3)


def test_harris_over_a_file(refuso_json, tmp_path):
    (tmp_path / "words.txt").write_text("walks\nwalked\nwalking\n")
    result = refuso_json("stem", "--method", "harris", "--word-list", tmp_path / "words.txt", stdin=b"walked")
    assert result["words"] == [
        {"word": "walked", "stem": "walk", "morphemes": ["walk", "ed"], "varieties": [1, 1, 1, 3, 1, 1]}
    ]


def test_a_pack_by_its_path(refuso_json, pack_copy):
    assert refuso_json("lemma", "--language", pack_copy, "andavamo") == {
        "language": "it",
        "words": [{"start": 0, "end": 8, "word": "andavamo", "lemma": "andare"}],
    }


@pytest.mark.parametrize(("tag", "stem"), [("en-GB", "gatti"), ("IT", "gatt"), ("it_IT", "gatt")])
def test_a_tag_as_the_checker_takes_it(refuso, tag, stem):
    assert refuso("stem", "--language", tag, "gatti") == (0, f"gatti\t{stem}\n", "")


def test_a_list_has_no_context(refuso):
    assert refuso("lemma", "--no-context", "--language", "it", "Luca porta la")[1].split()[3] == "porta"


def test_extract_as_json(refuso_json):
    text = "Scrivi a anna@example.org: il biglietto costa 1.250,50 €"
    items = refuso_json("extract", stdin=text.encode())["items"]
    assert [(item["kind"], item["value"], text[item["start"] : item["end"]]) for item in items] == [
        ("email", "anna@example.org", "anna@example.org"),
        ("amount", "1250.50", "1.250,50 €"),
    ]


@pytest.mark.parametrize("command", ["normalize", "stem", "lemma", "extract"])
def test_no_text_gives_no_output(refuso, command):
    assert refuso(command) == (0, "", "")


@pytest.mark.parametrize(
    ("command", "stdin", "cause"),
    [
        ("distance one", b"", "two arguments"),
        ("wer '' word", b"", "reference has no words"),
        ("wer --files missing.txt -", b"", "cannot read missing.txt"),
        ("stem --method suffix --language it gatti", b"", "suffix rules are English"),
        ("stem --among 'a b' word", b"", "--method harris"),
        ("lemma --language xx word", b"", "xx"),
        ("normalize", b"PNG\0\0\0", "binary"),
        pytest.param("wer", ("a" + "\u0301\u0323" * 200_000 + "\nb").encode(), "combining", id="flood"),
        pytest.param("extract", b"a" * 20_000_001, "limit of 20 MB", id="huge"),
    ],
)
def test_bad_input_names_its_cause(refuso, command, stdin, cause):
    code, output, errors = refuso(*shlex.split(command), stdin=stdin)
    assert (code, output) == (2, "")
    assert cause in errors
    assert len(errors.splitlines()) == 1


@pytest.mark.parametrize(("command", "part"), [("lemma", "lemmas.marisa"), ("normalize", "stopwords.txt")])
def test_a_missing_part_is_named(refuso, pack_copy, command, part):
    (pack_copy / part).unlink()
    code, _, errors = refuso(command, "--language", pack_copy, "gatti")
    assert code == 2
    assert str(pack_copy / part) in errors

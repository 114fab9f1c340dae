import pytest

from refuso.errors import RefusoError
from refuso.training.pairs import parse_pairs, read_pairs

PAIRS = [("teh", "the", 2), ("alot", "a lot", 1)]


@pytest.mark.parametrize(
    "text",
    [
        "teh\tthe\t2\nalot\ta lot\n",
        "# typo right\n\nteh \t the\t2\tsome, notes\nalot\ta lot\t\t\n\t\t\n",
        "the: teh*2\na lot: alot\n",
        'typo,correction,count\r\n"teh","the",2\r\nalot, a lot,\r\n',
        "Correct;Misspelling;Count\nthe;teh;2\na lot;alot\n",
    ],
)
def test_the_forms_of_a_list(text):
    assert parse_pairs(text, "list") == PAIRS


def test_a_line_of_norvigs_holds_many_typos():
    assert parse_pairs("juice: guic juce, jucie", "list") == [
        (t, "juice", 1) for t in ("guic", "juce", "jucie")
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_decoded_and_folded(tmp_path, encoding):
    (tmp_path / "pairs").write_bytes("Perchè\tPerché\r\npò\tpo’\r\n".encode(encoding))
    assert read_pairs(tmp_path / "pairs") == [("perchè", "perché", 1), ("pò", "po'", 1)]


@pytest.mark.parametrize(
    "line",
    [
        "teh the",
        "teh\t",
        "\tthe",
        "the:",
        ": teh",
        "a\tb\t0",
        "a\tb\tnan",
        "a\tb\t1,234",
        "a\tb\t1.234",
        "a" * 300 + "\tb",
    ],
)
def test_a_bad_line_is_named(line):
    with pytest.raises(RefusoError, match=r"^list:2: "):
        parse_pairs(f"adn\tand\n{line}\n", "list")

import random
import re

import pytest

from refuso.errors import LimitError
from refuso.syntax import Reader
from refuso.syntax.block import GAP
from syntax.samples import FRAGMENTS, SAMPLES, contents


def edited(text, rng):
    start = rng.choice([0, len(text), *(rng.randint(0, len(text)) for _ in range(12))])
    end = start + rng.choice([0, 0, 0, 1, 1, 5, 40, 600])
    source = rng.randint(0, len(text))
    return text[:start] + rng.choice([*FRAGMENTS, "", "", text[source : source + 300]]) + text[end:]


def assert_blocks_point_into(text, outline):
    assert "".join(piece.text for piece in outline.pieces) == text
    for block in outline.blocks:
        assert "\r" not in block.text or "\\" in text or "&#" in text
        for word in re.finditer("qq[a-z]+", block.text.replace(GAP, " ")):
            start, end = block.span(*word.span())
            assert text[start] + text[end - 1] == "q" + word[0][-1] or re.search(r"[\\&]", text[start:end])


@pytest.mark.parametrize("name", SAMPLES)
def test_after_any_edits_the_outline_is_that_of_a_fresh_reader(name):
    rng = random.Random(name)
    many_pieces = name in ("a.txt", "a.md", "a.py", "a.tex", "a.rst")
    text = (SAMPLES[name] + "\n") * (100 // SAMPLES[name].count("\n") + 1 if many_pieces else 4)
    reader = Reader(name)
    for _ in range(150 if many_pieces else 20):
        text = edited(text, rng)
        outline = reader.read(text)
        assert contents(outline) == contents(Reader(name).read(text))
        assert_blocks_point_into(text, outline)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.py", "a.rst", "a.tex"])
def test_an_edit_leaves_the_other_pieces_the_same_objects(name):
    text = (SAMPLES[name] + "\n") * 80
    reader = Reader(name)
    before = reader.read(text)
    middle = text.index("qq", len(text) // 2)
    after = reader.read(text[:middle] + "x" + text[middle:])
    assert len(after.pieces) > 20
    assert len(set(after.pieces) - set(before.pieces)) == 1


def test_text_without_blank_lines_is_still_cut_into_pieces():
    assert max(len(piece.text) for piece in Reader("a.txt").read("One more line\n" * 5000).pieces) < 1000


def test_a_long_line_of_plain_text_is_read():
    [block] = Reader("a.txt").read("word " * 2_000_000).blocks
    assert len(block.text) == 10_000_000


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        pytest.param("a.py", "x" * 10_000_000, "2,000,000 characters", id="long line of code"),
        pytest.param("a.md", "[" * 10_000_000, "2,000,000 characters", id="long line of markup"),
        pytest.param("a.yaml", "- " * 100_000, "100 levels", id="nested lists"),
        pytest.param(
            "a.py", "".join(" " * i + "if a:\n" for i in range(600)), "100 levels", id="nested blocks"
        ),
        pytest.param("a.py", "<!--" * 20_000, "too broken", id="quadratic error recovery"),
    ],
)
def test_past_a_limit_the_file_is_refused_and_the_reader_carries_on(name, text, reason):
    reader = Reader(name)
    reader.read("# One")
    with pytest.raises(LimitError, match=reason):
        reader.read(text)
    assert [block.text for block in reader.read("# Two").blocks] == ["Two"]


@pytest.mark.parametrize(
    ("name", "opener", "closer"),
    [
        ("a.md", ">", ""),
        ("a.md", "[", "]"),
        ("a.rst", "- ", ""),
        ("a.tex", "\\footnote{", "}"),
        ("a.typ", "#a[", "]"),
        ("a.html", "<i lang=it>", "</i>"),
    ],
)
def test_deep_nesting_needs_no_stack(name, opener, closer):
    outline = Reader(name).read(opener * 100_000 + "word" + closer * 100_000)
    assert any("word" in block.text for block in outline.blocks)


def test_pieces_that_stay_are_distinct_and_in_their_old_order():
    one, two, three = (f"{word}\n" * 20 + "\n" for word in ("One", "Two", "Three"))
    reader = Reader("a.txt")
    before = reader.read(one + two + three + "End").pieces
    after = reader.read(three + two + two + one + "The end").pieces
    ranks = [before.index(piece) for piece in after if piece in before]
    assert ranks and ranks == sorted(set(ranks))

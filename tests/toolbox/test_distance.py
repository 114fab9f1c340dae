import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import OSA, Levenshtein

from refuso.errors import LimitError, RefusoError
from refuso.text.distance import damerau, levenshtein, table, weighted, word_errors

short = st.text("abc", max_size=8)


@pytest.mark.parametrize(
    ("source", "target", "plain", "with_swaps"),
    [
        ("muro", "mare", 2, 2),
        ("carta", "casa", 2, 2),
        ("gatot", "gatto", 2, 1),
        ("gatot", "divano", 5, 5),
        ("", "abc", 3, 3),
        ("", "", 0, 0),
        ("ca", "abc", 3, 3),
    ],
)
def test_distances(source, target, plain, with_swaps):
    assert levenshtein(source, target).distance == plain
    assert damerau(source, target).distance == with_swaps


@settings(derandomize=True, deadline=None)
@given(short, short)
def test_an_alignment_spells_both_strings_at_the_least_cost(source, target):
    for measure, metric in (levenshtein, Levenshtein), (damerau, OSA):
        distance, steps = measure(source, target)
        assert "".join(step.source for step in steps) == source
        assert "".join(step.target for step in steps) == target
        assert (
            distance == sum(step.source != step.target for step in steps) == metric.distance(source, target)
        )


def test_table():
    assert table("ab", "ba", levenshtein) == [[0, 1, 2], [1, 1, 1], [2, 1, 2]]
    assert table("ab", "ba", damerau) == [[0, 1, 2], [1, 1, 1], [2, 1, 1]]


def test_a_common_slip_weighs_less_than_a_rare_one(english, italian):
    assert (
        weighted("seperate", "separate", english).distance
        < weighted("sepxrate", "separate", english).distance
    )
    assert weighted("perchè", "perché", italian).distance < weighted("perchu", "perché", italian).distance


@settings(derandomize=True, deadline=None, max_examples=50)
@given(short, short)
def test_the_weighted_distance_is_the_channels_own(english, typed, meant):
    distance, steps = weighted(typed, meant, english)
    assert "".join(step.source for step in steps) == typed
    assert "".join(step.target for step in steps) == meant
    if len(typed) <= len(meant) + 2:
        assert distance == pytest.approx(-english.channel.log_probabilities([typed], [meant])[0])


@pytest.mark.parametrize(
    ("reference", "hypothesis", "expected"),
    [
        ("the cat sat", "the cat sat", (0, 0, 0, 0)),
        ("the cat sat down", "a cat sat", (0.5, 1, 1, 0)),
        ("the cat", "", (1, 0, 2, 0)),
        ("yes", "oh no not again", (4, 1, 0, 3)),
    ],
)
def test_word_errors(reference, hypothesis, expected):
    assert word_errors(reference.split(), hypothesis.split())[:4] == expected


def test_an_empty_reference_has_no_rate():
    with pytest.raises(RefusoError, match="no words"):
        word_errors([], ["word"])


def test_limits(english):
    for refused in (
        lambda: levenshtein("a" * 1001, "b"),
        lambda: damerau("a", "b" * 1001),
        lambda: weighted("a" * 41, "b", english),
        lambda: table("a" * 41, "b", levenshtein),
        lambda: word_errors(["a"], ["b"] * 100_001),
    ):
        with pytest.raises(LimitError, match="at most"):
            refused()

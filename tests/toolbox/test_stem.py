"""Stemming at three levels: single rules, consistency over the lexicon, and a search."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refuso.errors import LimitError, RefusoError
from refuso.text.harris import Harris
from refuso.text.stem import snowball, suffix_stem


def pairs(text):
    return [tuple(pair.split(">")) for pair in text.split()]


@pytest.mark.parametrize(("word", "stem"), pairs("gatto>gatt gatta>gatt GATTI>gatt andavamo>andavam"))
def test_snowball(word, stem):
    assert snowball("it")(word) == stem


def test_snowball_is_chosen_by_the_tag():
    assert snowball("en-GB")("running") == "run"
    assert snowball("de")("Katzen") == "katz"
    with pytest.raises(RefusoError, match="'tlh'"):
        snowball("tlh")


@pytest.mark.parametrize(
    ("word", "stem"),
    pairs("""
        running>run sitting>sit hoping>hope walked>walk quickly>quick cats>cat organization>organiza
        happiness>happi movement>move readable>read sensible>sens babies>babi carried>carri earlier>earli
        Running>run university>universiti universe>universe
    """),
)
def test_the_twelve_rules(word, stem):
    assert suffix_stem(word) == stem


@pytest.mark.parametrize(
    ("word", "stem"),
    pairs("""
        reading>read falling>fall passed>pass added>add hoped>hope hopping>hop using>use tied>tie
        string>string sing>sing bed>bed need>need class>class focus>focus this>this news>news
        apply>appli movements>move parsing>parse cat's>cat
    """),
)
def test_refinements(word, stem):
    assert suffix_stem(word) == stem


@pytest.mark.parametrize(
    "family",
    [
        "run runs running runner runners",
        "read reads reading reader readable",
        "write writes writing writer writable",
        "create creates created creating",
        "carry carries carried carrying carrier",
        "happy happier happily happiness",
        "box boxes boxed",
        "agree agrees agreed agreeing agreement",
        "control controls controlled controller",
        "reply replies replied",
        "early earlier",
        "probable probably",
    ],
)
def test_a_family_has_one_stem(family):
    assert len(set(map(suffix_stem, family.split()))) == 1


def test_the_stem_of_a_stem_is_itself_over_the_lexicon(english):
    stems = set(map(suffix_stem, english.lexicon.words()))
    assert len(stems) > 20_000
    assert [stem for stem in stems if suffix_stem(stem) != stem] == []


def test_regular_verbs_group_over_the_lexicon(english):
    words = set(english.lexicon.words())
    families = [[word + ending for ending in ("", "s", "ed", "ing")] for word in words]
    families += [
        [word[:-1] + ending for ending in ("e", "es", "ed", "ing")] for word in words if word[-1] == "e"
    ]
    families = [family for family in families if words.issuperset(family)]
    grouped = sum(len(set(map(suffix_stem, family))) == 1 for family in families)
    assert len(families) > 3000
    assert grouped / len(families) > 0.93


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            ["a", "e", "y", "s", "l", "b", "ll", "ing", "ed", "er", "ly", "ies", "able", "eed", "tion", "'s"]
        )
    ).map("".join)
)
def test_any_pile_of_endings_settles(word):
    stem = suffix_stem(word)
    assert suffix_stem(stem) == stem
    assert min(3, len(word)) <= len(stem) <= len(word)


def test_a_search_for_running_finds_run_and_runner():
    documents = ["We run at dawn", "The runner won", "A rune stone", "The rung broke", "She runs far"]
    index = {document: set(map(suffix_stem, document.split())) for document in documents}
    found = [document for document in documents if suffix_stem("running") in index[document]]
    assert found == ["We run at dawn", "The runner won", "She runs far"]


def test_a_huge_word_is_refused():
    for stem in suffix_stem, snowball("en"), Harris(["a"]).segment:
        with pytest.raises(LimitError, match="1,000"):
            stem("ly" * 501)


WORK = ["worked", "worker", "working", "works", "workshop"]


@pytest.mark.parametrize("word", WORK)
def test_harris_cuts_after_work(word):
    stem, morphemes, varieties = Harris(WORK).segment(word)
    assert (stem, morphemes, varieties[:4]) == ("work", ("work", word[4:]), (1, 1, 1, 3))


def test_harris_over_a_pack(english, italian):
    assert Harris(english.lexicon.words()).segment("working").stem == "work"
    assert Harris(italian.lexicon.words()).segment("mangiavamo").stem.startswith("mang")


def test_harris_leaves_a_stranger_whole():
    assert Harris(WORK).segment("play") == ("play", ("play",), (0, 0, 0, 0))


def test_successor_variety_is_what_a_plain_count_gives():
    chance = random.Random(1)
    words = ["".join(chance.choices("abcé", k=chance.randint(1, 5))) for _ in range(200)]
    harris = Harris(words)
    for prefix in {word[:length] for word in words for length in range(6)}:
        successors = {word[len(prefix) :][:1] for word in words if word.startswith(prefix)}
        assert harris.variety(prefix) == len(successors)

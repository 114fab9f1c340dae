import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refuso.errors import LimitError
from refuso.text.terms import terms

NOTHING = dict.fromkeys(["nfkc", "fold_case", "drop_punctuation", "drop_stop_words", "split_elision"], False)


def normalized(text, pack, **steps):
    return " ".join(term.text for term in terms(text, pack, **steps))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Il gatto NERO salta sul muro!", "gatto nero salta muro"),
        ("L'uomo dell'isola è andato a casa dell'amico", "uomo isola andato casa amico"),
        ("L’uomo dell’isola e\u0300 andato", "uomo isola andato"),
        ("Non ha un po' di 'pane secco'", "non po' pane secco"),
        ("Costa 3,50 su https://example.org/a", "costa 3,50 https://example.org/a"),
        ("Chi l'ha visto? L'ho visto io", "visto visto"),
        ("... !", ""),
    ],
)
def test_all_steps(italian, text, expected):
    assert normalized(text, italian) == expected


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("nfkc", "Il fine 2 dell'Isola !"),
        ("fold_case", "il fine ２ dell'isola !"),
        ("drop_punctuation", "Il ﬁne ２ dell'Isola"),
        ("drop_stop_words", "ﬁne ２ dell'Isola !"),
        ("split_elision", "Il ﬁne ２ dell' Isola !"),
    ],
)
def test_each_step_alone(italian, step, expected):
    assert normalized("Il ﬁne ２ dell'Isola!", italian, **NOTHING | {step: True}) == expected


def test_a_flood_of_combining_marks_is_refused(italian):
    with pytest.raises(LimitError, match="1,000 combining marks"):
        terms("a" + "\u0301\u0323" * 200_000, italian)


def test_stems_and_lemmas_come_last(italian, english):
    assert normalized("I gatti neri", italian, reduce="stem") == "gatt ner"
    assert normalized("Luca porta la spesa", italian, reduce="lemma") == "luca portare spesa"
    assert normalized("The mice were running", english, reduce="lemma") == "mouse run"


@settings(derandomize=True, deadline=None)
@given(st.text("abL'’ .,-*`!/1é\n", max_size=30))
def test_with_no_step_only_spaces_change(italian, text):
    found = terms(text, italian, **NOTHING)
    assert [text[term.start : term.end] for term in found] == [term.text for term in found]
    assert "".join(term.text for term in found) == "".join(text.split())

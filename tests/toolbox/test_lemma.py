import gzip
import json
import lzma
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refuso.errors import PackError, RefusoError
from refuso.model.pack import open_pack
from refuso.text.lemma import PART, Lemmatizer
from refuso.training.lemmas import build_lemmas


def lemmas(pack, text):
    return " ".join(word.lemma for word in Lemmatizer(pack).lemmas(text))


@pytest.mark.parametrize(
    ("tag", "words"),
    [
        ("it", "andavamo>andare Andavamo>andare uomini>uomo bellissima>bello può>potere città>città"),
        ("it", "portandoglielo>portare dammi>dare alzarsi>alzare andar>andare dell’>di Luca>luca"),
        ("it", "twittavano>twittare committato>committare webinar>webinar"),
        ("en", "mice>mouse MICE>mouse went>go was>be teeth>tooth bigger>big hoping>hope hopping>hop"),
        ("en", "children's>child news>news need>need bus>bus worker>worker"),
        ("en", "kubelets>kubelet kubernetes>kubernetes Luca's>luca Zorblats>zorblats"),
    ],
)
def test_a_word_alone(tag, words):
    expected = dict(pair.split(">") for pair in words.split())
    lemmatizer = Lemmatizer(open_pack(tag))
    assert {word: lemmatizer.lemma(word) for word in expected} == expected


def test_context_tells_the_noun_from_the_verb(italian, english):
    assert lemmas(italian, "la porta è aperta").startswith("il porta essere")
    assert lemmas(italian, "Luca porta la spesa") == "luca portare il spesa"
    assert lemmas(english, "She leaves the leaves") == "she leave the leaf"


def test_context_is_right_nine_times_in_ten():
    lines = Path(__file__).with_name("lemmas-in-context.tsv").read_text(encoding="utf-8").splitlines()[1:]
    lemmatizers = {tag: Lemmatizer(open_pack(tag)) for tag in ("en", "it")}
    missed = []
    for tag, sentence, lemma in (line.split("\t") for line in lines):
        found = lemmatizers[tag].lemmas(re.sub(r"[][]", "", sentence))
        if next(word.lemma for word in found if word.start == sentence.index("[")) != lemma:
            missed.append(sentence)
    assert len(missed) < len(lines) / 10, missed


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["porta", "l'", "\t", " ", "|", "-", "<", "\ud800"]) | st.text(max_size=3)))
def test_ranges_point_into_any_text(italian, parts):
    text = "".join(parts)
    for word in Lemmatizer(italian).lemmas(text):
        assert text[word.start : word.end] == word.word
        assert word.lemma


@pytest.mark.parametrize(
    "damage",
    [lambda b: b[: len(b) // 2], lambda b: b"", lambda b: bytes(4), lambda b: b[:99] + b"x" * 8 + b[107:]],
)
def test_a_damaged_part_is_named(pack_copy, damage):
    (pack_copy / PART).write_bytes(damage((pack_copy / PART).read_bytes()))
    with pytest.raises(PackError, match=f"damaged.*{PART}"):
        Lemmatizer(open_pack(pack_copy))


def test_building_learns_the_context_from_plain_text(tmp_path, pack_copy):
    data = tmp_path / "spacy-lookups-data" / "spacy_lookups_data" / "data"
    data.mkdir(parents=True)
    index = {"noun": ["saw", "cat", "dog"], "verb": ["see", "eat", "take"], "adj": [], "adv": []}
    irregular = {"verb": {"saw": ["see"], "ate": ["eat"], "took": ["take"]}}
    for name, content in ("index", index), ("exc", irregular):
        (data / f"en_lemma_{name}.json.gz").write_bytes(gzip.compress(json.dumps(content).encode()))
    text = "we ate the cat\nwe took the dog\nwe saw the dog\nwe took the saw\n" * 100
    (tmp_path / "corpus.txt.xz").write_bytes(lzma.compress(text.encode()))
    build_lemmas("en", tmp_path, tmp_path, pack_copy)
    assert lemmas(open_pack(pack_copy), "we saw the saw") == "we see the saw"
    with pytest.raises(RefusoError, match=r"cannot read .*words\.json"):
        build_lemmas("it", tmp_path, tmp_path, pack_copy)

"""`refuso suggest` and `refuso evaluate`."""

import random
import string

import pytest

from refuso import Checker, RefusoError
from refuso.baseline import Baseline
from refuso.evaluate import evaluate
from refuso.model.pack import open_pack
from refuso.suggest import MODELS, Suggester
from training import corpora


@pytest.fixture(scope="module")
def english():
    return {model: Suggester(open_pack("en"), model) for model in MODELS}


@pytest.mark.parametrize(
    ("arguments", "correction"),
    [
        (["thay", "--model", "norvig"], "that"),
        (["thay", "--context", "thay were late"], "they"),
        (["acress", "--context", "a stellar and versatile acress"], "actress"),
        (["gatot"], "gatto"),
    ],
    ids=["frequency", "context", "acress", "italian"],
)
def test_the_command(refuso_json, arguments, correction):
    [word] = refuso_json("suggest", *arguments)["words"]
    assert word["correction"] == word["candidates"][0]["word"] == correction
    assert len(word["candidates"]) == 5
    assert all(0 < each[key] <= 1 for each in word["candidates"] for key in ("channel", "prior", "posterior"))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    ("typed", "correction"),
    [
        ("mistkae", "mistake"),
        ("Mistkae", "Mistake"),
        ("MISTKAE", "MISTAKE"),
        ("londno", "London"),
        ("house", "house"),
    ],
)
def test_every_model_mends_a_plain_typo_and_keeps_a_word(english, model, typed, correction):
    assert english[model].suggest(typed).correction == correction


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("typed", ["qqqxxzzzjjjkkk", "123", "?", "日本語日本語", "a" * 200])
def test_what_is_near_no_word_stays(english, model, typed):
    assert english[model].suggest(typed).correction == typed


@pytest.mark.parametrize(
    ("typed", "correction"), [("alot", "a lot"), ("well-knwon", "well-known"), ("frined’s", "friend’s")]
)
def test_more_than_one_word(english, typed, correction):
    assert english["context"].suggest(typed).correction == correction


def test_context_changes_a_real_word_for_the_default_model_alone(english):
    found = {model: english[model].suggest("form", "I got a letter form my friend") for model in MODELS}
    assert [ranking.correction for ranking in found.values()] == ["form", "form", "from"]


@pytest.mark.parametrize("model", ["norvig", "unigram"])
def test_the_posterior_is_in_proportion_to_channel_times_prior(english, model):
    candidates = english[model].suggest("acress").candidates
    scales = [each.posterior / (each.channel * each.prior) for each in candidates]
    assert len(scales) == 5 and scales == pytest.approx([scales[0]] * 5)
    assert 0.9 < sum(each.posterior for each in candidates) < 1.000001


def test_the_default_model_is_the_checkers(english):
    text = "It was a mistkae to say that to the world."
    [finding] = Checker().check(text)
    best = english["context"].suggest("mistkae", text).candidates[0]
    assert (best.word, round(best.posterior, 4)) == tuple(finding.suggestions[0][:2])


@pytest.mark.parametrize("model", MODELS)
def test_a_batch_gives_what_single_words_do(english, model):
    words = ["teh", "recieve", "the", "teh", "xyzzyq", "Wrold"]
    batch = english[model].suggest_many(words)
    assert batch == [english[model].suggest(word) for word in words]


def test_the_baseline_finds_what_making_every_edit_does(german):
    known, chance = set(german.lexicon.words()), random.Random(0)
    letters = sorted(set("".join(known) + string.ascii_lowercase))

    def edits(word):
        cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
        return {
            head + new
            for head, tail in cuts
            for new in (tail[1:], tail[1::-1] + tail[2:], *(c + tail[n:] for c in letters for n in (0, 1)))
        }

    def mistype(word):
        return chance.choice(sorted(edits(word)))

    short = sorted(word for word in known if len(word) <= 4)
    typos = [mistype(mistype(word)) for word in chance.sample(short, 10)] + ["dxie", "iedr", "ntch", "hnit"]
    for typo, found in zip(typos, Baseline(german.lexicon).nearest(typos), strict=True):
        near = edits(typo)
        assert set(found) == (
            {typo} & known or near & known or {far for w in near for far in edits(w)} & known
        )


def test_a_corpus_is_trained_on_the_spot(refuso_json, tmp_path):
    (tmp_path / "de.txt").write_text(corpora.german(100), encoding="utf-8")
    words = refuso_json("suggest", "--corpus", "de.txt", stdin=b"Fenstre\nwirklcih\n")["words"]
    assert [word["correction"] for word in words] == ["Fenster", "wirklich"]


def test_a_corpus_of_two_lines_is_enough(refuso_json, tmp_path):
    (tmp_path / "small.txt").write_text("I know that they said that.\nThat giraffe is tall.\n")
    words = refuso_json("suggest", "thay", "girafe", "--corpus", "small.txt", "--model", "norvig")["words"]
    assert [word["correction"] for word in words] == ["that", "giraffe"]


def test_scores_are_counted(english):
    pairs = [("thay", "that"), ("thay", "they"), ("house", "horse"), ("qqxzzjk", "qqxzzjkw")]
    score = evaluate(english["norvig"], pairs)
    assert score[:5] == (4, 0.25, 0.5, 0.25, 0.25)
    assert [miss.meant for miss in score.misses] == ["they", "horse", "qqxzzjkw"]
    assert score.words_a_second > 0


@pytest.mark.parametrize(
    "text", ["gatot\tgatto\ngattto\tgatto\ndomain\tdomani\n", "gatto: gatot gattto\ndomani: domain"]
)
def test_evaluate_reads_both_forms_and_detects_the_language(refuso_json, text):
    result = refuso_json("evaluate", "--model", "unigram", stdin=text.encode())
    assert result["language"] == "it"
    assert (result["models"]["unigram"]["typos"], result["models"]["unigram"]["top_five"]) == (3, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["suggest"], "no word"),
        (["suggest", "thay", "--context", "were late"], "must hold the word"),
        (["suggest", "a" * 300, "--language", "en"], "limit of 200"),
        (["suggest", "thay", "--corpus", "missing"], "no such file"),
        (["evaluate", "missing"], "cannot read missing"),
        (["evaluate"], "no typo pairs"),
    ],
)
def test_bad_input_gets_one_line(refuso, arguments, message):
    code, output, errors = refuso(*arguments)
    assert (code, output, errors.count("\n")) == (2, "", 1)
    assert message in errors


def test_an_unknown_model_is_refused():
    with pytest.raises(RefusoError, match="choose from norvig"):
        Suggester(open_pack("en"), "trigram")

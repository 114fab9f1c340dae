import random
import subprocess
import sys
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refuso import Checker
from refuso.model.alphabet import END, START
from refuso.model.channel import BAND, LONGEST_SLIP, substring_key
from refuso.model.lexicon import NEVER, STEPS_A_NAT
from refuso.model.pack import open_pack
from refuso.text.normalize import fold, normalized
from refuso.text.tokenize import words

SENTENCES = [
    "The committee will meet again when the report from the engineers is ready.",
    "Please keep the receipt, because the shop will not change anything without it.",
    "La riunione è stata spostata alla prossima settimana per un problema dell'ufficio.",
    "Quando arrivi alla stazione, prendi la seconda strada a destra e continua fino al ponte.",
]
PIECES = [
    *"ab eè'’-./@_1\n😀\u0301\u00ad\ufb01\ufffc\ud800\0",
    "the ",
    "dell'",
    "Teh ",
    "un ",
    "po' ",
    "'s",
    "E' ",
]


def mistyped(chance, sentence):
    at = chance.randrange(len(sentence) - 1)
    head, (first, second), tail = sentence[:at], sentence[at : at + 2], sentence[at + 2 :]
    return head + chance.choice([second + first, second, first + first + second, first + " " + second]) + tail


def test_findings_do_not_depend_on_what_else_is_checked(checker):
    chance = random.Random(1)
    texts = [mistyped(chance, mistyped(chance, chance.choice(SENTENCES))) for _ in range(120)]
    together = checker.check_many([(text, "") for text in texts])
    assert sum(map(len, together)) > 150
    alone = Checker()
    assert [alone.check(text) for text in reversed(texts)] == together[::-1]


def test_most_random_slips_are_repaired(corrected):
    chance = random.Random(2)
    sentences = [chance.choice(SENTENCES) for _ in range(100)]
    assert sum(corrected(mistyped(chance, s)).split() == s.split() for s in sentences) >= 80


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
@settings(max_examples=300, derandomize=True, deadline=None)
def test_ranges_point_into_the_text_and_never_overlap(checker, text):
    findings = checker.check(text)
    assert all(f.start < f.end and text[f.start : f.end] == f.text for f in findings)
    assert all(a.end <= b.start for a, b in pairwise(findings))
    assert all(s.text != f.text for f in findings for s in f.suggestions)


def test_a_paragraph_longer_than_a_batch_keeps_its_ranges(checker):
    text = f"{SENTENCES[0]} " * 3000 + "The last word is a mistkae."
    assert [(f.start, f.text) for f in checker.check(text)] == [(text.index("mistkae"), "mistkae")]


def test_an_endless_word_is_reported_briefly(checker):
    word = "q" * 1_000_000
    [finding] = checker.check(f"This is the {word} that we found.")
    assert (finding.rule, finding.text) == ("unknown-word", word)
    assert len(finding.message) < 200


@pytest.mark.parametrize(
    ("text", "elision", "expected"),
    [
        ("don't re-enter the dogs' yard", False, ["don't", "re", "enter", "the", "dogs", "yard"]),
        ("l’acqua dell'isola, un po'", True, ["l’", "acqua", "dell'", "isola", "un", "po'"]),
        (
            "\ufeffcaffe\u0300😀and/or wait...what—now",
            False,
            ["caffe\u0300", "and", "or", "wait", "what", "now"],
        ),
        ("a.b x_y --flag @me 3rd a/b/c f(x) `code` 9d4a-abcd", False, []),
    ],
)
def test_words(text, elision, expected):
    assert [text[start:end] for start, end in words(text, elision)] == expected


def test_a_flood_of_marks_is_normalized_in_pieces_and_loses_nothing():
    flood = "q" + "\u0301\u0323" * 64
    assert normalized("NFC", f"{flood} e\u0300") == "q" + ("\u0323" * 32 + "\u0301" * 32) * 2 + " è"


def test_folding():
    assert [fold(w) for w in ("O\ufb03ce", "PERCHE\u0301", "isn’t", "co\u00adop")] == [
        "office",
        "perché",
        "isn't",
        "coop",
    ]


def test_the_channel_agrees_with_the_plain_recurrence():
    pack = open_pack("en")
    part, channel = pack.part("channel"), pack.channel
    rows, columns = ({key: i for i, key in enumerate(part[side].tolist(), 1)} for side in ("meant", "typed"))

    def plain(typed, meant):
        typed, meant = (bytes([START, *channel.alphabet.encode(word), END]) for word in (typed, meant))

        @cache
        def cost(i, j):
            if i <= 0 or j < 0 or abs(i - j) > BAND:
                return 0 if i == j == 0 else 100 * NEVER
            return min(
                cost(i - a, j - b)
                + int(
                    part["costs"][
                        rows.get(substring_key(meant[i - a : i]), 0),
                        columns.get(substring_key(typed[j - b : j]), 0),
                    ]
                )
                for a in range(1, min(i, LONGEST_SLIP) + 1)
                for b in range(min(j, LONGEST_SLIP) + 1)
            )

        return -cost(len(meant), len(typed)) / STEPS_A_NAT

    chance = random.Random(3)
    meant = [chance.choice(["receive", "photograph", "the", "necessary", "don't"]) for _ in range(60)]
    typed = [mistyped(chance, mistyped(chance, word + "e")).replace(" ", "x") for word in meant]
    scores = channel.log_probabilities(typed, meant)
    assert scores.tolist() == list(map(plain, typed, meant))
    for one, other, score in zip(typed, meant, scores, strict=True):
        meant_parts, typed_parts, costs = zip(*channel.align(one, other), strict=True)
        assert ("".join(typed_parts), "".join(meant_parts), sum(costs)) == (one, other, score)


def test_the_channel_has_learned_which_slips_are_common():
    common, odd = open_pack("en").channel.log_probabilities(
        ["acommodate", "accomkodate"], ["accommodate"] * 2
    )
    assert common > odd + np.log(20)


def test_checking_loads_no_server_no_torch_and_no_sockets():
    script = "import sys, refuso; assert refuso.Checker().check('a mistkae'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {"refuso_server", "pygls", "lsprotocol", "torch", "socket", "refuso.training"}.isdisjoint(loaded)

"""With raw text alone, training learns the text's slips and keeps its typos out of the lexicon."""

import random
import re
from collections import Counter

import pytest

from refuso.training.train import train
from training.corpora import english_words

# For each of the four matrices: a slip to plant, and a like one that is never made.
SLIPS = {
    "substitution": (("e", "q"), ("e", "j")),
    "deletion": (("st", "s"), ("st", "t")),
    "insertion": (("r", "rx"), ("r", "rz")),
    "transposition": (("in", "ni"), ("er", "re")),
}
UNSEEN_WORD = "westerising"


def slip(word, meant, typed):
    return re.sub(f"(?<=.){meant}(?=.)", typed, word, count=1)


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """The folder, the right words, and how often each typo was planted."""
    right, chance = english_words(150_000, 1500), random.Random(0)
    slips = [made for made, _ in SLIPS.values()]
    words = [slip(w, *chance.choice(slips)) if len(w) > 4 and chance.random() < 0.02 else w for w in right]
    words += ["teh"] * 3
    folder = tmp_path_factory.mktemp("planted")
    (folder / "corpus.txt").write_text(" ".join(words))
    (folder / "words.txt").write_text("\n".join(set(right)))
    return folder, Counter(right), Counter(words) - Counter(dict.fromkeys(right, len(words)))


@pytest.fixture(scope="module", params=[[], ["words.txt"]], ids=["no list", "word list"])
def trained(request, planted):
    folder, notes = planted[0], []
    lists = [folder / name for name in request.param]
    return train(folder / "corpus.txt", folder / f"pack{len(lists)}", words=lists, report=notes.append), notes


@pytest.mark.parametrize("matrix", SLIPS)
def test_a_planted_slip_is_learned(trained, matrix):
    typed = [slip(UNSEEN_WORD, *each) for each in SLIPS[matrix]]
    made, never_made = trained[0].channel.log_probabilities(typed, [UNSEEN_WORD] * 2)
    assert made > never_made + 3


def test_the_counts_settle(trained):
    assert 2 <= sum("round" in note for note in trained[1]) < 10


def test_the_typos_stay_out_and_the_words_get_in(planted, trained):
    _, right, typos = planted
    listed = set(trained[0].lexicon.words())
    repeated = {typo for typo, uses in typos.items() if uses > 1}
    assert len(typos) > 100 and len(repeated) > 20
    assert len(listed & repeated) <= 0.1 * len(repeated)
    assert len(listed & set(typos)) <= 0.02 * len(typos)
    assert len(listed & set(right)) >= 0.97 * len(right)

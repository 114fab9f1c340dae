"""How the pipeline uses the model: what it asks, how often, and in which language."""

import random

import pytest

from refuso import Checker, Finding, Severity
from refuso.checker import BATCH
from refuso.document import Document
from refuso.model.speller import Reading

ENGLISH = "The train leaves at noon and arrives in the evening."
ITALIAN = "Il treno parte a mezzogiorno e arriva in serata."


class Recorder:
    """Stands in for the model. It is sure of two sentences, and reports the language given to the rest."""

    def __init__(self, real):
        self.pack = real.pack
        self.calls = []

    def read(self, passages):
        self.calls.append([passage.text for passage in passages])
        return [self._read(*passage) for passage in passages]

    def _read(self, text, role, language):
        if language:
            return Reading(
                language, True, (Finding(0, 1, text[0], "unknown-word", Severity.WARNING, language),)
            )
        sure = {ENGLISH: "en", ITALIAN: "it"}.get(text.strip())
        return Reading(sure or ("it" if "ciao" in text else "en"), bool(sure), ())


@pytest.fixture
def checker():
    checker = Checker()
    checker.speller = Recorder(checker.speller)
    return checker


def recheck(checker, document, text):
    document.update(text)
    for _ in checker.read([document]):
        pass
    return document.findings()


@pytest.mark.parametrize(
    ("paragraphs", "borrowed"),
    [
        ([ENGLISH, "A heading", ITALIAN], ["it"]),
        ([ITALIAN, "A remark.", ENGLISH], ["it"]),
        (["A remark.", ITALIAN, "A signature"], ["it", "it"]),
        ([ITALIAN, *["A remark."] * 40, *["A heading"] * 40, ENGLISH], ["it"] * 40 + ["en"] * 40),
        (["ciao a tutti", "ok", "ciao"], ["it", "it", "it"]),
        (["ciao"], ["it"]),
    ],
)
def test_a_short_block_borrows_a_language(checker, paragraphs, borrowed):
    assert [finding.message for finding in checker.check("\n\n".join(paragraphs))] == borrowed


def test_names_do_not_decide_the_language(checker):
    findings = checker.check("# ciao a te\ndef a_rather_long_english_name(): pass\n", "a.py")
    assert {finding.message for finding in findings} == {"it"}


def test_many_files_share_calls_and_identical_passages_are_read_once(checker):
    files = [(f"{ITALIAN}\n\nPage {n % 2}", "") for n in range(30)]
    assert checker.check_many(files) == [[f] for f in checker.check(files[0][0]) * 30]
    assert checker.speller.calls[:2] == [[ITALIAN, "Page 0", "Page 1"], ["Page 0", "Page 1"]]


def test_a_call_to_the_model_is_bounded(checker):
    checker.check("\n\n".join(f"{ENGLISH * 20} {n}" for n in range(300)))
    sizes = [sum(map(len, call)) for call in checker.speller.calls]
    assert BATCH * 0.9 < max(sizes) <= BATCH


def test_an_edit_reads_only_the_blocks_that_it_affects(checker):
    text = "".join(f"{ENGLISH}\n\nRemark {n}.\n\n" for n in range(200))
    document = Document(checker.settings)
    recheck(checker, document, text)
    checker.speller.calls.clear()
    recheck(checker, document, text := "New.\n\n" + text.replace("Remark 100.", "Remark 100!"))
    assert checker.speller.calls == [["New.", "Remark 100!"]] * 2
    checker.speller.calls.clear()
    recheck(checker, document, text.replace(f"{ENGLISH}\n\nRemark 50.", f"{ITALIAN}\n\nRemark 50."))
    assert checker.speller.calls == [[ITALIAN], ["Remark 50."]]


@pytest.mark.parametrize("seed", range(8))
def test_findings_do_not_depend_on_earlier_versions_or_abandoned_checks(checker, seed):
    rng = random.Random(seed)
    short = ["A heading", "A remark.", "ciao a tutti quanti", "On 03/04/2026."]
    rare = [ENGLISH, ITALIAN, "refuso:language it", "refuso:language auto", "On 25/12/2026."]

    def paragraphs(count):
        return [rng.choice(rare if rng.random() < 0.02 * (seed + 1) else short) for _ in range(count)]

    document, version = Document(checker.settings), paragraphs(60)
    for _ in range(60):
        at = rng.choice([0, len(version), rng.randint(0, len(version))])
        version[at : at + rng.choice([0, 1, 8, 16])] = paragraphs(rng.choice([0, 1, 8]))
        text = "".join(f"{paragraph}\n\n" for paragraph in version)
        if rng.random() < 0.4:
            document.update(text)
            for _ in zip(range(rng.randrange(5)), checker.read([document], batch=10), strict=False):
                document.findings()
        else:
            assert recheck(checker, document, text) == checker.check(text)

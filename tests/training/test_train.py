"""`refuso train`, and its packs at work."""

import gzip
import json
import math
import shutil
import subprocess
import sys

import pytest

from lsp.editor import Editor
from refuso import Checker, RefusoError, Settings
from refuso.model.lexicon import MISSPELLING
from refuso.model.pack import open_pack
from refuso.suggest import Suggester
from refuso.training.train import train
from training import corpora

MIXED = "Heute sucht der Lehrer wirklcih das kleine Fenster.\n\nIt was a mistkae to say that to the world.\n"


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus.txt").write_text(corpora.german(100), encoding="utf-8")
    return tmp_path / "corpus.txt"


@pytest.fixture
def project(tmp_path, german):
    shutil.copytree(german.folder, tmp_path / "packs" / "de")
    (tmp_path / "refuso.toml").write_text('packs = ["packs/de"]\n')
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def first_suggestions(checker, text):
    return [(finding.text, finding.suggestions[0].text) for finding in checker.check(text)]


def test_check_detects_the_language_of_a_pack_in_the_settings(refuso, project):
    (project / "a.txt").write_text(MIXED, encoding="utf-8")
    _, output, _ = refuso("--check", "--format", "json", "a.txt")
    found = [(finding["text"], finding["suggestions"][0]) for finding in json.loads(output)]
    assert found == [("wirklcih", "wirklich"), ("mistkae", "mistake")]


async def test_so_does_the_editor(project):
    editor = await Editor.launch()
    try:
        await editor.initialize(folders=[project])
        uri = editor.open((project / "a.txt").as_uri(), MIXED)
        assert await editor.underlined(uri) == ["wirklcih", "mistkae"]
        assert "wirklich" in (await editor.actions(uri, "wirklcih"))[0]["title"]
    finally:
        await editor.kill()


def test_a_correction_keeps_its_spelling(german):
    checker = Checker(Settings(packs=(german.folder,)))
    text = "Morgen schlißet die Ärztin einen grßoen Schrank neben der Schlue."
    assert first_suggestions(checker, text) == [
        ("schlißet", "schließt"),
        ("grßoen", "großen"),
        ("Schlue", "Schule"),
    ]


def test_a_pack_for_a_field_works_beside_the_built_in_one(tmp_path):
    (tmp_path / "field.txt").write_text(corpora.field())
    pack = train(tmp_path / "field.txt", tmp_path / "pack", tag="en-x-pumps")
    checker = Checker(Settings(packs=(pack.folder,)))
    clean = "Yesterday the zorblatt's drossling leaked, so we wrapped the kervane in an old blanket."
    assert Checker().check(clean) and not checker.check(clean)
    text = "The varnsocope should recieve the plixometer by 31 April 2026.\n\nIt was a mistkae to go there."
    found = checker.check(text)
    assert [finding.text for finding in found] == ["varnsocope", "recieve", "31 April 2026", "mistkae"]
    assert [found[i].suggestions[0].text for i in (0, 1, 3)] == ["varnoscope", "receive", "mistake"]


def test_the_command_with_every_option(refuso, tmp_path):
    (tmp_path / "words.txt").write_text("# Mine\nbibliothèque\n", encoding="utf-16")
    (tmp_path / "pairs`.txt").write_text("jardin: gardin\n")
    (tmp_path / "fr.toml").write_text('[language]\ntag = "fr"\nforms = [["s$", ""]]\n')
    options = ["--words", "words.txt", "--pairs", "pairs`.txt", "--language-file", "fr.toml", "--elision"]
    stdin = gzip.compress(corpora.french().encode())
    code, output, errors = refuso("train", "--output", "my pack", "--name", "French", *options, stdin=stdin)
    assert code == 0 and 'packs = ["my pack"]' in output and "reading standard input" in errors
    pack = open_pack(tmp_path / "my pack")
    assert (pack.tag, pack.language.name) == ("fr", "French")
    assert all(map(pack.lexicon.knows, ["l'", "homme", "jardins", "bibliothèque"]))
    assert pack.lexicon.flags[pack.lexicon.entry("gardin")] & MISSPELLING
    card = (pack.folder / "README.md").read_text(encoding="utf-8")
    assert "`` pairs`.txt ``" in card and "`standard input`" in card and str(tmp_path) not in card


@pytest.mark.parametrize(("folder", "tag"), [("pt-BR", "pt-BR"), ("My German", "x-my-german")])
def test_the_folder_gives_the_tag(refuso_json, corpus, folder, tag):
    assert refuso_json("train", corpus, "-o", folder)["language"] == tag


def test_training_from_a_url_needs_no_torch(site, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    (site.folder / "de.gz").write_bytes(gzip.compress(corpora.german(100).encode()))
    pack = train(f"{site.url}/de.gz?key=hush", tmp_path / "pack")
    assert Suggester(pack).suggest("Fenstre").correction == "Fenster"
    assert "hush" not in (pack.folder / "README.md").read_text(encoding="utf-8")


def test_the_prior_adds_a_half(tmp_path):
    (tmp_path / "corpus.txt").write_text("apple " * 1500 + "lemon lemon")
    (tmp_path / "words.txt").write_text("apple lemon cherry")
    prior = train(
        tmp_path / "corpus.txt", tmp_path / "pack", words=[tmp_path / "words.txt"]
    ).lexicon.log_prior
    assert prior("lemon") - prior("cherry") == pytest.approx(math.log(2.5 / 0.5), abs=0.13)


def test_enough_pairs_and_text_fit_the_weights(german, tmp_path):
    (tmp_path / "corpus.txt").write_text(corpora.german(12_000).replace(". ", ".\n"), encoding="utf-8")
    words = [word for word in german.lexicon.words() if len(word) > 4]
    (tmp_path / "pairs").write_text("".join(f"{w[0] + w[2:]}\t{w}\t60\n" for w in words), encoding="utf-8")
    pack = train(tmp_path / "corpus.txt", tmp_path / "pack", pairs=[tmp_path / "pairs"])
    assert (pack.weights != german.weights).any()
    checker = Checker(Settings(packs=(pack.folder,)))
    assert first_suggestions(checker, "Heute sucht der Lehrer wrklich die schwere Tür.") == [
        ("wrklich", "wirklich")
    ]


def test_training_again_gives_the_same_pack_and_keeps_added_files(corpus, tmp_path):
    train(corpus, tmp_path / "pack")
    (tmp_path / "pack" / "stopwords.txt").write_text("der die das")
    before = contents(tmp_path / "pack")
    train(corpus, tmp_path / "pack")
    assert contents(tmp_path / "pack") == before


@pytest.mark.parametrize("step", ["reading", "n-grams", "indexing"])
def test_an_interruption_leaves_the_old_pack(corpus, project, step):
    def interrupt(line):
        if step in line:
            raise KeyboardInterrupt

    before = contents(project / "packs" / "de")
    with pytest.raises(KeyboardInterrupt):
        train(corpus, project / "packs" / "de", report=interrupt)
    assert contents(project / "packs" / "de") == before
    assert [path.name for path in (project / "packs").iterdir()] == ["de"]


def test_a_kill_leaves_no_pack(refuso, tmp_path):
    pipe = subprocess.PIPE
    with subprocess.Popen([refuso.command, "train", "-o", "pack"], stdin=pipe, stderr=pipe) as process:
        assert b"reading" in process.stderr.readline()
        process.kill()
    assert not (tmp_path / "pack").exists()


def test_a_folder_that_is_no_pack_is_left_alone(refuso, corpus, tmp_path):
    code, _, errors = refuso("train", corpus, "-o", ".")
    assert code == 2 and "is not a language pack" in errors and corpus.exists()


@pytest.mark.parametrize(
    ("option", "content", "message"),
    [
        ("corpus", None, "no such file"),
        ("corpus", "12 + 34 = 46", "no words"),
        ("words", None, "cannot read"),
        ("words", "# nothing\n", "holds no words"),
        ("pairs", "", "holds no typo pairs"),
        ("pairs", "one\n", ":1: expected"),
        ("language_file", "tag = ", "Invalid value"),
        ("language_file", 'tag = "no tag"', "not a language tag"),
        ("language_file", "colour = 1", "unknown key `colour`"),
        ("language_file", 'elision = "yes"', "true or false"),
        ("language_file", 'enclitics = [""]', "list of strings"),
        ("language_file", 'forms = ["s$", ""]', "each rule"),
        ("language_file", 'forms = [["(", ""]]', "is wrong"),
        ("language_file", r'sounds = [["a", "\\2"]]', "is wrong"),
        ("language_file", 'sounds = [["[^a]", ""]]', "line breaks"),
    ],
)
def test_bad_input_is_explained_and_makes_nothing(corpus, tmp_path, option, content, message):
    path = tmp_path / "input"
    if content is not None:
        path.write_text(content)
    arguments = {"corpus": corpus, option: [path] if option in ("words", "pairs") else path}
    with pytest.raises(RefusoError, match=message):
        train(output=tmp_path / "pack", **arguments)
    assert not list(tmp_path.glob("*pack*"))

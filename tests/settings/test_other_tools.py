"""What is taken over from cspell, typos and codespell."""

import pytest


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "cspell.json",
            '// Ours\n{"words": ["zorbek",], /* "x" */ "$schema": "a//b", "ignorePaths": ["old/**"],}',
        ),
        (".vscode/cSpell.json", '{"ignoreWords": ["zorbek"], "ignorePaths": ["/old"]}'),
        (".config/cspell.yml", "words:\n  - zorbek\nglobRoot: ..\nignorePaths: ['{old,older}/*.{md,txt}']"),
        ("cspell.config.toml", 'words = ["zorbek"]\nignorePaths = ["./old"]'),
        (
            "package.json",
            '{"cspell": {"words": ["zorbek"], "overrides": [{"filename": "old/**", "enabled": false}]}}',
        ),
        ("_typos.toml", '[files]\nextend-exclude = ["old/"]\n[default.extend-words]\nzorbek = "zorbek"'),
        (
            "pyproject.toml",
            '[tool.typos]\nfiles.extend-exclude = ["old"]\ndefault.extend-words.zorbek = "zorbek"',
        ),
        (
            "Cargo.toml",
            '[package.metadata.typos]\nfiles.extend-exclude = ["old"]\n'
            'type.md.extend-words.zorbek = "zorbek"',
        ),
        (".codespellrc", "[codespell]\nskip = *.po,./old\nignore-words-list = zorbek\ncount ="),
        (
            "setup.cfg",
            "[metadata]\nname = x\n[codespell]\nskip =\n  *.po,\n  */old/*\nignore-words-list = zorbek,",
        ),
        (".codespellrc", '[codespell]\nskip = old  # why\nignore-words-list = "zorbek"'),
        ("pyproject.toml", '[tool.codespell]\nskip = ["old"]\nignore-words-list = ["zorbek"]'),
    ],
)
def test_words_and_ignored_paths(resolve, name, text):
    resolved = resolve({name: text}, "new/a.md")
    assert (resolved.settings.words, resolved.excluded, resolved.notes) == ({"zorbek"}, False, ())
    assert resolve({}, "old/a.md").excluded


def test_cspell_imports_dictionaries_and_overrides(resolve):
    files = {
        "cspell.json": """{"import": ["./conf/base.yaml", "@cspell/dict-it-it/cspell-ext.json"],
            "dictionaries": ["ours", "softwareTerms"], "flagWords": ["hte->the, he", "darn"],
            "ignoreRegExpList": ["Urls", "/ID-\\\\w+/gi"],
            "overrides": [{"filename": "*.md", "words": ["mdx"]}]}""",
        "conf/base.yaml": "import: ../cspell.json\nwords: [no]\ndictionaryDefinitions:\n"
        "  - {name: ours, path: ./ours.txt}\n  - {name: unused, words: [never]}",
        "conf/ours.txt": "# Ours\nzorbek\n*qwil*\n!banned\n",
    }
    resolved = resolve(files)
    assert resolved.notes == ()
    assert resolved.settings.words == {"no", "zorbek", "qwil", "mdx"}
    assert resolved.settings.flagged == (("hte", "the"), ("darn", None))
    assert resolved.settings.ignore_patterns == (r"(?i)ID-\w+",)
    assert "mdx" not in resolve({}, "a.txt").settings.words


def test_typos_corrections_identifiers_and_patterns(resolve):
    text = """[default]
        extend-ignore-re = ["(?Rm)^.*# skip$"]
        extend-words = {colour = "color", darn = ""}
        extend-identifiers = {getNmae = "getNmae"}"""
    settings = resolve({"typos.toml": text}).settings
    assert settings.flagged == (("colour", "color"), ("darn", None))
    assert settings.ignore_patterns == ("(?mm)^.*# skip$", r"\b(?:getNmae)\b")


def test_codespell_word_files_and_stars_that_cross_folders(resolve):
    files = {".codespellrc": "[codespell]\nignore-words = ok.txt\nskip = ./docs/*.txt", "ok.txt": "zorbek\n"}
    resolved = resolve(files, "docs/deep/a.txt")
    assert (resolved.settings.words, resolved.excluded) == ({"zorbek"}, True)


def test_what_is_not_text_stays_out_of_the_words(resolve):
    assert resolve({"cspell.json": r'{"words": ["\ud800zorbek\u0000"]}'}).settings.words == {"zorbek"}


def test_our_own_settings_can_let_a_path_back_in(resolve):
    assert not resolve(
        {"cspell.json": '{"ignorePaths": ["*.md"]}', "refuso.toml": 'exclude = ["!a.md"]'}
    ).excluded


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("cspell.config.js", "module.exports = {words: ['zorbek']}", "never run"),
        ("cspell.json", '{\n"words": [}', "line 2"),
        ("cspell.json", "[" * 100_000, "nested"),
        ("cspell.yaml", "words: [a", "YAML"),
        ("cspell.yaml", "- " * 100_000, "nested"),
        ("cspell.yaml", "a: &a [x]\nb: &b [" + "*a," * 50 + "]", "aliases"),
        ("cspell.json", '{"ignoreRegExpList": ["/(?<=a)b/"]}', "look-around"),
        (".codespellrc", "oops\n[codespell]", "INI"),
    ],
    ids=range(8),
)
def test_what_cannot_be_taken_over_is_a_note_and_no_failure(resolve, name, text, said):
    resolved = resolve({name: text})
    [note] = resolved.notes
    assert name in note and said in note
    assert (resolved.problems, resolved.settings.words) == ((), set())

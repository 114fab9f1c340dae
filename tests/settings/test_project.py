"""Finding, combining and refusing settings."""

import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refuso import Settings, Severity
from refuso.settings.project import Resolver
from refuso.settings.schema import KEYS

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links")
EVERY_KEY = """
languages = ["it", "en-GB"]
words = ["kubelet"]
word-lists = ["docs/terms.txt"]
exclude = ["old/", "*.log"]
ignore-patterns = ['TICKET-\\w+']
level = "warning"
date-format = "YYYY-MM-DD"
flagged = {e-mail = "email", obviously = ""}
severity = {unknown-word = "off", misspelling = "error"}

[[overrides]]
paths = ["legal/**"]
languages = ["it"]
words = ["E-mail"]
severity = {misspelling = "warning"}
"""


def test_every_key(resolve):
    resolved = resolve({"refuso.toml": EVERY_KEY, "docs/terms.txt": "etcd\n"}, "docs/deep/a.md")
    assert resolved.problems == ()
    assert resolved.settings == Settings(
        languages=("it", "en-GB"),
        words=frozenset({"kubelet", "etcd"}),
        flagged=(("e-mail", "email"), ("obviously", None)),
        ignore_patterns=(r"TICKET-\w+",),
        severities=(("misspelling", Severity.ERROR), ("unknown-word", None)),
        level=Severity.WARNING,
        date_format="YYYY-MM-DD",
    )
    legal = resolve({}, "legal/a.md").settings
    assert (legal.languages, legal.flagged) == (("it",), (("obviously", None),))
    assert legal.severities == (("misspelling", Severity.WARNING), ("unknown-word", None))
    assert [resolve({}, name).excluded for name in ("x/old/a.md", "a.log", "old.md")] == [True, True, False]
    assert resolve({}, "refuso.toml").settings.flagged == ()


@pytest.mark.parametrize("pattern", ["./docs/old", r"docs\old", r".\docs\old\*.md", "/docs/old/"])
def test_paths_as_people_write_them(resolve, pattern):
    assert resolve({"refuso.toml": f"exclude = ['{pattern}']"}, "docs/old/a.md").excluded


def test_the_nearest_file_governs_and_the_search_stops_at_the_repository(resolve, root):
    files = {"../refuso.toml": 'words = ["above"]', "a/pyproject.toml": '[tool.refuso]\nwords = ["a"]'}
    files |= {"a/b/pyproject.toml": '[project]\nname = "refuso"', "a/c/refuso.toml": 'words = ["c"]'}
    assert resolve(files).settings.words == set()
    assert resolve({}, "a/b/x.md").settings.words == {"a"}
    assert resolve({}, "a/c/x.md").settings.words == {"c"}
    assert resolve({}).project_dictionary == root / "refuso-words.txt"
    assert resolve({}, "a/b/x.md").project_dictionary == root / "a/refuso-words.txt"


def test_flags_beat_the_project_which_beats_the_editor_which_beats_the_personal_file(
    resolve, personal_folder
):
    personal = {
        personal_folder / "refuso.toml": 'languages = ["en-US"]',
        personal_folder / "words.txt": "mine",
    }
    editor, flags = {"languages": ["en-GB"], "words": ["edited"]}, {"languages": ["en"]}
    assert resolve(personal).settings.languages == ("en-US",)
    assert resolve({}, editor=editor).settings.languages == ("en-GB",)
    project = {"refuso.toml": 'languages = ["it"]', "refuso-words.txt": "ours"}
    assert resolve(project, editor=editor).settings.languages == ("it",)
    assert resolve({}, editor=editor, flags=flags).settings == Settings(
        languages=("en",), words=frozenset({"mine", "edited", "ours"})
    )
    assert resolve({}, flags=flags, isolated=True).settings == Settings(languages=("en",))


def test_outside_a_project_only_an_open_folder_has_a_dictionary(tmp_path):
    assert Resolver().resolve(tmp_path / "a.txt").project_dictionary is None
    assert Resolver().resolve(None).project_dictionary is None
    assert (
        Resolver().resolve(tmp_path / "a/b.txt", tmp_path).project_dictionary == tmp_path / "refuso-words.txt"
    )


def test_the_example_in_the_manual(resolve):
    manual = (Path(__file__).parents[2] / "docs/settings.md").read_text("utf-8")
    example = manual.split("```toml")[1].split("```")[0]
    resolved = resolve({"refuso.toml": example, "docs/terms.txt": ""}, "docs/it/a.md")
    assert (resolved.problems, resolved.settings.languages) == ((), ("it",))
    assert all(f"| `{key}` |" in manual for key in KEYS)


def test_an_editor_may_send_empty_values():
    resolved = Resolver(editor={"level": None, "severity": [], "words": {}}).resolve(None)
    assert (resolved.problems, resolved.settings) == ((), Settings())


def test_sources_name_what_exists_and_what_could(resolve, root, personal_folder):
    sources = set(resolve({"refuso.toml": 'word-lists = ["later.txt"]'}, "docs/a.md").sources)
    expected = ("refuso.toml", "later.txt", "docs/refuso.toml", "refuso-words.txt", ".vscode/cspell.json")
    assert sources >= {*(root / name for name in expected), personal_folder / "words.txt"}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("word_lists = []", "unknown key “word_lists”; did you mean “word-lists”?"),
        ('languages = "it"', 'languages: must be a list of strings, such as ["it"]'),
        ('languages = ["ita"]', "languages: unknown language “ita”; did you mean “it”?"),
        ('level = "warn"', "level: unknown value “warn”; did you mean “warning”?"),
        ('severity.mispelling = "off"', "severity: unknown rule “mispelling”; did you mean “misspelling”?"),
        ("severity.misspelling = false", "severity.misspelling: unknown value “False”; choose from"),
        ("flagged = {a = 1}", "flagged: “a” must be"),
        ("ignore-patterns = ['(?<=a)b']", "ignore-patterns: “(?<=a)b” is not a valid pattern"),
        (r"ignore-patterns = ['\pL{100}']", "too complex"),
        ('date-format = "soon"', "date-format: "),
        ('word-lists = ["gone.txt"]', "word-lists: cannot read “gone.txt”"),
        ('packs = ["gone"]', "packs: "),
        (
            'overrides = [{paths = ["a"], levle = 1}]',
            "overrides[1]: unknown key “levle”; did you mean “level”?",
        ),
        ('overrides = [{level = "error"}]', "overrides[1]: paths: must be a list"),
    ],
)
def test_a_bad_setting_is_named_and_the_rest_still_holds(resolve, root, line, said):
    resolved = resolve({"refuso.toml": f'{line}\nwords = ["kept"]'})
    [problem] = resolved.problems
    assert problem.startswith(f"{root / 'refuso.toml'}: ") and said in problem
    assert resolved.settings == Settings(words=frozenset({"kept"}))


@pytest.mark.parametrize(
    ("text", "said"),
    [("\nwords = [oops]", "line 2"), ("a = " + "[" * 100_000, "nested"), ("a\0", "NUL")],
    ids=range(3),
)
def test_a_file_that_is_not_toml(resolve, text, said):
    [problem] = resolve({"refuso.toml": text}).problems
    assert "refuso.toml" in problem and said in problem


@pytest.mark.parametrize(
    ("line", "said"), [("words =\xa0[]", "NO-BREAK SPACE"), ("words = [“a”]", "QUOTATION")]
)
def test_a_pasted_character_is_named(resolve, line, said):
    assert said in resolve({"refuso.toml": f"# Ours\n{line}"}).problems[0]


def test_our_files_are_found_in_any_case(resolve):
    assert resolve({"Refuso.TOML": 'words = ["a"]', "REFUSO-WORDS.txt": "b"}).settings.words == {"a", "b"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_settings_as_people_save_them(resolve, encoding, line_end):
    files = {"refuso.toml": '# Ours\nwords = ["città"]\n', "refuso-words.txt": "però\n# and\ncosì"}
    saved = {name: text.replace("\n", line_end).encode(encoding) for name, text in files.items()}
    assert resolve(saved).settings.words == {"città", "però", "così"}


@posix
@pytest.mark.parametrize("name", ["../private.txt", "link.txt", ".env", ".git/config", "{outside}"])
def test_a_repository_cannot_have_outside_or_secret_files_read(resolve, root, name, personal_folder):
    outside = root.parent / "private.txt"
    (root / "link.txt").symlink_to(outside)
    (root / "refuso-words.txt").symlink_to(outside)
    (root / "_typos.toml").symlink_to(outside)
    name = name.format(outside=outside)
    resolved = resolve(
        dict.fromkeys([outside, ".env", ".git/config"], "hunter")
        | {"refuso.toml": f'word-lists = ["{name}"]', ".codespellrc": f"[codespell]\nignore-words = {name}"}
    )
    assert (len(resolved.problems), len(resolved.notes)) == (2, 2)
    assert "hunter" not in repr(resolved)
    assert resolve({personal_folder / "refuso.toml": f'word-lists = ["{outside}"]'}).settings.words == {
        "hunter"
    }


def test_naming_a_large_file_over_and_over_cannot_hang(resolve):
    files = {"big.txt": "#" + "x" * 10_000_000, "refuso.toml": f"word-lists = {['big.txt'] * 1000}"}
    [problem] = resolve(files).problems
    assert "more than 32 MB" in problem


def test_a_hostile_glob_cannot_hang(resolve):
    assert not resolve({"refuso.toml": f'exclude = ["{"*a" * 40}b"]'}, "a" * 200).excluded


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(st.characters(), max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from((*KEYS, "paths")), inner, max_size=3)
    ),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=3))
def test_any_editor_settings_give_usable_settings_or_a_message(editor):
    resolved = Resolver(editor=editor).resolve(None)
    assert resolved.settings in {resolved.settings}
    assert all(problem.startswith("editor settings: ") for problem in resolved.problems)

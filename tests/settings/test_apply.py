"""Directives, patterns, flagged words and garbled text, through the checker."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refuso import Checker, Settings, Severity
from refuso.errors import LimitError
from refuso.settings import patterns

PLAIN = Checker()
A, B = "Hello wrold.", "It has a mistkae."
COMMENTS = {
    "a.md": "<!-- {} -->",
    "a.py": "# {}",
    "a.c": "/* {} */",
    "a.tex": "% {}",
    "a.rst": ".. {}",
    "a.txt": "{}",
}


def found(text, name="a.txt", **values):
    return [finding.text for finding in (Checker(Settings(**values)) if values else PLAIN).check(text, name)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("tool", ["refuso:", "cspell:", "cSpell::", "spell-checker: "])
@pytest.mark.parametrize("name", COMMENTS)
def test_directives_in_every_syntax(name, tool, line_end):
    def says(directive):
        return COMMENTS[name].format(tool + directive)

    a, b = (COMMENTS[name].format(text) if name in ("a.py", "a.c") else text for text in (A, B))
    for lines in (
        [says("disable"), a, says("enable"), b],
        [b, says("disable"), a],
        [says("disable-next-line"), a, b],
        [f"{a} {says('disable-line')}", b],
        [a, b, says("words zorbek, WROLD")],
    ):
        assert found((line_end * 2).join(lines), name) == ["mistkae"], lines


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"# {A} {B}  # codespell:ignore\n# {A}", ["wrold"]),
        (f"# {A} {B}  # codespell:ignore wrold,zorbek\n# {A}", ["mistkae", "wrold"]),
        (f"# codespell:ignore-next-line wrold\n# {A} {B}\n# {A}", ["mistkae", "wrold"]),
        (f"# cspell:ignore recieveData\ndef recieveData(): pass\n# {A}", ["wrold"]),
        (f"# refuso:disable date-invalid\n# {A} It is due on 31 June 2026.", ["wrold"]),
        (f"# Write `# refuso:disable` to stop it.\n# {A}", ["wrold"]),
        (f"# cspell:disableCompoundWords\n# The tool: disable it.\n# {A}", ["wrold"]),
    ],
)
def test_how_far_a_directive_reaches(text, expected):
    assert found(text, "a.py") == expected


def test_the_language_directive_holds_until_the_next():
    text = "refuso:language it\n\nanimle\n\nrefuso:language en\n\nanimle\n"
    assert [finding.suggestions[0].text for finding in PLAIN.check(text)] == ["animale", "animal"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_ignore_patterns_keep_their_place_in_any_text(line_end):
    text = line_end.join(["😀 \ud800", f"> {A} end", B])
    assert found(text, ignore_patterns=("^>.*end$",)) == ["mistkae"]
    text = line_end.join(["Hello."] * 20 + ["Skip", A, "Skip", "", B])
    assert found(text, ignore_patterns=(r"Skip\n.*",)) == ["mistkae"]


def test_a_hostile_pattern_cannot_hang(monkeypatch):
    assert found(f"{'a ' * 200}{A}", ignore_patterns=("(a* ?)*b",))[-1] == "wrold"
    monkeypatch.setattr(patterns, "MAX_SECONDS", 0.05)
    with pytest.raises(LimitError, match="ignore pattern"):
        found(A + " " * 300_000, ignore_patterns=(" *y| ",))


def test_severities_apply_before_the_level():
    raised = Settings(severities=(("misspelling", Severity.ERROR),), level=Severity.ERROR)
    assert [finding.severity for finding in Checker(raised).check(A)] == [Severity.ERROR]
    assert found(A, level=Severity.ERROR) == found(A, severities=(("misspelling", None),)) == []


FLAGGED = (
    ("e-mail", "email"),
    ("in order to", "to"),
    ("Github", "GitHub"),
    ("node", "Node.js"),
    ("wrold", None),
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("E-mail us, or send an E-MAIL.", [("E-mail", ["Email"]), ("E-MAIL", ["EMAIL"])]),
        ("We work **in order to** live.", [("in order to", ["to"])]),
        ("Use GitHub, not github or github.com.", [("github", ["GitHub"])]),
        ("Use Node.js with nodes, `node`, or /usr/bin/node.", []),
        (A, [("wrold", [])]),
    ],
)
def test_flagged_words(text, expected):
    findings = Checker(Settings(flagged=FLAGGED)).check(text, "a.md")
    assert [(f.text, [s.text for s in f.suggestions]) for f in findings] == expected
    assert all(finding.rule == "flagged-word" for finding in findings)


@pytest.mark.parametrize("meant", ["perché", "città", "È", "l’isola", "5€", "Über"])
@pytest.mark.parametrize("times", [1, 2])
def test_garbled_text_offers_what_was_meant(meant, times):
    garbled = meant
    for _ in range(times):
        garbled = garbled.encode().decode("cp1252")
    [finding] = PLAIN.check(f"We saw {garbled} here, and {garbled} there.")
    assert (finding.rule, finding.text, finding.suggestions[0].text) == ("garbled-text", garbled, meant)
    assert "1 more" in finding.message


@pytest.mark.parametrize("word", ["perch\ufffd", "cittÃ"])
def test_a_lost_character_is_not_guessed(word):
    [finding] = PLAIN.check(f"Non so {word} sia vuota.")
    assert (finding.rule, finding.text, finding.suggestions) == ("garbled-text", word, ())


def test_sound_text_is_not_garbled():
    text = "SÃO PAULO, «PERCHÉ», “IRMÃ”, l’âme, Âge, naïf, and `perchÃ©` in code."
    assert "garbled-text" not in {finding.rule for finding in PLAIN.check(text, "a.md")}


PIECES = [
    *(
        "refuso:",
        "cspell:",
        "codespell:",
        "disable",
        "-line",
        "-next-line",
        "enable",
        "words",
        "language",
        "ignore",
    ),
    *(" ", "\n", "\r", "`", "-->", "it", "e-mail", "wrold", "Ã", "©", "â€", "ðŸ", "Â", "\ufffd", "ï»¿"),
]
BANNING = Checker(Settings(flagged=FLAGGED, ignore_patterns=("x*",)))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_every_finding_points_at_its_own_text(text):
    for finding in BANNING.check(text):
        assert finding.text == text[finding.start : finding.end] != ""

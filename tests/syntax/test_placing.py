import json

import pytest

from refuso.finding import Finding, Severity, Suggestion
from refuso.syntax import Reader


def place(name, source, typed, *meant):
    """A sure finding on `typed`, as a rule would give it, placed in the source."""
    block = next(block for block in Reader(name).read(source).blocks if typed in block.text)
    start = block.text.index(typed)
    suggestions = tuple(map(Suggestion, meant))
    finding = Finding(
        start, start + len(typed), typed, "misspelling", Severity.WARNING, "", suggestions, True, True
    )
    placed = block.place(finding, source)
    assert placed.text == source[placed.start : placed.end]
    return placed


def corrected(name, source, typed, meant):
    finding = place(name, source, typed, meant)
    return source[: finding.start] + finding.suggestions[0].text + source[finding.end :]


@pytest.mark.parametrize(
    ("name", "source", "typed", "meant", "expected"),
    [
        ("a.py", "f('We havent it')", "havent", "haven't", r"f('We haven\'t it')"),
        ("a.py", 'f("We havent it")', "havent", "haven't", 'f("We haven\'t it")'),
        ("a.py", r"f('Non l\'albreo no')", "l'albreo", "l'albero", r"f('Non l\'albero no')"),
        ("a.py", "'''Solo un pò'''", "pò", "po'", r"'''Solo un po\''''"),
        ("a.dart", "f('$a we havent ${b}');", "havent", "haven't", r"f('$a we haven\'t ${b}');"),
        ("a.sh", "echo 'We havent it'", "havent", "haven't", r"echo 'We haven'\''t it'"),
        ("a.sql", "SELECT 'We havent it'", "havent", "haven't", "SELECT 'We haven''t it'"),
        ("a.yaml", "a: 'We havent it'", "havent", "haven't", "a: 'We haven''t it'"),
        ("a.md", "---\ntitle: 'We havent'\n---\n", "havent", "haven't", "---\ntitle: 'We haven''t'\n---\n"),
        ("a.jsx", "<a title='We havent'/>", "havent", "haven't", "<a title='We haven&#39;t'/>"),
        ("a.html", "<img alt='We havent'>", "havent", "haven't", "<img alt='We haven&#39;t'>"),
        ("a.html", "perch&egrave;", "perchè", "perché", "perch&eacute;"),
        ("a.html", "è la citta", "citta", "città", "è la città"),
        ("a.tex", r"perch\`e no", "perchè", "perché", r"perch\'e no"),
        ("a.tex", r"\`{e} la citta", "citta", "città", r"\`{e} la citt\`{a}"),
        ("a.tex", "è la citta", "citta", "città", "è la città"),
        ("a.tex", "\\`e\n" + "\n" * 50 + "citta", "citta", "città", "\\`e\n" + "\n" * 50 + "citt\\`a"),
        ("a.bib", r"@a{k,title={{\`E} citta}}", "citta", "città", r"@a{k,title={{\`E} citt{\`a}}}"),
        ("a.bib", "@a{k,title={{B}ayesain}}", "Bayesain", "Bayesian", "@a{k,title={{B}ayesian}}"),
        ("a.md", "**t**eh end", "teh", "the", "**t**he end"),
        ("a.tex", r"\-a mis\-tkae", "mistkae", "mistake", r"\-a mis\-take"),
        ("a.md", "to the *the* end", "the the", "the", "to *the* end"),
        ("a.md", "to *the* the end", "the the", "the", "to *the* end"),
        ("a.md", "> to the\r\n> the end", "the\nthe", "the", "> to the end"),
        ("a.py", "# to the\r\n# the end\r\n", "the\nthe", "the", "# to the end\r\n"),
        ("a.c", "/* on 31\r\n * April */", "31\nApril", "30\nApril", "/* on 30\r\n * April */"),
        ("a.html", "the<br>the end", "the\nthe", "the", "<br>the end"),
        ("a.py", "def get_nmae(): ...", "nmae", "name", "def get_name(): ..."),
    ],
)
def test_a_suggestion_is_valid_where_it_lands(name, source, typed, meant, expected):
    assert corrected(name, source, typed, meant) == expected


def test_a_correction_in_a_notebook_is_escaped_for_the_code_and_for_json():
    def notebook(*lines):
        return json.dumps({"cells": [{"cell_type": "code", "source": lines}]}, indent=1)

    before = notebook("# è\n", "f('We havent it')")
    assert corrected("a.ipynb", before, "havent", "haven't") == notebook("# è\n", r"f('We haven\'t it')")
    assert place("a.ipynb", notebook("# to the\n", "# the end"), "the\nthe", "the").suggestions == ()


@pytest.mark.parametrize(
    ("name", "source", "typed", "meant"),
    [
        ("a.py", "f(r'We havent it')", "havent", "haven't"),
        ("a.toml", "a = 'We havent it'", "havent", "haven't"),
        ("a.py", "alot = 1", "alot", "a lot"),
        ("a.py", "havent = 1", "havent", "haven't"),
        ("a.py", "citta = 1", "citta", "città"),
        ("a.tex", "the % A remark\nthe end", "the \nthe", "the"),
        ("a.md", "*inter* *esting*", "inter esting", "interesting"),
        ("a.md", "one `code` two", "one \ufffc two", "one two"),
    ],
)
def test_a_suggestion_that_cannot_be_written_is_dropped(name, source, typed, meant):
    finding = place(name, source, typed, meant)
    assert meant not in [suggestion.text for suggestion in finding.suggestions]
    assert finding.suggestions or not (finding.preferred or finding.fixable)


def test_the_second_suggestion_does_not_inherit_the_trust_in_the_first():
    finding = place("a.py", "def f():\n    r'''We havent it'''", "havent", "haven't", "haven")
    assert (finding.suggestions, finding.preferred, finding.fixable) == ((Suggestion("haven"),), False, False)


FAR = "\n\nMore.\n" * 40


@pytest.mark.parametrize(
    ("name", "source", "preferred", "fixable"),
    [
        ("a.txt", "A headng", True, True),
        ("a.py", "# A headng", True, True),
        ("a.py", "f('A headng here')", True, False),
        ("a.py", "headng = 1", False, False),
        ("a.md", "# A headng" + FAR + "[x](#other)", True, True),
        ("a.md", "# A `b` headng!" + FAR + "[x](#a-b-headng)", False, False),
        ("a.md", "[x](a.md#perch%C3%A9-headng-1)" + FAR + "\nPerché headng\n---\n", False, False),
        ("a.md", "See [the headng]." + FAR + "\n[the headng]: x", False, False),
        ("a.md", "See [the headng][]." + FAR + "\n[the headng]: x", False, False),
        ("a.md", "See [the headng][x]." + FAR + "\n[x]: x", True, True),
        ("a.md", "See [[the headng]].", False, False),
        ("a.md", "| headng |\n|--------|", True, True),
        ("a.rst", "A headng\n=========", True, True),
        ("a.rst", "A headng\n========", True, False),
        ("a.rst", "Anothr headng\n==============", True, False),
        ("a.rst", "A headng\n==========" + FAR + "\nSee `a headng`_.", False, False),
        ("a.rst", "Headng headng\n================" + FAR + "\nSee other_.", True, True),
        ("a.rst", "headng\n==========" + FAR + "\nSee headng_.", False, False),
        ("a.rst", "See `the headng`_.", False, False),
        ("a.rst", "headng\n   Its meaning." + FAR + "\nSee :term:`headng`.", False, False),
        ("a.rst", "See headng_.", False, False),
        ("a.rst", "+--------+\n| headng |\n+--------+", True, False),
        ("a.rst", "======  =\nheadng  b\n======  =", True, False),
        ("a.rs", "/// See [the headng].", False, False),
        ("a.adoc", "== A headng" + FAR + "\n<<_a_headng>>", False, False),
        ("a.py", '"""More.\n\nA headng\n--------\n"""', True, False),
    ],
)
def test_what_may_be_applied_unseen(name, source, preferred, fixable):
    finding = place(name, source, "headng", "heading")
    assert (finding.preferred, finding.fixable) == (preferred, fixable)


def test_a_correction_of_the_same_length_keeps_a_table_aligned():
    assert place("a.rst", "+-----+\n| teh |\n+-----+", "teh", "the").fixable

import re

import pytest

from refuso.syntax import LANGUAGE_IDS, Reader, comment_markers, is_known
from refuso.syntax.block import GAP, Role
from syntax.samples import SAMPLES


def blocks(name, text, language_id=None):
    return Reader(name, language_id).read(text).blocks


def texts(name, text):
    return [block.text.replace(GAP, "§") for block in blocks(name, text) if block.role is not Role.NAME]


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", SAMPLES)
def test_language_is_read_in_its_place_and_nothing_else_is(name, newline, bom):
    source = bom + SAMPLES[name].replace("\n", newline)
    read = [
        b.span(*m.span()) for b in blocks(name, source) for m in re.finditer("(?:qq|zz)[A-Za-z]*", b.text)
    ]
    assert [source[a:b] for a, b in sorted(read)] == re.findall("qq[A-Za-z]*", source)


@pytest.mark.parametrize("name", SAMPLES)
def test_line_ends_do_not_change_the_blocks(name):
    long = SAMPLES[name] * 12
    assert (
        texts(name, long) == texts(name, long.replace("\n", "\r\n")) == texts(name, long.replace("\n", "\r"))
    )


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.md", "> We **went** to\n> the [old](x) `y` mar*ket*.", ["We went to\nthe old § market."]),
        ("a.md", "Caff&egrave; \\*e\\* a[i][j]", ["Caffè *e* a[i"]),
        ("a.md", "It costs $5 and $10.", ["It costs $5 and $10."]),
        ("a.md", "Write to <ann@example.org>.", ["Write to <ann@example.org>."]),
        ("a.py", "    # We went to\n    # the market.\n", ["We went to\nthe market."]),
        ("a.py", "a = 1  # One remark\nbb = 2  # Another remark\n", ["One remark", "Another remark"]),
        ("a.py", "# Send it to\n# 20121 Milano\n# - one item\n", ["Send it to\n20121 Milano", "one item"]),
        ("a.py", r"x = 'Un caff\u00e8,\tit\'s good'", ["Un caffè, it's good"]),
        ("a.py", "a = 1  # type: ignore[b]  # noqa: E501  # It is safe", ["It is safe"]),
        ("a.py", "a = 1  # noqa: E501  # pylint: disable=b  # type: list of int", []),
        ("a.js", "// eslint-disable-next-line no-a -- it is safe", ["it is safe"]),
        ("a.c", "/* We went to\n * the market. */", ["We went to\nthe market."]),
        ("a.c", "\t\t/* Title\n\n\t\t   Short.\n\t\t*/", ["Title", "Short."]),
        ("a.rst", "- We *went* to\n  the ``x`` market.", ["We went to\nthe § market."]),
        ("a.tex", r"Perch\'e \`{e} cos\`\i{} gar\c con na{\"i}ve", ["Perché è così garçon naïve"]),
        (
            "a.tex",
            r"We\index{x} went\footnote{By bus.} to~the $n$th mar\-ket",
            ["We went to the § market", "By bus."],
        ),
        ("a.tex", r"\item[Label] Its text", ["Label", "Its text"]),
        ("a.tex", r"\pair{one good thing}{thing of note}", ["one good thing", "thing of note"]),
        ("a.tex", r"\begin{frame}{A title}{Another one} x", ["A title", "Another one x"]),
        ("a.py", '"""Example:\n    This shows the usual way.\n"""', ["Example:\nThis shows the usual way."]),
        ("a.py", '"""Usage:\n    tool add this file here\n"""', ["Usage:"]),
        ("a.html", "<script>" + "f('a minified line');" * 50 + "</script>", []),
        ("a.xml", "<script>// Not a script at all</script>", []),
        ("a.html", "<p>We <i>went</i>\n   home<li>One<br>two", ["We went\nhome", "One\ntwo"]),
        ("a.typ", "We #emph[went] to\nthe #x market.", ["We went to\nthe § market."]),
        ("a.adoc", "We _went_ to\nthe `x` market.", ["We went to\nthe § market."]),
    ],
)
def test_the_sentence_carries_on(name, source, expected):
    assert texts(name, source) == expected


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.tex", r"One \foreignlanguage{italian}{due} three"),
        ("a.tex", r"One \textitalian{due} three"),
        ("a.tex", "One\\begin{otherlanguage*}{italian}" + "\n\n" * 40 + "due\\end{otherlanguage*}three"),
        ("a.tex", "One\\selectlanguage{italian}" + "\n\n" * 40 + "due"),
        ("a.html", '<html lang="fr">One <span lang="it"><span>due</span></span> three'),
        ("a.md", 'One <i lang="it">due</i> three'),
        ("a.typ", 'One #text(lang: "it")[due] three'),
        ("a.typ", 'One\n#set text(lang: "it")\n' + "\n\n." * 40 + "\n\ndue"),
    ],
)
def test_markup_switches_the_language(name, source):
    assert [(b.text, b.language) for b in blocks(name, source) if b.language] == [("due", "it")]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", 'def f(:\n    x = "open\n    # The remark\n'),
        ("a.py", "class\n  ((( # The remark\n"),
        ("a.js", "function ( {{ \n// The remark\n"),
        ("a.rs", "fn f( { let = ; // The remark"),
        ("a.yaml", "a: [b\n# The remark\n"),
        ("a.md", "[open `tick **bold\n\nThe remark"),
        ("a.tex", "\\emph{open $x\n\nThe remark"),
        ("a.tex", "\\begin{equation}\n\nThe remark"),
        ("a.html", '<p class="open <b><code>x<p>The remark'),
        ("a.ipynb", '{"cells": [{"cell_type": "markdown", "source": ["The remark'),
    ],
)
def test_half_typed_syntax_leaves_the_rest_readable(name, source):
    assert "The remark" in texts(name, source)


FILLER = "zzinside = some words\n\ndef zzinside(a):\n\n# zzinside\n\n" * 30


@pytest.mark.parametrize(
    ("name", "opener", "closer"),
    [
        ("a.md", "```\n", "```\n\nThe end"),
        ("a.md", "<script>\n", "</script>\n\nThe end"),
        ("a.md", "$$\n", "$$\n\nThe end"),
        ("a.md", "---\nkey: |\n", "---\n\nThe end"),
        ("a.adoc", "----\n", "----\n\nThe end"),
        ("a.tex", "\\begin{verbatim}\n", "\\end{verbatim}\n\nThe end"),
        ("a.tex", "\\newcommand{\\a}{\n", "}\n\nThe end"),
        ("a.typ", "```\n", "```\n\nThe end"),
        ("a.py", 'f(b"""\n', '""")\n\n# The end'),
        ("a.rs", "/*! ```\n", "``` */\n\n// The end"),
        ("a.go", "/* ```\n", "``` */\n\n// The end"),
    ],
)
def test_a_long_construct_is_not_cut_in_two(name, opener, closer):
    assert [block.text for block in blocks(name, opener + FILLER + closer)] == ["The end"]


def test_a_name_is_read_once_where_it_is_first_defined():
    source = "def first():\n    totl = other.usde\n    totl = 2\n" + "\n\ndef second():\n    totl = 3\n" * 40
    outline = Reader("a.py").read(source)
    assert [(b.text, b.role) for b in outline.blocks] == [("first totl second", Role.NAME)]
    assert outline.blocks[0].span(6, 10) == (17, 21)


def test_a_page_knows_the_names_of_its_scripts():
    assert Reader("a.vue").read("<script setup>\nfooBar()\n</script>").names == {"foobar"}


def test_the_names_are_those_of_the_code():
    names = Reader("a.py").read('fooBar.baz("in_string")  # in_comment\n').names
    assert names == {"foobar", "baz"}


@pytest.mark.parametrize(
    ("name", "language_id", "expected"),
    [
        ("a.txt", "python", "x = 1  # A remark"),
        ("Untitled-1", "python", "A remark"),
        ("C:\\work\\A.PY", None, "A remark"),
        ("a.ipynb", "python", "A remark"),
        ("dev-requirements.txt", None, "A remark"),
        ("House requirements.txt", None, "x = 1  # A remark"),
        ("a.unknown", "unknown", "x = 1  # A remark"),
    ],
)
def test_the_name_decides_the_kind_before_the_editor_does(name, language_id, expected):
    assert [block.text for block in blocks(name, "x = 1  # A remark", language_id)] == [expected]


def test_known_files():
    known = ["README", "LICENSE-MIT", "docs/a.md", "Makefile", ".git/COMMIT_EDITMSG", "b.TXT"]
    unknown = ["a.png", "install-sh", "README.pdf", "data.json", "python", ""]
    assert [name for name in known + unknown if is_known(name)] == known


@pytest.mark.parametrize("language_id", [i for i in LANGUAGE_IDS if comment_markers("", i)])
def test_every_kind_reads_its_own_comments_but_no_directive(language_id):
    opener, closer = comment_markers("", language_id)
    lead = "<?php\n" if language_id == "php" else ""
    assert blocks("", f"{lead}{opener} refuso:words zorbek and more {closer}\n", language_id) == []
    if language_id not in ("bib", "bibtex", "git-commit", "gitcommit", "scminput"):
        [block] = blocks("", f"{lead}{opener} A short remark {closer}\n", language_id)
        assert (block.text, block.role) == ("A short remark", Role.COMMENT)

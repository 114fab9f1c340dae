"""Texts that carry their own expected findings: `⟦rule|typed|first repair|second repair⟧`.

A mark with no repairs says nothing about them, and one that ends in `|` expects none.
"""

import re
import unicodedata

from refuso import Settings
from refuso.model.pack import open_pack
from refuso.rules import formats

MARK = re.compile(r"⟦(.*?)⟧", re.DOTALL)
SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "curly apostrophes": lambda text: text.replace("'", "’"),
}


def check(text, language="en", **settings):
    """The findings in a text of one block."""
    found = formats.settle([formats.scan(text, open_pack(language))], Settings(**settings))
    return sorted((finding for _, finding in found), key=lambda finding: finding.start)


def repairs(finding):
    return [suggestion.text for suggestion in finding.suggestions]


def unmarked(marked):
    return MARK.sub(lambda mark: mark[1].split("|")[1], marked)


def assert_repairs_clear(text, finding, language, **settings):
    for repair in repairs(finding):
        fixed = text[: finding.start] + repair + text[finding.end :]
        left = [
            other
            for other in check(fixed, language, **settings)
            if other.rule == finding.rule
            and other.start < finding.start + len(repair)
            and finding.start < other.end
        ]
        assert not left, fixed


def assert_marked(marked, language, **settings):
    """The marks are exactly the findings, however the text is saved, and every repair clears its finding."""
    text = unmarked(marked)
    findings = check(text, language, **settings)
    marks = [(len(unmarked(marked[: mark.start()])), *mark[1].split("|")) for mark in MARK.finditer(marked)]
    assert [(f.start, f.rule, f.text) for f in findings] == [mark[:3] for mark in marks]
    for finding, (_, _, _, *expected) in zip(findings, marks, strict=True):
        assert repairs(finding)[: len(expected)] == [repair for repair in expected if repair]
        assert not finding.fixable
        assert_repairs_clear(text, finding, language, **settings)
    for way, save in SAVED_AS.items():
        found = check(save(text), language, **settings)
        assert [(f.rule, f.text) for f in found] == [(f.rule, save(f.text)) for f in findings], way

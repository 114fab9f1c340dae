"""The Python interface, with the real packs."""

import pytest

from refuso import Checker
from refuso.model.speller import Speller
from refuso.rules import formats


def flagged(text, name=""):
    findings = Checker().check(text, name)
    assert all(text[f.start : f.end] == f.text for f in findings)
    return [(f.text, f.suggestions[0].text) for f in findings]


def test_each_paragraph_is_read_in_its_own_language():
    text = "It was a mistkae to leave the door open.\n\n"
    text += "# Il gatot\n\nDorme tutto il giorno sul divano della nonna.\n"
    assert flagged(text, "a.md") == [("mistkae", "mistake"), ("gatot", "gatto")]


def test_a_name_that_the_code_uses_is_a_word_in_its_comments():
    comment = "# We call recieve when the mail comes in.\n"
    assert flagged(comment, "a.py") == [("recieve", "receive")]
    assert flagged(comment + "\n" * 100 + "mail.recieve()\n", "a.py") == []


def test_a_bad_date_is_one_finding():
    [finding] = Checker().check("It is due on 31 April 2026 at the latest.")
    assert finding.rule == "date-invalid"


def test_files_checked_together_give_what_they_give_alone():
    files = [
        ("It was a mistkae to leave the door open.\n\nHello wrold", "a.txt"),
        ("", "b.md"),
        ("Il gatot dorme tutto il giorno sul divano.\n\nHello wrold", "c.txt"),
        ("def recieve_mail():\n    # It was a mistkae to leave the door open.\n    pass\n", "d.py"),
    ]
    checker = Checker()
    together = checker.check_many(files)
    assert together == [checker.check(*file) for file in files]
    assert [bool(findings) for findings in together] == [True, False, True, True]


def test_a_lone_surrogate_hides_no_typo():
    assert flagged("\ud83d It was a mistkae to leave the door open.", "a.md") == [("mistkae", "mistake")]


@pytest.mark.parametrize(
    ("owner", "name", "left"),
    [
        (Speller, "read", ["31 April 2026", "wrold", "31 June 2026"]),
        (formats, "scan", ["mistkae", "wrold", "31 June 2026"]),
        (formats, "settle", ["mistkae", "wrold"]),
    ],
)
def test_a_bug_in_one_rule_is_told_and_leaves_the_other_findings(monkeypatch, owner, name, left):
    real = getattr(owner, name)

    def faulty(*arguments):
        if name == "settle" or "mistkae" in str(arguments):
            raise KeyError(name)
        return real(*arguments)

    checker = Checker()
    text = "It was a mistkae to come on 31 April 2026.\n\nSay hello to the whole wrold on 31 June 2026.\n"
    monkeypatch.setattr(owner, name, faulty)
    [document] = checker.documents([(text, "")])
    assert [(f.text, f.fixable) for f in document.findings()] == [(word, False) for word in left]
    assert isinstance(document.fault, KeyError)
    with pytest.raises(KeyError):
        checker.check(text)

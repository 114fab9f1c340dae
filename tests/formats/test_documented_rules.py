"""docs/rules.md, and these rules as a user meets them: through the installed command."""

import json
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from refuso import Checker
from refuso.finding import RULES

PAGE = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## ([a-z-]+)\n(.*?)(?=^## )", PAGE, re.MULTILINE | re.DOTALL))
EXAMPLE = re.compile(r"(?:```toml\n([^`]*)```\n\n)?```text\n([^`]*)```\n\n(.*)")


def run_check(folder, text, settings="", name="a.txt"):
    (folder / "refuso.toml").write_text(settings, encoding="utf-8")
    (folder / name).write_text(text, encoding="utf-8")
    program = shutil.which("refuso", path=sysconfig.get_path("scripts"))
    done = subprocess.run([program, "--check", "--format", "json", name], cwd=folder, capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def test_every_rule_has_a_heading_and_an_example():
    assert [rule for rule, section in SECTIONS.items() if EXAMPLE.search(section)] == list(RULES)


@pytest.mark.parametrize(
    ("rule", "settings", "text", "result"),
    [(rule, *example) for rule, section in SECTIONS.items() for example in EXAMPLE.findall(section)],
)
def test_example(tmp_path, rule, settings, text, result):
    typed, *repairs = re.findall("`([^`]+)`", result)
    [row] = run_check(tmp_path, text, settings)
    assert (row["rule"], row["text"], row["suggestions"][: len(repairs)]) == (rule, typed, repairs)


def test_the_page_links_to_no_other_file_since_it_is_installed_alone():
    assert {target[0] for target in re.findall(r"\]\(([^)]+)\)", PAGE)} == {"#"}


def test_a_rule_can_be_turned_off(tmp_path):
    text = "Write to ann@gmial.com before the end of the day on 31 April 2026."
    rows = run_check(tmp_path, text, '[severity]\nemail-domain = "off"')
    assert [row["rule"] for row in rows] == ["date-invalid"]


def test_comments_are_read_across_their_markers_and_code_is_not():
    source = '# The licence ends on 31\n# April 2026, so write to ann@gmial.com.\nEND = "2026-04-31"\n'
    found = Checker().check(source, "a.py")
    assert [(f.rule, source[f.start : f.end]) for f in found] == [
        ("date-invalid", "31\n# April 2026"),
        ("email-domain", "ann@gmial.com"),
    ]


def test_an_address_in_markdown():
    source = "Spedire il pacco a:\n\n> via Verdi 3  \n> **01121** Torino (TO)\n\nIl codice è `CAP 9512`.\n"
    [finding] = Checker().check(source, "a.md")
    assert (source[finding.start : finding.end], finding.suggestions[0].text) == ("01121", "10121")

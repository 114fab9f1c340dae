import html
import random

import pyromark
import pytest

from refuso import Finding, Severity, Suggestion
from refuso_server.lsp.hover import explain


def hover(text):
    finding = Finding(0, 1, "a", "flagged-word", Severity.WARNING, text, (Suggestion(text),))
    return explain(finding, None, markdown=True)


@pytest.mark.parametrize(
    "text", ["“teh” is misspelled; did you mean “the”?", "a_b, R&D (e-mail): 3 + 4 > 5 in 2026. It's #1!"]
)
def test_plain_punctuation_gets_no_backslash(text):
    assert hover(text) == f"{text}\n\n- {text}"


def test_any_text_is_rendered_as_itself():
    chance = random.Random(0)
    parts = [*"\\`*_~[]()<>!#&;:+-=|.1a ", " ", "amp;", "http://a.b"]
    for _ in range(3000):
        text = " ".join("".join(chance.choices(parts, k=chance.randint(1, 6))).split()) or "a"
        shown = html.escape(text, quote=False)
        rendered = pyromark.html(hover(text), options=pyromark.Options.ENABLE_STRIKETHROUGH)
        assert rendered == f"<p>{shown}</p>\n<ul>\n<li>{shown}</li>\n</ul>\n"

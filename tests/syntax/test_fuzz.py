"""Damages a file of every kind, and follows it through the edits with one reader.

For a long run on fresh examples: REFUSO_FUZZ_EXAMPLES=20000 pytest --timeout=0 tests/syntax/test_fuzz.py
"""

import os
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from refuso import Checker, Settings
from refuso.errors import LimitError
from refuso.syntax import Reader
from refuso.syntax.kinds import KINDS
from syntax.samples import FRAGMENTS, SAMPLES, contents

EXAMPLES = os.environ.get("REFUSO_FUZZ_EXAMPLES")
SCRAPS = [
    *FRAGMENTS,
    *(" It was a mistkae. ", " the the ", " Non so perchè. ", " we havent ", "recieveData", " e-mail "),
    *(" on 31 June 2026 ", " ann@gmial.com ", " via Po 1, 20121 Roma ", "perchÃ©", "refuso:disable-line"),
    *("<script>", "</script>", "<style>", "{/*", "\\caption[A title", "\\footnote{", "#text(", "////\n"),
]


def seed_for(kind):
    """The kind's sample, or for one that has none, a little of what any code holds."""
    files = kind.files.split()
    name = next((name for name in SAMPLES if name.lower().removeprefix("a") in files), None)
    if name:
        return name, SAMPLES[name]
    opener, closer = kind.comment
    code = f"{opener} A short mistkae {closer}\nname = f(\"We havent one\", 'one more')\n"
    return ("a" + files[0] if files[0][0] == "." else files[0]), code


seeds = st.sampled_from([seed_for(kind) for kind in KINDS])
scraps = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=2), max_size=5).map("".join)
edits = st.tuples(st.integers(0, 1000), st.sampled_from([0, 0, 1, 5, 40, 600]), scraps)


def test_any_file_gives_findings_that_point_at_it_whatever_came_before():
    checker = Checker(Settings(flagged=(("e-mail", "email"),)))

    @settings(
        max_examples=int(EXAMPLES or 200),
        derandomize=not EXAMPLES,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(seeds, st.integers(1, 3), st.lists(edits, min_size=1, max_size=5))
    def fuzz(seed, copies, changes):
        name, text = seed[0], seed[1] * copies
        reader = Reader(name)
        with suppress(LimitError):
            for thousandths, removed, inserted in changes:
                reader.read(text)
                at = len(text) * thousandths // 1000
                text = text[:at] + inserted + text[at + removed :]
            outline = reader.read(text)
            assert "".join(piece.text for piece in outline.pieces) == text
            assert contents(outline) == contents(Reader(name).read(text))
            for finding in checker.check(text, name):
                assert text[finding.start : finding.end] == finding.text != ""
                assert finding.suggestions or not (finding.fixable or finding.preferred)

    fuzz()

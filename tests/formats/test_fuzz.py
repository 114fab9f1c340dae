"""Feeds the finders of dates, postcodes and emails with jumbled parts of all three.

For a long run on fresh examples: REFUSO_FUZZ_EXAMPLES=200000 pytest --timeout=0 tests/formats/test_fuzz.py
"""

import os

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from formats.marks import check, repairs
from refuso.model.pack import open_pack
from refuso.rules.extract import extract

EXAMPLES = os.environ.get("REFUSO_FUZZ_EXAMPLES")
SCRAPS = [
    *"0123456789./-–@,:()' \n\xa0\u0301\ufffc°²٣İſßŉ€",
    *("31", "30", "2026", "July", "February", "luglio", "giugno", "Monday", "lunedì", "dal", "al", "to"),
    *(
        "the",
        "of",
        "st",
        "primo",
        "trentuno",
        "thirty-first",
        "thırtıeth",
        "ſecond of",
        "31/06/26",
        "June 28",
    ),
    *("10121", "CAP", "ZIP", "postcode", "via Po 1, ", "via po 1, ", "Roma", "roma", "(RM)", "London"),
    *("SW1A", "1AA", "sw1a 1a", "ON", "K1A", "CA", "N.Y.", "5 elm street, ", "new york, ny", "london"),
    *("gmial", ".com", "write to ", "ann", "ann@gmail"),
]
scraps = st.tuples(st.sampled_from(SCRAPS), st.sampled_from([" ", ""])).map("".join)


@settings(
    max_examples=int(EXAMPLES or 600),
    derandomize=not EXAMPLES,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(
    st.lists(scraps, min_size=3, max_size=25).map("".join),
    st.sampled_from(["en", "it"]),
    st.sampled_from([None, "D MMMM YYYY"]),
)
def test_any_text_gives_findings_that_point_at_it(text, language, pattern):
    for finding in check(text, language, date_format=pattern):
        assert text[finding.start : finding.end] == finding.text != ""
        assert finding.text not in repairs(finding)
    found = extract(text, open_pack(language))
    assert all(text[item.start : item.end] == item.text != "" for item in found)

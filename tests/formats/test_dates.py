import shutil

import pytest

from formats.marks import assert_marked, check, repairs
from refuso import Settings, Severity
from refuso.errors import PackError, SettingsError
from refuso.model.pack import open_pack
from refuso.rules import formats
from refuso.rules.dates.pattern import parse

ENGLISH = [
    "We meet on ⟦date-invalid|the thirty-first of June|the thirtieth of June|the first of July⟧.",
    "⟦date-invalid|The Thirtieth of February|The Twenty-ninth of February⟧ was wet.",
    "It is due ⟦date-invalid|April thirty-first, 2026|April thirtieth, 2026⟧.",
    "Born on ⟦date-invalid|the twenty ninth of February 2027|the twenty-eighth of February 2027⟧.",
    "See you ⟦date-weekday|Monday the third of July 2026|Friday the third of July 2026⟧.",
    "On Tuesday the twenty first of July 2026, or on the thirty-first of May.",
    "It was the thirty-first June parade, and his thirtieth.",
    "We close ⟦date-invalid|June 28-31|June 28-30⟧, 2026 and ⟦date-invalid|February 28 to 29|⟧, 2027.",
    "We close February 27-29, 2028, and July 28-31.",
    "Rent is due ⟦date-invalid|31/04/2026|30/04/2026|01/05/2026⟧.",
    "Rent is due ⟦date-invalid|4/31/2026|4/30/2026|5/1/2026⟧.",
    "Filed ⟦date-invalid|2025-14-03|2025-03-14⟧, then ⟦date-invalid|2025/02/29|2025/02/28⟧.",
    (
        "Filed ⟦date-invalid|2025-00-03⟧ and ⟦date-invalid|13/13/2025⟧, and again on "
        "⟦date-invalid|52/01/2025|25/01/2025⟧."
    ),
    "It began ⟦date-invalid|2025-11-31|2025-11-30⟧T08:15:00+01:00.",
    "Signed ⟦date-invalid|31.06.26|30.06.26⟧ or ⟦date-invalid|30/2/26|28/2/26⟧.",
    "We leave on ⟦date-invalid|the 31st of June|the 30th of June|the 1st of July⟧.",
    "We leave on ⟦date-invalid|Sept. 31st|Sept. 30th|Oct. 1st⟧ by train.",
    "We leave on ⟦date-invalid|June 31|June 30⟧ by train.",
    "We leave on ⟦date-invalid|June the 31st|June the 30th⟧.",
    "The last day is ⟦date-invalid|April 31⟧.",
    "The last day is ⟦date-invalid|31 Apr|30 Apr⟧.",
    "The last day is ⟦date-invalid|NOVEMBER 31ST, 2026|NOVEMBER 30TH, 2026|DECEMBER 1ST, 2026⟧.",
    "The last day is ⟦date-invalid|february 30, 2026|february 28, 2026⟧.",
    "The last day is ⟦date-invalid|February\n   30, 2028|February\n   29, 2028⟧.",
    "Shipped ⟦date-invalid|31-Sep-2026|30-Sep-2026⟧ and ⟦date-invalid|31-SEP-26|30-SEP-26⟧.",
    "Neither ⟦date-invalid|29 February 2100⟧ nor 29 February 2000, 29 February 1700 or February 29.",
    "See you ⟦date-weekday|Tuesday, 4 March 2026|Wednesday, 4 March 2026|Tuesday, 3 March 2026⟧.",
    "See you ⟦date-weekday|Tue. Apr 1, 2026|Wed. Apr 1, 2026|Tue. Mar 31, 2026⟧.",
    (
        "See you ⟦date-weekday|Tuesday the 1st of January 2026|Thursday the 1st of "
        "January 2026|Tuesday the 30th of December 2025⟧."
    ),
    "See you ⟦date-weekday|Mon 2026-07-03|Fri 2026-07-03|Mon 2026-07-06⟧.",
    "See you ⟦date-weekday|Monday 03/04/2026|Friday 03/04/2026|Wednesday 03/04/2026⟧.",
    "See you Friday 03/04/2026, Wednesday 03/04/2026, Monday 3 July or Sunday 7/12/41.",
    "See you on ⟦date-weekday|July 3, 2026 (Mon)|July 3, 2026 (Fri)|July 6, 2026 (Mon)⟧.",
    "Open ⟦date-range|9 May 2026 (Saturday) - 2 May 2026 (Saturday)⟧.",
    "Closed on ⟦date-invalid|11/31|11/30⟧ only.",
    "We are on 24/7 duty, cut by 1/2; by March 35 were left, 31/11 of them ours.",
    "It rained on Monday. 3 July 2026 was dry, so we sat 3 July 2026 out.",
    "He was baptised on Wednesday 26 April 1564.",
    "Open from ⟦date-range|9 May 2026 to 2 May 2026|2 May 2026 to 9 May 2026⟧.",
    (
        "Open ⟦date-range|2026-05-09 – 2026-05-02|2026-05-02 – 2026-05-09⟧ or "
        "⟦date-range|19/05/2026-14/05/2026⟧."
    ),
    "Open between ⟦date-range|May 9 and May 2, 2026|May 2 and May 9, 2026⟧.",
    (
        "Open ⟦date-range|May 9–May 2|May 2–May 9⟧, ⟦date-range|May 9–2|May 2–9⟧, 2026 "
        "and ⟦date-range|9-2 May|2-9 May⟧."
    ),
    "Open from the ⟦date-range|9th to the 2nd of May|2nd to the 9th of May⟧.",
    "Open from ⟦date-range|20 December 2026 to 6 January 2026|20 December 2026 to 6 January 2027⟧.",
    "Open from 20 December to 6 January, from 6 April to 5 April, 2-9 May and 03/04/2026 - 04/03/2026.",
    "The talk was brought forward from 9 May 2026 to 2 May 2026.",
    "I prefer 9 May 2026 to 2 May 2026.",
    "Letters of 9 May 2026 and 2 May 2026. Sales fell on May 9 to 2 percent.",
    "Paid 25/01/2026, 13/02/2026 and ⟦date-format|03/14/2026|14/03/2026⟧, then 04/05/2026.",
    "Paid 01/25/2026 and ⟦date-format|13/02/2026|02/13/2026⟧.",
    "Paid 01/25/2026, 13.02.2026, 2026-02-13 and 13 February 2026.",
    "Paid 25/01/2026, and again on ⟦date-weekday|Wednesday 03/04/2026|Friday 03/04/2026⟧.",
    "Use 2.31.2026, 1.13.26, 4.31.10, version 31.04.2026, v31.04.2026 or 10.31.04.2026 on 10.0.31.4.",
    "Splits of 60/30/10, 2/31/67 and 40-31-29, pages of 4/32/64 kB, sort code 31-04-26.",
    "Call 06-31-2026-11 or 212-555-2026, quote order 2026-13-14 and ISBN 978-88-31-2026-4.",
    "See logs/2026-02-30/a, build-2026-02-30, 2026-02-30.txt and https://example.org/2026/13/14/x.",
    "In April 31 cases were heard, by May 68 were closed, and these 32 may march 40 miles.",
    "It took $31 April payments, Figure 4.31 June and June 31,000 visitors; 00/00/0000 means unknown.",
]

ITALIAN = [
    "Si parte il ⟦date-invalid|trentuno giugno|trenta giugno|primo luglio⟧ con trentuno set di piatti.",
    "Firmato ⟦date-weekday|lunedì tre luglio 2026|venerdì tre luglio 2026|lunedì sei luglio 2026⟧.",
    "Si paga il ⟦date-invalid|31 novembre|30 novembre|1 dicembre⟧ in cassa.",
    "Si paga l'⟦date-format|11/13/2026|13/11/2026⟧.",
    "La riunione del ⟦date-invalid|31/11|30/11⟧ vale dal ⟦date-range|20/03 al 10/03|10/03 al 20/03⟧.",
    "Scade ⟦date-invalid|31.11.26|30.11.26⟧ o il ⟦date-invalid|0 marzo 2026|1 marzo 2026⟧.",
    "Il file lunedì31/04/2026 resta.",
    "Roma, ⟦date-invalid|30 feb. 2026|28 feb. 2026⟧",
    (
        "Si paga il ⟦date-invalid|31 Giugno del 2026|30 Giugno del 2026⟧ o il "
        "⟦date-invalid|32 gennaio|31 gennaio⟧."
    ),
    "Data:⟦date-invalid|31.9.2026|30.9.2026⟧",
    "Legge del ⟦date-invalid|31/9/90|30/9/90⟧, n. 241",
    "Festa ⟦date-weekday|venerdì 1° maggio 2027|sabato 1° maggio 2027|venerdì 30 aprile 2027⟧.",
    "Festa ⟦date-weekday|Venerdì primo maggio 2027|Sabato primo maggio 2027⟧.",
    (
        "Festa ⟦date-weekday|lunedi' 3/7/2026|venerdì 3/7/2026|lunedi' 6/7/2026⟧ o "
        "⟦date-weekday|mar 4 mar 2026|mer 4 mar 2026⟧."
    ),
    "Festa ⟦date-weekday|mercoledì 03/04/2026|venerdì 03/04/2026⟧.",
    "Aperto dal ⟦date-range|20 al 10 marzo 2026|10 al 20 marzo 2026⟧.",
    "Aperto dal ⟦date-range|20 all'8 marzo|⟧.",
    "Aperto tra il ⟦date-range|03/04/2026 e il 04/03/2026|04/03/2026 e il 03/04/2026⟧.",
    (
        "Aperto da ⟦date-range|venerdì 3 luglio 2026 a lunedì 29 giugno 2026|lunedì 29 "
        "giugno 2026 a venerdì 3 luglio 2026⟧."
    ),
    "La prova è anticipata dal 20 marzo 2026 al 10 marzo 2026.",
    "Aperto dal 28 febbraio al 3 marzo, e dal 1° al 10 marzo.",
    "Nato il ⟦date-format|luglio 3, 2026|3 luglio 2026⟧.",
    "A giugno 31 persone hanno giocato 31 set in 40 sett. di torneo.",
    "Vedi la legge 104/1992, il d.lgs. 31/2001, la direttiva 95/46/CE e il prot. 31/04/2026.",
    "Aggiorna dalla 1.13.2026 e dividi 10/20/70.",
]


@pytest.mark.parametrize("marked", ENGLISH)
def test_english(marked):
    assert_marked(marked, "en")


@pytest.mark.parametrize("marked", ITALIAN)
def test_italian(marked):
    assert_marked(marked, "it")


@pytest.mark.parametrize(
    ("language", "pattern", "marked"),
    [
        ("en", "YYYY-MM-DD", "On ⟦date-format|July 3, 2026|2026-07-03⟧, 2026-07-04 and July 5."),
        ("en", "YYYY-MM-DD", "On Friday ⟦date-format|the 3rd of July 2026|2026-07-03⟧."),
        ("en", "YYYY-MM-DD", "On ⟦date-format|03/04/2026|⟧ and ⟦date-format|04/04/2026|2026-04-04⟧."),
        ("en", "YYYY-MM-DD", "On Wednesday ⟦date-format|03/04/2026|2026-03-04⟧."),
        (
            "en",
            "YYYY-MM-DD",
            "On ⟦date-format|03/04/2026|2026-04-03⟧ and ⟦date-format|25/04/2026|2026-04-25⟧.",
        ),
        (
            "en",
            "YYYY-MM-DD",
            "On ⟦date-format|3/4/2026|⟧, ⟦date-format|25/4/2026⟧ and ⟦date-format|4/26/2026⟧.",
        ),
        ("it", "YYYY-MM-DD", "Il ⟦date-format|03/04/2026|2026-04-03⟧."),
        (
            "it",
            "D MMMM YYYY",
            "Il ⟦date-format|2026-07-03|3 luglio 2026⟧, il 4 luglio 2026, 2026-07-03T10:00Z.",
        ),
        ("en", "MMM Do, YYYY", "On ⟦date-format|22.07.26|Jul 22nd, 2026⟧."),
        ("en", "DD/MM/YYYY", "On 03/04/2026 and ⟦date-format|12/25/2026|25/12/2026⟧."),
        ("en", "DD/MM/YY", "On ⟦date-format|4 July 1876|04/07/76⟧."),
        ("it", "MM/DD/YYYY", "Il 12/25/2026, e venerdì 07/03/2026."),
    ],
)
def test_the_format_setting(language, pattern, marked):
    assert_marked(marked, language, date_format=pattern)


def test_only_a_certain_rewrite_is_preferred():
    findings = check("Il 3 luglio 2026, il 03/04/2026 e il 25/04/26.", "it", date_format="YYYY-MM-DD")
    assert [finding.preferred for finding in findings] == [True, False, False]


def test_a_regional_tag_narrows_the_order():
    assert_marked("On ⟦date-format|12/25/2026|25/12/2026⟧.", "en", languages=("en-GB", "it"))
    assert_marked("On ⟦date-format|25/12/2026|12/25/2026⟧.", "en", languages=("en-US",))
    assert_marked("On 25/12/2026.", "en", languages=("en-US", "en-GB"))


def test_the_order_is_settled_across_blocks_and_by_language():
    english, italian = open_pack("en"), open_pack("it")
    first, second = formats.scan("Paid 25/01/2026.", english), formats.scan("Paid 01/26/2026.", english)
    others = [formats.scan("Pagato il 25/01/2026 e il 26/01/2026.", italian), None, second]

    def flagged(scans):
        return [(i, finding.text) for i, finding in formats.settle(scans, Settings())]

    assert flagged([first, second]) == [(1, "01/26/2026")]
    assert flagged([first, second, *others]) == [(0, "25/01/2026")]
    assert flagged(others) == []


@pytest.mark.parametrize(
    ("text", "message", "severity"),
    [
        ("29 February 2027", "There is no “29 February 2027”: 2027 is not a leap year", Severity.WARNING),
        ("31/04/2026", "There is no “31/04/2026”: April has 30 days", Severity.WARNING),
        ("2026-13-01", "There is no “2026-13-01”: months run from 1 to 12", Severity.WARNING),
        ("Monday, July\n3, 2026", "“July 3, 2026” falls on Friday, not Monday", Severity.WARNING),
        (
            "1/13/2026 or 14/1/2026",
            "“14/1/2026” has the day first, but the rest of the file puts the month first",
            Severity.INFORMATION,
        ),
    ],
)
def test_messages(text, message, severity):
    assert [(finding.message, finding.severity) for finding in check(text)] == [(message, severity)]


@pytest.mark.parametrize(
    "pattern",
    ["", "%Y-%m-%d", "yyyy-mm-dd", "MM/DD", "DD/YYYY/MM", "YY-MM-DD", "D M YYYY D", "D\nM\nYYYY", "D<M>YY"],
)
def test_a_bad_format_is_refused(pattern):
    with pytest.raises(SettingsError, match="is not a date format"):
        parse(pattern)


@pytest.fixture
def own_pack(tmp_path):
    return shutil.copytree(open_pack("it").folder, tmp_path / "pack")


def test_a_pack_without_a_calendar_has_numeric_dates_only(own_pack):
    (own_pack / "calendar.toml").unlink()
    [finding] = check("Il 31 aprile 2026, il 31/04/2026 e il 12/25/2026.", own_pack)
    assert (finding.text, repairs(finding)[0]) == ("31/04/2026", "30/04/2026")
    assert check("Il 25/12/2026.", own_pack, date_format="D MMMM YYYY") == []


def test_a_third_language_needs_only_a_calendar(own_pack):
    names = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
    months = [[name] for name in names.split()]
    (own_pack / "calendar.toml").write_text(f"orders = ['DMY']\nmonths = {months}", encoding="utf-8")
    assert_marked("Le ⟦date-invalid|30 février 2026|28 février 2026⟧, pas le 31 août.", own_pack)


@pytest.mark.parametrize(
    "content",
    [
        b"months = [",
        b"\xff\xfe",
        b"months = [['a']]",
        b"months = 3",
        b"orders = ['YDM']",
        b"ranges = [['a']]",
        b"ordinals = {a = 1}",
    ],
)
def test_a_damaged_calendar_is_named(own_pack, content):
    (own_pack / "calendar.toml").write_bytes(content)
    with pytest.raises(PackError, match=r"calendar\.toml is damaged"):
        check("Il 3/7/2026.", own_pack)

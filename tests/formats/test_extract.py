import pytest

from refuso.model.pack import open_pack
from refuso.rules.extract import Extracted, extract


def test_positions_and_parts():
    text = "CAP 95125, visita dal veterinario il 3/7/2026 alle 18:30"
    assert extract(text, open_pack("it")) == [
        Extracted("postcode", 4, 9, "95125", "95125", {"country": "IT"}),
        Extracted("date", 37, 45, "3/7/2026", "2026-07-03", {"year": 2026, "month": 7, "day": 3}),
        Extracted("time", 51, 56, "18:30", "18:30", {"hour": 18, "minute": 30}),
    ]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("it", "sabato 1° maggio 2027 e 2 giugno", [("date", "2027-05-01"), ("date", "--06-02")]),
        ("en", "31 April 2026 or 03/04/2026", [("date", None), ("date", None)]),
        ("en", "2026-02-03T10:00:05+01:00", [("date", "2026-02-03"), ("time", "10:00:05+01:00")]),
        ("en", "12 am, 5:30 p.m., 9:00-17:00", [("time", t) for t in ("00:00", "17:30", "09:00", "17:00")]),
        ("it", "alle 18.30 o alle ore 9", [("time", "18:30"), ("time", "09:00")]),
        ("en", "25:00, 3:1, 10.30, 13 pm and 00:1a:2b", []),
        (
            "it",
            "1.234,5 €, € 7, -3 euro, EUR 1.000",
            [("amount", a) for a in ("1234.50", "7.00", "-3.00", "1000.00")],
        ),
        (
            "en",
            "€1,234.56, 2\xa0000 euros, at 10.30 €",
            [("amount", a) for a in ("1234.56", "2000.00", "10.30")],
        ),
        ("it", "nel 2026 € 50, da 10-20 euro", [("amount", "50.00"), ("amount", "20.00")]),
        ("en", "20 Europeans paid $5", []),
        (
            "en",
            "Jo@Example.ORG, jo@@example.org, root@localhost",
            [("email", "Jo@example.org"), ("email", None)],
        ),
        ("en", "postcode sw1a1aa; Austin, TX 78701", [("postcode", "SW1A 1AA"), ("postcode", "78701")]),
        ("it", "CAP 9512", [("postcode", None)]),
    ],
)
def test_values(language, text, expected):
    assert [(item.kind, item.value) for item in extract(text, open_pack(language))] == expected


def test_an_ambiguous_date_has_both_readings():
    [date] = extract("03/04/2026", open_pack("en"))
    assert date.parts == {"year": 2026, "day_first": "2026-04-03", "month_first": "2026-03-04"}


def test_a_postcode_has_its_town_and_region():
    [code] = extract("via Po 1, 10121 TORINO (TO)", open_pack("it"))
    assert code.parts == {"country": "IT", "town": "Torino", "region": "TO"}

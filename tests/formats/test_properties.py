"""What must hold for every date, every shipped place and any text."""

import datetime
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats.marks import assert_repairs_clear, check
from refuso.model.pack import open_pack
from refuso.rules.dates.calendar import load_calendar
from refuso.rules.extract import extract
from refuso.rules.postcodes.atlas import Rank, in_range, regions

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)

SPELLINGS = {
    "en": [
        *("{y}-{m:02}-{d:02}", "{y}-{m:02}-{d:02}T10:30:00Z", "{y}/{m}/{d}", "{d}/{m}/{y}", "{m}/{d}/{y}"),
        *(
            "{d:02}.{m:02}.{y}",
            "{m:02}-{d:02}-{y}",
            "{d:02}-{mon}-{y}",
            "{d} {month} {y}",
            "{month} {d}, {y}",
        ),
        *("the {d}{th} of {month}, {y}", "{mon}. {d}{th} {y}", "{weekday}, {month} {d}, {y}"),
        *("{wd} {d} {mon} {y}", "{weekday} {m}/{d}/{y}", "{weekday} {d}/{m}/{y}", "{d:02}/{m:02}/{yy:02}"),
        *("{month} {d}", "{d}{th} {month}", "{month} the {d}{th}"),
    ],
    "it": [
        *("{y}-{m:02}-{d:02}", "{d}/{m}/{y}", "{d}.{m}.{y}", "{d:02}-{m:02}-{y}", "{d}{th} {month} {y}"),
        *("{d} {mon}. {y}", "{d} {month} del {y}", "{weekday} {d} {month} {y}", "{wd} {d:02}/{m:02}/{y}"),
        *("{d:02}.{m:02}.{yy:02}", "{d} {month}"),
    ],
}
CUES = {"en": "We met on", "it": "Si parte il"}
PATTERNS = [
    None,
    "YYYY-MM-DD",
    "D MMMM YYYY",
    "MM/DD/YYYY",
    "D.M.YY",
    "MMM Do, YYYY",
    "YYYY MMM D",
    "DD-MMM-YY",
]


def spell(spelling, language, year, month, day, weekday):
    calendar = load_calendar(open_pack(language).folder)
    months, weekdays = calendar.months[month - 1], calendar.weekdays[weekday]
    names = {"month": months[0], "mon": months[-1], "weekday": weekdays[0], "wd": weekdays[1]}
    if len(months) == 1:
        spelling = spelling.replace("{mon}.", "{mon}")
    return spelling.format(y=year, yy=year % 100, m=month, d=day, th=calendar.ordinal(day), **names)


@pytest.mark.parametrize(
    ("language", "spelling"), [(tag, one) for tag in SPELLINGS for one in SPELLINGS[tag]]
)
def test_every_real_date_is_found_and_passes(language, spelling):
    leap_year = [datetime.date(2028, 1, 1) + datetime.timedelta(n) for n in range(366)]
    pick = random.Random(spelling)
    others = [datetime.date(1753, 1, 1) + datetime.timedelta(pick.randrange(160_000)) for _ in range(100)]
    for date in leap_year + others:
        text = (
            f"{CUES[language]} {spell(spelling, language, date.year, date.month, date.day, date.weekday())}."
        )
        assert check(text, language) == []
        found = extract(text, open_pack(language))[0]
        readings = [found.value] if found.value else [found.parts["day_first"], found.parts["month_first"]]
        assert date.isoformat()[4:] in [reading[-6:] for reading in readings], text


@pytest.mark.parametrize("language", SPELLINGS)
def test_every_day_past_the_end_of_a_month_is_caught(language):
    for spelling in SPELLINGS[language]:
        for month, day in [(2, 30), (2, 31), (4, 31), (6, 31), (9, 31), (11, 31)]:
            text = f"{CUES[language]} {spell(spelling, language, 2026, month, day, 0)}."
            assert [finding.rule for finding in check(text, language)] == ["date-invalid"], text


@st.composite
def dated_texts(draw):
    language = draw(st.sampled_from(sorted(SPELLINGS)))
    fields = st.tuples(st.integers(2023, 2028), st.integers(1, 12), st.integers(0, 33), st.integers(0, 6))
    spellings = st.sampled_from(SPELLINGS[language])
    spelling = draw(spellings)
    first = spell(spelling, language, *draw(fields))
    second = spell(draw(st.just(spelling) | spellings), language, *draw(fields))
    frames = {"en": ["From {} to {}.", "On {}, and on {}."], "it": ["Dal {} al {}.", "Il {}, e poi il {}."]}
    return language, draw(st.sampled_from([*frames[language], "{} – {}"])).format(first, second)


@settings(seeded, max_examples=1000)
@given(dated_texts(), st.sampled_from(PATTERNS))
def test_every_date_repair_clears_its_finding(dated, pattern):
    language, text = dated
    for finding in check(text, language, date_format=pattern):
        assert_repairs_clear(text, finding, language, date_format=pattern)


def address(country, place, code):
    if country == "IT":
        return f"via Verdi 3, {code} {place.name}" + f" ({place.region})" * bool(place.region)
    return f"3 Elm Street, {place.name}, {place.region} {code}"


def whole_code(country, place):
    return place.code + {"GB": " 1AA", "CA": " 1A1"}.get(country, "")


@pytest.mark.parametrize("country", ["IT", "US", "GB", "CA"])
def test_every_shipped_pair_passes(country):
    places = in_range(country, "")
    assert len(places) > 1000
    assert [
        text for place in places if check(text := address(country, place, whole_code(country, place)))
    ] == []


@pytest.mark.parametrize("country", ["IT", "US", "GB", "CA"])
def test_a_slip_in_a_code_is_mostly_caught_and_every_repair_clears_it(country):
    pick = random.Random(country)
    towns = [place for place in in_range(country, "") if place.rank > Rank.HAMLET]
    caught = 0
    for place in pick.choices(towns, k=500):
        code = whole_code(country, place)
        at = pick.randrange(len(code))
        alike = code.translate(str.maketrans("01", "OI")) if country in ("GB", "CA") else code[:-1] + "S"
        slips = [whole_code(country, pick.choice(towns)), alike, code[:at] + code[at + 1 :], code[:-1]]
        text = address(country, place, pick.choice(slips))
        for finding in check(text):
            caught += 1
            assert_repairs_clear(text, finding, "en")
    assert caught > 350


def test_every_region_has_places():
    for country in ("IT", "CA"):
        assert {place.region for place in in_range(country, "")} - {""} <= set(regions(country))


@seeded
@given(
    st.sampled_from(["ann", "ann.lee", "josé+tag"]),
    st.sampled_from(["gmail.com", "libero.it", "hotmail.co.uk", "example.org", "mail.example.com"]),
    st.lists(st.tuples(st.integers(0, 25), st.integers(0, 1), st.sampled_from(["", *".,@aomn"])), max_size=3),
)
def test_every_email_repair_clears_its_finding(local, domain, slips):
    typed = f"{local}@{domain}"
    assert check(f"Write to {typed} today.") == []
    for at, cut, added in slips:
        typed = typed[:at] + added + typed[at + cut :]
    text = f"Write to {typed} today."
    for finding in check(text):
        assert_repairs_clear(text, finding, "en")

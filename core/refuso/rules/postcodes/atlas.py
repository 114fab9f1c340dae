"""Which places use which postcodes. The card in ../data gives the sources."""

import re
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from refuso.text.normalize import normalized

DATA = Path(__file__).parent.parent / "data"
_SAINTS = dict.fromkeys(("san", "sant", "santa", "santo", "santi", "ss", "saint", "st", "ste"), "s")
_NOT_LETTERS = re.compile(r"[^a-z\u0300-\u036f]+")


class Rank(IntEnum):
    HAMLET = 0
    """Known to use a code, but perhaps not the only place of its name: it can vouch, never accuse."""
    TOWN = 1
    CAPITAL = 2


class Place(NamedTuple):
    code: str
    """A whole Italian or US code; the first half of a UK or Canadian one."""
    name: str
    region: str
    county: str
    rank: Rank


class Region(NamedTuple):
    code: str
    name: str
    prefixes: str
    """A pattern for how its postcodes start."""


def town_key(name: str) -> str:
    """The same for `Sant'Agata` and `S. AGATA`, or `Forlì` and `Forli'`."""
    words = _NOT_LETTERS.split(normalized("NFKD", name.casefold()))
    return " ".join(_SAINTS.get(word, word) for word in words if word).encode("ascii", "ignore").decode()


def index_keys(country: str, place: Place, names: list[str]) -> list[str]:
    """The entries under which the atlas holds a place: one by its code, and one by each of its names."""
    record = "\t".join((*place[:-1], str(place.rank.value)))
    return [f"{country}#\t{record}", *(f"{country}>{town_key(name)}\t\t{record}" for name in names)]


@cache
def _index() -> Any:
    import marisa_trie

    return marisa_trie.Trie().frombytes((DATA / "places.marisa").read_bytes())


@lru_cache(maxsize=256)
def _places(prefix: str) -> tuple[Place, ...]:
    records = (key.split("\t")[-5:] for key in _index().keys(prefix))
    places = (
        Place(code, name, region, county, Rank(int(rank))) for code, name, region, county, rank in records
    )
    return tuple(sorted(places, key=lambda place: (-place.rank, place)))


def named(country: str, name: str) -> tuple[Place, ...]:
    """One entry for each code of each place of this name, the more important places first."""
    return _places(f"{country}>{town_key(name)}\t")


def using(country: str, code: str) -> tuple[Place, ...]:
    return _places(f"{country}#\t{code}\t")


def in_range(country: str, prefix: str) -> tuple[Place, ...]:
    return _places(f"{country}#\t{prefix}")


@cache
def regions(country: str) -> dict[str, Region]:
    """Provinces, states or postcode areas, by abbreviation and by name."""
    rows = (line.split("\t") for line in (DATA / "regions.tsv").read_text(encoding="utf-8").splitlines())
    found = [Region(*row[1:]) for row in rows if row[0] == country]
    return {key: region for region in found for key in (region.code, region.name)}

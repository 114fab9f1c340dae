"""Which top-level domains exist, and which mail providers are well known."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import OSA

_DATA = Path(__file__).parent.parent / "data"

COMMON_ENDINGS = ("com", "it", "org", "net", "edu", "gov", "eu", "uk", "info")
"""The top-level domains that a mistyped one is compared with."""

_UNLISTED = """example test invalid localhost local localdomain internal arpa alt onion i2p lan home corp
    intranet private loc priv uucp bitnet tld domain dom host ext baz qux"""
PRIVATE_ENDINGS = frozenset(_UNLISTED.split())
"""Reserved, used inside networks, or written as placeholders: not on the internet, but no slip either."""

_SUFFIXES = """png jpg jpeg gif svg webp avif ico bmp tif tiff heic pdf css scss js mjs ts jsx tsx json yaml
    yml toml xml html htm txt rst csv log conf cfg ini lock tar gz tgz xz exe dll sql php rb go java lua
    patch diff pem key crt service socket timer target mount path slice scope device swap"""
FILE_SUFFIXES = frozenset(_SUFFIXES.split())
"""Endings of `icon@2x.png` and `getty@tty1.service`."""

DISTINCTIVE = 5
"""A provider's name that is shorter than this is also a word, or one slip from other real names."""


class Providers(NamedTuple):
    well_known: tuple[str, ...]
    real: frozenset[str]
    by_name: dict[str, list[str]]
    """The domains of each provider, such as `hotmail`."""


@cache
def providers() -> Providers:
    table = tomllib.loads((_DATA / "providers.toml").read_text(encoding="utf-8"))
    by_name: dict[str, list[str]] = {}
    for domain in table["well_known"]:
        by_name.setdefault(domain.partition(".")[0], []).append(domain)
    return Providers(
        tuple(table["well_known"]), frozenset(table["well_known"] + table["lookalikes"]), by_name
    )


def providers_named(name: str) -> list[str]:
    """The domains of the provider with this distinctive name, even with a letter doubled or out of place."""
    return [
        domain
        for known, domains in providers().by_name.items()
        if len(known) >= DISTINCTIVE and set(name) == set(known) and OSA.distance(name, known) <= 1
        for domain in domains
    ]


@cache
def _top_level_domains() -> frozenset[str]:
    return frozenset((_DATA / "top-level-domains.txt").read_text(encoding="utf-8").split())


def is_public(ending: str) -> bool:
    """Whether this top-level domain exists on the internet."""
    try:
        ascii_form = ending if ending.isascii() else ending.encode("idna").decode()
    except UnicodeError:
        return False
    return ascii_form.lower() in _top_level_domains()

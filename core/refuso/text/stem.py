"""Stems: what is left of a word once its endings are cut. Related words should share one."""

import re
from collections.abc import Callable

import Stemmer

from refuso.errors import LimitError, RefusoError
from refuso.text.normalize import fold

MOST_LETTERS = 1_000


def checked(word: str) -> str:
    """The word as the stemmers take it: folded, and within the limit."""
    if len(word) > MOST_LETTERS:
        raise LimitError(f"a word to stem has at most {MOST_LETTERS:,} characters, and one has {len(word):,}")
    return fold(word)


def snowball(tag: str) -> Callable[[str], str]:
    """The Snowball stemmer for a language tag such as `it` or `en-GB`."""
    try:
        stemmer = Stemmer.Stemmer(tag.partition("-")[0].lower())
    except (KeyError, UnicodeError):
        raise RefusoError(f"Snowball has no stemmer for {tag!r}; the harris method needs none") from None
    return lambda word: str(stemmer.stemWord(checked(word)))


_RULES = (
    ("tion", ""),
    ("ness", ""),
    ("ment", ""),
    ("able", ""),
    ("ible", ""),
    ("ies", "i"),
    ("ied", "i"),
    ("ier", "i"),
    ("ing", ""),
    ("ed", ""),
    ("ly", ""),
    ("s", ""),
    # Beyond the twelve: these bring the rest of a family to the same stem.
    ("'s", ""),
    ("'", ""),
    ("er", ""),
    ("eed", "ee"),
    ("bly", "ble"),
    ("e", ""),
    ("y", "i"),
    ("ll", "l"),
)
_BEFORE_A_VOWEL = frozenset({"ing", "ed", "er", "able", "e"})
"""The endings before which English doubles a consonant or drops a silent e."""
_WHOLE = frozenset({"sens", "news", "lens", "bias", "alias", "atlas", "canvas", "earli", "famili"})
"""Stems that only look as if they had an ending."""
_ONLY_AFTER = {
    "s": re.compile(r"[^siu']$"),
    "ly": re.compile(r"(?<![pmi]p)(?<!^rep)(?<!^ear)(?<!^fami)(?<![ai]b)$"),
    "bly": re.compile(r"[ai]$"),
    "eed": re.compile(r"[aeiouy]"),
    "ed": re.compile(r"[^e]$"),
    "er": re.compile(r"[^e]$"),
    "e": re.compile(r"[^e]$"),
    "y": re.compile(r"[^aeiou]$"),
    "ll": re.compile(r"[aeiouy][^aeiouy]+[aeiouy]+$"),
}
_VOWEL = re.compile(r"[aeiou]|.y")
_DOUBLED = re.compile(r"([bdgkmnprtv])\1$")
_TAKES_SILENT_E = re.compile(
    r"""^(?:s?qu|y?[^aeiouy]*)[aeiouy][^aeiouwxy]$  # one short syllable: hop-e, mak-e, us-e
      | ^[^aeiouy]i$  # ti-e, di-e
      | [^siu]s$  # or the next round would take the s for a plural: pars-e
      | [ai]bl$  # or the next round would miss -able: disabl-e
    """,
    re.VERBOSE,
)


def suffix_stem(word: str) -> str:
    """An English stem by a short list of suffix rules. The stem of a stem is itself."""
    word = checked(word)
    while (shorter := _apply_first_rule(word)) != word:
        word = shorter
    return word


def _apply_first_rule(word: str) -> str:
    if word in _WHOLE:
        return word
    for ending, replacement in _RULES:
        if not word.endswith(ending):
            continue
        base = word.removesuffix(ending)
        if ending in _ONLY_AFTER and not _ONLY_AFTER[ending].search(base):
            continue
        stem = _respell(base, ending) if ending in _BEFORE_A_VOWEL else base + replacement
        if len(stem) >= 3 and _VOWEL.search(stem):
            return stem
    return word


def _respell(base: str, ending: str) -> str:
    if ending != "e" and len(base) > 3 and _DOUBLED.search(base):
        return base[:-1]
    return base + "e" if _TAKES_SILENT_E.search(base) else base

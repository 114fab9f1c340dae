"""Every form of every word, from published dictionaries: Morph-it! for Italian, WordNet for English."""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from refuso.errors import RefusoError
from refuso.model.pack import BUILT_IN
from refuso.text.normalize import fold

_FORM = re.compile(r"[^\W\d_]+(?:'[^\W\d_]*)?")


class Entry(NamedTuple):
    form: str
    lemma: str
    tag: str
    """The part of speech, a dot, and the features that neighbours agree with: `noun.fs`."""
    cell: str = ""
    """The place in the paradigm, where the tag does not say it all: `ind.pres`."""


def read_entries(tag: str, sources: Path, counts: Counter[str]) -> list[Entry]:
    """`counts` holds the corpus's words, and bounds the forms that can be made without end."""
    readers = {"en": _english, "it": _italian}
    if tag not in readers:
        raise RefusoError(f"there is no source of lemmas for {tag!r}")
    extra, replaced = set(), set()
    for line in (BUILT_IN / tag / "lemmas-extra.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            head, forms = line.split(":")
            part, lemma = head.split(maxsplit=1)
            replaced |= {form[1:] for form in forms.split() if form[0] == "!"}
            extra |= {Entry(f, f if lemma == "=" else lemma, part) for f in forms.replace("!", "").split()}
    listed = readers[tag](sources, counts)
    return sorted(extra | {e for e in listed if e.form not in replaced and _FORM.fullmatch(e.form)})


def _load(path: Path) -> Any:
    try:
        return json.loads(gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes())
    except (OSError, EOFError, ValueError) as error:
        raise RefusoError(f"cannot read {path}: {error}") from None


def _spacy(sources: Path, name: str) -> Any:
    return _load(sources / "spacy-lookups-data" / "spacy_lookups_data" / "data" / f"{name}.json.gz")


def _morph_it(sources: Path, part: str) -> dict[str, str]:
    """These files hold UTF-8 that was read as Latin-1 and encoded again."""
    pairs = _spacy(sources, f"it_lemma_lookup_{part}").items()
    return {fold(f.encode("latin-1").decode()): fold(w.encode("latin-1").decode()) for f, w in pairs}


def _italian(sources: Path, counts: Counter[str]) -> Iterator[Entry]:
    def paradigms(name: str) -> Any:
        return _load(sources / f"italian-{name}-dict" / "dist" / f"{name}.json").items()

    entries = []
    for lemma, noun in paradigms("words"):
        gender = (noun.get("G") or "m").lower()
        entries += [
            Entry(lemma, lemma, f"noun.{gender}s"),
            Entry(noun.get("P") or "", lemma, f"noun.{gender}p"),
        ]
    for lemma, forms in paradigms("adjectives"):
        entries += [
            Entry(f or "", lemma, f"adjective.{key.lower()}") for key, f in {"MS": lemma, **forms}.items()
        ]
    for lemma, moods in paradigms("verbs"):
        entries += _conjugation(lemma, moods)
    yield from entries

    # The plain tables have no features and one lemma a form, but hold forms that the paradigms lack.
    known = {(entry.form, entry.lemma, entry.tag.startswith(("verb", "participle"))) for entry in entries}
    for form, lemma in _morph_it(sources, "verb").items():
        if (form, lemma, True) not in known:
            gerund = form.endswith("ndo")
            yield Entry(form, lemma, "verb.nonfinite", "gerund" if gerund else "other")
            if gerund:
                yield from _with_clitics(form, lemma, counts, always=counts[lemma] >= 20)
    for part, name in ("noun", "noun"), ("adj", "adjective"):
        for form, lemma in _morph_it(sources, part).items():
            if (form, lemma, False) not in known:
                features = {"a": "fs", "e": "fp", "i": "mp"}.get(form[-1], "ms")
                yield Entry(form, lemma, f"{name}.{features}", "other" if form != lemma else "")
    determiners = _morph_it(sources, "det")
    yield from (Entry(form, lemma, "determiner") for form, lemma in determiners.items())
    for part, name in (
        ("adv", "adverb"),
        ("adp", "preposition"),
        ("pron", "pronoun"),
        ("other", "conjunction"),
    ):
        pairs = _morph_it(sources, part).items()
        yield from (Entry(form, lemma, name) for form, lemma in pairs if form not in determiners)
    for entry in entries:
        if entry.cell == "infinitive":
            base = (
                entry.form.removesuffix("e").removesuffix("r")
                if entry.form.endswith("rre")
                else entry.form[:-1]
            )
            yield from _with_clitics(base, entry.lemma, counts, always=counts[entry.lemma] >= 20)
        elif entry.cell == "impr.pres":
            yield from _with_clitics(entry.form, entry.lemma, counts, always=False)


def _conjugation(lemma: str, moods: dict[str, Any]) -> Iterator[Entry]:
    # The source's infinitives and gerunds have stray clitics, so they are taken from elsewhere.
    yield Entry(lemma, lemma, "verb.nonfinite", "infinitive")
    for tense, forms in moods.get("part", {}).items():
        for key, form in forms.items():
            features = ("f" if "F" in key else "m") + key[0].lower()
            yield Entry(form, lemma, f"participle.{features}", "" if tense == "past" else tense)
    for mood in ("ind", "sub", "cond", "impr"):
        for tense, forms in moods.get(mood, {}).items():
            for (number, person), form in forms.items():
                yield Entry(form, lemma, f"verb.{person}{number.lower()}", f"{mood}.{tense}")


_OBJECTS = ("lo", "la", "li", "le", "ne")
_CLITICS = (
    *("mi", "ti", "si", "ci", "vi", "gli", *_OBJECTS),
    *(first + second for first in ("me", "te", "se", "ce", "ve", "glie") for second in _OBJECTS),
)


def _with_clitics(base: str, lemma: str, counts: Counter[str], always: bool) -> Iterator[Entry]:
    for clitic in _CLITICS:
        if always or base + clitic in counts:
            yield Entry(base + clitic, lemma, "verb.nonfinite", "other")


def _english(sources: Path, counts: Counter[str]) -> Iterator[Entry]:
    # WordNet lists `teeth` and `bigger` as words of their own, for senses that are rare.
    entries = list(_wordnet(sources, counts))
    heads = {"noun.plural": "noun.singular", "adjective.comparative": "adjective.base"}
    inflected = {(e.form, heads[e.tag]) for e in entries if e.tag in heads and e.form != e.lemma}
    return (entry for entry in entries if (entry.form, entry.tag) not in inflected)


def _wordnet(sources: Path, counts: Counter[str]) -> Iterator[Entry]:
    index, irregular = _spacy(sources, "en_lemma_index"), _spacy(sources, "en_lemma_exc")
    exceptions: dict[tuple[str, str], list[str]] = defaultdict(list)
    for part, table in irregular.items():
        for form, lemmas in table.items():
            for lemma in lemmas:
                exceptions[part, lemma].append(form)
    for noun in index["noun"]:
        yield Entry(noun, noun, "noun.singular")
        # WordNet also lists letters and symbols, whose plurals are never meant: `as`, `gs`.
        regular = [noun[:-3] + "men" if noun.endswith("man") else "", _with_s(noun)] if len(noun) > 2 else []
        plurals = [*exceptions["noun", noun], *filter(counts.__contains__, regular)]
        yield from (Entry(form, noun, "noun.plural") for form in plurals if form != noun)
        owners = filter(counts.__contains__, (form + "'s" for form in (noun, *plurals)))
        yield from (Entry(form, noun, "noun.possessive") for form in owners)
    for verb in index["verb"]:
        yield Entry(verb, verb, "verb.base")
        listed = {_verb_tag(form): form for form in exceptions["verb", verb]}
        regular = [_with_s(verb), _with_e(verb) + "d", re.sub(r"(?<=.[^eoy])e$", "", verb) + "ing"]
        for form in [*exceptions["verb", verb], *regular]:
            # `hoping` is no form of `hop`, but `learned` stands beside `learnt`.
            doubled = listed.get(_verb_tag(form), "").startswith(verb + verb[-1]) and len(verb) < 5
            if form not in regular or not (doubled or (len(verb) < 4 and _verb_tag(form) in listed)):
                yield Entry(form, verb, _verb_tag(form))
    for adjective in index["adj"]:
        yield Entry(adjective, adjective, "adjective.base")
        graded = [_with_e(adjective) + "r", _with_e(adjective) + "st"]
        # `-er` also makes nouns, so it counts only beside its `-est`.
        for form in exceptions["adj", adjective] or (graded if graded[1] in counts else []):
            yield Entry(form, adjective, "adjective.comparative")
    yield from (Entry(adverb, adverb, "adverb") for adverb in index["adv"])


def _verb_tag(form: str) -> str:
    return "verb.ing" if form.endswith("ing") else "verb.third" if form.endswith("s") else "verb.past"


def _with_s(word: str) -> str:
    return _with_e(word) + "s" if re.search(r"([sxz]|[cs]h|[^aeiou]y)$", word) else word + "s"


def _with_e(word: str) -> str:
    return re.sub(r"(?<=[^aeiou])y$", "i", word).removesuffix("e") + "e"

"""Read the public word lists that the built-in packs are made from. Their data cards credit each."""

import gzip
import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import wordfreq

from refuso.text.normalize import fold
from refuso.training.material import Material, Pair
from refuso.training.pairs import read_pairs
from refuso.training.source_packages import JARGON

_NEAR_LANGUAGES = {"en": 20_000, "it": 8000, "fr": 8000, "de": 8000, "es": 8000, "pt": 4000, "nl": 3000}
_FAR_LANGUAGES = "ca cs da fi hu id lt lv nb pl ro sh sk sl sv tr vi fil"
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*'?")
_LIST_WEIGHT = 0.1
_WHEN_CONFUSABLE, _WHEN_NOTORIOUS = 6, 50
"""How much likelier than its edits a known confusion is. Mined pairs hold too few real words to say."""


def gather(tag: str, recipe: Mapping[str, Any], sources: Path, pairs: Path) -> Material:
    material = Material(offensive=recipe["offensive"], pairs=read_pairs(pairs / f"{tag}.tsv"))
    material.words += [*recipe["words"].split(), *_cspell_words(sources / "cspell-dict-software-terms")]
    for name in JARGON:
        material.likely += _cspell_words(sources / f"cspell-dict-{name}")
    material.frequencies = {
        w: f for w, f in wordfreq.get_frequency_dict(tag, "large").items() if _WORD.fullmatch(w)
    }
    # A list's tail is mostly borrowings, names and slips that happen to be words of ours.
    for other, most in {**_NEAR_LANGUAGES, **dict.fromkeys(_FAR_LANGUAGES.split(), 800), tag: 0}.items():
        for word, frequency in islice(wordfreq.get_frequency_dict(other, "small").items(), most):
            material.foreign[word] = max(
                frequency / (1 if other in _NEAR_LANGUAGES else 5), material.foreign.get(word, 0)
            )
    for first, second, *marks in (item.split() for item in recipe["confusable"].split(",")):
        material.listed_pairs += [Pair(first, second, 2), Pair(second, first, 2)]
        material.words += first, second
        factor = _WHEN_NOTORIOUS if marks else _WHEN_CONFUSABLE
        material.confusable |= {(first, second): factor, (second, first): factor}
    for typed, meant in (item.split() for item in recipe.get("misspellings", "").split(",") if item):
        material.listed_pairs.append(Pair(typed, meant, 2))
        material.misspellings.add(typed)
    if tag == "en":
        _add_scowl(material, sources / "scowl/usr/share/dict/scowl")
        material.listed_pairs += _english_misspellings(sources)
    else:
        material.words += _morph_it(sources / "spacy-lookups-data/spacy_lookups_data/data")
        material.borrowed_pairs = [Pair(t, m, 0.1) for t, m, _ in read_pairs(pairs / "en.tsv")]
    return material


def _cspell_words(package: Path) -> Iterator[str]:
    for path in sorted([*package.rglob("*.txt"), *package.rglob("*.txt.gz")]):
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
            yield from (word for line in lines if _WORD.fullmatch(word := line.strip().strip("*+")))


def _add_scowl(material: Material, folder: Path) -> None:
    dialects: dict[str, set[str]] = {"english": set(), "american": set(), "british": set()}
    members = {"english": "english", "american": "american", "variant_1": "american"}
    members |= {"british": "british", "british_z": "british", "british_variant_1": "british"}
    for path in sorted(folder.iterdir()):
        dialect, size = members.get(path.name.partition("-")[0]), int(path.suffix[1:])
        if dialect and size <= 80:
            words = [
                word for word in path.read_text("utf-8").split() if not word.endswith("'s") or size <= 10
            ]
            if size <= 60:
                material.words += words
                dialects[dialect].update(map(fold, words))
            else:  # The largest list's words are too rare to count unless somebody is seen to use them.
                material.likely += [
                    word for word in words if size <= 70 or fold(word) in material.frequencies
                ]
    american, british = (dialects[name] - dialects["english"] for name in ("american", "british"))
    material.not_in_variant = (british - american, american - british)


def _english_misspellings(sources: Path) -> list[Pair]:
    lines = (sources / "codespell/codespell_lib/data/dictionary.txt").read_text("utf-8").splitlines()
    listing = json.loads((sources / "cspell-dict-en-common-misspellings/dict/dict-en.json").read_bytes())
    lines += listing["dictionaryDefinitions"][0]["suggestWords"]
    options: dict[str, set[str]] = {}
    for typed, _, corrections in (fold(line).partition("->") for line in lines):
        if _WORD.fullmatch(typed):
            options.setdefault(typed, set()).update(filter(None, map(str.strip, corrections.split(","))))
    return [
        Pair(typed, meant, _LIST_WEIGHT / len(corrections))
        for typed, corrections in options.items()
        for meant in sorted(corrections)
        if typed.replace("eable", "able") != meant  # Usage is divided on this e, though the lists are not.
    ]


def _morph_it(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("it_lemma_lookup*.json.gz")):
        table = json.loads(gzip.decompress(path.read_bytes()))
        for form in (*table, *table.values()):
            # The tables by part of speech hold UTF-8 that was read as Latin-1.
            word = form.encode("latin-1").decode() if "Ã" in form else form
            if _WORD.fullmatch(word):
                yield word

"""Build a pack's `lemmas.marisa`, whose layout `refuso.text.lemma` describes.

No tagged text is needed. The dictionary says which readings each form can have, and expectation-maximization
over plain text learns how common each is and which neighbours go with each tag.
"""

import lzma
import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeVar

import marisa_trie
import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Prefix

from refuso.errors import RefusoError
from refuso.text.lemma import PART, UNCHANGED, ZERO, checksum, cues, edited, endings
from refuso.text.normalize import fold
from refuso.text.split import Piece
from refuso.text.tokenize import RUN, Kind, tokens_of
from refuso.training.paradigms import Entry, read_entries

CHARACTERS_PER_FILE = 2_500_000
SAMPLES_PER_FORM = 400
"""Without a cap, a few common words would decide what their whole part of speech looks like."""
NEIGHBOUR_WORDS = 1_200
ROUNDS = 12
STEPS_PER_NAT = 4

Integers = NDArray[np.intp]
Floats = NDArray[np.float64]
Item = TypeVar("Item", bound=Hashable)


class Text(NamedTuple):
    pieces: list[Piece]
    """Each distinct token."""
    tokens: Integers
    """The corpus, as indices into `pieces`."""


def build_lemmas(tag: str, sources: Path, corpus: Path, output: Path) -> None:
    """Write the part into the folder `output`, from the `*.txt.xz` in `corpus` or in `corpus/tag`."""
    text = _read_corpus(corpus / tag if (corpus / tag).is_dir() else corpus, elision=tag == "it")
    counts: Counter[str] = Counter()
    for piece, count in zip(text.pieces, np.bincount(text.tokens).tolist(), strict=True):
        if piece.kind is Kind.WORD:
            counts[fold(piece.text)] += count
    entries = read_entries(tag, sources, counts)
    names = _names(text)
    priors, neighbours = _estimate(entries, text, counts, names)
    table = _without_the_guessable(_readings(entries, priors), counts)
    table |= {name.capitalize(): UNCHANGED for name in names if _is_changed(name, table)}
    keys = [f"{name}\t{value}" for name, value in sorted((table | neighbours).items())]
    content = marisa_trie.Trie(keys, num_tries=5, cache_size=marisa_trie.TINY_CACHE).tobytes()
    output.mkdir(parents=True, exist_ok=True)
    (output / PART).write_bytes(content + checksum(content))


def _read_corpus(folder: Path, elision: bool) -> Text:
    numbers: dict[Piece, int] = {}

    @cache
    def numbers_of(run: str) -> list[int]:
        pieces = (Piece(0, run[start:end], kind) for start, end, kind in tokens_of(run, elision))
        return [numbers.setdefault(piece, len(numbers)) for piece in pieces]

    tokens = array("q")
    for path in sorted(folder.glob("*.txt.xz")):
        with lzma.open(path, "rt", encoding="utf-8") as file:
            for run in RUN.findall(file.read(CHARACTERS_PER_FILE).replace("\n", " . ")):
                tokens.extend(numbers_of(run))
    if not tokens:
        raise RefusoError(f"{folder} holds no text in *.txt.xz files")
    return Text(list(numbers), np.asarray(tokens, dtype=np.intp))


def _names(text: Text) -> set[str]:
    """The forms that mostly have a capital even straight after a word in lower case."""
    lower = np.array([piece.kind is Kind.WORD and piece.text.islower() for piece in text.pieces])
    inside = np.bincount(text.tokens[1:][lower[text.tokens[:-1]]], minlength=len(lower)).tolist()
    capital: Counter[str] = Counter()
    plain: Counter[str] = Counter()
    for piece, count in zip(text.pieces, inside, strict=True):
        (capital if piece.text[0].isupper() else plain)[fold(piece.text)] += count
    return {form for form, count in capital.items() if count >= 2 and count > 3 * plain[form]}


def _is_changed(name: str, table: dict[str, str]) -> bool:
    return table.get(name, UNCHANGED) != UNCHANGED and "'" not in name


def _estimate(
    entries: Sequence[Entry], text: Text, counts: Counter[str], names: set[str]
) -> tuple[Floats, dict[str, str]]:
    """Each entry's weight among those of its form, and the table of neighbours."""
    forms, form_of = _numbered(entry.form for entry in entries)
    tags, tag_of = _numbered(entry.tag for entry in entries)
    _, word_of = _numbered((entry.lemma, _word_class(entry)) for entry in entries)
    _, class_of = _numbered(map(_word_class, entries))
    _, cell_of = _numbered((entry.tag, entry.cell) for entry in entries)
    _, slot_of = _numbered(zip(word_of.tolist(), cell_of.tolist(), strict=True))
    sharing = np.bincount(slot_of)[slot_of]

    named = [piece.text[0].isupper() and fold(piece.text) in names for piece in text.pieces]
    form_of_piece = np.array([forms.get(fold(piece.text), -1) for piece in text.pieces])
    token_forms = np.where(named, -1, form_of_piece)[text.tokens]
    token_forms[[0, -1]] = -1
    places = np.flatnonzero(token_forms >= 0)
    frequency = np.bincount(token_forms[places], minlength=len(forms))
    chance = np.minimum(1, SAMPLES_PER_FORM / np.maximum(frequency, 1))
    places = places[np.random.default_rng(0).random(len(places)) < chance[token_forms[places]]]

    # One row for each reading of each sampled token. Entries are sorted, so a form's are side by side.
    widths = np.bincount(form_of)[token_forms[places]]
    row_token = np.repeat(np.arange(len(places)), widths)
    first = np.searchsorted(form_of, token_forms[places]) - (np.cumsum(widths) - widths)
    row_entry = first[row_token] + np.arange(len(row_token))
    common = {form for form, _ in counts.most_common(NEIGHBOUR_WORDS)}
    cue_numbers, cue_of_piece = _numbered(cues(p)[0 if fold(p.text) in common else -1] for p in text.pieces)
    sides = [
        cue_of_piece[text.tokens[places + step]][row_token] * len(tags) + tag_of[row_entry]
        for step in (-1, 1)
    ]

    # The first round hears only the tokens that have one reading.
    posterior = (widths == 1)[row_token] + 0.02 / widths[row_token]
    for _ in range(ROUNDS):
        seen = np.bincount(row_entry, posterior, len(entries)) / chance[form_of]
        # P(word) · P(cell | class): `spesa` is seldom `spesare`, since that verb's other forms are rare.
        in_cell, in_class = (np.bincount(of, seen * chance[form_of])[of] + 1 for of in (cell_of, class_of))
        cell_share = in_cell / in_class
        prior = (np.bincount(word_of, seen) + 0.1)[word_of] * cell_share / sharing
        ratios = [_likelihood_ratios(side, posterior, len(cue_numbers), len(tags)) for side in sides]
        posterior = prior[row_entry] * ratios[0].ravel()[sides[0]] * ratios[1].ravel()[sides[1]]
        posterior = posterior / np.bincount(row_token, posterior)[row_token]

    # A form that the corpus shows often enough speaks for itself.
    prior = (
        np.bincount(row_entry, posterior, len(entries)) + 20 * prior / np.bincount(form_of, prior)[form_of]
    )
    often = np.bincount(cue_of_piece[text.tokens]) >= 100
    return prior, {
        side + cue: "".join(map(_digit, table[number]))
        for side, table in zip("<>", ratios, strict=True)
        for cue, number in cue_numbers.items()
        if often[number]
    }


def _word_class(entry: Entry) -> str:
    return entry.tag.partition(".")[0].replace("participle", "verb")


def _likelihood_ratios(cells: Integers, weights: Floats, cue_count: int, tag_count: int) -> Floats:
    """P(cue | tag) / P(cue), drawn towards 1 where there is little to go by."""
    seen = np.bincount(cells, weights, cue_count * tag_count).reshape(cue_count, tag_count)
    expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
    return np.asarray((seen + 0.5) / (expected + 0.5))


def _readings(entries: Sequence[Entry], priors: Floats) -> dict[str, str]:
    tags, _ = _numbered(entry.tag for entry in entries)
    table = {}
    for form, group in groupby(zip(entries, priors.tolist(), strict=True), lambda pair: pair[0].form):
        weights: dict[tuple[str, str], float] = defaultdict(float)
        for entry, prior in group:
            weights[entry.tag, _edit(form, entry.lemma)] += prior
        top = max(weights.values())
        # Neighbours cannot tell apart two lemmas with one tag, nor outweigh a prior that is this small.
        ranked = sorted(weights, key=weights.__getitem__)
        best = {tag: edit for tag, edit in ranked if weights[tag, edit] > top / 3000}
        if len(set(best.values())) == 1:
            table[form] = ranked[-1][1]
        else:
            readings = (
                chr(ZERO + tags[t]) + _digit(weights[t, e] / top) + e for t, e in sorted(best.items())
            )
            table[form] = "|".join(readings)
    return table


def _without_the_guessable(table: dict[str, str], counts: Counter[str]) -> dict[str, str]:
    """Add rules for endings, and drop the forms that they get right and that the corpus never shows."""
    rules = dict(_ending_rules(table))

    def guess(form: str) -> str:
        return next((rules[ending] for ending in endings(form) if ending in rules), UNCHANGED)

    kept = {
        form: value
        for form, value in table.items()
        if value != guess(form) or (form in counts and value != UNCHANGED)
    }
    for form, count in counts.items():
        if count >= 3 and form not in table and guess(form) != UNCHANGED:
            # The corpus checks a guess: `kubelets` has its `kubelet`, but there is no `kubernete`.
            lemma = edited(form, guess(form))
            kept[form] = guess(form) if lemma in table or counts[lemma] * 20 >= count else UNCHANGED
    return kept | rules


def _ending_rules(table: dict[str, str]) -> Iterator[tuple[str, str]]:
    """The edit that most forms with an ending take, wherever a shorter ending would give another."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for form, value in table.items():
        # A form with several readings votes for its deepest cut: a new word in `-ato` is seldom an adjective.
        edit = max(reading[2:] for reading in value.split("|")) if "|" in value else value
        # An edit that only adds, as from `andar` to `andare`, would make a verb of `webinar`.
        if edit != UNCHANGED and edit.startswith(UNCHANGED):
            continue
        for ending in endings(form):
            # An edit may cut only letters that the ending shows.
            votes[ending][edit if ord(edit[0]) - ZERO < len(ending) else ""] += 1
    chosen = {"-": UNCHANGED}
    for ending in sorted(votes, key=len):
        edit, count = votes[ending].most_common(1)[0]
        inherited = chosen["-" + ending[2:]]
        chosen[ending] = edit if edit and count >= 8 and 2 * count > votes[ending].total() else inherited
        if chosen[ending] != inherited:
            yield ending, edit


def _edit(form: str, lemma: str) -> str:
    shared = Prefix.similarity(form, lemma)
    return chr(ZERO + len(form) - shared) + lemma[shared:]


def _digit(ratio: float) -> str:
    """A logarithm as one character, which is never `|`."""
    return chr(ZERO + 35 + round(min(35, max(-35, STEPS_PER_NAT * math.log(ratio)))))


def _numbered(items: Iterable[Item]) -> tuple[dict[Item, int], Integers]:
    numbers: dict[Item, int] = {}
    return numbers, np.fromiter((numbers.setdefault(item, len(numbers)) for item in items), np.intp)

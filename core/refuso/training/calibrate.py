"""Fit the formula's weights on text and slips that the rest of the pack has not seen.

Held-out paragraphs are read as they are, and again with held-out slips put in. The weights that make the
right hypotheses likeliest, at the rates of error in a draft, make the posteriors calibrated for a draft.
"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from refuso.model.arrays import Array, softmax_in_groups
from refuso.model.corrector import Corrector
from refuso.model.hypotheses import (
    PLAIN_WEIGHTS,
    TERMS,
    Story,
    is_error,
    scores_of,
    select,
    terms_of,
    together,
)
from refuso.model.lexicon import ABSENT, MISSPELLING
from refuso.model.pack import Pack
from refuso.model.runs import Runs
from refuso.model.stream import Stream
from refuso.model.vocabulary import Vocabulary
from refuso.text.normalize import fold, restyle, shape_of
from refuso.text.tokenize import words
from refuso.training.material import Pair

RATES = {"non-word": 4e-3, "real word": 1.2e-3, "spacing": 1e-4, "repeat": 1.5e-4}
"""Errors a word."""
_USES_A_PAIR = 4
_MADE_UP = 600
_SLIPS_IN_CLEAN_TEXT = 0.1
"""Published text has this share of a draft's errors, so a sure finding there is no proof of a fault."""
_MISLABELLED = 0.01
"""Some mined pairs are rewordings."""
_STIFFNESS = 60.0
_STEPS = 25
_AT_ONCE = 500


class Example(NamedTuple):
    text: str
    start: int = -1
    end: int = -1
    meant: str = ""
    kind: str = ""


class Cases(NamedTuple):
    rows: Array
    right: Array
    """For each row, how far it counts as the right answer."""
    weights: Array
    """For each site."""


def calibrate(
    pack: Pack, paragraphs: Sequence[str], pairs: Sequence[Pair], report: Callable[[str], None]
) -> Array:
    examples = [*map(Example, paragraphs), *with_slips(pack, paragraphs, pairs)]
    weights, loss = fit(collect(Corrector(Vocabulary(pack), PLAIN_WEIGHTS), examples))
    report(f"calibration: {loss:.3f} nats lost for each error")
    return weights


def with_slips(pack: Pack, paragraphs: Sequence[str], pairs: Sequence[Pair]) -> Iterator[Example]:
    chance = random.Random(0)
    places: defaultdict[str, list[tuple[str, int, int]]] = defaultdict(list)
    neighbours = []
    for text in paragraphs:
        last = None
        for start, end in words(text, pack.language.elision):
            places[fold(text[start:end])].append((text, start, end))
            if last and text[last[1] : start] in ("", " "):
                neighbours.append((text, last[0], end))
            last = start, end
    wanted = {pair.meant for pair in pairs}
    for text, start, end in neighbours:
        if (phrase := fold(text[start:end])) in wanted:
            places[phrase].append((text, start, end))

    def example(place: tuple[str, int, int], typed: str, kind: str) -> Example:
        text, start, end = place
        before, after = text[max(start - 150, 0) : start], text[end : end + 150]
        typed = restyle(typed, shape_of(text[start:end]), "'")
        space = " " * (after[:1].isalpha() and not typed.endswith("'"))
        return Example(
            before + typed + space + after, len(before), len(before + typed), fold(text[start:end]), kind
        )

    for typed, meant, _ in pairs:
        kind = "spacing" if " " in typed else "real word" if pack.lexicon.knows(typed) else "non-word"
        yield from (
            example(chance.choice(places[meant]), typed, kind) for _ in range(_USES_A_PAIR) if places[meant]
        )
    for text, start, end in chance.sample(neighbours, min(_MADE_UP, len(neighbours))):
        if match := re.fullmatch(r"(\w+) (\w+)", text[start:end]):
            first, second = match.groups()
            cut = chance.randrange(len(first))
            moved = f"{first[:-1]} {first[-1]}{second}" if cut % 2 else f"{first}{second[0]} {second[1:]}"
            yield example((text, start, end), moved, "spacing")
            if cut:
                yield example((text, start, start + len(first)), f"{first[:cut]} {first[cut:]}", "spacing")
            if len(first) <= 4:  # It is the little words that get typed twice.
                yield example((text, start, start + len(first)), f"{first} {first.lower()}", "repeat")


def collect(corrector: Corrector, examples: Sequence[Example]) -> Cases:
    vocabulary = corrector.vocabulary
    kinds = [example.kind for example in examples]
    clean_words = sum(len(example.text.split()) for example in examples if not example.kind)
    shares = {kind: rate * clean_words / max(kinds.count(kind), 1) for kind, rate in RATES.items()} | {
        "": 1.0
    }
    parts, sites = [], 0
    for first in range(0, len(examples), _AT_ONCE):
        batch = examples[first : first + _AT_ONCE]
        stream = Stream(Runs([example.text for example in batch]), vocabulary)
        starts, ends, rows, *_ = corrector.weigh(stream, least=5e-4)
        wrong = is_error(rows)
        right = np.where(wrong, _SLIPS_IN_CLEAN_TEXT, 1.0)
        weights = np.array([shares[example.kind] for example in batch])[stream.passage_of[starts]]
        for site in np.unique(rows["site"]).tolist():
            example = batch[stream.passage_of[starts[site]]]
            if not example.kind:
                # A known misspelling is no example of right text, though it was published.
                flags = vocabulary.lexicon.flags[stream.entries[starts[site] : ends[site]]]
                weights[site] *= not (flags & MISSPELLING).any()
                continue
            if (stream.span(starts[site])[0], stream.span(ends[site] - 1)[1]) != (example.start, example.end):
                weights[site] = 0
                continue
            own = np.flatnonzero(rows["site"] == site)
            meant = [
                [vocabulary.folded(e) for e in row if e != ABSENT]
                for row in rows[own][["entry", "second_entry"]].tolist()
            ]
            right[own] = wrong[own] & [
                bool(m) and vocabulary.language.phrase(*m) == example.meant for m in meant
            ]
            if not right[own].any():
                right[own] = rows["story"][own] == Story.GARBLED
        counted = (weights * np.bincount(rows["site"], right == 1, len(weights)) > 0)[rows["site"]]
        rows = select(rows, counted)
        kept, numbers = np.unique(rows["site"], return_inverse=True)
        rows["site"] = sites + numbers
        sites += len(kept)
        parts.append((rows, np.maximum(right[counted], _MISLABELLED), weights[kept]))
    all_rows, rights, site_weights = zip(*parts, strict=True)
    return Cases(together(*all_rows), np.concatenate(rights), np.concatenate(site_weights))


def fit(cases: Cases) -> tuple[Array, float]:
    """The likeliest weights, by Newton's method, and the nats that they lose for each error."""
    rows, right, site_weights = cases
    sites, shape = rows["site"], PLAIN_WEIGHTS.shape
    features = np.column_stack([np.ones(len(rows)), terms_of(rows)])
    members = [np.flatnonzero(rows["story"] == story) for story in Story]
    # A story's weights are held near those of the other stories, and all of them loosely near the plain ones.
    apart = np.eye(len(Story)) - 0.98 / len(Story)
    stiffness = np.kron(apart, np.diag([0, *[_STIFFNESS] * len(TERMS)])) + 0.02 * np.eye(PLAIN_WEIGHTS.size)
    weights = PLAIN_WEIGHTS.copy()
    for _ in range(_STEPS):
        probabilities = softmax_in_groups(sites, scores_of(rows, weights))
        hits = np.bincount(sites, probabilities * right, len(site_weights)) + 1e-12
        mass = site_weights[sites] * probabilities
        pull = mass * (1 - right / hits[sites])
        gradient = np.array([pull[own] @ features[own] for own in members]).ravel()
        expected = np.zeros((len(site_weights), *shape))
        curvature = np.zeros((*shape, *shape))
        for story, own in enumerate(members):
            curvature[story, :, story] = features[own].T @ (mass[own, None] * features[own])
            for term, column in enumerate(features[own].T):
                expected[:, story, term] = np.bincount(
                    sites[own], probabilities[own] * column, len(site_weights)
                )
        expected = expected.reshape(len(site_weights), -1)
        curvature = (
            curvature.reshape(stiffness.shape) - expected.T @ (site_weights[:, None] * expected) + stiffness
        )
        step = np.linalg.solve(curvature, gradient + stiffness @ (weights - PLAIN_WEIGHTS).ravel()).reshape(
            shape
        )
        weights -= step / max(1, np.abs(step[:, 1:]).max() / 0.15)
    errors = np.bincount(sites, (right == 1) & is_error(rows), len(site_weights)) > 0
    return weights, float(-(site_weights * np.log(hits)).sum() / (site_weights * errors).sum())

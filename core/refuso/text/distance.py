"""How far apart two strings or two texts are, and which edits make up the difference."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence, Sized
from itertools import zip_longest
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA, Levenshtein, Opcodes

from refuso.errors import LimitError, RefusoError
from refuso.model.lexicon import NEVER, STEPS_A_NAT
from refuso.model.pack import Pack
from refuso.text.normalize import fold

# Every distance takes time in proportion to the product of the two lengths.
MOST_CHARACTERS = 1_000
MOST_WEIGHTED_CHARACTERS = 40
MOST_TABLE_CHARACTERS = 40
MOST_WORDS = 100_000

Operation = Literal["match", "substitute", "delete", "insert", "transpose"]


class Step(NamedTuple):
    """One column of an alignment: `source` becomes `target`. Either may be empty."""

    operation: Operation
    source: str
    target: str
    cost: float


class Alignment(NamedTuple):
    distance: float
    steps: tuple[Step, ...]


class WordErrors(NamedTuple):
    rate: float
    """Errors per word of the reference. Insertions can take it past 1."""
    substitutions: int
    deletions: int
    insertions: int
    reference_words: int
    steps: tuple[Step, ...]


def levenshtein(source: str, target: str) -> Alignment:
    """The fewest insertions, deletions and substitutions that turn `source` into `target`."""
    _limit(source, target, MOST_CHARACTERS, "a distance", "characters")
    return _summed(tuple(_steps(source, target, Levenshtein.opcodes(source, target))))


def damerau(source: str, target: str) -> Alignment:
    """As `levenshtein`, but swapping two neighbours is one edit. No character is edited twice."""
    _limit(source, target, MOST_CHARACTERS, "a distance", "characters")
    steps = []
    while source or target:
        distance = OSA.distance(source, target)
        for step in _first_steps(source, target):
            rest = source[len(step.source) :], target[len(step.target) :]
            if step.cost + OSA.distance(*rest) == distance:
                break
        steps.append(step)
        source, target = rest
    return _summed(tuple(steps))


def weighted(typed: str, meant: str, pack: Pack) -> Alignment:
    """-log P(typed | meant) in nats, by the pack's channel: common slips are cheap. Case is ignored.

    It is infinite where `typed` is so much longer that no series of slips makes it.
    """
    typed, meant = fold(typed), fold(meant)
    _limit(typed, meant, MOST_WEIGHTED_CHARACTERS, "a weighted distance", "characters")
    steps = tuple(
        Step(_operation(typed_part, meant_part), typed_part, meant_part, 0.0 - float(log_probability))
        for meant_part, typed_part, log_probability in pack.channel.align(typed, meant)
    )
    if any(step.cost > NEVER / STEPS_A_NAT for step in steps):
        return _summed((Step(_operation(typed, meant), typed, meant, math.inf),))
    return _summed(steps)


def table(source: str, target: str, measure: Callable[[str, str], Alignment]) -> list[list[float]]:
    """Row i, column j holds the distance from the first i characters of `source` to j of `target`."""
    _limit(source, target, MOST_TABLE_CHARACTERS, "a table", "characters")
    return [
        [measure(source[:i], target[:j]).distance for j in range(len(target) + 1)]
        for i in range(len(source) + 1)
    ]


def word_errors(reference: Sequence[str], hypothesis: Sequence[str]) -> WordErrors:
    """The Levenshtein distance between two lists of words, over the length of the first."""
    if not reference:
        raise RefusoError("the reference has no words, so there is no error rate")
    _limit(reference, hypothesis, MOST_WORDS, "a word error rate", "words")
    # rapidfuzz would compare words by their hashes, which can collide.
    numbers = {word: number for number, word in enumerate(dict.fromkeys([*reference, *hypothesis]))}
    codes = [numbers[word] for word in reference], [numbers[word] for word in hypothesis]
    steps = tuple(_steps(reference, hypothesis, Levenshtein.opcodes(*codes)))
    counts = Counter(step.operation for step in steps)
    errors = counts["substitute"], counts["delete"], counts["insert"]
    return WordErrors(sum(errors) / len(reference), *errors, len(reference), steps)


def _steps(source: Sequence[str], target: Sequence[str], opcodes: Opcodes) -> Iterator[Step]:
    for run in opcodes:
        old, new = source[run.src_start : run.src_end], target[run.dest_start : run.dest_end]
        for before, after in zip_longest(old, new, fillvalue=""):
            operation = _operation(before, after) if run.tag != "replace" else "substitute"
            yield Step(operation, before, after, int(before != after))


def _first_steps(source: str, target: str) -> Iterator[Step]:
    if source and target:
        yield Step(_operation(source[0], target[0]), source[0], target[0], int(source[0] != target[0]))
    if _operation(source[:2], target[:2]) == "transpose":
        yield Step("transpose", source[:2], target[:2], 1)
    if source:
        yield Step("delete", source[0], "", 1)
    if target:
        yield Step("insert", "", target[0], 1)


def _operation(source: str, target: str) -> Operation:
    if source == target:
        return "match"
    if not target:
        return "delete"
    if not source:
        return "insert"
    return "transpose" if len(source) == 2 and source[::-1] == target else "substitute"


def _summed(steps: tuple[Step, ...]) -> Alignment:
    return Alignment(sum(step.cost for step in steps), steps)


def _limit(source: Sized, target: Sized, most: int, what: str, unit: str) -> None:
    if (length := max(len(source), len(target))) > most:
        raise LimitError(f"{what} takes at most {most:,} {unit} on each side, and one side has {length:,}")

"""Estimate the channel's table of slips from pairs of a typo and its correction."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from refuso.model.alphabet import END, FIRST_LETTER, OTHER, START, Alphabet
from refuso.model.arrays import Array
from refuso.model.channel import LONGEST_SLIP, substring_key
from refuso.model.lexicon import NEVER, STEPS_A_NAT
from refuso.model.parts import pack_text
from refuso.text.distance import damerau
from refuso.training.material import Pair

Slip = tuple[bytes, bytes]
"""The meant letters and the typed ones."""
MOST_SUBSTRINGS = 1450
_PAIRED_LETTERS = 30
"""The commonest letters get a cell for each pair of them; the rest only for the slips that were seen."""
_SHRINKAGE = 8.0
"""Added to a substring's count, so that a rare one cannot make its one slip look certain."""


def to_costs(probabilities: Array) -> Array:
    costs = np.rint(-STEPS_A_NAT * np.log(np.maximum(probabilities, 1e-30)))
    return np.asarray(costs.clip(0, NEVER).astype(np.uint8))


def estimate_channel(pairs: Iterable[Pair], alphabet: Alphabet, substrings: bool = True) -> dict[str, Array]:
    """The four confusion matrices, and with `substrings` every longer slip that was seen twice."""
    weights: defaultdict[Slip, float] = defaultdict(float)
    sightings: Counter[Slip] = Counter()
    chances: defaultdict[bytes, float] = defaultdict(float)
    for typed, meant, weight in pairs:
        alignment = (
            damerau(meant, typed) if max(len(typed), len(meant)) <= 30 and " " not in typed + meant else None
        )
        if alignment is None or not 0 < alignment.distance <= 2 + len(meant) // 5:
            continue
        columns = [(alphabet.encode(step.source), alphabet.encode(step.target)) for step in alignment.steps]
        columns = [(bytes([START]),) * 2, *columns, (bytes([END]),) * 2]
        for slip in dict.fromkeys(_slips(columns)):
            weights[slip] += weight
            sightings[slip] += 1
        word = b"".join(source for source, _ in columns)
        for length in range(1, LONGEST_SLIP + 1):
            for start in range(len(word) - length + 1):
                chances[word[start : start + length]] += weight

    probabilities: dict[Slip, float] = {}
    for matrix in _confusion_matrices(len(alphabet.letters)):
        probabilities |= _good_turing(matrix, weights, sightings, chances)
    meant_parts, typed_parts = ({slip[side]: None for slip in probabilities} for side in (0, 1))
    longer = [
        slip for slip, seen in sightings.items() if seen >= 2 and substrings and slip not in probabilities
    ]
    for slip in sorted(longer, key=weights.__getitem__, reverse=True):
        sides = list(zip(slip, (meant_parts, typed_parts), strict=True))
        if all(part in parts or len(parts) < MOST_SUBSTRINGS for part, parts in sides):
            meant_parts[slip[0]] = typed_parts[slip[1]] = None
            probabilities[slip] = (
                weights[slip] * (1 - 0.8 / sightings[slip]) / (chances[slip[0]] + _SHRINKAGE)
            )
    for code in range(OTHER, FIRST_LETTER + len(alphabet.letters)):
        letter = bytes([code])
        meant_parts[letter] = typed_parts[letter] = None
        probabilities[letter, letter] = 1

    rows, columns_of = ({part: i for i, part in enumerate(parts, 1)} for parts in (meant_parts, typed_parts))
    costs = np.full((len(rows) + 1, len(columns_of) + 1), NEVER, np.uint8)
    cells = [rows[meant] for meant, _ in probabilities], [columns_of[typed] for _, typed in probabilities]
    costs[cells] = to_costs(np.array(list(probabilities.values())))
    return {
        "alphabet": pack_text(alphabet.letters),
        "costs": costs,
        "meant": np.array(list(map(substring_key, rows)), np.int32),
        "typed": np.array(list(map(substring_key, columns_of)), np.int32),
    }


def _slips(columns: list[Slip]) -> Iterator[Slip]:
    """Every short stretch of an alignment that holds an edit."""
    for first in range(len(columns)):
        meant = typed = b""
        for source, target in columns[first : first + 2 * LONGEST_SLIP]:
            meant, typed = meant + source, typed + target
            if max(len(meant), len(typed)) > LONGEST_SLIP:
                break
            if meant and meant != typed:
                yield meant, typed


def _confusion_matrices(size: int) -> list[list[Slip]]:
    """The cells of Kernighan, Church and Gale's tables. Gaps depend on the letter before."""
    letters = [bytes([code]) for code in (*range(FIRST_LETTER, FIRST_LETTER + size), OTHER)]
    paired = letters[:_PAIRED_LETTERS]
    before = [bytes([START]), *paired]
    substitutions = [(a, b) for a in letters for b in letters if a != b]
    deletions = [(a + b, a) for a in before for b in paired] + [(a, b"") for a in letters[_PAIRED_LETTERS:]]
    insertions = [(a, a + b) for a in before for b in paired]
    transpositions = [(a + b, b + a) for a in paired for b in paired if a != b]
    # No rule would delete a rare letter otherwise, and the table must have a column for nothing.
    return [substitutions, [*deletions, (bytes([OTHER]), b"")], insertions, transpositions]


def _good_turing(
    cells: list[Slip], weights: dict[Slip, float], sightings: Counter[Slip], chances: dict[bytes, float]
) -> dict[Slip, float]:
    """Cells seen r times keep (r + 1) N(r + 1) / N(r) of their count; the rest goes to the unseen ones."""
    seen = np.array([sightings[cell] for cell in cells])
    weight = np.array([weights.get(cell, 0.0) for cell in cells])
    chance = np.array([chances.get(meant, 0.0) for meant, _ in cells]) + _SHRINKAGE
    cells_seen = np.bincount(seen, minlength=7) + 1
    kept = np.ones(len(cells_seen))
    kept[1:6] = (np.arange(2, 7) * cells_seen[2:7] / cells_seen[1:6] / np.arange(1, 6)).clip(0.3, 1)
    unseen = (weight[seen == 1].sum() + 1) / (chance[seen <= 1].sum() + 1)
    # A slip with few chances to happen leans on the average of its kind; with no pairs all are alike.
    average = (weight.sum() + 1) / chance.sum()
    probabilities = np.maximum(weight * kept[seen], unseen * (chance - _SHRINKAGE)) + _SHRINKAGE * average
    return dict(zip(cells, (probabilities / chance).tolist(), strict=True))

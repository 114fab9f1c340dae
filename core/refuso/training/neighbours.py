"""For many strings at once, the words that each may be a slip for."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from refuso.model.alphabet import Alphabet, as_matrix
from refuso.model.arrays import Array
from refuso.model.channel import Channel
from refuso.model.search import LONGEST, Index
from refuso.training.channel import to_costs

_AT_ONCE = 20_000


class Neighbours(NamedTuple):
    typed: Array
    meant: Array
    """Both index the list of words."""


def find_neighbours(
    words: Sequence[str], priors: Array, typed: Array, meant: Array, alphabet: Alphabet, reach: int, most: int
) -> Neighbours:
    """For each `typed` word, the likeliest `meant` ones within `reach` edits (1 for short words)."""
    found = [Neighbours(np.zeros(0, int), np.zeros(0, int))]
    if len(meant):
        index = Index(
            Index.build([alphabet.encode(words[i]) for i in meant.tolist()], to_costs(priors[meant]), meant)
        )
        for start in range(0, len(typed), _AT_ONCE):
            part = typed[start : start + _AT_ONCE]
            encoded = [alphabet.encode(words[i])[:LONGEST] for i in part.tolist()]
            queries, items, edits = index.near(
                encoded, [reach if len(e) > 3 else 1 for e in encoded], most + 1
            )
            found.append(Neighbours(part[queries[edits > 0]], index.numbers[items[edits > 0]]))
    return Neighbours(*map(np.concatenate, zip(*found, strict=True)))


def slip_chances(words: Sequence[str], neighbours: Neighbours, channel: Channel) -> Array:
    """P(typed | meant) of each pair."""
    encoded = np.array([channel.alphabet.encode(word)[:LONGEST] for word in words], object)
    chances = np.zeros(len(neighbours.typed))
    for start in range(0, len(chances), _AT_ONCE):
        part = slice(start, start + _AT_ONCE)
        chances[part] = np.exp(
            channel.score(*(as_matrix(encoded[side[part]].tolist()) for side in neighbours))
        )
    return chances


def slip_frequencies(words: Sequence[str], priors: Array, neighbours: Neighbours, channel: Channel) -> Array:
    """How often each word would turn up as a slip, if every word were mistyped."""
    return np.bincount(
        neighbours.typed, priors[neighbours.meant] * slip_chances(words, neighbours, channel), len(words)
    )

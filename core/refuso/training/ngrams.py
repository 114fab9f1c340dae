"""Count bigrams and trigrams of symbols, smooth them by Kneser-Ney, and keep those that say most."""

import numpy as np

from refuso.model import symbols
from refuso.model.arrays import Array, best_in_groups
from refuso.model.ngrams import UNSEEN, VALUES, Ngrams, locate, ngram_keys

_DISCOUNT = 0.8
_MOST_BUCKETS = 1 << 19


def ngrams_part(stream: Array, size: int) -> dict[str, Array]:
    unigram = (np.bincount(stream, minlength=size) + 0.5) / (len(stream) + 0.5 * size)
    keys, counts = np.unique(ngram_keys(stream[:-1], stream[1:]), return_counts=True)
    first, second = (keys >> np.uint64(16)).astype(int), (keys & np.uint64(0xFFFF)).astype(int)
    totals = np.bincount(first, counts, size) + 1
    continuation = (np.bincount(second, minlength=size) + 0.5) / (len(keys) + 0.5 * size)
    # Bigrams seen once are not kept, so all their mass goes to the unseen.
    kept = np.where(counts > 1, counts - _DISCOUNT, 0)
    spare = 1 - np.bincount(first, kept, size) / totals
    unseen = spare[first] * continuation[second]
    bigram = kept / totals[first] + unseen
    unseen_after, unseen_before = (
        np.log(spare).astype(np.float32),
        np.log(continuation / unigram).astype(np.float32),
    )
    bigrams = _table(keys, np.log(bigram / unigram[second]), kept * np.log(bigram / unseen))
    unseen_after[symbols.HIDDEN] = unseen_before[symbols.HIDDEN] = -np.inf  # See Ngrams.pair.
    part = {"bigrams": bigrams, "unseen_after": unseen_after, "unseen_before": unseen_before}

    triples, triple_counts = np.unique(ngram_keys(stream[:-2], stream[1:-1], stream[2:]), return_counts=True)
    middle = (triples >> np.uint64(16)) & np.uint64(0xFFFF)
    useful = (triple_counts > 1) & (middle != symbols.EDGE)
    triples, kept, middle = triples[useful], triple_counts[useful] - _DISCOUNT, middle[useful]
    context = np.searchsorted(keys, triples >> np.uint64(16))
    last = triples & np.uint64(0xFFFF)
    stored = Ngrams(trigrams=bigrams, **part).pair(middle.astype(int), last.astype(int))
    lower = np.exp(stored) * unigram[last]
    gain = kept * np.log1p(kept / counts[context] / lower)
    kept[np.argsort(-gain)[2 * _MOST_BUCKETS :]] = 0
    spare = 1 - np.bincount(context, kept, len(keys)) / (counts + 1)
    values = np.log(kept / (counts[context] + 1) / lower + spare[context])
    part["trigrams"] = _table(
        np.concatenate([triples, keys << np.uint64(16) | np.uint64(UNSEEN)]),
        np.concatenate([values, np.log(spare)]),
        np.concatenate([gain * (kept > 0), -2 * counts * spare * np.log(spare) * (spare < 0.6)]),
    )
    return part


def _table(keys: Array, values: Array, merits: Array) -> Array:
    """Where more keys fall in a bucket than it has slots, those of most merit stay."""
    keys, values, merits = (column[merits > 0] for column in (keys, values, merits))
    size = min(_MOST_BUCKETS, 1 << max(len(keys).bit_length() + 1, 4))
    buckets, checks = locate(keys, size)
    kept = best_in_groups(buckets, merits, 2)
    slots = np.arange(len(kept)) - np.searchsorted(buckets[kept], buckets[kept])
    table = np.zeros((size, 2), "<u2")
    levels = np.searchsorted((VALUES[1:] + VALUES[:-1]) / 2, values[kept]).astype(np.uint16)
    table[buckets[kept], slots] = checks[kept] | levels
    return table

"""Corpus, word list and typo pairs in; a pack out."""

import os
import random
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from refuso.errors import RefusoError
from refuso.model.arrays import Array
from refuso.model.channel import Channel
from refuso.model.hypotheses import PLAIN_WEIGHTS
from refuso.model.language import Language
from refuso.model.lexicon import MISSPELLING
from refuso.model.pack import Pack
from refuso.model.parts import MANIFEST, write_manifest, write_part
from refuso.training.bootstrap import bootstrap_pairs
from refuso.training.calibrate import calibrate
from refuso.training.channel import estimate_channel
from refuso.training.confusions import confusions_part
from refuso.training.corpus import Corpus, count_words
from refuso.training.entries import choose_alphabet, gather_entries
from refuso.training.letters import letters_part
from refuso.training.lexicon import judge, lexicon_part, search_part
from refuso.training.material import Material, Pair
from refuso.training.ngrams import ngrams_part
from refuso.training.symbolize import SymbolTable, choose_symbols, symbolize

Report = Callable[[str], None]
NetworkTrainer = Callable[[Array, SymbolTable], Mapping[str, Array]]
_HELD_OUT_PAIRS = 0.2
_LEAST_TO_CALIBRATE = 300


def build_pack(
    folder: Path,
    language: Language,
    corpus: Corpus,
    material: Material,
    report: Report,
    held_out: list[str] | None = None,
    train_network: NetworkTrainer | None = None,
    table: SymbolTable | None = None,
) -> None:
    """Fill `folder`. With `held_out` paragraphs and enough pairs, the formula's weights are fitted too."""
    counts = count_words(corpus)
    table = table or choose_symbols(counts)
    stream = symbolize(corpus, counts, table)
    report("counting n-grams")
    layouts = {"ngrams": write_part(folder, "ngrams", ngrams_part(stream, table.size))}
    if train_network:
        layouts["network"] = write_part(folder, "network", train_network(stream, table))
    alphabet = choose_alphabet(counts)

    def write_spelling(material: Material, weights: Array) -> None:
        entries = gather_entries(corpus, counts, material, language.elision)
        report(f"telling words from slips among {len(entries.words):,} strings")
        # A slip that many people make counts for less than its number, or it would drown the rest.
        seen = [Pair(typed, meant, weight**0.7) for typed, meant, weight in material.pairs]
        examples = [*seen, *material.listed_pairs, *material.borrowed_pairs]
        parts = {
            "channel": estimate_channel(
                examples or bootstrap_pairs(entries, alphabet, report), alphabet, bool(examples)
            )
        }
        channel = Channel(parts["channel"])
        standing = judge(entries, material, language, channel, table)
        report(f"indexing {np.count_nonzero(standing.listed):,} words")
        used = (entries.uses > 0) & (standing.flags & MISSPELLING == 0)
        words, is_name = np.array(entries.words, object), entries.capital_shares > 0.75
        parts |= {
            "lexicon": lexicon_part(entries, standing, table, material),
            "search": search_part(entries, standing, language, alphabet),
            "letters": letters_part(
                words[used & ~is_name].tolist(), words[used & is_name].tolist(), alphabet
            ),
            "confusions": confusions_part(entries, standing, table, language, channel, material),
        }
        layouts.update({name: write_part(folder, name, arrays) for name, arrays in parts.items()})
        write_manifest(
            folder, {"language": asdict(language), "weights": weights.round(3).tolist(), "parts": layouts}
        )

    weights = PLAIN_WEIGHTS
    kept, trial = _hold_out(material.pairs)
    if held_out and len(trial) >= _LEAST_TO_CALIBRATE:
        write_spelling(replace(material, pairs=kept), weights)
        weights = calibrate(Pack(folder), held_out, trial, report)
    write_spelling(material, weights)


def _hold_out(pairs: list[Pair]) -> tuple[list[Pair], list[Pair]]:
    """Sightings are split, not pairs: a common slip is on both sides, as it is in training and in use."""
    chance = random.Random(0)
    trial = [pair._replace(weight=1) for pair in pairs for _ in range(min(int(pair.weight), 1000))]
    trial = [pair for pair in trial if chance.random() < _HELD_OUT_PAIRS]
    weights = {(typed, meant): weight for typed, meant, weight in pairs}
    for typed, meant, _ in trial:
        weights[typed, meant] -= 1
    return [Pair(*pair, weight) for pair, weight in weights.items() if weight > 0], trial


@contextmanager
def replacing(output: Path) -> Iterator[Path]:
    """A folder to build in, which takes the place of `output` only once it is whole."""
    if (
        output.exists()
        and not (output / MANIFEST).exists()
        and (not output.is_dir() or any(output.iterdir()))
    ):
        raise RefusoError(f"{output} exists and is not a language pack; choose another place")
    output.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=f".{output.name}-", dir=output.parent))
    try:
        (scratch / "new").mkdir()
        yield scratch / "new"
        if output.exists():
            os.replace(output, scratch / "old")
        os.replace(scratch / "new", output)
    finally:
        if (scratch / "old").exists() and not output.exists():
            os.replace(scratch / "old", output)
        shutil.rmtree(scratch, ignore_errors=True)

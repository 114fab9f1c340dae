"""Build the English and Italian packs: `python -m refuso.training.builtin --help`."""

import argparse
import lzma
import random
import shutil
import sys
import tomllib
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from itertools import accumulate
from pathlib import Path
from typing import Any

from refuso.model.arrays import Array
from refuso.model.language import Language
from refuso.model.lexicon import ABSENT
from refuso.model.pack import BUILT_IN, BUILT_IN_TAGS, Pack
from refuso.training.build import build_pack, replacing
from refuso.training.corpus import read_corpus
from refuso.training.lemmas import build_lemmas
from refuso.training.source_packages import fetch_sources
from refuso.training.sources import gather
from refuso.training.symbolize import SymbolTable

RECIPES = Path(__file__).with_name("recipes")
_HELD_OUT_SHARE = 50
"""One part in this many of each file, from its end."""
_HELD_OUT_WORDS = 250_000
_LINES_AT_ONCE = 5000
_WRITTEN_PARTS = ("*.md", "*.toml", "*.txt")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m refuso.training.builtin", description="Build the built-in packs."
    )
    parser.add_argument("tags", nargs="+", choices=BUILT_IN_TAGS)
    parser.add_argument("--corpus", type=Path, required=True, help="holds TAG/*.txt.xz, one paragraph a line")
    parser.add_argument("--pairs", type=Path, required=True, help="holds TAG.tsv")
    parser.add_argument(
        "--sources", type=Path, default=Path("build/sources"), help="where word lists are downloaded"
    )
    parser.add_argument(
        "--output", type=Path, default=Path("build/packs"), help="each pack goes in a subfolder"
    )
    parser.add_argument("--keep-network", action="store_true", help="reuse the installed pack's network")
    options = parser.parse_args()
    fetch_sources(options.sources)
    for tag in options.tags:
        build(tag, options)


def build(tag: str, options: argparse.Namespace) -> None:
    def report(step: str) -> None:
        print(f"{tag}: {step}", file=sys.stderr, flush=True)

    def train(stream: Array, table: SymbolTable) -> Mapping[str, Array]:
        if options.keep_network:
            return Pack(BUILT_IN / tag).part("network")
        from refuso.training.network import Plan, train_network

        texts = stream, corpus.source_ends, corpus.source_weights
        return train_network(*texts, table.endings, table.words, Plan(**recipe["network"]), report)

    recipe = tomllib.loads((RECIPES / f"{tag}.toml").read_text("utf-8"))
    language = Language(**recipe["language"])
    held_out: list[tuple[float, str]] = []
    report("reading the corpus")
    corpus = read_corpus(_sources(options.corpus / tag, recipe, held_out), language.elision)
    paragraphs = [paragraph for _, paragraph in sorted(held_out)]
    sizes = accumulate(len(paragraph.split()) for paragraph in paragraphs)
    paragraphs = paragraphs[: sum(size < _HELD_OUT_WORDS for size in sizes)]
    material = gather(tag, recipe, options.sources, options.pairs)
    table = _symbol_table(Pack(BUILT_IN / tag)) if options.keep_network else None
    with replacing(options.output / tag) as folder:
        build_pack(folder, language, corpus, material, report, paragraphs, train, table)
        for path in (path for pattern in _WRITTEN_PARTS for path in (BUILT_IN / tag).glob(pattern)):
            shutil.copy(path, folder)
        report("learning lemmas")
        build_lemmas(tag, options.sources, options.corpus, folder)


def _sources(
    folder: Path, recipe: Mapping[str, Any], held_out: list[tuple[float, str]]
) -> Iterator[tuple[Iterator[str], float]]:
    """Each file's text and weight. Its last lines go to `held_out`, ranked to favour the weighty files."""
    chance = random.Random(0)
    for path in sorted(folder.glob("*.txt.xz")):
        name = path.name.partition(".")[0]
        weight = next(
            weight for pattern, weight in recipe["corpus_weights"].items() if fnmatch(name, pattern)
        )
        lines = lzma.decompress(path.read_bytes()).decode().split("\n")
        cut = len(lines) - len(lines) // _HELD_OUT_SHARE
        if name not in recipe.get("old_spelling", ()):
            held_out += [(chance.random() / weight**2, line) for line in lines[cut:] if line]
        yield (
            ("\n".join(lines[i : min(i + _LINES_AT_ONCE, cut)]) for i in range(0, cut, _LINES_AT_ONCE)),
            weight,
        )


def _symbol_table(pack: Pack) -> SymbolTable:
    words = [pack.lexicon.word(entry) for entry in pack.confusions.entries.tolist() if entry != ABSENT]
    return SymbolTable(list(pack.lexicon.endings.symbols), words)


if __name__ == "__main__":
    main()

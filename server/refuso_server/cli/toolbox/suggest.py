"""Correct a word, and show the top five with the channel probability, prior and posterior of each.

norvig   a known word, else one edit, else two; the most frequent first
unigram  the learned channel times the word's frequency
context  the checker's own model, which also reads the words around
"""

import math
from argparse import ArgumentParser, Namespace

from refuso.errors import LimitError, RefusoError
from refuso.model.pack import BUILT_IN_TAGS, Pack, open_pack
from refuso.suggest import MODELS, Ranking, Suggester
from refuso_server.cli.toolbox import Result, inputs, models
from refuso_server.cli.toolbox.columns import grid, visible

MOST_WORDS = 100_000
_SAMPLE = 30
_UNEXPLAINED = 1e-25


def add_arguments(parser: ArgumentParser) -> None:
    inputs.add_text(parser, "WORD")
    parser.add_argument("--context", metavar="'... WORD ...'", help="a sentence that holds the word")
    parser.add_argument("--model", choices=MODELS, default="context", help="default: context")
    models.add_pack(parser)


def run(arguments: Namespace) -> Result:
    words = inputs.text_of(arguments.text).split()
    context = None if arguments.context is None else inputs.text_of([arguments.context + " "])
    if not any(map(str.isalpha, "".join(words))):
        raise RefusoError("there is no word to correct")
    if len(words) > MOST_WORDS:
        raise LimitError(f"there are more words than the limit of {MOST_WORDS:,}")
    with models.chosen_pack(arguments, lambda: _detect((context or " ".join(words)).split())) as pack:
        rankings = Suggester(pack, arguments.model).suggest_many(words, context)
    return Result(
        "\n\n".join(map(_table, rankings)),
        lambda: {"language": pack.tag, "model": arguments.model, "words": list(map(_data, rankings))},
    )


def _detect(words: list[str]) -> Pack:
    """The pack that best explains the words as slips or as they are, for a typo is in no language's list."""
    sample = [word[:40] for word in words[:_SAMPLE]]

    def likelihood(pack: Pack) -> float:
        return sum(
            math.log(_UNEXPLAINED + sum(each.channel * each.prior for each in ranking.candidates))
            for ranking in Suggester(pack, "unigram").suggest_many(sample)
        )

    return max(map(open_pack, BUILT_IN_TAGS), key=likelihood)


def _table(ranking: Ranking) -> str:
    if not ranking.candidates:
        return f"{visible(ranking.typed)}: no suggestions"
    rows = [
        (word, f" {channel:.2e}", f" {prior:.2e}", f" {posterior:.4f}")
        for word, channel, prior, posterior in ranking.candidates
    ]
    title = visible(f"{ranking.typed} -> {ranking.correction}")
    return f"{title}\n{grid([('word', ' channel', ' prior', ' posterior'), *rows])}"


def _data(ranking: Ranking) -> dict[str, object]:
    candidates = [candidate._asdict() for candidate in ranking.candidates]
    return {"word": ranking.typed, "correction": ranking.correction, "candidates": candidates}

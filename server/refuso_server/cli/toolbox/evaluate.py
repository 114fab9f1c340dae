"""Score the models of `suggest` on a list of typos: first-suggestion and top-five accuracy, and speed.

Each line is `typo TAB right`, or `right: wrong1 wrong2`.
"""

from argparse import ArgumentParser, Namespace

from refuso.errors import RefusoError
from refuso.evaluate import Score, evaluate
from refuso.suggest import MODELS, Suggester
from refuso.training.pairs import parse_pairs
from refuso_server.cli.terminal import count
from refuso_server.cli.toolbox import Result, inputs, models
from refuso_server.cli.toolbox.columns import grid


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", default="-", metavar="FILE", help="default: standard input")
    parser.add_argument(
        "--model", choices=[*MODELS, "all"], action="append", help="can be repeated; default: context"
    )
    parser.add_argument(
        "--misses", action="store_true", help="list the typos whose first suggestion is wrong"
    )
    models.add_pack(parser)


def run(arguments: Namespace) -> Result:
    name = "standard input" if arguments.file == "-" else arguments.file
    if not (pairs := parse_pairs(inputs.read(arguments.file), name)):
        raise RefusoError(f"{name} holds no typo pairs")
    wanted = arguments.model or ["context"]
    corrections = " ".join(pair.meant for pair in pairs[:: len(pairs) // 150 + 1])
    with models.chosen_pack(arguments, lambda: inputs.pack_for(None, corrections)) as pack:
        scores: dict[str, Score] = {
            model: evaluate(Suggester(pack, model), pairs) for model in MODELS if {model, "all"} & {*wanted}
        }

    def data(score: Score) -> dict[str, object]:
        figures = score._asdict()
        misses = [miss._asdict() for miss in figures.pop("misses")]
        return figures | {"misses": misses} if arguments.misses else figures

    return Result(
        _report(pack.tag, scores, arguments.misses),
        lambda: {"language": pack.tag, "models": {model: data(score) for model, score in scores.items()}},
    )


def _report(tag: str, scores: dict[str, Score], with_misses: bool) -> str:
    any_score = next(iter(scores.values()))
    rows = [
        (model, f" {score.first:.1%}", f" {score.top_five:.1%}", f" {score.words_a_second:,.0f}")
        for model, score in scores.items()
    ]
    lines = [
        f"{count(any_score.typos, 'typo')}, pack {tag}: {any_score.real_words:.1%} are real words,"
        f" and {any_score.unknown:.1%} have a correction that it does not know",
        grid([("model", " first", " top five", " words a second"), *rows]),
    ]
    for model, score in scores.items():
        if with_misses and score.misses:
            misses = [
                (typed, f" {meant}", f" {', '.join(offered)}") for typed, meant, offered in score.misses
            ]
            lines += [f"\nMissed by {model}:", grid([("typed", " meant", " suggested"), *misses])]
    return "\n".join(lines)

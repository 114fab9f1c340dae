"""Count the edits that turn A into B, and align the two.

levenshtein  insertions (I), deletions (D) and substitutions (S)
damerau      the same, and transpositions (T) of two neighbours
weighted     -log P(typing A | meaning B) in nats, by a pack's learned channel
"""

import math
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from refuso.errors import LimitError
from refuso.text import distance
from refuso.text.normalize import normalized
from refuso_server.cli.toolbox import Result, inputs
from refuso_server.cli.toolbox.columns import aligned, grid

METHODS = ("levenshtein", "damerau", "weighted")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("strings", nargs="*", metavar="A B", help="default: two lines of standard input")
    parser.add_argument("--method", choices=METHODS, action="append", help="may be repeated; default: all")
    parser.add_argument("--table", action="store_true", help="also show the distance between all prefixes")
    inputs.add_language(parser)


def run(arguments: Namespace) -> Result:
    # Composed, so that an accented letter is one character however it was saved.
    source, target = (normalized("NFC", s) for s in inputs.pair_of(arguments.strings, "A and B"))
    lines: list[str] = []
    data: dict[str, object] = {"source": source, "target": target}
    for method in dict.fromkeys(arguments.method or METHODS):
        measure: Callable[[str, str], distance.Alignment]
        if method == "weighted":
            pack = inputs.pack_for(arguments.language, target, must_fit=False)
            measure, data["language"] = partial(distance.weighted, pack=pack), pack.tag
        else:
            measure = distance.levenshtein if method == "levenshtein" else distance.damerau
        try:
            alignment = measure(source, target)
        except LimitError as error:
            # The plain distances go further than the weighted one, and are still worth showing.
            if arguments.method or not lines:
                raise
            lines.append(f"{method} not measured: {error}")
            data[method] = {"distance": None, "reason": str(error)}
            continue
        lines += [f"{method} {_number(alignment.distance)}", *aligned(alignment.steps).splitlines()]
        entry: dict[str, object] = {
            "distance": _finite(alignment.distance),
            "steps": [step._asdict() | {"cost": _finite(step.cost)} for step in alignment.steps],
        }
        data[method] = entry
        if arguments.table:
            table = distance.table(source, target, measure)
            entry["table"] = [list(map(_finite, row)) for row in table]
            rows = ([letter, *map(_number, row)] for letter, row in zip(["", *source], table, strict=True))
            lines += ["", grid([["", "", *target], *rows])]
    return Result("\n".join(lines).rstrip(), lambda: data)


def _number(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.1f}"


def _finite(value: float) -> float | None:
    """JSON has no infinity."""
    return value if math.isfinite(value) else None

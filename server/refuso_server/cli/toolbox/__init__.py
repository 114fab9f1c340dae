"""The text tools, as subcommands.

A subcommand is an entry in `COMMANDS` and the module of that name in this package, which has
`add_arguments(parser)` and `run(arguments) -> Result`. Its docstring is its `--help`.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NamedTuple

COMMANDS = {
    "train": "make a pack for a new language or a special field from raw text",
    "suggest": "correct a word, and show the figures behind the top five",
    "evaluate": "score the models on a list of typos and corrections",
    "distance": "count the edits between two strings, and align them",
    "wer": "measure the word error rate of a text against a reference",
    "normalize": "fold case, and drop punctuation, stop words and elided words",
    "stem": "cut words down to their stems",
    "lemma": "give each word's dictionary form, by its context",
    "extract": "find dates, times, postcodes, emails and euro amounts",
}


class Result(NamedTuple):
    text: str
    data: Callable[[], object]
    """Gives the same as data, if `--json` asks for it."""


def run(argv: Sequence[str]) -> int:
    """Run the subcommand `argv[0]` on the arguments that follow it."""
    name, *rest = argv
    command = import_module(f"{__name__}.{name}")
    parser = argparse.ArgumentParser(
        f"refuso {name}", description=command.__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    command.add_arguments(parser)
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")
    parser.add_argument(
        "--json", dest="format", action="store_const", const="json", help="short for --format json"
    )
    arguments = parser.parse_intermixed_args(rest)
    result: Result = command.run(arguments)
    if arguments.format == "json":
        print(json.dumps(result.data()))
    elif result.text:
        print(result.text)
    return 0

"""Measure the word error rate: (substitutions + deletions + insertions) / words in the reference.

Words are what white space separates, and are compared exactly unless --normalize is given.
"""

from argparse import ArgumentParser, Namespace

from refuso.errors import RefusoError
from refuso.text.distance import word_errors
from refuso.text.normalize import fold, normalized
from refuso.text.tokenize import RUN
from refuso_server.cli.toolbox import Result, inputs
from refuso_server.cli.toolbox.columns import aligned


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "texts", nargs="*", metavar="REFERENCE HYPOTHESIS", help="default: two lines of standard input"
    )
    parser.add_argument(
        "--files", action="store_true", help="the arguments are paths, or - for standard input"
    )
    parser.add_argument("--normalize", action="store_true", help="ignore case and punctuation")


def run(arguments: Namespace) -> Result:
    texts = inputs.pair_of(arguments.texts, "the reference and the hypothesis")
    if arguments.files:
        if texts == ("-", "-"):
            raise RefusoError("standard input can be only one of the two files")
        texts = inputs.read(texts[0]), inputs.read(texts[1])
    errors = word_errors(*(_words(text, arguments.normalize) for text in texts))
    summary = (
        f"WER {errors.rate:.3f} = ({errors.substitutions} substituted + {errors.deletions} deleted"
        f" + {errors.insertions} inserted) / {errors.reference_words} words"
    )
    return Result(
        f"{summary}\n{aligned(errors.steps)}",
        lambda: errors._asdict() | {"steps": [step._asdict() for step in errors.steps]},
    )


def _words(text: str, normalize: bool) -> list[str]:
    if normalize:
        return [run.strip("'") for run in RUN.findall(fold(text)) if any(map(str.isalnum, run))]
    return normalized("NFC", text).split()

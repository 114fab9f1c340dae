"""What `suggest` and `evaluate` share: a pack that is named, detected, or trained on the spot."""

import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from refuso.model.pack import Pack
from refuso_server.cli.terminal import Progress, printable
from refuso_server.cli.toolbox import inputs


def add_pack(parser: ArgumentParser) -> None:
    inputs.add_language(parser)
    parser.add_argument(
        "--corpus", action="append", metavar="FILE_OR_URL", help="train on this text, and use no other pack"
    )


@contextmanager
def chosen_pack(arguments: Namespace, detect: Callable[[], Pack]) -> Iterator[Pack]:
    named = None if arguments.language is None else inputs.pack_for(arguments.language, "")
    if not arguments.corpus:
        yield named or detect()
        return
    from refuso.training.train import train

    progress = Progress(wanted=True)
    # Windows cannot delete a file that is still mapped.
    with tempfile.TemporaryDirectory(prefix="refuso-", ignore_cleanup_errors=True) as scratch:
        try:
            pack = train(
                arguments.corpus,
                Path(scratch, "pack"),
                elision=named is not None and named.language.elision,
                report=lambda line: progress.show(printable(line)[:78]),
            )
        finally:
            progress.clear()
        yield pack

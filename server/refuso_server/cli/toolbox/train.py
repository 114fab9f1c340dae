"""Make a pack for a new language or a special field from raw text.

CORPUS is a file, a folder, a compressed file or archive (gz, bz2, xz, zip, tar), or an http(s) URL, which is
downloaded once. Of markup and code, only the prose and the comments are read.

A tag under that of a built-in pack, such as en-x-law, makes a pack for a field: it starts from the built-in
one's words, and works beside it.
"""

import json
import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from refuso.training.description import is_tag, read_description
from refuso.training.train import train
from refuso_server.cli.terminal import printable, say
from refuso_server.cli.toolbox import Result


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", nargs="*", metavar="CORPUS", help="default: standard input")
    parser.add_argument("-o", "--output", required=True, metavar="PACK", help="the folder to make or replace")
    parser.add_argument("--tag", "--language", help="such as de or en-x-law; default: from the name of PACK")
    parser.add_argument("--name", help="the language's name in messages; default: the tag")
    parser.add_argument(
        "--elision", action=BooleanOptionalAction, help="an apostrophe ends a word, as in French l'homme"
    )
    parser.add_argument("--words", action="append", default=[], metavar="FILE", help="a list of right words")
    parser.add_argument(
        "--pairs", action="append", default=[], metavar="FILE", help="lines of `typo TAB right [TAB count]`"
    )
    parser.add_argument("--language-file", metavar="FILE", help="TOML with rules for sounds and word forms")
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress")


def run(arguments: Namespace) -> Result:
    described = read_description(Path(arguments.language_file)) if arguments.language_file else {}
    pack = train(
        arguments.corpus or "-",
        arguments.output,
        tag=arguments.tag or described.get("tag") or _tag_from(Path(arguments.output).resolve().name),
        name=arguments.name,
        elision=arguments.elision,
        language_file=arguments.language_file,
        words=arguments.words,
        pairs=arguments.pairs,
        report=(lambda line: None) if arguments.quiet else say,
    )
    words = len(pack.lexicon.words())
    setting = f"packs = [{json.dumps(Path(arguments.output).as_posix(), ensure_ascii=False)}]"
    lines = [
        f"Wrote {arguments.output}: the pack {pack.tag}, with {words:,} words.",
        f"To use it, add to refuso.toml: {setting}",
    ]
    return Result(
        "\n".join(map(printable, lines)),
        lambda: {"pack": str(pack.folder), "language": pack.tag, "name": pack.language.name, "words": words},
    )


def _tag_from(folder: str) -> str:
    """The folder's name if that is a tag, and else a private tag that is made of it."""
    if is_tag(folder):
        return folder
    return "x-" + ("-".join(re.findall(r"[a-z0-9]+", folder.lower())) or "pack")

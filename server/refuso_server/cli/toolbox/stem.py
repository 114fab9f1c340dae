"""Cut each word down to its stem.

snowball  the Snowball stemmer of the language
suffix    a short list of English suffix rules
harris    cut where the number of letters that can follow peaks, over a pack's words or your own
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import cache

from refuso.errors import RefusoError
from refuso.model.pack import Pack
from refuso.text.harris import Harris
from refuso.text.split import split
from refuso.text.stem import snowball, suffix_stem
from refuso.text.tokenize import Kind
from refuso_server.cli.toolbox import Result, inputs


def add_arguments(parser: ArgumentParser) -> None:
    inputs.add_text(parser, "WORD")
    parser.add_argument("--method", choices=["snowball", "suffix", "harris"], default="snowball")
    own = parser.add_mutually_exclusive_group()
    own.add_argument("--among", metavar="'WORD WORD...'", help="harris: count over these words")
    own.add_argument("--word-list", metavar="FILE", help="harris: count over the words in this file")
    inputs.add_language(parser)


def run(arguments: Namespace) -> Result:
    own_words = arguments.among is not None or arguments.word_list is not None
    if own_words and arguments.method != "harris":
        raise RefusoError("--among and --word-list go with --method harris")
    text = inputs.text_of(arguments.text)
    if arguments.method == "suffix" or own_words:
        # Neither has a language to detect; the pack only says where words end.
        pack = inputs.pack_for(arguments.language or "en", text)
    else:
        pack = inputs.pack_for(arguments.language, text)
    words = [piece.text for piece in split(text, pack) if piece.kind is Kind.WORD]
    if arguments.method == "harris":
        return _segments(words, Harris(_own_words(arguments) if own_words else pack.lexicon.words()))
    stem = cache(_stemmer(arguments.method, pack))
    return Result(
        "\n".join(f"{word}\t{stem(word)}" for word in words),
        lambda: {"language": pack.tag, "words": [{"word": word, "stem": stem(word)} for word in words]},
    )


def _stemmer(method: str, pack: Pack) -> Callable[[str], str]:
    if method == "snowball":
        return snowball(pack.tag)
    if pack.tag.partition("-")[0] != "en":
        raise RefusoError(f"the suffix rules are English: for {pack.tag!r}, use snowball or harris")
    return suffix_stem


def _own_words(arguments: Namespace) -> list[str]:
    text = inputs.read(arguments.word_list) if arguments.among is None else arguments.among
    if not (words := text.replace(",", " ").split()):
        raise RefusoError("the list to count over has no words")
    return words


def _segments(words: list[str], harris: Harris) -> Result:
    segment = cache(harris.segment)

    @cache
    def line(word: str) -> str:
        stem, morphemes, varieties = segment(word)
        counts = " ".join(map("{}:{}".format, "".join(morphemes), varieties))
        return f"{word}\t{stem}\t{'+'.join(morphemes)}\t{counts}"

    return Result(
        "\n".join(map(line, words)),
        lambda: {"words": [{"word": word, **segment(word)._asdict()} for word in words]},
    )

"""Give each word's lemma. Where a form has two, its neighbours decide."""

from argparse import ArgumentParser, Namespace

from refuso.text.lemma import Lemmatizer
from refuso_server.cli.toolbox import Result, inputs


def add_arguments(parser: ArgumentParser) -> None:
    inputs.add_text(parser)
    parser.add_argument("--no-context", action="store_true", help="the text is a list: take each word alone")
    inputs.add_language(parser)


def run(arguments: Namespace) -> Result:
    text = inputs.text_of(arguments.text)
    pack = inputs.pack_for(arguments.language, text)
    lemmatizer = Lemmatizer(pack)
    found = lemmatizer.lemmas(text)
    if arguments.no_context:
        found = [word._replace(lemma=lemmatizer.lemma(word.word)) for word in found]
    return Result(
        "\n".join(f"{word.word}\t{word.lemma}" for word in found),
        lambda: {"language": pack.tag, "words": [word._asdict() for word in found]},
    )

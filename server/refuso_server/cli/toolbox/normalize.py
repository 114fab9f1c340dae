"""Reduce a text to its terms, line for line.

By default: apply NFKC, fold case, split elided words, and drop punctuation and stop words.
"""

from argparse import ArgumentParser, Namespace

from refuso.text.terms import terms
from refuso_server.cli.toolbox import Result, inputs


def add_arguments(parser: ArgumentParser) -> None:
    inputs.add_text(parser)
    for flag, meaning in {
        "--no-nfkc": "leave ligatures, full-width letters and the like as they are",
        "--keep-case": "do not fold case",
        "--keep-punctuation": "keep each mark as a term",
        "--keep-stop-words": "keep articles, pronouns and the like",
        "--keep-elision": "keep dell'isola as one term",
    }.items():
        parser.add_argument(flag, action="store_true", help=meaning)
    reduce = parser.add_mutually_exclusive_group()
    for form, meaning in ("stem", "Snowball stem"), ("lemma", "lemma"):
        reduce.add_argument(
            f"--{form}", dest="reduce", action="store_const", const=form, help=f"give each word's {meaning}"
        )
    inputs.add_language(parser)


def run(arguments: Namespace) -> Result:
    text = inputs.text_of(arguments.text)
    pack = inputs.pack_for(arguments.language, text)
    found = terms(
        text,
        pack,
        nfkc=not arguments.no_nfkc,
        fold_case=not arguments.keep_case,
        drop_punctuation=not arguments.keep_punctuation,
        drop_stop_words=not arguments.keep_stop_words,
        split_elision=not arguments.keep_elision,
        reduce=arguments.reduce,
    )
    parts, end = [], 0
    for term in found:
        parts += ["\n" * text.count("\n", end, term.start) or " " * bool(end), term.text]
        end = term.end
    parts.append("\n" * text.count("\n", end, len(text) - 1))
    return Result("".join(parts), lambda: {"language": pack.tag, "terms": [term._asdict() for term in found]})

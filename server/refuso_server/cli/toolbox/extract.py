"""Find dates, times, postcodes, emails and euro amounts.

Each line holds a kind, a range of characters, the text, its standard form (? if it has none) and its parts.
"""

from argparse import ArgumentParser, Namespace

from refuso.rules.extract import Extracted, extract
from refuso_server.cli.toolbox import Result, inputs
from refuso_server.cli.toolbox.columns import visible


def add_arguments(parser: ArgumentParser) -> None:
    inputs.add_text(parser)
    inputs.add_language(parser)


def run(arguments: Namespace) -> Result:
    text = inputs.text_of(arguments.text)
    pack = inputs.pack_for(arguments.language, text, must_fit=False)
    found = extract(text, pack)
    return Result(
        "\n".join(map(_line, found)),
        lambda: {"language": pack.tag, "items": [item._asdict() for item in found]},
    )


def _line(item: Extracted) -> str:
    parts = " ".join(f"{name}={value}" for name, value in item.parts.items() if value is not None)
    return "\t".join(
        map(visible, [item.kind, f"{item.start}-{item.end}", item.text, item.value or "?", parts])
    )

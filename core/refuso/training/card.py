"""The data card of a pack: what it was made from, and how."""

import re
from collections.abc import Sequence
from pathlib import Path

from refuso.model.pack import Pack

CARD = "README.md"


def write_card(pack: Pack, sources: Sequence[tuple[str, int]], facts: Sequence[tuple[str, str]]) -> Path:
    """`sources` are names and their numbers of words. Only `facts` may hold Markdown."""
    language = pack.language
    lines = [
        f"# Language pack {literal(language.tag)}",
        "",
        "Made by `refuso train`. It holds words and counts from the text below, and no running text.",
        "Before you share it, check the sources' licences, and that no word in them is private.",
        "",
        f"- Language: {literal(language.name)}",
        f"- Lexicon: {len(pack.lexicon.words()):,} words",
        f"- An apostrophe ends a word: {'yes' if language.elision else 'no'}",
        *(f"- {label}: {fact}" for label, fact in facts),
        "",
        "## Corpus",
        "",
        *(f"- {literal(name)}: {words:,} words" for name, words in sources),
    ]
    path = pack.folder / CARD
    path.write_bytes("\n".join([*lines, ""]).encode())
    return path


def literal(text: str) -> str:
    """As a code span, in which no name can become markup."""
    text = "".join(character if character.isprintable() else "?" for character in text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"

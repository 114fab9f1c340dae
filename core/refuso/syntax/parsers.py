"""Finds the comments, strings and definitions in code, with a tree-sitter grammar or a Pygments lexer."""

import re
from collections.abc import Callable
from importlib import import_module
from time import monotonic, thread_time
from typing import Any

from refuso.errors import LimitError
from refuso.syntax.languages import Language
from refuso.syntax.scan import ascii_twin

Span = tuple[int, int, str]
"""A start, an end, and what is there: one of the captures that `Language.query` describes."""

Parser = Callable[[str], tuple[list[Span], bool]]
"""Gives the spans of a text, and whether the text had a syntax error."""


_CHUNK = 4096
_MOST_LEVELS = 100
_MARGIN = re.compile(rb"\n((?:[ \t\f]++|\\\n|[-?:](?=[ \t]))*+)")


class _Budget:
    """Error recovery can take quadratic time. Code that people write takes a small part of this."""

    def __init__(self, text: str) -> None:
        self._seconds = 1 + len(text) / 200_000
        # Processor time is fair on a busy machine but costly to ask for, so a quick parse never does.
        self._counts_from = monotonic() + 0.05
        self._deadline: float | None = None

    def is_spent(self, *progress: object) -> bool:
        if monotonic() < self._counts_from:
            return False
        self._deadline = self._deadline or thread_time() + self._seconds
        return thread_time() > self._deadline

    def check(self) -> None:
        if self.is_spent():
            raise LimitError("the code is too deeply nested or too broken to parse in 5 seconds a megabyte")


def _refuse_deep_margins(data: bytes) -> None:
    """Grammars keep their levels of indentation in a small buffer, and crash when it overflows."""
    margins = set(_MARGIN.findall(b"\n" + data))
    # A level starts at a margin of its own, or at a list marker inside one.
    levels = {len(margin) for margin in margins}
    levels.update(marker.start() for margin in margins for marker in re.finditer(rb"\S", margin))
    if len(levels) > _MOST_LEVELS:
        raise LimitError(f"the code is nested more than {_MOST_LEVELS} levels deep")


def grammar_parser(language: Language) -> Parser:
    import tree_sitter

    module, _, function = language.parser.partition(".")
    grammar = tree_sitter.Language(getattr(import_module(module), function)())
    query = tree_sitter.Query(grammar, language.query)

    def parse(text: str) -> tuple[list[Span], bool]:
        data = ascii_twin(text).encode()
        if language.nests_by_margin:
            _refuse_deep_margins(data)
        budget = _Budget(text)
        try:
            tree = tree_sitter.Parser(grammar).parse(
                lambda offset, _: data[offset : offset + _CHUNK], progress_callback=budget.is_spent
            )
        except ValueError:
            budget.check()
            raise
        root = tree.root_node
        captures = tree_sitter.QueryCursor(query).captures(root, progress_callback=budget.is_spent)
        budget.check()
        spans = [
            (*node.byte_range, kind)
            for kind, nodes in captures.items()
            if not kind.startswith("_")
            for node in nodes
            # A string that error recovery had to close is really an opening quote on its own.
            if not (node.has_error and kind in ("string", "docstring"))
        ]
        return spans, root.has_error

    return parse


def lexer_parser(language: Language) -> Parser:
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, String, string_to_tokentype

    lexer = get_lexer_by_name(language.parser)
    kinds: list[tuple[Any, str]] = [
        (Comment.Preproc, ""),
        (Comment.PreprocFile, ""),
        (Comment, "comment"),
        (String.Regex, "data"),
        (String.Symbol, "data"),
        (String, "string"),
        *((string_to_tokentype(name), "name") for name in language.query.split()),
    ]

    def parse(text: str) -> tuple[list[Span], bool]:
        spans: list[Span] = []
        end = depth = 0
        after_sigil = False
        budget = _Budget(text)
        # Lexers expect a final line end, and those that call others restart their offsets.
        for _, token, value in lexer.get_tokens_unprocessed(text + "\n"):
            budget.check()
            start, end = end, min(end + len(value), len(text))
            kind = next((kind for family, kind in kinds if token in family), "")
            # What a string interpolates counts as part of it, so that its quotes stay together.
            if depth or after_sigil:
                kind = "string"
            after_sigil = token is String.Interpol and value == "$"
            if token is String.Interpol:
                depth = max(depth + value.endswith(("{", "(")) - (value in ("}", ")")), 0)
            if spans and kind != "name" and spans[-1][1:] == (start, kind) and text[start - 1] != "\n":
                spans[-1] = (spans[-1][0], end, kind)
            elif kind and start < end:
                spans.append((start, end, kind))
        return spans, True

    return parse

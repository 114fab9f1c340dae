"""Finds the comments, strings and definitions in code, with a tree-sitter grammar or a Pygments lexer."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from refuso.syntax.languages import Language
from refuso.syntax.scan import ascii_twin

Span = tuple[int, int, str]
"""A start, an end, and what is there: one of the captures that `Language.query` describes."""

Parser = Callable[[str], tuple[list[Span], bool]]
"""Gives the spans of a text, and whether the text had a syntax error."""


def grammar_parser(language: Language) -> Parser:
    import tree_sitter

    module, _, function = language.parser.partition(".")
    grammar = tree_sitter.Language(getattr(import_module(module), function)())
    query = tree_sitter.Query(grammar, language.query)

    def parse(text: str) -> tuple[list[Span], bool]:
        root = tree_sitter.Parser(grammar).parse(ascii_twin(text).encode()).root_node
        captures = tree_sitter.QueryCursor(query).captures(root)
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
        end = 0
        # Lexers expect a final line end, and those that call others restart their offsets.
        for _, token, value in lexer.get_tokens_unprocessed(text + "\n"):
            start, end = end, min(end + len(value), len(text))
            kind = next((kind for family, kind in kinds if token in family), "")
            if spans and kind != "name" and spans[-1][1:] == (start, kind) and text[start - 1] != "\n":
                spans[-1] = (spans[-1][0], end, kind)
            elif kind and start < end:
                spans.append((start, end, kind))
        return spans, True

    return parse

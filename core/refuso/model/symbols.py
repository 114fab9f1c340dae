"""What the context models see of a token: a common word itself, a rare one's ending, or a class."""

from refuso.text.tokenize import Kind

EDGE, HIDDEN, NUMBER, CODE, OTHER_MARK, NAME, RARE = range(7)
"""EDGE is beyond the paragraph; HIDDEN is a neighbour that cannot be trusted."""

_MARKS = (".", ",", ":", ";", "!", "?", "(", ")", "-‐‑", "/", '"“”„«»', "'‘’", "—–", "…", "%", "&", "[", "]")
_MARK_SYMBOLS = {mark: RARE + 1 + index for index, group in enumerate(_MARKS) for mark in group}
_MARK_SYMBOLS |= {"...": _MARK_SYMBOLS["…"], "--": _MARK_SYMBOLS["—"], "---": _MARK_SYMBOLS["—"]}
HYPHEN = _MARK_SYMBOLS["-"]
FIRST_ENDING = RARE + 1 + len(_MARKS)
"""Endings come next, then words."""
LONGEST_ENDING = 5
BEFORE_CAPITAL = (EDGE, OTHER_MARK, *(_MARK_SYMBOLS[mark] for mark in ".:!?\"'—…[("))
"""After these, a capital letter says nothing about the word."""


def nonword_symbol(text: str, kind: Kind) -> int:
    if kind is Kind.MARK:
        return _MARK_SYMBOLS.get(text, OTHER_MARK)
    return NUMBER if kind is Kind.NUMBER else CODE


class Endings:
    def __init__(self, endings: list[str]) -> None:
        self.symbols = {ending: FIRST_ENDING + index for index, ending in enumerate(endings)}
        self.first_word = FIRST_ENDING + len(endings)

    def symbol(self, word: str) -> int:
        """The class of a rare word: its longest ending that has one."""
        for length in range(LONGEST_ENDING, 0, -1):
            if symbol := self.symbols.get(word[-length:]):
                return symbol
        return RARE

"""What a pack can be made from, besides its corpus. All of it is optional."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Pair(NamedTuple):
    """Folded. Either side may hold one space."""

    typed: str
    meant: str
    weight: float = 1


@dataclass
class Material:
    words: list[str] = field(default_factory=list)
    """Right by authority, written with the capitals that they need."""
    likely: list[str] = field(default_factory=list)
    """From lists too broad to trust: rare words, surnames, jargon."""
    not_in_variant: tuple[set[str], ...] = ()
    frequencies: dict[str, float] = field(default_factory=dict)
    """From wider text than the corpus."""
    foreign: dict[str, float] = field(default_factory=dict)
    """The common words of other languages, with their frequency there."""
    pairs: list[Pair] = field(default_factory=list)
    """Slips as people made them, with how often."""
    listed_pairs: list[Pair] = field(default_factory=list)
    """Slips from lists, which say nothing of how often; each has the weight it deserves."""
    confusable: dict[tuple[str, str], float] = field(default_factory=dict)
    """Words that writers confuse, typed and meant, and how much likelier that is than its edits."""
    borrowed_pairs: list[Pair] = field(default_factory=list)
    """Slips in another language on the same keyboard. Only their edits are learned."""
    misspellings: set[str] = field(default_factory=set)
    """Wrong even if `words` has them."""
    offensive: str = "(?!)"
    """A pattern for the words never to offer."""

"""What a pack says of its language's spelling, as opposed to what it learned from text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

Rewrites = Sequence[Sequence[str]]
"""Each is a regular expression, then what it is replaced with."""


@dataclass(frozen=True, eq=False)
class Language:
    tag: str
    name: str
    variants: Sequence[str] = ()
    """Tags that narrow the spelling, such as `en-US`. At most two."""
    elision: bool = False
    """An apostrophe ends a word, as in `dell'isola`."""
    truncations: Sequence[str] = ()
    """Words that end in an apostrophe and yet keep the space after them."""
    enclitics: Sequence[str] = ()
    """Endings that any word may take, such as `'s`."""
    vowels: str = ""
    sounds: Rewrites = ()
    """Applied in order, they give words that sound alike the same spelling."""
    forms: Rewrites = ()
    """From a form that is right by rule to a word that must be known for it to be so."""
    prefixes: Rewrites = ()
    suffixes: Rewrites = ()
    """Both lead from a word that a writer may coin to the word it is coined from."""
    inflections: Rewrites = ()
    """From a word in the user's dictionary to its other forms."""

    @cached_property
    def _patterns(self) -> dict[str, re.Pattern[str]]:
        return {}

    def _compiled(self, pattern: str) -> re.Pattern[str]:
        if pattern not in self._patterns:
            self._patterns[pattern] = re.compile(pattern, re.MULTILINE)
        return self._patterns[pattern]

    def rewrite(self, word: str, rules: Rewrites) -> Iterator[str]:
        """The result of each replacement of each rule that matches."""
        for pattern, *replacements in rules:
            if match := self._compiled(pattern).search(word):
                head, tail = word[: match.start()], word[match.end() :]
                for replacement in replacements:
                    yield head + replacement + tail

    def bases(self, word: str) -> list[str]:
        """What the word may be coined from, with a prefix, a suffix or both."""
        unprefixed = list(self.rewrite(word, self.prefixes))
        return [
            *unprefixed,
            *(base for stem in (word, *unprefixed) for base in self.rewrite(stem, self.suffixes)),
        ]

    def pronounce(self, words: Sequence[str]) -> list[str]:
        text = "\n".join(words)
        for pattern, replacement in self.sounds:
            text = self._compiled(pattern).sub(replacement, text)
        return text.split("\n") if words else []

    def skeletons(self, sounds: Sequence[str]) -> list[str]:
        """Pronunciations without their inner vowels, which are what writers are least sure of."""
        silent = dict.fromkeys(map(ord, self.vowels))
        return [
            (self.vowels[0] if s and s[0] in self.vowels else s[:1]) + s[1:].translate(silent) for s in sounds
        ]

    def elides(self, word: str) -> bool:
        return self.elision and word.endswith("'") and word not in self.truncations

    def can_follow_elision(self, word: str) -> bool:
        return not self.vowels or word[0].lower() in f"h{self.vowels}"

    def phrase(self, first: str, second: str = "") -> str:
        return first + second if not second or self.elides(first.lower()) else f"{first} {second}"

"""`unknown-language`: one finding for a paragraph that no enabled pack can read."""

from collections.abc import Sequence

from refuso.finding import Finding, Severity
from refuso.model.pack import Pack
from refuso.syntax.block import Role
from refuso.text.tokenize import words

_LEAST_WORDS = 8
_LEAST_LETTERS = 8
_SAMPLE = 200


def in_another_script(text: str, packs: Sequence[Pack]) -> bool:
    if text.isascii():
        return False
    letters = "".join(filter(str.isalpha, text[:_SAMPLE])).lower()
    if len(letters) < _LEAST_LETTERS or 2 * len(letters.encode("ascii", "ignore")) > len(letters):
        return False
    return not any(pack.channel.alphabet.covers(letters) for pack in packs)


def mostly_unreadable(findings: Sequence[Finding], word_count: int) -> bool:
    """Whether many words are wrong with no telling what was meant: a language that no word list gave away."""
    puzzling = sum(
        not finding.suggestions or (finding.suggestions[0].probability or 0) < 0.5 for finding in findings
    )
    return word_count >= _LEAST_WORDS and puzzling >= 0.4 * word_count


def unknown_language(text: str, role: Role, packs: Sequence[Pack]) -> tuple[Finding, ...]:
    if role in (Role.STRING, Role.NAME):  # Translations and test data, as a rule.
        return ()
    start, end = next(words(text), (0, len(text)))
    names = " or ".join(pack.language.name for pack in packs)
    message = f"This paragraph does not seem to be in {names}, so its spelling was not checked"
    return (Finding(start, end, text[start:end], "unknown-language", Severity.INFORMATION, message),)

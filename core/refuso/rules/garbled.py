"""`garbled-text`: UTF-8 that was read as Windows-1252 (`perchÃ©`), and letters lost to a failed decoding."""

import re
from collections.abc import Iterator, Sequence

from refuso.finding import Finding, Severity, Suggestion
from refuso.syntax.block import Block

RULE = "garbled-text"

# The byte that each character stands for, under Windows-1252 or Latin-1.
_BYTE_OF = {chr(byte): byte for byte in range(0x80, 0x100)} | {
    character: byte for byte in range(0x80, 0xA0) for character in bytes([byte]).decode("cp1252", "ignore")
}
_TRAIL = "[" + "".join(character for character, byte in _BYTE_OF.items() if byte < 0xC0) + "]"
_MISREAD = re.compile(rf"[Â-Ë]{_TRAIL}|[âï]{_TRAIL}{{2}}|ð{_TRAIL}{{3}}")
# Only some misread sequences are proof: `Ë»` and `IRMÃ”` occur in sound text.
_SIGN = re.compile(
    rf"""Ã(?<![A-Z]Ã){_TRAIL} | Ã[€ˆ‰Œ™ƒ] | Â{_TRAIL} | â[€‚„†\x80]{_TRAIL} | ðŸ{_TRAIL}{{2}} | ï[»¬¿]{_TRAIL}
       | Ã(?<=[a-z]Ã) | â€  # The last byte of `à` or `”` is often lost.
       | \ufffd (?: (?<=[^\W\d_]\ufffd) | (?=[^\W\d_]) | (?<=[ ].)(?=[ ]) )
    """,
    re.VERBOSE,
)
_FIRST_CHARACTERS = "ÃÂâðï\ufffd"
_WORD_PART = re.compile(rf"(?:{_MISREAD.pattern}|â€|[\w\ufffd]){{1,80}}")
_LETTERS_BEFORE = re.compile(r"\w*")
_REACH = 40


def garbled_words(text: str) -> Iterator[tuple[int, int]]:
    if text.isascii() or not any(character in text for character in _FIRST_CHARACTERS):
        return
    end = 0
    while sign := _SIGN.search(text, end):
        before = _LETTERS_BEFORE.match(text[max(end, sign.start() - _REACH) : sign.start()][::-1])
        rest = _WORD_PART.match(text, sign.start())
        assert before and rest
        end = rest.end()
        yield sign.start() - before.end(), end


def find_garbled(blocks: Sequence[Block], source: str) -> list[Finding]:
    return [
        block.place(_finding(block.text[start:end], start), source)._replace(fixable=False)
        for block in blocks
        for start, end in garbled_words(block.text)
    ]


def summarize(findings: list[Finding]) -> list[Finding]:
    """One cause, so one finding: the first, which counts the rest."""
    garbled = [finding for finding in findings if finding.rule == RULE]
    if len(garbled) < 2:
        return findings
    first = min(garbled, key=lambda finding: finding.start)
    first = first._replace(message=f"{first.message} ({len(garbled) - 1} more in this file)")
    return [finding for finding in findings if finding.rule != RULE] + [first]


def _finding(word: str, start: int) -> Finding:
    meant, repairs = word, 1
    while repairs:  # Text is often garbled twice over.
        meant, repairs = _MISREAD.subn(_repair, meant)
    meant = meant.replace("\ufeff", "")
    if "\ufffd" in word:
        cause = "a character was lost when the text was read in the wrong encoding"
    else:
        cause = "UTF-8 was read as Windows-1252, or the file mixes the two encodings"
    whole = meant != word and "\ufffd" not in meant and next(garbled_words(meant), None) is None
    suggestions = (Suggestion(meant),) if whole else ()
    message = f"“{word}” is a garbled “{meant}”: {cause}" if whole else f"“{word}” is garbled: {cause}"
    return Finding(start, start + len(word), word, RULE, Severity.WARNING, message, suggestions)


def _repair(misread: re.Match[str]) -> str:
    return bytes(map(_BYTE_OF.__getitem__, misread[0])).decode(errors="replace")

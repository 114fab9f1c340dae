"""Write the corrector's words as the writer would: with their capitals, their apostrophe, and elision."""

from itertools import compress
from typing import NamedTuple

from refuso.finding import Suggestion
from refuso.model.hypotheses import Story
from refuso.model.lexicon import ABSENT
from refuso.model.stream import Stream
from refuso.text.normalize import APOSTROPHES, Shape, restyle

_STYLE_REACH = 400


class Meant(NamedTuple):
    story: int
    entry: int
    second_entry: int
    probability: float


class Site(NamedTuple):
    first: int
    """Positions in the stream."""
    last: int
    error: float
    novelty: float
    derivable: bool
    """It is also a regular derivation of a known word."""
    meant: list[Meant]
    """Likeliest first."""

    @property
    def is_repeat(self) -> bool:
        return bool(self.meant) and self.meant[0].story == Story.REPEATED


def suggestions_for(
    stream: Stream, site: Site, text: str, next_is_free: bool
) -> tuple[int, tuple[Suggestion, ...]]:
    """The end of the range to replace, and the suggestions for it."""
    vocabulary, language = stream.vocabulary, stream.vocabulary.language
    start, end = stream.span(site.first)[0], stream.span(site.last)[1]
    shape = _shape(stream, site)
    nearby = text[start:end] + text[max(start - _STYLE_REACH, 0) : end + _STYLE_REACH]
    apostrophe = min((mark for mark in APOSTROPHES if mark in nearby), key=nearby.index, default="'")
    phrases = [
        stream.typed(site.first)
        if story == Story.REPEATED
        else language.phrase(*(vocabulary.written(each) for each in (entry, second) if each != ABSENT))
        for story, entry, second, _ in site.meant
    ]
    elides = [language.elides(phrase.lower()) for phrase in phrases]
    phrases = [restyle(phrase, shape, apostrophe) for phrase in phrases]
    possible = [True] * len(phrases)
    # Gaining or losing an elision changes the space before the next word, so the range takes that in.
    if language.elision and stream.is_word[site.last + 1] and not stream.is_alone[site.last]:
        next_start, next_end = stream.span(site.last + 1)
        gap = text[end:next_start]
        if gap and not language.can_follow_elision(stream.typed(site.last + 1)):
            possible = [not elided for elided in elides]
        elif not gap.strip() and bool(gap) in elides:
            end = next_end if next_is_free else next_start
            spaces = ["" if elided else gap or " " for elided in elides]
            phrases = [
                phrase + space + text[next_start:end] for phrase, space in zip(phrases, spaces, strict=True)
            ]
    offered = compress(zip(phrases, site.meant, strict=True), possible)
    return end, tuple(
        Suggestion(p, round(meant.probability, 4)) for p, meant in offered if p != text[start:end]
    )


def _shape(stream: Stream, site: Site) -> Shape:
    shape = Shape(stream.shapes[site.first])
    is_one_letter = len(stream.typed(site.first).rstrip(APOSTROPHES)) == 1
    return Shape.UPPER if shape and is_one_letter and stream.shapes[site.last + 1] == Shape.UPPER else shape

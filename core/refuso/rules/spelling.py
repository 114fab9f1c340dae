"""`misspelling`, `unknown-word`, `wrong-word` and `repeated-word`: the corrector's posteriors, as findings."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from refuso.finding import Finding, Severity, Suggestion
from refuso.model.arrays import best_in_groups
from refuso.model.corrector import Weighed
from refuso.model.hypotheses import Story, is_error
from refuso.model.lexicon import ABSENT, LISTED, MISSPELLING
from refuso.model.stream import Stream
from refuso.model.vocabulary import DOUBTFUL
from refuso.syntax.block import Role
from refuso.text.normalize import APOSTROPHES, Shape, restyle

MOST_SUGGESTIONS = 5
_LONGEST_QUOTED = 60


class _Bar(NamedTuple):
    """The chance of an error at which a finding is shown, and at which it is a warning."""

    shown: float
    sure: float


_NON_WORD = {
    Role.PROSE: _Bar(0.03, 0.95),
    Role.COMMENT: _Bar(0.06, 0.97),
    Role.STRING: _Bar(0.7, 0.995),
    Role.NAME: _Bar(0.995, 0.995),
}
_REAL_WORD = {
    Role.PROSE: _Bar(0.5, 0.995),
    Role.COMMENT: _Bar(0.7, 0.998),
    Role.STRING: _Bar(0.9, 0.999),
    Role.NAME: _Bar(1.1, 1.1),
}
_CERTAIN = 0.98
"""The probability at which a suggestion may be applied unseen."""
_SHORTEST_NAME_PART = 4


class _Passage(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def role(self) -> Role: ...


class _Site(NamedTuple):
    first: int
    last: int
    error: float
    meant: list[tuple[int, int, int, float]]
    """Story, entry, second entry and probability, likeliest first."""


def spelling_findings(
    stream: Stream, weighed: Weighed, passages: Sequence[_Passage]
) -> dict[int, list[Finding]]:
    """The findings of each passage that has any."""
    findings: dict[int, list[Finding]] = defaultdict(list)
    taken: set[int] = set()
    blamed: set[int] = set()
    # Pairs first: they were weighed against mending their words one by one.
    for site in sorted(_sites(weighed), key=lambda site: (site.first == site.last, -site.error)):
        real_word = not any(_is_non_word(stream, position) for position in {site.first, site.last})
        if site.first in taken or site.last in taken or (real_word and site.first in blamed):
            continue
        index = int(stream.passage_of[site.first])
        if finding := _finding(stream, site, passages[index].text, passages[index].role, real_word):
            findings[index].append(finding)
            taken |= {site.first, site.last}
            if real_word:  # Of two words that do not agree, mending the likelier culprit is enough.
                blamed.update(range(site.first - 2, site.last + 3))
    return {index: sorted(found) for index, found in findings.items()}


def _sites(weighed: Weighed) -> list[_Site]:
    rows, errors = weighed.rows, weighed.errors
    flagged = errors >= _NON_WORD[Role.PROSE].shown
    sites = {
        site: _Site(int(weighed.starts[site]), int(weighed.ends[site]) - 1, float(errors[site]), [])
        for site in np.flatnonzero(flagged).tolist()
    }
    offered = np.flatnonzero(flagged[rows["site"]] & is_error(rows) & (rows["entry"] != ABSENT))
    offered = offered[best_in_groups(rows["site"][offered], weighed.probabilities[offered], MOST_SUGGESTIONS)]
    columns = [rows[name][offered].tolist() for name in ("site", "story", "entry", "second_entry")]
    for site, story, entry, second, probability in zip(
        *columns, weighed.probabilities[offered].tolist(), strict=True
    ):
        sites[site].meant.append((story, entry, second, probability))
    return list(sites.values())


def _is_non_word(stream: Stream, position: int) -> bool:
    flags = stream.vocabulary.lexicon.flags[stream.entries[position]]
    is_word = flags & LISTED and not flags & stream.vocabulary.excluded
    return bool(stream.standings[position] == DOUBTFUL and not is_word)


def _finding(stream: Stream, site: _Site, text: str, role: Role, real_word: bool) -> Finding | None:
    is_pair = site.last > site.first
    bar = (_REAL_WORD if real_word or is_pair else _NON_WORD)[role]
    if site.error < bar.shown:
        return None
    start, end = stream.span(site.first)[0], stream.span(site.last)[1]
    typed = text[start:end]
    if is_pair and text[stream.span(site.first)[1] : stream.span(site.last)[0]].strip():
        return None
    if typed[-1] in APOSTROPHES and _closes_quotation(text, start, end):
        return None
    if role is Role.NAME and not _is_sure_in_name(stream, site, typed):
        return None
    end, suggestions = _suggestions(stream, site, text, start, end)
    best = suggestions[0] if suggestions else Suggestion("", 0.0)
    sure = site.error >= (_NON_WORD[role] if is_pair and not real_word else bar).sure and bool(suggestions)
    quoted = " ".join(text[start:end][:_LONGEST_QUOTED].split()) + "…" * (end - start > _LONGEST_QUOTED)
    if site.meant and site.meant[0][0] == Story.REPEATED:
        rule, message = (
            "repeated-word",
            f"“{best.text}” is repeated" if sure else f"Is “{best.text}” repeated?",
        )
    elif real_word or (is_pair and not sure):
        rule = "wrong-word"
        message = (
            f"“{quoted}” should be “{best.text}” here"
            if sure
            else f"Did you mean “{best.text}”, not “{quoted}”?"
        )
    elif sure:
        rule, message = "misspelling", f"“{quoted}” is misspelled; did you mean “{best.text}”?"
    else:
        rule, message = (
            "unknown-word",
            f"Unknown word “{quoted}”" + f"; did you mean “{best.text}”?" * bool(suggestions),
        )
    return Finding(
        start,
        end,
        text[start:end],
        rule,
        Severity.WARNING if sure else Severity.INFORMATION,
        message,
        suggestions,
        preferred=bool(suggestions),
        fixable=sure and not real_word and (best.probability or 0) >= _CERTAIN,
        word=None if is_pair or end - start > _LONGEST_QUOTED else typed,
    )


def _is_sure_in_name(stream: Stream, site: _Site, typed: str) -> bool:
    """Names are full of clipped and run-together words, which are no mistake there."""
    if len(typed) < _SHORTEST_NAME_PART or not site.meant or site.meant[0][0] != Story.SLIP:
        return False
    lexicon = stream.vocabulary.lexicon
    meant = stream.vocabulary.folded(site.meant[0][1])
    if not (meant.isascii() and meant.isalpha()) or meant.startswith(typed.lower()):
        return False
    return bool(lexicon.flags[stream.entries[site.first]] & MISSPELLING) or site.meant[0][3] >= 0.9995


def _closes_quotation(text: str, start: int, end: int) -> bool:
    before = text[max(start - 200, 0) : start]
    opening = max(before.rfind("'"), before.rfind("‘"))
    return opening >= 0 and not before[opening - 1 : opening].isalnum() and not text[end : end + 1].isalpha()


def _suggestions(
    stream: Stream, site: _Site, text: str, start: int, end: int
) -> tuple[int, tuple[Suggestion, ...]]:
    """The suggestions in the writer's style, and the end of the range that they replace."""
    vocabulary, language = stream.vocabulary, stream.vocabulary.language
    shape = Shape(stream.shapes[site.first])
    if shape is Shape.TITLE and len(stream.typed(site.first).rstrip(APOSTROPHES)) == 1:
        shape = Shape.UPPER if stream.shapes[site.last + 1] == Shape.UPPER else shape
    nearby = text[start:end] + text[max(start - 400, 0) : end + 400]
    apostrophe = next((letter for letter in nearby if letter in APOSTROPHES), "'")
    options = []
    for story, entry, second, probability in site.meant:
        words = [vocabulary.written(each) for each in (entry, second) if each != ABSENT]
        phrase = stream.typed(site.first) if story == Story.REPEATED else language.phrase(*words)
        options.append((restyle(phrase, shape, apostrophe), language.elides(phrase.lower()), probability))
    # Gaining or losing an elision changes the space before the next word, so the range takes that word in.
    if stream.is_word[site.last + 1]:
        next_start, next_end = stream.span(site.last + 1)
        gap, following = text[end:next_start], text[next_start:next_end]
        if not gap.strip() and any(elides == bool(gap) for _, elides, _ in options):
            options = [
                (word + ("" if elides else gap or " ") + following, elides, p) for word, elides, p in options
            ]
            end = next_end
    return end, tuple(Suggestion(word, round(p, 4)) for word, _, p in options if word != text[start:end])

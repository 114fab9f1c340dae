"""`misspelling`, `unknown-word`, `wrong-word` and `repeated-word`: posteriors, as findings."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from refuso.finding import Finding, Severity, Suggestion
from refuso.model.arrays import best_in_groups
from refuso.model.corrector import Weighed
from refuso.model.hypotheses import Story, is_error
from refuso.model.lexicon import ABSENT, LISTED, MISSPELLING
from refuso.model.stream import Stream
from refuso.model.vocabulary import DOUBTFUL
from refuso.rules.spelling_suggestions import Meant, Site, suggestions_for
from refuso.syntax.block import Role
from refuso.text.normalize import APOSTROPHES, fold


class _Bar(NamedTuple):
    """The chance of an error at which a finding is shown, and at which it is a warning."""

    shown: float
    sure: float


# The further from prose, the more of what looks wrong is meant.
_NON_WORD = {
    Role.PROSE: _Bar(0.015, 0.85),
    Role.COMMENT: _Bar(0.05, 0.95),
    Role.STRING: _Bar(0.7, 0.995),
    Role.NAME: _Bar(0.995, 0.995),
}
_REAL_WORD = {
    Role.PROSE: _Bar(0.35, 0.99),
    Role.COMMENT: _Bar(0.6, 0.998),
    Role.STRING: _Bar(0.9, 0.999),
    Role.NAME: _Bar(np.inf, np.inf),
}
_REPEAT = {**_REAL_WORD, Role.PROSE: _Bar(0.6, 0.93), Role.COMMENT: _Bar(0.6, 0.93)}
_LITTLE_WORD = -6.5
"""A log probability. Rarer words are also doubled on purpose, as in `much much` and `toot toot`."""
_NOVELTY_DOUBT = 0.025
"""A word that no enabled language vouches for is worth a look, as if it had this chance of being wrong."""
_CERTAIN = 0.98
"""The probability at which a suggestion may be applied unseen."""
_CERTAIN_IN_NAME = 0.9995
_SHORTEST_FIXED = 3
_SHORTEST_NAME_PART = 4
_MOST_SUGGESTIONS = 5
_LEAST_SUGGESTED = 1e-4
_LONGEST_QUOTED = 60
_COLUMN_GAP = re.compile(r" {3,}|\t+")


def spelling_findings(
    stream: Stream, weighed: Weighed, texts: Sequence[str], roles: Sequence[Role]
) -> dict[int, list[Finding]]:
    """The findings of each passage that has any."""
    findings: dict[int, list[Finding]] = defaultdict(list)
    sites = [
        site for site in _sites(weighed) if _is_shown(stream, site, roles[stream.passage_of[site.first]])
    ]
    suspects = {site.first for site in sites}
    taken: set[int] = set()
    blamed: set[int] = set()
    for site in sorted(sites, key=lambda site: (not _mends_doubtful_pair(stream, site), -site.error)):
        real_word = _is_real_word(stream, site)
        if site.first in taken or site.last in taken or (real_word and site.first in blamed):
            continue
        index = int(stream.passage_of[site.first])
        if finding := _finding(stream, site, texts[index], roles[index], site.last + 1 not in suspects):
            findings[index].append(finding)
            taken |= {site.first, site.last}
            # Of two words that do not agree, mending the likelier culprit is enough.
            if finding.rule == "wrong-word":
                blamed.update(range(site.first - 2, site.last + 3))
    return {index: sorted(found) for index, found in findings.items()}


def _sites(weighed: Weighed) -> list[Site]:
    starts, ends, rows, probabilities, errors, novelties = weighed
    flagged = errors + _NOVELTY_DOUBT * novelties >= _NON_WORD[Role.PROSE].shown
    numbers = np.flatnonzero(flagged)
    derivable = np.bincount(rows["site"], rows["story"] == Story.DERIVED, len(starts)) > 0
    columns = [column[numbers].tolist() for column in (starts, ends - 1, errors, novelties, derivable)]
    sites = {number: Site._make((*row, [])) for number, *row in zip(numbers.tolist(), *columns, strict=True)}
    offered = np.flatnonzero(flagged[rows["site"]] & is_error(rows) & (rows["entry"] != ABSENT))
    offered = offered[best_in_groups(rows["site"][offered], probabilities[offered], _MOST_SUGGESTIONS)]
    columns = [rows[name][offered].tolist() for name in ("site", "story", "entry", "second_entry")]
    for number, *meant in zip(*columns, probabilities[offered].tolist(), strict=True):
        if meant[-1] >= _LEAST_SUGGESTED * sites[number].error:
            sites[number].meant.append(Meant(*meant))
    return list(sites.values())


def _mends_doubtful_pair(stream: Stream, site: Site) -> bool:
    """Such a site comes first: it was weighed against mending its words one by one."""
    return site.last > site.first and DOUBTFUL in stream.standings[site.first : site.last + 1]


def _is_real_word(stream: Stream, site: Site) -> bool:
    def is_word(position: int) -> bool:
        flags = stream.vocabulary.lexicon.flags[stream.entries[position]]
        return bool(
            stream.standings[position] != DOUBTFUL or flags & (LISTED | stream.vocabulary.excluded) == LISTED
        )

    return is_word(site.first) and is_word(site.last)


def _is_shown(stream: Stream, site: Site, role: Role) -> bool:
    like_word = site.last > site.first or _is_real_word(stream, site)
    bars = _REPEAT if site.is_repeat else _REAL_WORD if like_word else _NON_WORD
    if site.error + _NOVELTY_DOUBT * site.novelty < bars[role].shown:
        return False
    return role is not Role.NAME or _is_sure_in_name(stream, site)


def _is_sure(stream: Stream, site: Site, role: Role, real_word: bool) -> bool:
    if site.is_repeat:
        is_little = stream.vocabulary.lexicon.log_prior(stream.typed(site.first)) >= _LITTLE_WORD
        return is_little and site.error >= _REPEAT[role].sure
    like_word = real_word or (role is not Role.PROSE and _may_be_code(stream, site))
    return site.error >= (_REAL_WORD if like_word else _NON_WORD)[role].sure


def _may_be_code(stream: Stream, site: Site) -> bool:
    """Programmers inflect any name, run words together, and make do with two letters."""
    is_short = len(stream.typed(site.first)) < _SHORTEST_FIXED
    return site.derivable or is_short or site.meant[0].story == Story.SPLIT


def _is_sure_in_name(stream: Stream, site: Site) -> bool:
    """Names are full of clipped and run-together words, which are no mistake there."""
    typed = stream.typed(site.first).lower()
    if len(typed) < _SHORTEST_NAME_PART or not site.meant or site.meant[0].story != Story.SLIP:
        return False
    meant = stream.vocabulary.folded(site.meant[0].entry)
    if not (meant.isascii() and meant.isalpha()) or meant.startswith(typed):
        return False
    if stream.vocabulary.lexicon.flags[stream.entries[site.first]] & MISSPELLING:
        return True
    probability = site.meant[0].probability
    # Clipping never changes the order of letters, so an exchange needs less proof.
    return probability >= (_CERTAIN if sorted(typed) == sorted(meant) else _CERTAIN_IN_NAME)


def _finding(stream: Stream, site: Site, text: str, role: Role, next_is_free: bool) -> Finding | None:
    (start, first_end), (last_start, word_end) = stream.span(site.first), stream.span(site.last)
    gap = text[first_end:last_start]
    if gap.strip() or _COLUMN_GAP.fullmatch(gap) or _closes_quotation(text, start, word_end):
        return None
    end, suggestions = suggestions_for(stream, site, text, next_is_free)
    real_word, is_pair = _is_real_word(stream, site), site.last > site.first
    sure = bool(suggestions) and _is_sure(stream, site, role, real_word)
    if site.is_repeat:
        rule = "repeated-word"
    elif real_word or (is_pair and not sure):
        rule = "wrong-word"
    else:
        rule = "misspelling" if sure else "unknown-word"
    if not suggestions and rule != "unknown-word":
        return None
    best = suggestions[0] if suggestions and site.error >= _NON_WORD[Role.PROSE].shown / 3 else None
    return Finding(
        start,
        end,
        text[start:end],
        rule,
        Severity.WARNING if sure else Severity.INFORMATION,
        _message(rule, sure, _quoted(text[start:end]), best and _quoted(best.text)),
        suggestions,
        preferred=bool(suggestions),
        fixable=sure and not real_word and _is_certain(site, text[start:end], suggestions[0]),
        word=None if is_pair or word_end - start > _LONGEST_QUOTED else text[start:word_end],
    )


def _is_certain(site: Site, typed: str, best: Suggestion) -> bool:
    """Jargon is made by adding to words and by clipping them, so a change that undoes that needs a person."""
    short, long = sorted((fold(typed), fold(best.text)), key=len)
    affixed = long.isalpha() and (long.startswith(short) or long.endswith(short))
    too_short = len(typed) < _SHORTEST_FIXED and typed.isalpha()
    return not (affixed or too_short or site.derivable) and (best.probability or 0) >= _CERTAIN


def _closes_quotation(text: str, start: int, end: int) -> bool:
    """Whether the word's last apostrophe is a quotation mark, as in `il 'lavoro' svolto`."""
    if text[end - 1] not in APOSTROPHES or text[end : end + 1].isalpha():
        return False
    before = text[max(start - 200, 0) : start]
    opening = max(before.rfind("'"), before.rfind("‘"))
    return opening >= 0 and not before[opening - 1 : opening].isalnum()


def _quoted(text: str) -> str:
    return f"“{' '.join(text[:_LONGEST_QUOTED].split())}{'…' * (len(text) > _LONGEST_QUOTED)}”"


def _message(rule: str, sure: bool, typed: str, best: str | None) -> str:
    if rule == "repeated-word":
        return f"{best} is repeated" if sure else f"Is {best} repeated?"
    if rule == "wrong-word":
        return f"{typed} should be {best} here" if sure else f"Did you mean {best}, not {typed}?"
    statement = f"{typed} is misspelled" if sure else f"Unknown word {typed}"
    return f"{statement}; did you mean {best}?" if best else statement

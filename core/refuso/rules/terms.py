"""A file's own terms: rare words that look like slips for common ones, as `crate` does for `create`."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from refuso.finding import Finding, Severity
from refuso.model.stream import Stream
from refuso.model.vocabulary import TRUSTED
from refuso.text.normalize import fold

_RARE = -11.0
"""A log probability. Commoner words are in any long file, which then says nothing about one use."""
_LEAST_RIVAL_ODDS = 0
_USES_A_DOUBT = 3


def possible_terms(stream: Stream) -> dict[int, list[str]]:
    """For each passage that has any, its rare words that have a likelier rival."""
    table = stream.vocabulary.pack.confusions
    is_rare = stream.vocabulary.lexicon.priors(stream.entries) < _RARE
    places = np.flatnonzero(is_rare & (stream.standings == TRUSTED))
    symbols = stream.symbols[places]
    places = places[table.promising(symbols, np.full(len(places), _LEAST_RIVAL_ODDS)) > table.starts[symbols]]
    terms = defaultdict(list)
    for passage, word in zip(stream.passage_of[places].tolist(), stream.folded(places), strict=True):
        terms[passage].append(word)
    return terms


def without_own_terms(findings: list[Finding], terms: Iterable[str]) -> list[Finding]:
    """Drop the doubts about a term that mostly draws none. A slip that is always doubted stays."""

    def doubted(finding: Finding) -> str | None:
        is_doubt = finding.rule == "wrong-word" and finding.severity is Severity.INFORMATION
        return fold(finding.word) if is_doubt and finding.word else None

    words = list(map(doubted, findings))
    if not (doubts := Counter(filter(None, words))):
        return findings
    uses = Counter(terms)
    own = {word for word, count in doubts.items() if uses[word] >= _USES_A_DOUBT * count}
    return [finding for finding, word in zip(findings, words, strict=True) if word not in own]

"""The last step of a check: what the settings and the file's own comments keep, add and drop."""

from collections.abc import Sequence

from refuso.finding import Finding, Severity
from refuso.rules.flagged import find_flagged
from refuso.rules.garbled import find_garbled, garbled_words, summarize
from refuso.settings.directives import EVERYTHING, Directives
from refuso.settings.patterns import matched_spans
from refuso.settings.spans import Spans
from refuso.settings.values import Settings
from refuso.syntax.block import Block
from refuso.text.normalize import fold

_WORST_FIRST = list(Severity)


def apply_settings(
    findings: list[Finding], text: str, blocks: Sequence[Block], directives: Directives, settings: Settings
) -> list[Finding]:
    """`findings` are placed in `text`. The result is in no particular order."""
    severities = dict(settings.severities)
    if settings.flagged and severities.get("flagged-word", Severity.WARNING):
        findings = _replacing(findings, find_flagged(blocks, text, settings.flagged))
    garbled = next(garbled_words(text), None) is not None
    if garbled:
        # Which encoding a correction should be written in is anyone's guess.
        findings = [finding._replace(fixable=False) for finding in findings]
        findings = _replacing(findings, find_garbled(blocks, text))
    if directives.silenced:
        findings = _not_silenced(findings, directives)
    if findings and settings.ignore_patterns:
        ignored = Spans(matched_spans(settings.ignore_patterns, text))
        findings = [finding for finding in findings if not ignored.touch(finding)]
    if garbled:
        findings = summarize(findings)
    if severities:
        graded = ((finding, severities.get(finding.rule, finding.severity)) for finding in findings)
        findings = [finding._replace(severity=severity) for finding, severity in graded if severity]
    if settings.level != Severity.INFORMATION:
        shown = _WORST_FIRST[: _WORST_FIRST.index(settings.level) + 1]
        findings = [finding for finding in findings if finding.severity in shown]
    return findings


def _replacing(findings: list[Finding], stronger: list[Finding]) -> list[Finding]:
    if not stronger:
        return findings
    taken = Spans((finding.start, finding.end) for finding in stronger)
    return [finding for finding in findings if not taken.touch(finding)] + stronger


def _not_silenced(findings: list[Finding], directives: Directives) -> list[Finding]:
    by_rule = {rule: Spans(spans) for rule, spans in directives.silenced.items()}
    by_word = {word: Spans(spans) for word, spans in directives.local_words.items()}

    def silenced(finding: Finding) -> bool:
        spellings = {fold(finding.text), fold(finding.word or finding.text)}
        scopes = (by_rule[EVERYTHING], by_rule.get(finding.rule), *map(by_word.get, spellings))
        return not spellings.isdisjoint(directives.words) or any(s and s.touch(finding) for s in scopes)

    return [finding for finding in findings if not silenced(finding)]

"""Passages in, spelling findings out. What it says of a passage depends on that passage alone."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from refuso.errors import SettingsError
from refuso.finding import Finding
from refuso.model.corrector import Corrector
from refuso.model.detection import detect
from refuso.model.pack import BUILT_IN_TAGS, Pack, open_pack
from refuso.model.runs import Runs
from refuso.model.stream import Stream
from refuso.model.vocabulary import Vocabulary
from refuso.rules.language import in_another_script, mostly_unreadable, unknown_language
from refuso.rules.spelling import spelling_findings
from refuso.rules.terms import possible_terms
from refuso.syntax.block import Role

_MOST_AT_ONCE = 100_000
"""Characters. It bounds the memory that a check takes."""
_PIECE = re.compile(rf".{{1,{_MOST_AT_ONCE}}}(?:\s|\Z)|\S+", re.DOTALL)
_LETTER = re.compile(r"[^\W\d_]")


class Passage(NamedTuple):
    text: str
    role: Role
    language: str | None = None
    """Read it in this language, rather than detect one."""


class Reading(NamedTuple):
    language: str | None
    """The tag of the pack that fits best; None if no pack fits, or there are no words."""
    sure: bool
    """If false there are no findings yet: read it again in a neighbour's language, or else in this one."""
    findings: tuple[Finding, ...]
    terms: tuple[str, ...] = ()
    """Its uses of words that may be terms of the file's subject."""


class Speller:
    def __init__(
        self, languages: Sequence[str] = (), packs: Sequence[Path] = (), words: frozenset[str] = frozenset()
    ) -> None:
        self._available = {
            pack.tag.lower(): pack for pack in [*map(open_pack, BUILT_IN_TAGS), *map(open_pack, packs)]
        }
        self._words = words
        self._variants: dict[Pack, str | None] = {}
        for tag in languages or self._available:
            pack, variant = self._named(tag)
            # Two variants of one language together narrow nothing.
            self._variants[pack] = variant if self._variants.get(pack, variant) == variant else None
        self._enabled = list(self._variants)
        # Every language borrows terms from English, whether or not that is checked.
        self._lenders = list(dict.fromkeys([*self._enabled, self._available["en"]]))
        self._correctors: dict[Pack, Corrector] = {}

    def _named(self, tag: str) -> tuple[Pack, str | None]:
        wanted = tag.lower().replace("_", "-")
        pack = self._available.get(wanted) or self._available.get(wanted.partition("-")[0])
        if pack is None:
            known = [
                name for pack in self._available.values() for name in (pack.tag, *pack.language.variants)
            ]
            raise SettingsError(f"there is no pack for the language {tag!r}; choose from {', '.join(known)}")
        return pack, next((variant for variant in pack.language.variants if variant.lower() == wanted), None)

    def pack(self, tag: str | None) -> Pack:
        """The pack for a tag; for None or a tag that has none, the first enabled one."""
        return (tag and self._pack_for(tag)) or self._enabled[0]

    def _pack_for(self, tag: str) -> Pack | None:
        try:
            return self._named(tag)[0]
        except SettingsError:
            return None

    def _corrector(self, pack: Pack) -> Corrector:
        if pack not in self._correctors:
            self._correctors[pack] = Corrector(Vocabulary(pack, self._variants.get(pack), self._words))
        return self._correctors[pack]

    def read(self, passages: Sequence[Passage]) -> list[Reading]:
        readings: list[Reading] = []
        batch: list[Passage] = []
        size = 0
        for passage in passages:
            if size + len(passage.text) > _MOST_AT_ONCE:
                readings += self._read_batch(batch)
                batch, size = [], 0
            if len(passage.text) > _MOST_AT_ONCE:
                readings.append(self._read_long(passage))
            else:
                batch.append(passage)
                size += len(passage.text) + 30
        return readings + self._read_batch(batch)

    def _read_long(self, passage: Passage) -> Reading:
        findings: list[Finding] = []
        terms: list[str] = []
        language = None
        for piece in _PIECE.finditer(passage.text):
            [reading] = self._read_batch([passage._replace(text=piece[0])])
            if not reading.sure:
                [reading] = self._read_batch([Passage(piece[0], passage.role, language or reading.language)])
            language = language or reading.language
            terms += reading.terms
            findings += (
                f._replace(start=f.start + piece.start(), end=f.end + piece.start()) for f in reading.findings
            )
        return Reading(language, True, tuple(findings), tuple(terms))

    def _read_batch(self, passages: Sequence[Passage]) -> list[Reading]:
        if not passages:
            return []
        texts, roles, _ = zip(*passages, strict=True)
        runs = Runs(texts, [role is Role.NAME for role in roles])
        detected = zip(passages, *(column.tolist() for column in detect(runs, self._enabled)), strict=True)
        readings = [self._language_of(*each) for each in detected]
        for tag in dict.fromkeys(r.language for r in readings if r.language and r.sure):
            corrector = self._corrector(pack := self.pack(tag))
            wanted = np.array([r.sure and r.language == tag for r in readings])
            stream = Stream(runs, corrector.vocabulary, wanted, [p for p in self._lenders if p is not pack])
            for index, terms in possible_terms(stream).items():
                readings[index] = Reading(tag, True, (), tuple(terms))
            for index, findings in spelling_findings(stream, corrector.weigh(stream), texts, roles).items():
                if mostly_unreadable(findings, stream.word_counts[index]):
                    readings[index] = self._unreadable(passages[index])
                else:
                    readings[index] = readings[index]._replace(findings=tuple(findings))
        return readings

    def _language_of(self, passage: Passage, best: int, sure: bool, foreign: bool) -> Reading:
        if passage.language:
            # What is marked as a language with no pack is left alone.
            pack = self._pack_for(passage.language)
            return Reading(pack.tag if pack else None, True, ())
        if foreign or in_another_script(passage.text, self._enabled):
            return self._unreadable(passage)
        if not _LETTER.search(passage.text):
            return Reading(None, True, ())
        return Reading(self._enabled[best].tag, sure, ())

    def _unreadable(self, passage: Passage) -> Reading:
        return Reading(None, True, unknown_language(passage.text, passage.role, self._enabled))

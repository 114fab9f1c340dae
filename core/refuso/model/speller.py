"""Passages in, spelling findings out. What it says of a passage depends on that passage alone."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from refuso.errors import SettingsError
from refuso.finding import Finding
from refuso.model.arrays import Array
from refuso.model.corrector import Corrector
from refuso.model.detection import detect
from refuso.model.pack import BUILT_IN_TAGS, Pack, open_pack
from refuso.model.stream import Lookups, Runs, Stream
from refuso.model.vocabulary import Vocabulary
from refuso.rules.language import in_another_script, mostly_unreadable, unknown_language
from refuso.rules.spelling import spelling_findings
from refuso.syntax.block import Role

_MOST_AT_ONCE = 100_000
"""Characters. It bounds the memory that a check takes."""
_PIECE = re.compile(rf".{{1,{_MOST_AT_ONCE}}}(?:\s|\Z)|\S+", re.DOTALL)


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

    def corrector(self, pack: Pack) -> Corrector:
        if pack not in self._correctors:
            self._correctors[pack] = Corrector(Vocabulary(pack, self._variants.get(pack), self._words))
        return self._correctors[pack]

    def streams(self, runs: Runs, pack: Pack, wanted: Array, known: dict[Pack, Lookups]) -> Stream:
        for each in (*self._enabled, pack):
            if each not in known:
                known[each] = Lookups(runs, self.corrector(each).vocabulary)
        return Stream(runs, known[pack], wanted, [known[each] for each in self._enabled if each is not pack])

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
        language = None
        for piece in _PIECE.finditer(passage.text):
            [reading] = self._read_batch([passage._replace(text=piece[0])])
            if not reading.sure:
                [reading] = self._read_batch([Passage(piece[0], passage.role, language or reading.language)])
            language = language or reading.language
            findings += (
                f._replace(start=f.start + piece.start(), end=f.end + piece.start()) for f in reading.findings
            )
        return Reading(language, True, tuple(findings))

    def _read_batch(self, passages: Sequence[Passage]) -> list[Reading]:
        if not passages:
            return []
        texts, roles, _ = zip(*passages, strict=True)
        runs = Runs(texts, [role is Role.NAME for role in roles])
        lookups = {pack: Lookups(runs, self.corrector(pack).vocabulary) for pack in self._enabled}
        detected = detect(runs, list(lookups.values()))
        readings = []
        wanted: dict[Pack, Array] = defaultdict(lambda: np.zeros(len(passages), bool))
        verdicts = zip(passages, *(column.tolist() for column in detected), strict=True)
        for index, ((text, role, language), best, sure, foreign, words) in enumerate(verdicts):
            pack = self._pack_for(language) if language else self._enabled[best]
            if not language and (foreign or in_another_script(text, self._enabled)):
                readings.append(Reading(None, True, unknown_language(text, role, self._enabled)))
            elif (
                not words or pack is None
            ):  # What is marked as being in a language with no pack is left alone.
                readings.append(Reading(None, True, ()))
            else:
                wanted[pack][index] = is_settled = sure or bool(language)
                readings.append(Reading(pack.tag, is_settled, ()))
        for pack, chosen in wanted.items():
            if not chosen.any():
                continue
            stream = self.streams(runs, pack, chosen, lookups)
            for index, findings in spelling_findings(
                stream, self.corrector(pack).weigh(stream), texts, roles
            ).items():
                if mostly_unreadable(findings, int(detected.words[index])):
                    readings[index] = Reading(
                        None, True, unknown_language(texts[index], roles[index], self._enabled)
                    )
                else:
                    readings[index] = Reading(pack.tag, True, tuple(findings))
        return readings

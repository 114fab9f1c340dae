"""The whole pipeline: text, blocks, rules, findings."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from refuso.batches import batches
from refuso.document import Document
from refuso.finding import Finding
from refuso.model.speller import Passage, Reading, Speller
from refuso.rules import formats
from refuso.section import Entry, Result, is_bug
from refuso.settings import Settings
from refuso.syntax.block import Role

BATCH = 100_000
"""Characters in one call to the model: enough to hide its fixed cost, few enough to bound its memory."""
Spread = Callable[[Iterable[list[Passage]]], Iterable[list[Reading]]]
"""Gives `Speller.read` of each batch, in order, from other processes."""


class Checker:
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self.speller = Speller(self.settings.languages, self.settings.packs, self.settings.words)

    def check(self, text: str, name: str = "") -> list[Finding]:
        """The findings in `text`, read as the kind of file that `name` says it is."""
        return self.check_many([(text, name)])[0]

    def check_many(self, files: Sequence[tuple[str, str]]) -> list[list[Finding]]:
        """The findings of each (text, name). Quicker than one by one, with the same result."""
        documents = self.documents(files)
        findings = [document.findings() for document in documents]
        for document in documents:
            if document.fault:
                raise document.fault
        return findings

    def documents(self, files: Sequence[tuple[str, str]], spread: Spread | None = None) -> list[Document]:
        """Each (text, name), read to the end. For callers that want what findings a `fault` leaves."""
        documents = [Document(self.settings, name) for _, name in files]
        for document, (text, _) in zip(documents, files, strict=True):
            document.update(text)
        for _ in self.read(documents, spread=spread):
            pass
        return documents

    def read(
        self, documents: Sequence[Document], batch: int = BATCH, spread: Spread | None = None
    ) -> Iterator[None]:
        """Do the costly work that the documents lack. Pauses after each batch, where it may be abandoned."""
        yield from self._answer(documents, batch, spread)
        for document in documents:
            document.share_languages()
        yield from self._answer(documents, batch, spread)
        for document in documents:
            document.finish()

    def _answer(self, documents: Sequence[Document], batch: int, spread: Spread | None) -> Iterator[None]:
        askers: dict[Passage, list[Entry]] = {}
        for entry in (entry for document in documents for entry in document.unread()):
            askers.setdefault(entry.asked, []).append(entry)
        groups = list(batches(askers, batch, lambda passage: len(passage.text)))
        readings = iter(spread(groups)) if spread else None
        for passages in groups:
            results = map(self._with_scan, passages, next(readings)) if readings else self._results(passages)
            for passage, result in zip(passages, results, strict=True):
                for entry in askers[passage]:
                    entry.answer(result)
            yield

    def _results(self, passages: Sequence[Passage]) -> list[Result]:
        """A bug in one rule costs only that rule's findings, in the passage that sets it off."""
        try:
            readings = self.speller.read(passages)
        except Exception as error:
            if not is_bug(error):
                raise
            if len(passages) == 1:
                return [self._with_scan(passages[0], Reading(passages[0].language, True, ()), error)]
        else:
            return list(map(self._with_scan, passages, readings))
        half = len(passages) // 2
        return self._results(passages[:half]) + self._results(passages[half:])

    def _with_scan(self, passage: Passage, reading: Reading, fault: Exception | None = None) -> Result:
        will_be_read_again = not reading.sure and reading.language and not passage.language
        if will_be_read_again or passage.role not in (Role.PROSE, Role.COMMENT):
            return Result(reading, None, fault)
        try:
            return Result(reading, formats.scan(passage.text, self.speller.pack(reading.language)), fault)
        except Exception as error:
            if not is_bug(error):
                raise
            return Result(reading, None, fault or error)

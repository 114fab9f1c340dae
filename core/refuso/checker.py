"""The whole pipeline: text, blocks, rules, findings."""

from collections.abc import Iterable, Iterator, Sequence

from refuso.document import Document
from refuso.finding import Finding
from refuso.model.speller import Passage, Reading, Speller
from refuso.rules import formats
from refuso.section import Entry, Result
from refuso.settings import Settings
from refuso.syntax.block import Role

BATCH = 100_000
"""Characters in one call to the model: enough to hide its fixed cost, few enough to bound its memory."""


class Checker:
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self.speller = Speller(self.settings.languages, self.settings.packs, self.settings.words)

    def check(self, text: str, name: str = "") -> list[Finding]:
        """The findings in `text`, read as the kind of file that `name` says it is."""
        return self.check_many([(text, name)])[0]

    def check_many(self, files: Sequence[tuple[str, str]]) -> list[list[Finding]]:
        """The findings of each (text, name). Quicker than one by one, with the same result."""
        documents = [Document(self.settings, name) for _, name in files]
        for document, (text, _) in zip(documents, files, strict=True):
            document.update(text)
        for _ in self.read(documents):
            pass
        return [document.findings() for document in documents]

    def read(self, documents: Sequence[Document], batch: int = BATCH) -> Iterator[None]:
        """Do the costly work that the documents lack. Pauses after each batch, where it may be abandoned."""
        yield from self._answer((entry for document in documents for entry in document.unread()), batch)
        for document in documents:
            document.share_languages()
        yield from self._answer((entry for document in documents for entry in document.unread()), batch)
        for document in documents:
            document.finish()

    def _answer(self, entries: Iterable[Entry], batch: int) -> Iterator[None]:
        askers: dict[Passage, list[Entry]] = {}
        for entry in entries:
            askers.setdefault(entry.asked, []).append(entry)
        for passages in _batches(askers, batch):
            for passage, reading in zip(passages, self.speller.read(passages), strict=True):
                result = Result(reading, self._scan(passage, reading))
                for entry in askers[passage]:
                    entry.answer(result)
            yield

    def _scan(self, passage: Passage, reading: Reading) -> formats.Scan | None:
        will_be_read_again = not reading.sure and reading.language and not passage.language
        if will_be_read_again or passage.role not in (Role.PROSE, Role.COMMENT):
            return None
        return formats.scan(passage.text, self.speller.pack(reading.language))


def _batches(passages: Iterable[Passage], limit: int) -> Iterator[list[Passage]]:
    batch: list[Passage] = []
    size = 0
    for passage in passages:
        if batch and size + len(passage.text) > limit:
            yield batch
            batch, size = [], 0
        batch.append(passage)
        size += len(passage.text)
    if batch:
        yield batch

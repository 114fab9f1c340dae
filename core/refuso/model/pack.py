"""Everything particular to one language. Each part is opened when first needed."""

from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from refuso.errors import PackError
from refuso.model.arrays import Array
from refuso.model.channel import Channel
from refuso.model.confusions import Confusions
from refuso.model.language import Language
from refuso.model.letters import LetterModel
from refuso.model.lexicon import Lexicon
from refuso.model.network import Network
from refuso.model.ngrams import Ngrams
from refuso.model.parts import read_manifest, read_part
from refuso.model.search import Search

BUILT_IN = Path(__file__).parent.parent / "packs"
BUILT_IN_TAGS = ("en", "it")


class Pack:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._manifest = read_manifest(folder)
        self.language = Language(**self._manifest["language"])
        self.tag = self.language.tag
        self.weights = np.array(self._manifest["weights"])

    def part(self, name: str) -> Mapping[str, Array]:
        return read_part(self.folder, name, self._manifest["parts"][name])

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.part("lexicon"), self.language)

    @cached_property
    def channel(self) -> Channel:
        return Channel(self.part("channel"))

    @cached_property
    def search(self) -> Search:
        return Search(self.part("search"), self.channel.alphabet, self.language)

    @cached_property
    def letters(self) -> LetterModel:
        return LetterModel(self.part("letters"), self.channel.alphabet)

    @cached_property
    def confusions(self) -> Confusions:
        return Confusions(**self.part("confusions"))

    @cached_property
    def ngrams(self) -> Ngrams:
        return Ngrams(**self.part("ngrams"))

    @cached_property
    def network(self) -> Network | None:
        return Network(self.part("network")) if "network" in self._manifest["parts"] else None


def open_pack(name: str | Path) -> Pack:
    """A built-in pack by its tag, or any pack by its folder."""
    folder = BUILT_IN / name if name in BUILT_IN_TAGS else Path(name).absolute()
    try:
        status = folder.stat()
    except OSError as error:
        raise PackError(f"cannot open the language pack {folder}: {error.strerror}") from None
    return _open(folder, status.st_ino, status.st_mtime_ns)


@cache
def _open(folder: Path, *identity: int) -> Pack:
    """The folder's identity is part of the key so that a pack that was trained again is read again."""
    return Pack(folder)

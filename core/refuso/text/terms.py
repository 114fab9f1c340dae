"""Normalization of a whole text, as a search index would want it."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, pairwise
from typing import Literal, NamedTuple

from refuso.errors import PackError
from refuso.model.pack import Pack
from refuso.text.lemma import EDGE, Lemmatizer
from refuso.text.normalize import APOSTROPHES, fold, normalized
from refuso.text.split import Piece, split
from refuso.text.stem import snowball
from refuso.text.tokenize import Kind


class Term(NamedTuple):
    start: int
    """Where its word lies in the text as given."""
    end: int
    text: str


def terms(
    text: str,
    pack: Pack,
    *,
    nfkc: bool = True,
    fold_case: bool = True,
    drop_punctuation: bool = True,
    drop_stop_words: bool = True,
    split_elision: bool = True,
    reduce: Literal["stem", "lemma"] | None = None,
) -> list[Term]:
    """The terms of `text`, in order. Stems and lemmas are always folded."""
    dropped = stop_words(pack) if drop_stop_words else frozenset()
    pieces = split(text, pack) if split_elision else _rejoined(split(text, pack))
    stem = snowball(pack.tag) if reduce == "stem" else None

    @cache
    def term(piece: str, kind: Kind) -> str:
        if stem and kind is Kind.WORD:
            return stem(piece)
        if nfkc:
            return fold(piece) if fold_case else normalized("NFKC", piece)
        return piece.casefold() if fold_case else piece

    # Lemmas come before anything is dropped: stop words and punctuation are their best evidence.
    pairs = Lemmatizer(pack).of_pieces(pieces) if reduce == "lemma" else ((p, p.text) for p in pieces)
    return [
        Term(piece.start, piece.end, term(text, piece.kind))
        for piece, text in pairs
        if not (drop_punctuation if piece.kind is Kind.MARK else fold(piece.text) in dropped)
    ]


def stop_words(pack: Pack) -> frozenset[str]:
    path = pack.folder / "stopwords.txt"
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except FileNotFoundError:
        raise PackError(
            f"the pack {pack.tag!r} has no stop words: keep them, or list them in {path}"
        ) from None
    except (OSError, UnicodeError) as error:
        raise PackError(f"cannot read {path}: {error}") from None
    return frozenset(fold(word) for line in lines for word in line.partition("#")[0].split())


def _rejoined(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Put `dell'` and `isola` back together."""
    group: list[Piece] = []
    for piece, after in pairwise(chain(pieces, [EDGE])):
        group.append(piece)
        elided = piece.kind is Kind.WORD and piece.text[-1] in APOSTROPHES and piece.end == after.start
        if not elided or after.kind is Kind.MARK:
            yield group[0]._replace(text="".join(part.text for part in group))
            group = []

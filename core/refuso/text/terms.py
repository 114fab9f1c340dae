"""Normalization of a whole text, as a search index would want it."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from refuso.errors import PackError
from refuso.model.pack import Pack
from refuso.text.lemma import Lemmatizer
from refuso.text.normalize import APOSTROPHES, fold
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
    pieces = list(split(text, pack))
    if not split_elision:
        pieces = _rejoined(pieces)
    stem = snowball(pack.tag) if reduce == "stem" else None

    @cache
    def term(piece: str, kind: Kind) -> str:
        if stem and kind is Kind.WORD:
            return stem(piece)
        if nfkc:
            return fold(piece) if fold_case else unicodedata.normalize("NFKC", piece)
        return piece.casefold() if fold_case else piece

    # Lemmas come before anything is dropped: stop words and punctuation are their best evidence.
    texts = Lemmatizer(pack).of_pieces(pieces) if reduce == "lemma" else (piece.text for piece in pieces)
    return [
        Term(piece.start, piece.end, term(text, piece.kind))
        for piece, text in zip(pieces, texts, strict=True)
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


def _rejoined(pieces: Iterable[Piece]) -> list[Piece]:
    """Put `dell'` and `isola` back together."""
    groups: list[list[Piece]] = []
    for piece in pieces:
        last = groups[-1][-1] if groups else None
        elided = last and last.kind is Kind.WORD and last.text[-1] in APOSTROPHES and last.end == piece.start
        if elided and piece.kind is not Kind.MARK:
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [group[0]._replace(text="".join(piece.text for piece in group)) for group in groups]

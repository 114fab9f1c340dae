"""Make a pack from the user's own text."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from refuso.errors import RefusoError
from refuso.model import symbols
from refuso.model.language import Language
from refuso.model.pack import BUILT_IN_TAGS, Pack, open_pack
from refuso.settings.files import reason
from refuso.settings.wordlist import read_words
from refuso.training.build import build_pack, replacing
from refuso.training.card import literal, write_card
from refuso.training.corpus import LONGEST_WORD, read_corpus
from refuso.training.description import UNDETERMINED, is_tag, read_description
from refuso.training.download import is_url, public
from refuso.training.inherit import inherit
from refuso.training.material import Material
from refuso.training.pairs import read_pairs
from refuso.training.texts import Texts

Location = str | Path
_SMALL = 100_000
_PAIRS_TO_CALIBRATE = 2000
_NEVER_HELD_OUT = 1000
"""The first paragraphs, so that a small corpus loses none."""
_HELD_OUT_EVERY = 25
_LEAST_HELD_OUT, _MOST_HELD_OUT = 400, 3000
_LONGEST_HELD_OUT = 2000


def train(
    corpus: Location | Sequence[Location],
    output: Location,
    *,
    tag: str | None = None,
    name: str | None = None,
    elision: bool | None = None,
    language_file: Location | None = None,
    words: Sequence[Location] = (),
    pairs: Sequence[Location] = (),
    report: Callable[[str], None] = lambda line: None,
) -> Pack:
    """Write a pack to the folder `output`, whole or not at all.

    `corpus` holds files, folders, archives and http(s) URLs. With a `tag` under that of a built-in pack,
    such as `en-x-law`, the new pack starts from that one's words and rules. `report` is told of each step.
    """
    sources = [corpus] if isinstance(corpus, str | Path) else list(corpus)
    output = Path(output).resolve()
    described = read_description(Path(language_file)) if language_file else {}
    given = {"tag": tag and tag.replace("_", "-"), "name": name, "elision": elision}
    language, base = _language(described | {key: value for key, value in given.items() if value is not None})
    material = Material(words=[word for path in words for word in _read_words(Path(path))])
    for path in pairs:
        if not (found := read_pairs(Path(path))):
            raise RefusoError(f"{path} holds no typo pairs")
        material.pairs += found
    _refuse_missing(sources)
    if language.tag.lower() in BUILT_IN_TAGS:
        report(f"this will replace the built-in pack; for a field, use a tag like {language.tag}-x-law")

    held_out: list[str] = []
    can_calibrate = sum(pair.weight for pair in material.pairs) >= _PAIRS_TO_CALIBRATE
    texts = map(Texts(report).of, sources)
    with replacing(output) as folder:
        read = read_corpus(
            ((_holding_out(text, held_out) if can_calibrate else text, 1) for text in texts), language.elision
        )
        sizes = [
            int((part >= symbols.FIRST_ENDING).sum()) for part in np.split(read.tokens, read.source_ends[:-1])
        ]
        if not sum(sizes):
            raise RefusoError("the corpus has no words")
        is_small = sum(sizes) < _SMALL and not (base or words)
        report(
            f"read {sum(sizes):,} words" + "; with so few and no word list, expect false alarms" * is_small
        )
        facts = [
            ("Word lists", _names(words) or "none"),
            ("Typo pairs", _names(pairs) or "none; the channel was learned from the corpus's own typos"),
            ("Language file", _names([language_file] if language_file else []) or "none"),
        ]
        if base:
            inherit(base, material, read)
            facts.append(("Based on", f"the words of the built-in pack `{base.tag}`, under CC BY-SA 4.0"))
        build_pack(
            folder, language, read, material, report, held_out if len(held_out) >= _LEAST_HELD_OUT else None
        )
        write_card(Pack(folder), list(zip(map(_name, sources), sizes, strict=True)), facts)
        for earlier in (output, *([base.folder] if base else [])):
            _keep_extras(earlier, folder)
    return open_pack(output)


def _language(keys: dict[str, Any]) -> tuple[Language, Pack | None]:
    tag = keys.setdefault("tag", UNDETERMINED)
    if not is_tag(tag):
        raise RefusoError(f"{tag!r} is not a language tag, such as de, pt-BR or en-x-law")
    parent, _, field = tag.lower().partition("-")
    base = open_pack(parent) if field and parent in BUILT_IN_TAGS else None
    inherited: dict[str, Any] = asdict(base.language) | {"variants": ()} if base else {}
    keys["name"] = keys.get("name") or tag
    return Language(**inherited | keys), base


def _read_words(path: Path) -> list[str]:
    try:
        found = sorted(word for word in read_words(path) if len(word) <= LONGEST_WORD and word[0].isalpha())
    except (OSError, RefusoError) as error:
        raise RefusoError(f"cannot read {path}: {reason(error)}") from None
    if not found:
        raise RefusoError(f"{path} holds no words")
    return found


def _refuse_missing(sources: list[Location]) -> None:
    if not sources:
        raise RefusoError("there is no corpus to train on")
    paths = [Path(source) for source in sources if source != "-" and not is_url(source)]
    for path in paths:
        if not path.exists():
            raise RefusoError(f"cannot read {path}: there is no such file or folder")


def _holding_out(pieces: Iterable[str], held_out: list[str]) -> Iterator[str]:
    """Moves some paragraphs to `held_out`."""
    number = 0
    for piece in pieces:
        kept: list[str] = []
        for paragraph in piece.split("\n"):
            number += 1
            wanted = number > _NEVER_HELD_OUT and number % _HELD_OUT_EVERY == 0
            wanted = wanted and len(paragraph) <= _LONGEST_HELD_OUT
            (held_out if wanted and len(held_out) < _MOST_HELD_OUT else kept).append(paragraph)
        yield "\n".join(kept)


def _keep_extras(earlier: Path, folder: Path) -> None:
    """What training does not make, such as a calendar or stop words, passes from an earlier pack to this."""
    if not earlier.is_dir():
        return
    for path in earlier.iterdir():
        if path.name != "network.bin" and not (folder / path.name).exists():
            (shutil.copytree if path.is_dir() else shutil.copyfile)(path, folder / path.name)


def _name(source: Location) -> str:
    """Without the folders above it, which are nobody else's business."""
    if source == "-":
        return "standard input"
    return public(str(source)) if is_url(source) else Path(source).resolve().name


def _names(paths: Sequence[Location]) -> str:
    return ", ".join(literal(_name(path)) for path in paths)

"""The keys of refuso.toml. The editor's settings and the command's flags use the same ones."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path

from refuso.errors import SettingsError
from refuso.finding import RULES, Severity
from refuso.settings.globs import Globs
from refuso.settings.layer import Layer
from refuso.settings.loader import Loader
from refuso.settings.patterns import compile_pattern
from refuso.settings.values import Settings
from refuso.settings.wordlist import parse_words

KEYS = (
    "languages",
    "packs",
    "words",
    "word-lists",
    "flagged",
    "exclude",
    "ignore-patterns",
    "severity",
    "level",
    "date-format",
    "overrides",
)
_OVERRIDE_KEYS = ("paths", *(key for key in KEYS if key not in ("exclude", "overrides")))
_SEVERITIES = tuple(severity.value for severity in Severity)


def parse(
    table: Mapping[str, object],
    origin: str,
    folder: Path | None,
    loader: Loader,
    keys: Collection[str] = KEYS,
    anywhere: bool = False,
) -> Layer:
    """The valid part of `table`. The rest goes to `loader.problems`.

    Paths are relative to `folder`, and so are path patterns unless they apply `anywhere`.
    """
    globs_root = None if anywhere else folder
    layer = Layer(origin)
    for key, value in table.items():
        with loader.reporting(origin):
            one_of(key, keys, "key")
            if value in (None, [], {}):  # How editors say "not set". Lua cannot tell the last two apart.
                continue
            with loader.reporting(f"{origin}: {key}"):
                _set(layer, key, value, folder, globs_root, loader)
    return layer


def _set(
    layer: Layer, key: str, value: object, folder: Path | None, globs_root: Path | None, loader: Loader
) -> None:
    where = f"{layer.origin}: {key}"
    match key:
        case "languages":
            layer.languages = tuple(tag.strip() for tag in strings(value))
        case "words":
            layer.words |= parse_words("\n".join(strings(value)))
        case "packs" | "word-lists" | "ignore-patterns":
            for item in strings(value):
                with loader.reporting(where):
                    _add(layer, key, item, folder, loader)
        case "flagged":
            pairs = dict.fromkeys(strings(value), "") if isinstance(value, list) else _table(value)
            for word, replacement in pairs.items():
                if not isinstance(replacement, str) or not any(map(str.isalnum, word)):
                    raise SettingsError(f'“{word}” must be a word with its replacement, or with "" for none')
                layer.flagged[word] = replacement or None
        case "exclude":
            layer.exclude.append(_globs(strings(value), globs_root))
        case "severity":
            for rule, level in _table(value).items():
                with loader.reporting(where):
                    one_of(rule, RULES, "rule")
                    with loader.reporting(f"{where}.{rule}"):
                        chosen = one_of(level, (*_SEVERITIES, "off"), "value")
                        layer.severities[rule] = None if chosen == "off" else Severity(chosen)
        case "level":
            layer.level = Severity(one_of(value, _SEVERITIES, "value"))
        case "date-format":
            from refuso.rules.dates import pattern

            if not isinstance(value, str):
                raise SettingsError('must be a pattern such as "YYYY-MM-DD"')
            pattern.parse(value)
            layer.date_format = value
        case "overrides":
            if not isinstance(value, list):
                raise SettingsError("must be a list of tables, each headed [[overrides]]")
            for number, entry in enumerate(value, 1):
                origin = f"{where}[{number}]"
                override = parse(_table(entry), origin, folder, loader, _OVERRIDE_KEYS, globs_root is None)
                with loader.reporting(f"{origin}: paths"):
                    layer.overrides.append((_globs(strings(entry.get("paths")), globs_root), override))


def _add(layer: Layer, key: str, item: str, folder: Path | None, loader: Loader) -> None:
    if key == "word-lists":
        layer.words |= loader.words(item, folder)
    elif key == "packs":
        from refuso.model.pack import open_pack

        pack = loader.locate(item, folder)
        loader.sources.append(pack)
        open_pack(pack)
        layer.packs.append(pack)
    else:
        compile_pattern(item)
        layer.ignore_patterns.append(item)


def known_languages(settings: Settings, origin: str, loader: Loader) -> tuple[str, ...]:
    """Those of `settings.languages` that have a pack. Only the merged settings say which packs there are."""
    from refuso.model.pack import BUILT_IN_TAGS, open_pack

    packs = [*map(open_pack, BUILT_IN_TAGS), *map(open_pack, settings.packs)]
    tags = {tag.lower(): tag for pack in packs for tag in (pack.tag, *pack.language.variants)}
    # A region is harmless where the pack tells none apart, as in it-IT. Elsewhere it promises too much.
    undivided = {pack.tag.lower() for pack in packs if not pack.language.variants}
    known = []
    for tag in settings.languages:
        plain = tag.lower().replace("_", "-")
        with loader.reporting(f"{origin}: languages"):
            if plain not in tags and plain.partition("-")[0] not in undivided:
                one_of(tag, tags.values(), "language")
            known.append(tag)
    return tuple(known)


def _globs(patterns: list[str], folder: Path | None) -> Globs:
    return Globs(map(portable_glob, patterns), folder)


def portable_glob(pattern: str) -> str:
    """People write `./docs` and `docs\\old`, which in a .gitignore would match nothing."""
    return re.sub(r"^(!?)\./", r"\1/", re.sub(r"\\(?=[\w.]|\*(?:\*|\.)|$)", "/", pattern))


def strings(value: object) -> list[str]:
    if not isinstance(value, list | tuple) or not all(isinstance(item, str) for item in value):
        example = f'["{value[:80]}"]' if isinstance(value, str) else '["a", "b"]'
        raise SettingsError(f"must be a list of strings, such as {example}")
    return list(value)


def _table(value: object) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise SettingsError('must be a table of name = "value" pairs')
    return value


def one_of(name: object, valid: Collection[str], kind: str) -> str:
    if isinstance(name, str) and name in valid:
        return name
    from difflib import get_close_matches

    typed = str(name)[:80]
    nearest = get_close_matches(typed.lower(), valid, n=1, cutoff=0.5)
    hints = [f"did you mean “{name}”?" for name in nearest]
    if not nearest or kind == "language":  # Tags are too short for the nearest to be a safe guess.
        hints.append(f"choose from {', '.join(valid)}")
    hint = " Or ".join(hints)
    raise SettingsError(f"unknown {kind} “{typed}”; {hint}")

"""The words and ignored paths that a repository already keeps for cspell, typos and codespell."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from refuso.errors import SettingsError
from refuso.settings.globs import Globs
from refuso.settings.layer import Layer
from refuso.settings.loader import Loader
from refuso.settings.patterns import compile_pattern
from refuso.settings.schema import portable_glob
from refuso.settings.wordlist import parse_words

_SCRIPTS = (".js", ".mjs", ".cjs", ".ts", ".mts", ".cts")
_CSPELL_FILES = tuple(
    f"{dot}{name}"
    for name in (
        *(f"cspell.{kind}" for kind in ("json", "jsonc", "yaml", "yml")),
        "cSpell.json",
        *(f"cspell.config{suffix}" for suffix in (".json", ".jsonc", ".yaml", ".yml", ".toml", *_SCRIPTS)),
    )
    for dot in (".", "")
)
_CSPELL = (
    "package.json",
    *_CSPELL_FILES,
    *(f".vscode/{name}" for name in ("cspell.json", "cSpell.json", ".cspell.json")),
    *(f".config/{name}" for name in _CSPELL_FILES),
)
_TYPOS = ("typos.toml", "_typos.toml", ".typos.toml", "Cargo.toml", "pyproject.toml")
_CODESPELL = ("pyproject.toml", "setup.cfg", ".codespellrc")
_MAX_IMPORTS = 100
_MAX_ALTERNATIVES = 1000

FILES = frozenset(_CSPELL + _TYPOS + _CODESPELL)
"""Relative to the folder that they speak for."""
SHARED_FILES = frozenset({"package.json", "Cargo.toml", "pyproject.toml", "setup.cfg"})


def read(folder: Path, present: frozenset[str], loader: Loader) -> list[Layer]:
    """A layer for each of the `present` files that holds a spell checker's settings."""
    tools: tuple[tuple[tuple[str, ...], Callable[[Path, Path, Loader], Layer | None]], ...] = (
        (_CSPELL, _cspell),
        (_TYPOS, _typos),
        (_CODESPELL, _codespell),
    )
    layers = []
    for names, read_one in tools:
        for name in filter(present.__contains__, names):
            with loader.reporting(folder / name):
                if layer := read_one(folder / name, folder, loader):
                    layers.append(layer)
    return layers


def _cspell(path: Path, folder: Path, loader: Loader) -> Layer | None:
    files = dict(_cspell_with_imports(path, loader, set()))
    if not files:
        return None
    layer = Layer(str(path))
    # One file may define a dictionary and another switch it on.
    dictionaries = {
        str(definition.get("name")): (file, definition)
        for file, config in files.items()
        for definition in _items(config, "dictionaryDefinitions", dict)
    }

    def fill(target: Layer, config: Mapping[str, Any], file: Path) -> None:
        lines = [line for key in ("words", "ignoreWords", "userWords") for line in _items(config, key, str)]
        for name in _items(config, "dictionaries", str):
            if name in dictionaries:
                defined_in, definition = dictionaries[name]
                lines += _items(definition, "words", str)
                if isinstance(list_name := definition.get("path"), str):
                    with loader.reporting(defined_in):
                        target.words |= loader.words(list_name, defined_in.parent)
        target.words |= parse_words("\n".join(lines))
        for entry in _items(config, "flagWords", str) + [line[1:] for line in lines if line.startswith("!")]:
            word, _, replacements = entry.replace("->", ":").partition(":")
            target.flagged[word.strip()] = replacements.partition(",")[0].strip() or None
        named = {str(entry.get("name")): entry.get("pattern") for entry in _items(config, "patterns", dict)}
        for entry in _items(config, "ignoreRegExpList", str):
            # A bare name that the file does not define is one of cspell's own, such as Urls or Base64.
            if entry in named or not re.fullmatch(r"[A-Z]\w+", entry):
                for pattern in _items({"pattern": named.get(entry, entry)}, "pattern", str):
                    _add_pattern(target, _from_javascript(pattern), file, loader)

    for file, config in files.items():
        fill(layer, config, file)
        root = folder if file.parent.name == ".vscode" else file.parent
        if isinstance(glob_root := config.get("globRoot"), str):
            root = folder if "$" in glob_root else loader.locate(glob_root, file.parent)
        if ignored := _items(config, "ignorePaths", str):
            layer.exclude.append(_cspell_globs(ignored, root))
        for entry in _items(config, "overrides", dict):
            paths = _cspell_globs(_items(entry, "filename", str), root)
            if entry.get("enabled") in (False, "false"):
                layer.exclude.append(paths)
            fill(override := Layer(str(file)), entry, file)
            layer.overrides.append((paths, override))
    return layer


def _cspell_with_imports(path: Path, loader: Loader, seen: set[Path]) -> Iterator[tuple[Path, Any]]:
    if path in seen:
        return
    if len(seen) >= _MAX_IMPORTS:
        raise SettingsError(f"more than {_MAX_IMPORTS} files are imported")
    seen.add(path)
    config = _parse_cspell(path, loader)
    if not isinstance(config, dict):
        return
    for name in _items(config, "import", str):
        # Any other name is an npm package or a URL.
        if name.startswith(".") or (name.endswith((".json", ".yaml", ".yml")) and "/" not in name):
            with loader.reporting(f"{path}: import “{name}”"):
                yield from _cspell_with_imports(loader.locate(name, path.parent), loader, seen)
    yield path, config


def _parse_cspell(path: Path, loader: Loader) -> object:
    if path.suffix in _SCRIPTS:
        raise SettingsError("a script is never run, so its words are not read")
    if path.suffix == ".toml":
        return loader.toml(path)
    text = loader.text(path)
    if path.suffix in (".yaml", ".yml"):
        import yaml

        try:
            # Every scalar stays a string: `no` and `null` are words here.
            return yaml.load(text, Loader=yaml.BaseLoader)
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            raise SettingsError("not valid YAML" + (f" at line {mark.line + 1}" if mark else "")) from None
    if not text.strip() or (path.name == "package.json" and '"cspell"' not in text):
        return None
    config = _parse_jsonc(text)
    return config.get("cspell") if path.name == "package.json" and isinstance(config, dict) else config


def _parse_jsonc(text: str) -> object:
    import json

    def blank(pattern: str, source: str) -> str:
        """Blank out what matches outside strings, keeping line and column for error messages."""
        scanner = rf'("(?:[^"\\\n]++|\\.)*+"?)|{pattern}'
        return re.sub(scanner, lambda match: match[1] or re.sub(".", " ", match[0]), source)

    return json.loads(blank(r",(?=\s*+[\]}])", blank(r"//.*|/\*(?s:.*?)(?:\*/|\Z)", text)))


def _from_javascript(pattern: str) -> str:
    literal = re.fullmatch(r"/(.*)/([gimsuy]*)", pattern, re.DOTALL)
    body, flags = literal.groups() if literal else (pattern, "i")
    kept = "".join(flag for flag in "is" if flag in flags)
    return (f"(?{kept})" if kept else "") + body.replace("[^]", r"[\s\S]")


def _cspell_globs(patterns: list[str], root: Path) -> Globs:
    expanded: list[str] = []
    for pattern in patterns:
        pending, steps = [pattern], 0
        while pending and (steps := steps + 1) <= _MAX_ALTERNATIVES:
            glob = pending.pop()
            if braces := re.search(r"\{([^{}]*)\}", glob):
                pending += (
                    glob[: braces.start()] + one + glob[braces.end() :] for one in braces[1].split(",")
                )
            else:
                expanded.append(portable_glob(glob))
    return Globs(expanded, root, lenient=True)


def _typos(path: Path, folder: Path, loader: Loader) -> Layer | None:
    tables = {
        "pyproject.toml": ["tool.typos"],
        "Cargo.toml": ["workspace.metadata.typos", "package.metadata.typos"],
    }.get(path.name, [""])
    config = next(filter(None, (loader.toml(path, table) for table in tables)), None)
    if config is None:
        return None
    layer = Layer(str(path))
    excluded = _items(_table(config, "files"), "extend-exclude", str)
    kinds = [_table(_table(config, "type"), name) for name in _table(config, "type")]
    for section in (_table(config, "default"), *kinds):
        for typed, meant in _table(section, "extend-words").items():
            if str(meant).lower() == typed.lower():
                layer.words.add(typed)
            else:
                layer.flagged[typed] = str(meant) or None
        names = [name for name, meant in _table(section, "extend-identifiers").items() if name == meant]
        patterns = [
            re.sub(r"\(\?([a-zA-Z]*)R([a-zA-Z]*)", r"(?m\1\2", p)
            for p in _items(section, "extend-ignore-re", str)
        ]
        for first in range(0, len(names), 50):
            patterns.append(rf"\b(?:{'|'.join(map(re.escape, names[first : first + 50]))})\b")
        for pattern in patterns:
            _add_pattern(layer, pattern, path, loader)
        if section.get("check-file") is False:
            excluded += _items(section, "extend-glob", str)
    if excluded:
        layer.exclude.append(Globs(excluded, folder, lenient=True))
    return layer


def _codespell(path: Path, folder: Path, loader: Loader) -> Layer | None:
    config = loader.toml(path, "tool.codespell") if path.suffix == ".toml" else _ini_section(path, loader)
    if not config:
        return None

    def listed(key: str) -> list[str]:
        text = re.sub(r"\s[#;].*", "", "\n".join(_items(config, key, str)))
        return [entry for part in re.split("[,\n]", text) if (entry := part.strip().strip("\"'"))]

    layer = Layer(str(path), words=set(listed("ignore-words-list")))
    for name in listed("ignore-words"):
        with loader.reporting(path):
            layer.words |= loader.words(name, folder)
    for pattern in _items(config, "ignore-regex", str):
        _add_pattern(layer, pattern, path, loader)
    for pattern in _items(config, "ignore-multiline-regex", str):
        _add_pattern(layer, f"(?s){pattern}", path, loader)
    if skipped := listed("skip"):
        layer.exclude.append(Globs(map(_from_fnmatch, skipped), folder, lenient=True))
    return layer


def _ini_section(path: Path, loader: Loader) -> Mapping[str, str] | None:
    text = loader.text(path)
    if "[codespell]" not in text:
        return None
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text)
    except configparser.Error:
        raise SettingsError("not a valid INI file") from None
    return dict(parser["codespell"]) if parser.has_section("codespell") else None


def _from_fnmatch(pattern: str) -> str:
    """In codespell's patterns a star also crosses folders."""
    glob = portable_glob(pattern)
    return re.sub(r"(?<=/)\*+(?=[^/*])", "**/*", re.sub(r"(^|/)\*/", r"\1**/", glob))


def _add_pattern(layer: Layer, pattern: str, path: Path, loader: Loader) -> None:
    with loader.reporting(path):
        compile_pattern(pattern)
        layer.ignore_patterns.append(pattern)


def _items(config: Mapping[str, Any], key: str, kind: type) -> list[Any]:
    """The values of one type under `key`, which may hold a list or a lone value."""
    value = config.get(key)
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, kind)]


def _table(config: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    return value if isinstance(value := config.get(key), dict) else {}

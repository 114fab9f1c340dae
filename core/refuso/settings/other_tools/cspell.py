"""cspell's settings, in every form but a script."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from refuso.errors import SettingsError
from refuso.settings.globs import MAX_GLOB_LENGTH, Globs
from refuso.settings.layer import Layer
from refuso.settings.loader import Loader
from refuso.settings.other_tools.fields import add_pattern, items
from refuso.settings.schema import portable_glob
from refuso.settings.wordlist import parse_words

_SCRIPTS = (".js", ".mjs", ".cjs", ".ts", ".mts", ".cts")
_NAMES = tuple(
    f"{dot}{name}"
    for name in (
        *(f"cspell.{kind}" for kind in ("json", "jsonc", "yaml", "yml")),
        "cSpell.json",
        *(f"cspell.config{suffix}" for suffix in (".json", ".jsonc", ".yaml", ".yml", ".toml", *_SCRIPTS)),
    )
    for dot in (".", "")
)
FILES = (
    "package.json",
    *_NAMES,
    *(f".vscode/{name}" for name in ("cspell.json", "cSpell.json", ".cspell.json")),
    *(f".config/{name}" for name in _NAMES),
)
_MAX_IMPORTS = 100
_MAX_ALTERNATIVES = 1000
_MAX_YAML_NESTING = 30


def read(path: Path, folder: Path, loader: Loader) -> Layer | None:
    files = dict(_with_imports(path, loader, set()))
    if not files:
        return None
    layer = Layer(str(path))
    # One file may define a dictionary and another switch it on.
    dictionaries = {
        name: (file, definition)
        for file, config in files.items()
        for definition in items(config, "dictionaryDefinitions", dict)
        for name in items(definition, "name", str)
    }

    def fill(target: Layer, config: Mapping[str, Any], file: Path) -> None:
        lines = [line for key in ("words", "ignoreWords", "userWords") for line in items(config, key, str)]
        for name in items(config, "dictionaries", str):
            if name in dictionaries:
                defined_in, definition = dictionaries[name]
                lines += items(definition, "words", str)
                if isinstance(list_name := definition.get("path"), str):
                    with loader.reporting(defined_in):
                        target.words |= loader.words(list_name, defined_in.parent)
        target.words |= parse_words("\n".join(lines))
        for entry in items(config, "flagWords", str) + [line[1:] for line in lines if line.startswith("!")]:
            word, _, replacements = entry.replace("->", ":").partition(":")
            target.flagged[word.strip()] = replacements.partition(",")[0].strip() or None
        named = {
            name: entry.get("pattern")
            for entry in items(config, "patterns", dict)
            for name in items(entry, "name", str)
        }
        for entry in items(config, "ignoreRegExpList", str):
            # A bare name that the file does not define is one of cspell's own, such as Urls or Base64.
            if entry in named or not re.fullmatch(r"[A-Z]\w+", entry):
                for pattern in items({"pattern": named.get(entry, entry)}, "pattern", str):
                    add_pattern(target, _from_javascript(pattern), file, loader)

    for file, config in files.items():
        fill(layer, config, file)
        root = folder if file.parent.name == ".vscode" else file.parent
        if isinstance(glob_root := config.get("globRoot"), str):
            root = folder if "$" in glob_root else loader.locate(glob_root, file.parent)
        if ignored := items(config, "ignorePaths", str):
            layer.exclude.append(_globs(ignored, root))
        for entry in items(config, "overrides", dict):
            paths = _globs(items(entry, "filename", str), root)
            if entry.get("enabled") in (False, "false"):
                layer.exclude.append(paths)
            fill(override := Layer(str(file)), entry, file)
            layer.overrides.append((paths, override))
    return layer


def _with_imports(path: Path, loader: Loader, seen: set[Path]) -> Iterator[tuple[Path, Any]]:
    if path in seen:
        return
    if len(seen) >= _MAX_IMPORTS:
        raise SettingsError(f"more than {_MAX_IMPORTS} files are imported")
    seen.add(path)
    config = _parse(path, loader)
    if not isinstance(config, dict):
        return
    for name in items(config, "import", str):
        # Any other name is an npm package or a URL.
        if name.startswith(".") or (name.endswith((".json", ".yaml", ".yml")) and "/" not in name):
            with loader.reporting(f"{path}: import “{name}”"):
                yield from _with_imports(loader.locate(name, path.parent), loader, seen)
    yield path, config


def _parse(path: Path, loader: Loader) -> object:
    if path.suffix in _SCRIPTS:
        raise SettingsError("a script is never run, so its words are not read")
    if path.suffix == ".toml":
        return loader.toml(path)
    text = loader.text(path)
    if path.suffix in (".yaml", ".yml"):
        return _parse_yaml(text)
    if not text.strip() or (path.name == "package.json" and '"cspell"' not in text):
        return None
    config = _parse_jsonc(text)
    return config.get("cspell") if path.name == "package.json" and isinstance(config, dict) else config


def _parse_yaml(text: str) -> object:
    import yaml

    # Every scalar stays a string: `no` and `null` are words here.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        # Deep nesting overflows the parser's stack, and aliases of aliases make a small file huge.
        depth = aliases = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            aliases += isinstance(event, yaml.AliasEvent)
            if max(depth, aliases) > _MAX_YAML_NESTING:
                raise SettingsError("it is nested too deeply, or has too many aliases")
        return yaml.load(text, loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise SettingsError("not valid YAML" + (f" at line {mark.line + 1}" if mark else "")) from None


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


def _globs(patterns: list[str], root: Path) -> Globs:
    expanded: list[str] = []
    for pattern in patterns:
        pending, steps = [pattern], 0
        while pending and (steps := steps + 1) <= _MAX_ALTERNATIVES:
            glob = pending.pop()
            if len(glob) <= MAX_GLOB_LENGTH and (braces := re.search(r"\{([^{}]*)\}", glob)):
                pending += (
                    glob[: braces.start()] + one + glob[braces.end() :] for one in braces[1].split(",")
                )
            else:
                expanded.append(portable_glob(glob))
    return Globs(expanded, root, lenient=True)

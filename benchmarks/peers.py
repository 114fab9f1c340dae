"""Time `refuso --check` beside cspell, Harper, Hunspell, codespell and typos, each as a new process."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from texts import fetch, with_typos

REFUSO = str(Path(sys.executable).with_name("refuso"))
INPUTS = ("page.txt", "typos.txt", "book.txt", "docs", "code")
HUNSPELL = {"en": "en_US", "it": "it_IT"}
SYMSPELL_ROUNDS = 20
"""It takes so long to load that one round would be lost in the noise."""
SYMSPELL = f"""
import sys, importlib.resources, symspellpy
speller = symspellpy.SymSpell()
speller.load_dictionary(importlib.resources.files("symspellpy") / "frequency_dictionary_en_82_765.txt", 0, 1)
for word in sys.stdin.read().split() * {SYMSPELL_ROUNDS}:
    speller.lookup(word.strip(".,;:?!").lower(), symspellpy.Verbosity.CLOSEST)
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    """Of the largest process."""


def measure(command: Sequence[str], folder: Path, repeats: int, stdin: Path | None = None) -> Cost:
    """The median of each figure."""
    costs = []
    for _ in range(repeats):
        with open(stdin or os.devnull, "rb") as source, tempfile.TemporaryFile() as output:
            start = time.perf_counter()
            process = subprocess.Popen(command, cwd=folder, stdin=source, stdout=output, stderr=output)
            _, status, usage = os.wait4(process.pid, 0)
            costs.append(
                Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
            )
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode not in {"typos": (0, 2), "codespell": (0, 65)}.get(
                Path(command[0]).name, (0, 1)
            ):
                output.seek(0)
                raise SystemExit(f"{command[0]} failed: {output.read()[-500:].decode(errors='replace')}")
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def commands(peers: Path, language: str, target: Path) -> dict[str, list[str]]:
    """Each tool as it comes. The peers are told the language; cspell and Hunspell make no suggestions."""
    files = [str(path) for path in ([target] if target.is_file() else sorted(target.rglob("*.*")))]
    cspell = [str(peers / "bin/cspell"), "--no-progress", "--no-cache", "--root", str(target.parent)]
    if language == "it":
        cspell += ["--locale", "it,en", "-c", str(peers / "node_modules/@cspell/dict-it-it/cspell-ext.json")]
    tools = {
        "refuso": [REFUSO, "--check", "--isolated", str(target)],
        "cspell": [*cspell, *files],
        "Harper": [str(peers / "bin/harper"), "lint", "--format", "json", *files],
        "Hunspell": ["hunspell", "-l", "-i", "utf-8", "-d", HUNSPELL[language], *files],
        "codespell": [str(peers / "bin/codespell"), str(target)],
        "typos": [str(peers / "bin/typos"), str(target)],
    }
    english_only = ("Harper", "codespell", "typos")
    return {name: command for name, command in tools.items() if language == "en" or name not in english_only}


def checks(texts: Path, peers: Path, repeats: int) -> None:
    print("Wall seconds / CPU seconds / peak MB. The ratio is the faster of cspell and Harper over refuso.")
    for language in HUNSPELL:
        for target in (path for name in INPUTS if (path := texts / f"{language}-{name}").exists()):
            costs: dict[str, Cost] = {}
            for name, command in commands(peers, language, target).items():
                costs[name] = measure(command, texts, 1)
                if costs[name].wall < 5:
                    costs[name] = measure(command, texts, repeats)
            ratio = (
                min(costs[name].wall for name in ("cspell", "Harper") if name in costs) / costs["refuso"].wall
            )
            size = sum(path.stat().st_size for path in [target, *target.rglob("*")] if path.is_file())
            cells = (f"{name} {c.wall:.2f}/{c.cpu:.2f}/{c.megabytes:.0f}" for name, c in costs.items())
            print(f"{target.name:13}{size / 1000:6.0f} kB {ratio:5.1f}x ", *cells, sep="  ", flush=True)


def suggestions(texts: Path, peers: Path, repeats: int) -> None:
    print(
        "Milliseconds a typo, with suggestions: the time that typos add to 30 kB of text, over their number."
    )
    for language, dictionary in HUNSPELL.items():
        clean = (texts / f"{language}-book.txt").read_text("utf-8")[:30_000]
        faulty, count = with_typos(clean, 8)
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "a.txt")
            tools = {
                n: c
                for n, c in commands(peers, language, _touched(path)).items()
                if n not in ("codespell", "typos")
            }
            tools["cspell"] += ["--show-suggestions"]
            tools["Hunspell"] = ["hunspell", "-a", "-i", "utf-8", "-d", dictionary]
            tools["Aspell"] = ["aspell", "-a", "--encoding=utf-8", "-l", language]
            if language == "en":
                tools["SymSpell"] = [str(peers / "bin/python"), "-c", SYMSPELL]
            cells = []
            for name, command in tools.items():
                times = []
                for text in (clean, faulty):
                    path.write_text(text, "utf-8")
                    times.append(
                        measure(
                            command, path.parent, 1 if name in ("cspell", "Hunspell") else repeats, path
                        ).wall
                    )
                rounds = SYMSPELL_ROUNDS if name == "SymSpell" else 1
                cells.append(f"{name} {1000 * (times[1] - times[0]) / count / rounds:.2f}")
            print(f"{language}, {count} typos:", *cells, sep="  ", flush=True)


def _touched(path: Path) -> Path:
    path.touch()
    return path


def scaling(texts: Path, peers: Path, repeats: int) -> None:
    print("Wall seconds for an input, and for ten times as much.")
    book = (texts / "en-book.txt").read_text("utf-8")
    paragraphs = book.split("\n\n")
    names = [
        f"{a}{b}qz" for a in sorted(set(book.lower().split()))[2000:2500] for b in set(book.split()[:2000])
    ]
    names = sorted(name for name in names if name.isalpha())
    cases: dict[str, Callable[[int], dict[str, str]]] = {
        "file size, 100 kB": lambda n: {"a.txt": book[: n * 100_000]},
        "line length, 100 kB": lambda n: {"a.txt": book[: n * 100_000].replace("\n", " ")},
        "files, 150": lambda n: {f"{i}.txt": text for i, text in enumerate(paragraphs[: n * 150])},
        "findings, about 1,000": lambda n: {"a.txt": with_typos(book[: n * 30_000], 5)[0]},
        "word list, 5,000": lambda n: {
            "a.txt": book[:3000] + " mistkae",
            "refuso.toml": "",
            "refuso-words.txt": "\n".join(names[: n * 5000]),
        },
    }
    for name, make in cases.items():
        times = []
        for scale in (1, 10):
            with tempfile.TemporaryDirectory() as scratch:
                for file, text in make(scale).items():
                    Path(scratch, file).write_text(text, "utf-8")
                times.append(measure([REFUSO, "--check", "."], Path(scratch), repeats).wall)
        print(f"{name:24}{times[0]:6.2f}{times[1]:7.2f}{times[1] / times[0]:6.1f}x", flush=True)


def sentences(texts: Path, peers: Path, repeats: int) -> None:
    from refuso import Checker

    print("Milliseconds for Checker.check on one new sentence, in a warm process: median, 95th percentile.")
    for language in HUNSPELL:
        clean = (texts / f"{language}-book.txt").read_text("utf-8")[:60_000]
        for name, text in {"as written": clean, "1 word in 10 wrong": with_typos(clean, 10)[0]}.items():
            checker, times = Checker(), []
            for sentence in text.split(". "):
                start = time.perf_counter()
                checker.check(sentence)
                times.append(1000 * (time.perf_counter() - start))
            slow = statistics.quantiles(times, n=20)[-1]
            print(f"{language}, {name:20}{statistics.median(times):6.1f}{slow:6.1f}")


def main() -> None:
    parts = {part.__name__: part for part in (checks, suggestions, scaling, sentences)}
    others = ("editor", "toolbox")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--peers", type=Path, required=True, help="where they are installed: see docs/performance.md"
    )
    parser.add_argument("--texts", type=Path, default=Path(tempfile.gettempdir(), "refuso-benchmark-texts"))
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=[*parts, *others], default=[*parts, *others])
    options = parser.parse_args()
    if not shutil.which("hunspell"):
        parser.error("hunspell is not on the PATH")
    os.environ["LC_ALL"] = "C.UTF-8"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    fetch(options.texts)
    for name in options.only:
        print(f"\n== {name}", flush=True)
        if name in parts:
            parts[name](options.texts.absolute(), options.peers.absolute(), options.repeats)
        else:
            arguments = ["--peers", str(options.peers)] * (name == "editor")
            subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py"), *arguments], check=True)


if __name__ == "__main__":
    main()

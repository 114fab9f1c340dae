"""Times the language server as an editor sees it, beside cspell-lib in a warm process.

    python benchmarks/editor.py [--peers FOLDER] [--plain PATH] [--markdown PATH] [--python PATH]

The peers' folder (or REFUSO_PEERS) is one where `npm install cspell` has run. A PATH is a file, or a folder
whose files of that kind are joined. Without one, the text comes from Python's standard library.
"""

import argparse
import ast
import itertools
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import psutil

Json = dict[str, Any]

SIZES = {"100 kB": 100_000, "1 MB": 1_000_000}
TYPED = ("another ", "mistkae ", "the ", "wrold ", "quickly ", "of ", "these ", "letters ")
# refuso:disable-next-line
ITALIAN = "\n\nIl gatot nero dorme tutto il giorno sul divano della nonna, vicino alla finestra.\n"
ROOT = "untitled:benchmark"


class Kind(NamedTuple):
    suffix: str
    language_id: str
    sentence: str
    """Matches a line of prose, up to a place where one can type."""


KINDS = {
    "plain": Kind(".txt", "plaintext", r"^(?:[A-Za-z]+ ){4}"),
    "markdown": Kind(".md", "markdown", r"^(?:[A-Za-z]+ ){4}"),
    "python": Kind(".py", "python", r"^ *# (?:[A-Za-z]+ ){3}"),
}


class Editor:
    """Counts in code points, and knows only LF."""

    def __init__(self) -> None:
        program = shutil.which("refuso", path=sysconfig.get_path("scripts")) or "refuso"
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._versions = itertools.count()
        capabilities = {
            "general": {"positionEncodings": ["utf-32"]},
            "textDocument": {"publishDiagnostics": {"codeDescriptionSupport": True}},
        }
        self.request("initialize", {"capabilities": capabilities})

    def open(self, uri: str, text: str, language_id: str) -> None:
        item = {"uri": uri, "languageId": language_id, "version": next(self._versions), "text": text}
        self._send({"method": "textDocument/didOpen", "params": {"textDocument": item}})

    def edit(self, uri: str, line: int, start: int, end: int, text: str) -> list[Json]:
        """Returns the diagnostics of the new version."""
        range_ = {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}
        document = {"uri": uri, "version": next(self._versions)}
        params = {"textDocument": document, "contentChanges": [{"range": range_, "text": text}]}
        self._send({"method": "textDocument/didChange", "params": params})
        pushed = self.receive(lambda m: m.get("params", {}).get("version") == document["version"])
        return list(pushed["params"]["diagnostics"])

    def actions(self, uri: str, range_: Json, kind: str) -> Any:
        params = {
            "textDocument": {"uri": uri},
            "range": range_,
            "context": {"diagnostics": [], "only": [kind]},
        }
        return self.request("textDocument/codeAction", params)

    def wait_until_checked(self, uri: str) -> None:
        origin = {"line": 0, "character": 0}
        self.actions(uri, {"start": origin, "end": origin}, "source.fixAll")

    def request(self, method: str, params: Json | None) -> Any:
        self._send({"id": 0, "method": method, "params": params})
        return self.receive(lambda m: "id" in m)["result"]

    def receive(self, wanted: Callable[[Json], bool]) -> Json:
        assert self.process.stdout
        while True:
            length = int(self.process.stdout.readline().partition(b":")[2])
            while self.process.stdout.readline().strip():
                pass
            message: Json = json.loads(self.process.stdout.read(length))
            if message.get("method") == "window/showMessage":
                raise SystemExit(message["params"]["message"])
            if wanted(message):
                return message

    def megabytes(self) -> float:
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    def quit(self) -> None:
        self.request("shutdown", None)
        self._send({"method": "exit"})
        self.process.communicate()

    def _send(self, message: Json) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()


def source_text(kind: str, path: Path | None) -> str:
    if path:
        files = sorted(path.rglob(f"*{KINDS[kind].suffix}")) if path.is_dir() else [path]
        return joined(file.read_text("utf-8", "replace") for file in files)
    library = Path(sysconfig.get_path("stdlib"))
    files = sorted(library.glob("*.py")) + sorted(library.glob("*/*.py"))
    modules = (file.read_text("utf-8", "replace") for file in files if "test" not in file.parent.name)
    return joined(modules if kind == "python" else (part for m in modules for part in manual(m, kind)))


def manual(module: str, kind: str) -> Iterator[str]:
    """A module's docstrings, set out as a manual."""
    for node in ast.walk(ast.parse(module)):
        if isinstance(node, ast.FunctionDef) and len(prose := ast.get_docstring(node) or "") > 80:
            code = f"## `{node.name}`\n\n```python\n{node.name}({ast.unparse(node.args)})\n```\n\n"
            yield f"{code if kind == 'markdown' else ''}{prose}\n"


def joined(parts: Iterable[str]) -> str:
    taken, size = [], 0
    for part in parts:
        taken.append(part)
        if (size := size + len(part)) > max(SIZES.values()):
            return "\n".join(taken)
    raise SystemExit(f"the text has {size:,} characters, and {max(SIZES.values()):,} are needed")


def keystrokes(text: str, kind: Kind) -> Iterator[tuple[int, int, int, str]]:
    """Types a word into some sentence and rubs it out, for ever: (line, start, end, new text)."""
    lines = enumerate(text.split("\n"))
    places = [(number, found.end()) for number, line in lines if (found := re.match(kind.sentence, line))]
    rng = random.Random(0)
    while True:
        (line, column), word = rng.choice(places), rng.choice(TYPED)
        for typed, letter in enumerate(word):
            yield line, column + typed, column + typed, letter
        yield line, column, column + len(word), ""


def milliseconds(action: Callable[..., object], *arguments: Any) -> float:
    start = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - start) * 1000


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def time_cspell(peers: Path, text: str, kind: Kind, folder: Path) -> list[float]:
    file = folder / f"a{kind.suffix}"
    file.write_text(text, "utf-8")
    command = ["node", Path(__file__).with_name("editor_cspell.mjs"), peers, file, kind.language_id, "20"]
    return list(
        json.loads(subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=True).stdout)
    )


def time_document(text: str, kind: Kind, edits: int) -> tuple[list[str], list[float]]:
    """Some cells of a row, and the time of each edit."""
    editor, uri = Editor(), f"{ROOT}{kind.suffix}"
    start = time.perf_counter()
    editor.open(uri, text, kind.language_id)
    editor.receive(lambda message: "diagnostics" in message.get("params", {}))
    first = time.perf_counter() - start
    editor.wait_until_checked(uri)
    whole = time.perf_counter() - start
    times = [
        milliseconds(editor.edit, uri, *edit) for edit in itertools.islice(keystrokes(text, kind), edits)
    ]
    diagnostics = editor.edit(uri, 0, 0, 0, "")
    ranges = [found["range"] for found in random.Random(0).choices(diagnostics, k=100)]
    actions = [milliseconds(editor.actions, uri, range_, "quickfix") for range_ in ranges]
    editor.quit()
    return [f"{len(diagnostics)}", f"{first:.2f} s", f"{whole:.2f} s", f"{p95(actions):.1f} ms"], times


def measure_memory(texts: dict[str, str], edits: int) -> None:
    editor, size = Editor(), 20_000
    typists = []
    for number, (name, kind) in zip(range(50), itertools.cycle(KINDS.items())):
        text, uri = texts[name][number * size : (number + 1) * size], f"{ROOT}{number}{kind.suffix}"
        text = f"{'# ' * (name == 'python')}This is where we start.\n{text}{ITALIAN * (name != 'python')}"
        editor.open(uri, text, kind.language_id)
        editor.wait_until_checked(uri)
        typists.append((uri, keystrokes(text, kind)))
    print(f"\nResident memory with 50 documents of 20 kB in two languages: {editor.megabytes():.0f} MB")
    for done, (uri, typist) in zip(range(1, edits + 1), itertools.cycle(typists)):
        editor.edit(uri, *next(typist))
        if done % max(1, edits // 4) == 0:
            print(f"  after {done:,} edits: {editor.megabytes():.0f} MB", flush=True)
    editor.quit()


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peers", type=Path, default=os.environ.get("REFUSO_PEERS"))
    for name in KINDS:
        parser.add_argument(f"--{name}", type=Path, metavar="PATH")
    parser.add_argument("--edits", type=int, default=300, help="timed in each document")
    parser.add_argument("--memory-edits", type=int, default=20_000)
    arguments = parser.parse_args()
    texts = {name: source_text(name, getattr(arguments, name)) for name in KINDS}

    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFUSO_CONFIG_DIR"] = folder
        heads = ["Text", "Findings", "First shown", "All shown", "Code actions p95", "Edit p50", "Edit p95"]
        heads += ["cspell p50", "cspell p95", "Times faster, p95"] if arguments.peers else []
        print_row(*heads)
        print_row(*["---"] * len(heads))
        for (name, kind), (label, size) in itertools.product(KINDS.items(), SIZES.items()):
            text = texts[name][: texts[name].rindex("\n", 0, size) + 1]
            cells, ours = time_document(text, kind, arguments.edits)
            cells += [f"{statistics.median(ours):.1f} ms", f"{p95(ours):.1f} ms"]
            if arguments.peers:
                theirs = time_cspell(arguments.peers, text, kind, Path(folder))
                cells += [f"{statistics.median(theirs):.0f} ms", f"{p95(theirs):.0f} ms"]
                cells += [f"{p95(theirs) / p95(ours):.1f}"]
            print_row(f"{name}, {label}", *cells)
        measure_memory(texts, arguments.memory_edits)


if __name__ == "__main__":
    main()

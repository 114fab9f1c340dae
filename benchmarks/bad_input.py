"""Gives the installed program bad input at full size, under a memory cap and a time limit. Needs Linux.

    python benchmarks/bad_input.py [--only TEXT...] [--seconds 120] [--megabytes 2000]

Each file ends with a plain typo. A row passes if that typo is found, or if the file is refused with a
message. Exits 1 if any row gives a traceback, an internal error, a hang, a silent pass or a damaged file.
The bad input that is quick to try is in the tests.
"""

import argparse
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, NamedTuple

REFUSO = shutil.which("refuso", path=sysconfig.get_path("scripts")) or "refuso"
TYPO = "recieve"
SENTENCE = f"We {TYPO} the mail every day."
DEPTH = 100_000
MB = 1_000_000
_FAULTS = ("Traceback", "internal error", "out of memory", "died", "damaged")


class Row(NamedTuple):
    suffix: str
    text: Callable[[], str]
    way: str = "check"
    """Or `fix`, or `editor`."""
    settings: str = ""


def line() -> str:
    return "All is well in the quiet garden behind the house. " * (10 * MB // 50)


def word() -> str:
    return "".join(random.Random(0).choices("abcdefghilmnoprstu", k=MB))


def marks() -> str:
    # Out of order, so that normalizing has to sort them.
    return "e" + "\u0301\u0323" * (MB // 2)


def nested(opening: str, closing: str = "", head: str = "") -> Callable[[], str]:
    return lambda: head + opening * DEPTH + "a" + closing * DEPTH


def typos() -> str:
    """No two paragraphs alike, since a repeated one is read only once."""
    chance = random.Random(0)
    words = [
        "letter",
        "garden",
        "morning",
        "between",
        "another",
        "because",
        "question",
        "important",
        "people",
    ]

    def mistyped(right: str) -> str:
        at = chance.randrange(len(right))
        return right[:at] + chance.choice("abcdefghilmnoprstu") + right[at:]

    return "\n\n".join(" ".join(map(mistyped, chance.choices(words, k=20))) + "." for _ in range(MB // 175))


ROWS = {
    **{f"10 MB line, {s}": Row(s, line) for s in ("txt", "md")},
    "10 MB line, py": Row("py", lambda: f"# {line()}"),
    "10 MB line, editor": Row("txt", line, "editor"),
    **{f"1 MB word, {s}": Row(s, word) for s in ("txt", "md", "py")},
    "1 MB word, fix": Row("txt", word, "fix"),
    "1 MB word, editor": Row("txt", word, "editor"),
    **{f"nested brackets, {s}": Row(s, nested("[", "]")) for s in ("txt", "md", "rst", "adoc", "typ")},
    **{f"nested brackets, {s}": Row(s, nested("(", ")", "x = ")) for s in ("py", "js", "sql")},
    "nested brackets, yaml": Row("yaml", nested("[", "]", "x: ")),
    "nested brackets, tex": Row("tex", nested("\\emph{", "}")),
    "nested brackets, editor": Row("py", nested("(", ")", "x = "), "editor"),
    "nested tags, html": Row("html", nested("<div>", "</div>")),
    "nested quotes, txt": Row("txt", nested("“'", "'”")),
    "nested quotes, md": Row("md", nested("> ")),
    "nested quotes, sh": Row("sh", nested('"$(echo ', ')"', "x=")),
    **{f"combining marks, {s}": Row(s, marks) for s in ("txt", "md")},
    "combining marks, on every letter": Row("txt", lambda: ("a" + "\u0301\u0323" * 50 + " ") * 10_000),
    "combining marks, in a heading": Row("md", lambda: f"# {marks()}\n\n[A link](#a)"),
    "combining marks, flagged words": Row("txt", marks, settings='flagged = {dog = "cat"}'),
    "combining marks, editor": Row("txt", marks, "editor"),
    "NULs, txt": Row("txt", lambda: "\0" * MB),
    "NULs, editor": Row("txt", lambda: "\0" * MB, "editor"),
    "lone surrogates, editor": Row("txt", lambda: "\ud83d a " * DEPTH, "editor"),
    "all typos, txt": Row("txt", typos),
    "all typos, editor": Row("txt", typos, "editor"),
    "past the size limit, txt": Row("txt", lambda: line() * 4),
}
_COMMENTS = {"py": "# ", "sh": "# ", "yaml": "# ", "js": "// ", "sql": "-- "}


def check(process: "subprocess.Popen[bytes]", path: Path, text: str) -> tuple[bool, str]:
    """Whether the typo was found, and what the program said."""
    assert process.stdout
    return any(f'"text": "{TYPO}"'.encode() in row for row in list(process.stdout)), ""


def fix(process: "subprocess.Popen[bytes]", path: Path, text: str) -> tuple[bool, str]:
    reported, _ = check(process, path, text)
    after = path.read_bytes().decode()
    if after == text.replace(TYPO, "receive"):
        return True, ""
    return reported, "" if after == text else "the file is damaged"


def editor(process: "subprocess.Popen[bytes]", path: Path, text: str) -> tuple[bool, str]:
    assert process.stdin and process.stdout
    document = {"uri": path.as_uri(), "languageId": "", "version": 1, "text": text}
    # An editor that can only pull gets its answer when the whole check is done.
    _send(process.stdin, "initialize", {"capabilities": {"textDocument": {"diagnostic": {}}}}, id=1)
    _send(process.stdin, "textDocument/didOpen", {"textDocument": document})
    _send(process.stdin, "textDocument/diagnostic", {"textDocument": {"uri": path.as_uri()}}, id=2)
    found, said = False, []
    while header := process.stdout.readline():
        while process.stdout.readline().strip():
            pass
        message = json.loads(process.stdout.read(int(header.split()[1])))
        if message.get("method") == "window/showMessage":
            said.append(message["params"]["message"])
        elif message.get("id") == 2:
            found = any(TYPO in item["message"] for item in message.get("result", {}).get("items", ()))
            _send(process.stdin, "shutdown", None, id=3)
            _send(process.stdin, "exit", None)
    return found, " ".join(said)


def _send(stream: IO[bytes], method: str, params: object, **more: int) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    stream.flush()


def run(row: Row, folder: Path, seconds: float, megabytes: int) -> tuple[str, str]:
    """The verdict, and the rest of the table's line."""
    path = folder / f"a.{row.suffix}"
    text = f"{row.text()}\n\n{_COMMENTS.get(row.suffix, '')}{SENTENCE}\n"
    (folder / "refuso.toml").write_text(row.settings)
    flags = ["--stdio"]
    if row.way != "editor":
        path.write_bytes(text.encode())
        flags = ["--check", "--format", "json", *["--fix"] * (row.way == "fix"), path.name]
    with (folder / "log").open("w+", errors="replace") as log:
        start = time.perf_counter()
        process = subprocess.Popen(
            [REFUSO, *flags],
            cwd=folder,
            env={**os.environ, "REFUSO_CONFIG_DIR": str(folder / "personal")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
        )
        resource.prlimit(process.pid, resource.RLIMIT_AS, (megabytes * MB, megabytes * MB))
        timer = threading.Timer(seconds, process.kill)
        timer.start()
        try:
            found, said = {"check": check, "fix": fix, "editor": editor}[row.way](process, path, text)
        except BrokenPipeError:
            found, said = False, ""
        finally:
            timer.cancel()
        status = process.wait()
        taken = time.perf_counter() - start
        log.seek(0)
        said = " ".join(f"{said} {log.read()}".split())
    if taken >= seconds:
        verdict = "HANG"
    elif status not in (0, 1, 2) or any(fault in said for fault in _FAULTS):
        verdict = "FAULT"
    else:
        refused = status == 2 or (row.way == "editor" and said)
        verdict = "checked" if found else "refused" if refused else "SILENT"
    return verdict, f"{status:4}{taken:8.1f}  {said[:200]}"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", nargs="+", default=[""], metavar="TEXT", help="rows whose name holds TEXT")
    parser.add_argument("--seconds", type=float, default=120, help="the time limit for a row")
    parser.add_argument("--megabytes", type=int, default=2000, help="the cap on address space")
    options = parser.parse_args()
    if not (names := [name for name in ROWS if any(part in name for part in options.only)]):
        parser.error(f"no such row; choose from: {'; '.join(ROWS)}")
    print(f"{'input':34}{'result':8}exit seconds  message")
    failed = False
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            verdict, rest = run(ROWS[name], Path(folder), options.seconds, options.megabytes)
        print(f"{name:34}{verdict:8}{rest}", flush=True)
        failed |= verdict.isupper()
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

"""Whatever edits led to a text, the editor shows what a fresh `--check` of it prints."""

import json
import random
import subprocess

import pytest

from lsp.editor import CAPABILITIES, SERVER, offset_of

SENTENCES = [
    "It was a mistkae to leave the door open.",
    "Il gatot nero dorme tutto il giorno sul divano.",
    "We recieve the mail on 31/02/2026 and on 12/25/2026.",
    "Scrivi a mario@gmial.com entro il 25/12/2026.",
    "Hello wrold",
    "La citta\u0300 vecchia",
    "Notes",
]
BREAKS = ["\n", "\n", "\n\n", "\r\n", "\r", "\r\n\r\n"]
SCRAPS = [*BREAKS, *"😀\u0301\f\x85\u2028é 'e", "👩‍👩‍👧", "Ã©", "refuso:disable-line", "refuso:language it"]
KINDS = {
    "txt": ["{}"],
    "md": ["{}", "{}", "# {}", "- *{}*", "`{}`", "```", "[a](#hello-wrold)"],
    "py": ["# {}", 'print("{}")', 'def f():\n    """{}"""', "wrold = 1", "def recieve_it(): pass", '"""'],
}


def some_lines(rng, kind, count):
    lines = (rng.choice(KINDS[kind]).format(rng.choice(SENTENCES)) for _ in range(count))
    return "".join(line + rng.choice(BREAKS) for line in lines)


def some_edit(rng, kind, text):
    def point(at):
        # No position lies between a CR and its LF.
        return at - (at > 0 and text[at - 1 : at + 1] == "\r\n")

    start = point(rng.randint(0, len(text)))
    end = point(min(len(text), start + rng.choice([0, 0, 0, 1, 2, 30, 400])))
    return start, end, rng.choice(["", rng.choice(SCRAPS), rng.choice(SCRAPS), some_lines(rng, kind, 6)])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_diagnostics_equal_a_fresh_check(launch, project, encoding):
    editor = await (await launch()).initialize({**CAPABILITIES, "general": {"positionEncodings": [encoding]}})
    assert editor.encoding == encoding
    rng = random.Random(encoding)
    (project / "refuso.toml").write_text('[flagged]\ndoor = "gate"\n')
    shown, texts = {}, {}
    for kind in KINDS:
        uri = editor.open((project / f"a.{kind}").as_uri(), some_lines(rng, kind, 50))
        for step in range(25):
            for _ in range(rng.randint(1, 3)):
                editor.change(uri, some_edit(rng, kind, editor.texts[uri]))
            editor.change(uri, (0, 0, ""))  # Takes the caret off any word.
            await editor.actions(uri, only=["source.fixAll"])  # Waits for the whole check.
            name = f"{step}.{kind}"
            shown[name] = [
                (*editor.span(uri, d["range"]), d["code"], d["message"])
                for d in await editor.diagnostics(uri)
            ]
            texts[name] = editor.texts[uri]
            (project / name).write_bytes(texts[name].encode())

    run = subprocess.run([SERVER, "--check", "--format", "json", *texts], cwd=project, capture_output=True)
    assert run.returncode == 1, run.stderr
    printed = {name: [] for name in texts}
    for row in json.loads(run.stdout):
        ends = ((row["line"], row["column"]), (row["end_line"], row["end_column"]))
        span = (offset_of(texts[row["path"]], {"line": a - 1, "character": b - 1}, "utf-32") for a, b in ends)
        printed[row["path"]].append((*span, row["rule"], row["message"]))
    assert shown == printed
    assert sum(map(len, shown.values())) > 500
    assert editor.sent("window/showMessage") == []

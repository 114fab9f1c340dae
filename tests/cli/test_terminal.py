"""What a person at a terminal sees and types."""

import os
import re
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.fixture
def terminal(server):
    def run(*arguments, keys=(), **environment):
        """Presses one key at each prompt. Returns the exit status and the screen."""
        import select

        ours, theirs = os.openpty()
        env = {**os.environ, "TERM": "xterm", "COLUMNS": "60", **environment}
        process = subprocess.Popen(
            [server, "--check", *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=env
        )
        screen, pressed = b"", 0
        while (ready := select.select([ours], [], [], 0.05)[0]) or process.poll() is None:
            screen += os.read(ours, 4096) if ready else b""
            if not ready and screen.count(b"quit\r\n") > pressed:
                key, pressed = keys[pressed], pressed + 1
                process.send_signal(key) if isinstance(key, int) else os.write(ours, key.encode())
        os.close(ours)
        os.close(theirs)
        return process.returncode, screen.decode().replace("\r\n", "\n")

    return run


def test_colour_and_carets_under_the_word(project, terminal):
    text = (
        "\tThe 猫 in the cafe\u0301 saw a dog\x1b.\n\n"
        + "All is well. " * 50
        + "A dog. "
        + "All is well. " * 50
    )
    project({"a.txt": text, "refuso.toml": 'flagged = ["dog"]'})
    assert "\x1b[33mwarning:\x1b[0m" in terminal()[1]
    _, screen = terminal("--level", "warning", NO_COLOR="1")
    assert "\x1b" not in screen
    assert "    The 猫 in the cafe\u0301 saw a dog\\x1b.\n" + " " * 29 + "^^^\n" in screen
    line, carets = re.search(r"(?m)^(    ….*…)\n(.*)$", screen).groups()
    assert len(line) < 60 and line.index("dog") == carets.index("^^^")


def test_pick_skip_add_and_quit(project, terminal, personal_folder):
    first = "Hello wrold. It has a mistkae. We recieve mail. We recieve calls. It is realy good.\n"
    root = project({"a.txt": first, "b.txt": "Hello wrold. It has a mistkae.\n", "c.txt": "Hello wrold.\n"})
    status, _ = terminal("--interactive", keys="s1ap1q")
    assert status == 1
    assert (root / "a.txt").read_text() == first.replace("mistkae", "mistake")
    assert (root / "b.txt").read_text() == "Hello world. It has a mistkae.\n"
    assert (root / "c.txt").read_text() == "Hello wrold.\n"
    assert (root / "refuso-words.txt").read_text() == "recieve\n"
    assert (personal_folder / "words.txt").read_text() == "realy\n"


def test_an_interrupt_keeps_the_choices_made(project, terminal):
    root = project({"a.txt": "Hello wrold. It has a mistkae.\n"})
    status, screen = terminal("--interactive", keys=["1", signal.SIGINT])
    assert status == 130 and "Traceback" not in screen
    assert (root / "a.txt").read_text() == "Hello world. It has a mistkae.\n"

import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

LANGUAGES = Path(__file__).parents[2] / "editors" / "helix" / "languages.toml"


class Terminal:
    """A tmux server of its own, with one window."""

    def __init__(self, socket, environment):
        self.socket, self.environment = socket, environment

    def tmux(self, *arguments):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", self.socket, *arguments]
        return subprocess.check_output(command, env=self.environment, encoding="utf-8")

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def wait_for(self, text):
        deadline = time.monotonic() + 60
        while text not in (screen := self.tmux("capture-pane", "-p")):
            assert time.monotonic() < deadline, screen
            time.sleep(0.1)
        return screen


@pytest.fixture
def helix(need, tmp_path, project, terminal_environment):
    """Opens a file in a Helix whose only configuration is editors/helix/languages.toml."""
    program = need(shutil.which("hx"), "hx")
    need(shutil.which("tmux"), "tmux")
    (tmp_path / "config" / "helix").mkdir(parents=True)
    shutil.copy(LANGUAGES, tmp_path / "config" / "helix")
    # A socket's path must be short, and tmp_path may not be.
    with tempfile.TemporaryDirectory() as folder:
        terminal = Terminal(Path(folder, "tmux"), terminal_environment)

        def edit(name, text):
            (project / name).write_text(text, encoding="utf-8")
            terminal.tmux("new-session", "-d", "-x", "160", "-y", "30", "-c", project, program, name)
            return terminal

        yield edit
        terminal.tmux("kill-server")


@pytest.mark.parametrize("name", ["letter.txt", "notes.md", "COMMIT_EDITMSG"])
def test_a_diagnostic_and_its_quick_fix(helix, name):
    terminal = helix(name, "The café did not recieve your letter.\n")
    terminal.wait_for("● 1")
    terminal.press("]", "d")
    terminal.wait_for("receive")
    terminal.press("Space", "a")
    terminal.wait_for("personal dictionary")
    terminal.press("Enter")
    terminal.wait_for("The café did not receive your letter.")

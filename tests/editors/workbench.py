"""Real VS Code: code-server with the packed extension, driven through Chromium."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import expect, sync_playwright

EXTENSION = Path(__file__).parents[2] / "editors" / "vscode"
PATIENCE_MS = 60_000
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
QUIET_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.quickSuggestions": {"other": "off"},
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "security.workspace.trust.startupPrompt": "never",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "workbench.tips.enabled": False,
}

expect.set_options(timeout=PATIENCE_MS)


def pack_extension(folder):
    """Packs a copy, so that parallel runs do not share build output."""
    copy = shutil.copytree(EXTENSION, folder / "build", ignore=shutil.ignore_patterns("node_modules", "dist"))
    (copy / "node_modules").symlink_to(EXTENSION / "node_modules")
    subprocess.run([shutil.which("npm"), "run", "vsix"], cwd=copy, check=True)
    return copy / "refuso.vsix"


class Workbench:
    """One VS Code window."""

    def __init__(self, page, project, data):
        self.page, self.project, self.data = page, project, data
        self.editor = page.locator(".editor-group-container.active")
        self.squiggles = self.editor.locator(".squiggly-warning, .squiggly-info")
        self.menu = page.locator(".action-widget .monaco-list-row.action")
        self.status = page.locator('[id="refuso.refuso.refuso.status"]')
        self.notifications = page.locator(".notification-list-item")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not condition():
            assert time.monotonic() < deadline, "gave up waiting"
            time.sleep(0.1)

    def pick(self, text, label):
        """Types into the quick picker, and takes the entry with that label."""
        self.press("F1")
        self.page.locator(".quick-input-box input").fill(text)
        self.page.locator(".quick-input-list .label-name").get_by_text(label, exact=True).first.click()

    def run(self, command):
        self.pick(f">{command}", command)

    def open(self, name, text):
        path = self.project / name
        path.write_text(text, encoding="utf-8")
        self.pick(str(path), name)
        expect(self.editor.locator(".tab.active")).to_contain_text(name)
        return path

    def open_quick_fixes(self, squiggle=None):
        """Clicks an underlined word, by default the active editor's only one, and opens its menu."""
        self.wait_until(lambda: self._menu_opens(squiggle or self.squiggles))

    def _menu_opens(self, squiggle):
        # Just after a file opens, a click can land on the last file's squiggle or be undone.
        squiggle.click(force=True)
        self.page.mouse.move(0, 0)
        # VS Code's own request for the light bulb cancels one made just after the cursor moved.
        # It may then say that there are no actions, or say nothing.
        self.press("ControlOrMeta+.")
        refusal = self.page.locator(".monaco-editor-overlaymessage")
        with suppress(AssertionError):
            expect(self.menu.or_(refusal).first).to_be_visible(timeout=PATIENCE_MS / 10)
        if self.menu.count():
            return True
        self.press("Escape")
        expect(refusal).to_have_count(0)
        return False

    def choose(self, title):
        """Takes an entry of the open menu."""
        labels = self.menu.all_inner_texts()
        matches = [index for index, label in enumerate(labels) if re.search(title, label)]
        assert matches, labels
        self.press(*["ArrowDown"] * matches[0], "Enter")

    def expect_text(self, text):
        expect(self.editor.locator(".view-lines").first).to_have_text(text, use_inner_text=True)

    def configure(self, settings):
        write_settings(self.data, settings)


def write_settings(data, settings):
    for scope in ("User", "Machine"):
        (data / scope).mkdir(parents=True, exist_ok=True)
        chosen = QUIET_SETTINGS if scope == "User" else settings
        (data / scope / "settings.json").write_text(json.dumps(chosen), encoding="utf-8")


@contextmanager
def workbench(folder, project, vsix, *, search_path=(), settings=None, trusted=True, **page_options):
    """Opens `project`. The home folder is `folder / "home"`, and `refuso` is on no PATH but `search_path`."""
    data, home = folder / "data", folder / "home"
    home.mkdir(exist_ok=True)
    write_settings(data, settings or {})
    program = Path(shutil.which("code-server"))
    others = [entry for entry in os.get_exec_path() if not shutil.which("refuso", path=entry)]
    environment = {
        "PATH": os.pathsep.join(map(str, [*search_path, program.parent, *others])),
        "HOME": str(home),
        "REFUSO_CONFIG_DIR": str(home / "refuso"),
        "EXTENSIONS_GALLERY": "{}",
        "VSCODE_CLI": "1",  # or a login shell would replace the PATH
    }
    command = [program, "--user-data-dir", data, "--extensions-dir", data / "extensions"]
    subprocess.run([*command, "--install-extension", vsix], env=environment, check=True)
    command += [
        "--bind-addr",
        "127.0.0.1:0",
        "--auth",
        "none",
        "--disable-telemetry",
        "--disable-update-check",
    ]
    command += ["--disable-proxy", *(["--disable-workspace-trust"] if trusted else [])]
    with _serving(command, environment, folder / "code-server.log") as address, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        page = browser.new_page(**page_options)
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{address}?folder={quote(str(project))}")
        expect(page.locator(".explorer-folders-view")).to_be_visible()
        yield Workbench(page, project, data)


@contextmanager
def _serving(command, environment, log):
    with log.open("wb") as output:
        server = subprocess.Popen(command, env=environment, stdout=output, stderr=output, process_group=0)
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (listening := re.search(r"listening on (http://127\S+)", log.read_text(encoding="utf-8"))):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text(encoding="utf-8")
            time.sleep(0.1)
        yield listening[1]
    finally:
        # code-server, which runs only on POSIX, leaves its extension host behind when it alone is ended.
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()

"""The packed extension in code-server. A window is slow to open, so most tests share one."""

import json
import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest

if find_spec("playwright"):
    from playwright.sync_api import expect

    from editors.workbench import pack_extension, workbench


@pytest.fixture(scope="module")
def vsix(need, tmp_path_factory):
    need(find_spec("playwright"), "the playwright package")
    for program in ("code-server", "chromium", "npm", "git"):
        need(shutil.which(program), program)
    need(
        (Path(__file__).parents[2] / "editors/vscode/node_modules").is_dir(), "npm --prefix editors/vscode ci"
    )
    return pack_extension(tmp_path_factory.mktemp("vsix"))


def write_launcher(path, refuso_program):
    """Writes a stand-in that runs refuso, and returns the file that gets a line for each start."""
    starts = path.with_name(f"{path.name}.starts")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'#!/bin/sh\necho $$ >> "$0.starts"\nexec "{refuso_program}" "$@"\n', encoding="utf-8")
    path.chmod(0o755)
    return starts


class TestWriting:
    @pytest.fixture(scope="class")
    @classmethod
    def shared_window(cls, vsix, refuso_program, tmp_path_factory):
        folder = tmp_path_factory.mktemp("vscode")
        project = folder / "my progetto è"
        subprocess.run(["git", "init", "-q", project], check=True)
        (project / "refuso.toml").touch()
        write_launcher(folder / "bin" / "refuso", refuso_program)
        with workbench(folder, project, vsix, search_path=[folder / "bin"]) as window:
            yield window

    @pytest.fixture
    def window(self, shared_window):
        yield shared_window
        shared_window.press("Escape")

    def test_quick_fix(self, window):
        window.open("letter.txt", "The café 😀 did not recieve your letter.")
        expect(window.squiggles).to_have_count(1)
        window.open_quick_fixes()
        expect(window.menu.first).to_contain_text("receive")
        window.press("Enter")
        window.expect_text("The café 😀 did not receive your letter.")
        expect(window.squiggles).to_have_count(0)

    def test_add_a_word(self, window, refuso_program):
        path = window.open("words.md", "It is definately the right road.")
        check = [refuso_program, "--check", path]
        assert subprocess.run(check).returncode == 1
        window.open_quick_fixes()
        window.choose("project dictionary")
        expect(window.squiggles).to_have_count(0)
        assert subprocess.run(check).returncode == 0

    def test_fix_all_leaves_what_is_doubtful(self, window):
        window.open("all.txt", "I did not recieve the letter of 31/02/2026 becuase of the storm.")
        expect(window.squiggles).to_have_count(3)
        window.run("refuso: Fix All Sure Typos")
        window.expect_text("I did not receive the letter of 31/02/2026 because of the storm.")

    def test_the_status_item_follows_the_active_file(self, window):
        window.open("lettera.txt", "Il treno parte domani mattina dalla stazione.")
        expect(window.status).to_have_text("refuso: it")
        window.open("note.txt", "The train leaves the station tomorrow morning.")
        expect(window.status).to_have_text("refuso: en")

    def test_restart(self, window):
        starts = window.project.parent / "bin" / "refuso.starts"
        window.open("restart.txt", "This is a mistkae.")
        expect(window.squiggles).to_have_count(1)
        before = starts.read_text().split()
        window.run("refuso: Restart Server")
        window.wait_until(lambda: len(starts.read_text().split()) == len(before) + 1)
        window.wait_until(lambda: subprocess.run(f"kill -0 {before[-1]}", shell=True).returncode != 0)
        window.type("Hello to the whole wrold. ")
        expect(window.squiggles).to_have_count(2)

    def test_settings_apply_at_once(self, window):
        window.open("settings.py", "# The color was a mistkae, so write to anna@gmial.com today.")
        expect(window.squiggles).to_have_count(2)
        for settings, count in [
            ({"refuso.level": "warning"}, 1),
            ({"refuso.languages": ["en-GB"]}, 3),
            ({"refuso.words": ["mistkae"]}, 1),
            ({}, 2),
        ]:
            window.configure(settings)
            expect(window.squiggles).to_have_count(count)

    def test_one_file_type_can_be_turned_off(self, window):
        window.open("off.py", "# This is a mistkae.")
        expect(window.squiggles).to_have_count(1)
        window.configure({"refuso.fileTypes": {"python": False}})
        expect(window.squiggles).to_have_count(0)
        window.open("on.md", "This is a mistkae.")
        expect(window.squiggles).to_have_count(1)
        window.open("off.py", "# This is a mistkae.")
        expect(window.status).to_be_hidden()
        expect(window.squiggles).to_have_count(0)
        window.configure({})
        expect(window.squiggles).to_have_count(1)

    def test_an_unsaved_file(self, window):
        window.run("File: New Untitled Text File")
        expect(window.editor.locator(".tab.active")).to_contain_text("Untitled")
        window.type("I did not recieve it. ")
        window.open_quick_fixes()
        expect(window.menu.filter(has_text="personal dictionary")).to_have_count(1)
        window.choose("receive")
        window.expect_text("I did not receive it.")

    def test_a_notebook(self, window):
        code = {
            "cell_type": "code",
            "metadata": {},
            "outputs": [],
            "source": ["x = 1  # I did not recieve it."],
        }
        notebook = {"cells": [code], "metadata": {"language_info": {"name": "python"}}, "nbformat": 4}
        window.open("book.ipynb", json.dumps(notebook))
        cell = window.page.locator(".cell-editor-container")
        window.open_quick_fixes(cell.locator(".squiggly-warning"))
        window.choose("receive")
        expect(cell.locator(".view-line")).to_have_text("x = 1 # I did not receive it.")
        expect(cell.locator(".squiggly-warning")).to_have_count(0)

    def test_the_commit_message_box(self, window):
        window.run("Source Control: Focus on Changes View")
        box = window.page.locator(".scm-editor")
        box.click()
        window.type("Fix the mistkae ")
        window.open_quick_fixes(box.locator(".squiggly-warning"))
        window.choose("mistake")
        expect(box.locator(".view-lines")).to_have_text("Fix the mistake")


def test_finding_the_program_and_workspace_trust(vsix, refuso_program, tmp_path, project):
    from_workspace = write_launcher(project / "tools" / "refuso", refuso_program)
    (project / ".vscode").mkdir()
    chosen = {"refuso.path": str(project / "tools" / "refuso")}
    (project / ".vscode" / "settings.json").write_text(json.dumps(chosen), encoding="utf-8")

    with workbench(tmp_path, project, vsix, trusted=False) as window:
        window.open("letter.txt", "I did not recieve your letter.")
        missing = window.notifications.filter(has_text="pipx install")
        expect(missing).to_be_visible()
        expect(window.status).to_have_attribute("aria-label", re.compile("not found"))

        from_pipx = write_launcher(tmp_path / "home" / ".local" / "bin" / "refuso", refuso_program)
        window.status.click()
        expect(window.squiggles).to_have_count(1)
        assert from_pipx.exists()

        window.configure({"refuso.path": "tools/refuso"})
        expect(window.notifications.filter(has_text="folder that you trust")).to_be_visible()
        window.configure({})
        expect(window.squiggles).to_have_count(1)
        assert not from_workspace.exists()

        window.run("Workspaces: Manage Workspace Trust")
        window.page.locator(
            ".workspace-trust-editor .monaco-button", has_text=re.compile("^Trust")
        ).first.click()
        window.wait_until(from_workspace.exists)

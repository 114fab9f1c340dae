"""What the clients declare, held to what the server does. These need no editor."""

import json
import tomllib
from pathlib import Path

from refuso.finding import Severity
from refuso.syntax import LANGUAGE_IDS
from refuso_server import __version__

EDITORS = Path(__file__).parents[2] / "editors"
EXTENSION = json.loads((EDITORS / "vscode" / "package.json").read_text(encoding="utf-8"))
SETTINGS = EXTENSION["contributes"]["configuration"]["properties"]


def test_vscode_is_on_for_every_kind_of_file():
    assert SETTINGS["refuso.fileTypes"]["default"] == dict.fromkeys(LANGUAGE_IDS, True)


def test_vscode_offers_every_level():
    assert set(SETTINGS["refuso.level"]["enum"]) == {"", *(severity.value for severity in Severity)}


def test_vscodes_defaults_do_not_override_the_personal_settings():
    assert not any(SETTINGS[f"refuso.{key}"]["default"] for key in ("languages", "level", "words"))


def test_the_extension_has_the_version_of_the_program():
    assert EXTENSION["version"] == __version__


def test_the_lock_file_names_no_registry():
    lock = json.loads((EDITORS / "vscode" / "package-lock.json").read_text(encoding="utf-8"))
    assert [name for name, package in lock["packages"].items() if "resolved" in package] == []


def test_helix_names_only_kinds_that_we_read():
    languages = tomllib.loads((EDITORS / "helix" / "languages.toml").read_text(encoding="utf-8"))["language"]
    assert {language["name"] for language in languages} <= set(LANGUAGE_IDS)
    assert all("refuso" in language["language-servers"] for language in languages)


def test_the_manual_lists_every_vscode_setting_and_command():
    manual = (EDITORS.parent / "docs" / "editors.md").read_text(encoding="utf-8")
    names = [*SETTINGS, *(command["title"] for command in EXTENSION["contributes"]["commands"])]
    assert [name for name in names if name not in manual] == []

"""Remakes docs/images/quick-fix.png in real VS Code. It needs what test_vscode.py needs."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect
from workbench import pack_extension, workbench

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "quick-fix.png"
LETTER = """\
Torno in citta domani, perchè oggi piove.

The wedding is on Monday 12 June 2027.
My friends said thay were coming by train.
"""
SETTINGS = {
    "breadcrumbs.enabled": False,
    "editor.cursorBlinking": "solid",
    "editor.fontSize": 15,
    "editor.lightbulb.enabled": "off",
    "editor.occurrencesHighlight": "off",
    "editor.selectionHighlight": False,
    "workbench.activityBar.location": "hidden",
}


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        project = folder / "letters"
        project.mkdir()
        (project / "refuso.toml").touch()
        options = {"search_path": [Path(sys.executable).parent], "settings": SETTINGS}
        view = {"viewport": {"width": 860, "height": 420}, "device_scale_factor": 1.5}
        with workbench(folder, project, pack_extension(folder), **options, **view) as window:
            window.press("ControlOrMeta+b")
            window.open("letter.txt", LETTER)
            expect(window.squiggles).to_have_count(4)
            window.press("ControlOrMeta+End", *["ArrowLeft"] * 25, "ControlOrMeta+.")
            expect(window.menu.first).to_contain_text("they")
            window.page.mouse.move(0, 0)
            area = window.editor.bounding_box()
            area["height"] = view["viewport"]["height"] - area["y"]  # down to the status bar
            window.page.screenshot(path=PICTURE, clip=area, animations="disabled")


if __name__ == "__main__":
    main()

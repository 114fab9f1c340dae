import re
import shutil
import subprocess
from pathlib import Path

import pytest

from refuso.syntax import LANGUAGE_IDS

HERE = Path(__file__).parent
PLUGIN = HERE.parents[1] / "editors" / "neovim"


@pytest.fixture
def neovim(need, tmp_path, project, terminal_environment):
    """Runs Lua in a Neovim that has editors/neovim as a plugin, and no configuration."""
    program = need(shutil.which("nvim"), "nvim")
    shutil.copytree(PLUGIN, tmp_path / "data/nvim/site/pack/spelling/start/refuso")

    def run(steps):
        script = tmp_path / "steps.lua"
        script.write_text(f"local user = dofile(arg[1])\n{steps}", encoding="utf-8")
        command = [program, "--headless", "-n", "-u", "NORC", "-l", script, HERE / "neovim_user.lua"]
        done = subprocess.run(
            command, cwd=project, env=terminal_environment, capture_output=True, encoding="utf-8", timeout=200
        )
        assert done.returncode == 0, done.stderr

    return run


def test_it_is_on_for_every_file_type_that_both_know(neovim, project):
    neovim("""
        vim.fn.writefile(vim.lsp.config.refuso.filetypes, "enabled")
        vim.fn.writefile(vim.fn.getcompletion("", "filetype"), "known")
    """)
    enabled, known = (set((project / name).read_text().split()) for name in ("enabled", "known"))
    assert known & set(LANGUAGE_IDS) <= enabled <= set(LANGUAGE_IDS)


def test_quick_fix_after_wide_characters_and_a_form_feed(neovim, project):
    letter = project / "letter.txt"
    letter.write_bytes("A new\fpage.\r\nThe café 😀 did not recieve your letter.\r\n".encode())
    neovim("""
        vim.cmd.edit("letter.txt")
        user.sees({ "recieve" })
        user.chooses("recieve", "receive")
        user.sees({})
        vim.cmd.write()
    """)
    assert letter.read_bytes().decode() == "A new\fpage.\r\nThe café 😀 did not receive your letter.\r\n"


def test_adding_words_clears_them_in_every_buffer_and_lasts(neovim, project, personal_folder):
    (project / "a.md").write_text("I did not recieve it becuase of a mistkae.\n", encoding="utf-8")
    (project / "b.py").write_text("# We recieve letters from the whole wrold.\n", encoding="utf-8")
    neovim("""
        vim.cmd.edit("b.py")
        user.sees({ "recieve", "wrold" })
        vim.cmd.edit("a.md")
        user.sees({ "becuase", "mistkae", "recieve" })
        user.chooses("recieve", "project dictionary")
        user.sees({ "becuase", "mistkae" })
        user.chooses("becuase", "personal dictionary")
        user.sees({ "mistkae" })
        vim.cmd.buffer("b.py")
        user.sees({ "wrold" })
    """)
    assert (personal_folder / "words.txt").read_text(encoding="utf-8").split() == ["becuase"]
    shutil.rmtree(personal_folder)
    neovim('vim.cmd.edit("a.md"); user.sees({ "becuase", "mistkae" })')


def test_a_buffer_is_checked_once_it_has_a_name(neovim, project):
    (project / "refuso.toml").unlink()
    (project / "other.txt").write_text("This is a mistkae.\n", encoding="utf-8")
    neovim("""
        local unnamed = vim.api.nvim_get_current_buf()
        vim.fn.setline(1, "Hello to the whole wrold.")
        vim.bo.filetype = "markdown"
        vim.cmd.split("other.txt")
        user.sees({ "mistkae" })
        assert(#vim.lsp.get_clients({ bufnr = unnamed }) == 0, "an unnamed buffer is checked")
        vim.cmd("close | write named.md | edit")
        user.sees({ "wrold" })
    """)


def documented_lua(marker):
    manual = (HERE.parents[1] / "docs" / "editors.md").read_text(encoding="utf-8")
    (example,) = (block for block in re.findall(r"```lua\n(.*?)```", manual, re.DOTALL) if marker in block)
    return example


def test_the_documented_settings_apply(neovim, project):
    (project / "letter.txt").write_text("The color of the kubelet was a mistkae.\n", encoding="utf-8")
    neovim(documented_lua("settings") + 'vim.cmd.edit("letter.txt"); user.sees({ "color", "mistkae" })')


def test_the_documented_fix_all_applies(neovim, project):
    letter = project / "letter.txt"
    letter.write_text("I did not recieve the letter of 31/02/2026.\n", encoding="utf-8")
    neovim(f"""
        vim.cmd.edit("letter.txt")
        user.sees({{ "31/02/2026", "recieve" }})
        {documented_lua("fixAll")}
        user.sees({{ "31/02/2026" }})
        vim.cmd.write()
    """)
    assert letter.read_text(encoding="utf-8") == "I did not receive the letter of 31/02/2026.\n"

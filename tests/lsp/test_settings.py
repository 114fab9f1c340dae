"""Word lists and settings, from files and from the editor."""

import shutil

import pytest

from lsp.editor import CAPABILITIES
from refuso.model.pack import BUILT_IN

TEXT = "It was a mistkae to say hello to the whole wrold.\n"
BOTH = ["mistkae", "wrold"]


def warnings(editor):
    return [params["message"] for params in editor.sent("window/showMessage")]


async def test_an_added_word_is_saved_and_applies_to_every_file_it_covers(
    launch, project, tmp_path, personal_folder
):
    editor = await (await launch()).initialize(folders=[project])
    first, second, loose = (
        editor.open(path.as_uri(), TEXT)
        for path in (project / "a.txt", project / "sub/b.md", tmp_path / "c.txt")
    )
    await editor.choose(first, "mistkae", "project dictionary")
    assert (project / "refuso-words.txt").read_text() == "mistkae\n"
    await editor.until_underlined(first, ["wrold"])
    await editor.until_underlined(second, ["wrold"])
    assert await editor.underlined(loose) == BOTH

    offered = [action["title"] for action in await editor.actions(loose, "wrold") if "command" in action]
    assert offered == ['Add "wrold" to personal dictionary']
    await editor.choose(loose, "wrold", "personal dictionary")
    assert (personal_folder / "words.txt").read_text() == "wrold\n"
    await editor.until_underlined(second, [])
    await editor.until_underlined(loose, ["mistkae"])
    assert await editor.quit() == 0


@pytest.mark.asyncio(loop_scope="module")
async def test_a_word_that_cannot_be_saved_gives_the_reason(editor, project, tmp_path):
    async def refusal(*arguments):
        command = {"command": "refuso.addToProjectDictionary", "arguments": arguments}
        return (await editor.refusal("workspace/executeCommand", command))["message"]

    uri = (project / "a.txt").as_uri()
    assert "not one word" in await refusal("two\nlines", uri)
    assert "not in a project" in await refusal("word", (tmp_path / "a.txt").as_uri())
    assert "Expected a word" in await refusal(["word"], uri)
    assert not (project / "refuso-words.txt").exists()
    (project / "refuso-words.txt").mkdir()
    assert "refuso-words.txt" in await refusal("word", uri)
    # Some editors only log a failed command.
    assert any("cannot add “word”" in message for message in warnings(editor))


@pytest.mark.asyncio(loop_scope="module")
async def test_files_changed_on_disk_apply_though_the_editor_watches_none(editor, project):
    uri = editor.open((project / "a.txt").as_uri(), TEXT)
    assert await editor.underlined(uri) == BOTH
    (project / "refuso-words.txt").write_text("wrold\n")
    await editor.until_underlined(uri, ["mistkae"])
    (project / "refuso.toml").write_text('exclude = ["a.txt"]\n')
    await editor.until_underlined(uri, [])
    (project / "refuso.toml").unlink()
    (project / "refuso-words.txt").unlink()
    await editor.until_underlined(uri, BOTH)


@pytest.mark.asyncio(loop_scope="module")
async def test_a_bad_setting_shows_one_message_and_checking_carries_on(editor, project):
    (project / "refuso.toml").write_text('levle = "warning"\nwords = ["wrold"]\n')
    uris = [editor.open((project / name).as_uri(), TEXT) for name in ("a.txt", "b.txt")]
    for uri in uris:
        assert await editor.underlined(uri) == ["mistkae"]
    (project / "refuso-words.txt").write_text("mistkae\n")
    await editor.until_underlined(uris[0], [])
    [message] = [message for message in warnings(editor) if "levle" in message]
    assert "refuso.toml" in message and "level" in message


@pytest.mark.asyncio(loop_scope="module")
async def test_what_cannot_be_taken_from_another_tools_settings_is_said_once(editor, project):
    (project / "cspell.json").write_text("{ broken")
    for name in ("a.txt", "b.txt"):
        assert await editor.underlined(editor.open((project / name).as_uri(), TEXT)) == BOTH
    [note] = [params for params in editor.sent("window/showMessage") if "cspell.json" in params["message"]]
    assert note["type"] == 3


async def test_a_truncated_pack_is_named_and_other_projects_are_checked(launch, project):
    shutil.copytree(BUILT_IN / "en", project / "mine")
    (project / "mine/lexicon.bin").write_bytes(b"cut")
    (project / "refuso.toml").write_text('packs = ["mine"]\n')
    editor = await (await launch()).initialize(initializationOptions={"refuso": {}})
    assert await editor.diagnostics(editor.open((project / "a.txt").as_uri(), TEXT)) == []
    assert await editor.underlined(editor.open("untitled:a", TEXT)) == BOTH
    [message] = warnings(editor)
    assert "mine is damaged" in message
    assert (await editor.quit(), await editor.log()) == (0, "")


async def test_the_editors_settings_by_each_way_and_for_each_root(launch, tmp_path):
    one, two, three = (tmp_path / name for name in ("one", "two", "three"))
    capabilities = {**CAPABILITIES, "workspace": {"configuration": True}}
    options = {
        "words": ["mistkae", "lone\ud83d"],
        "languages": [],
        "level": None,
        "path": "",
        "fileTypes": ["a"],
        "trace": {"a": 1},
    }
    editor = await (await launch()).initialize(capabilities, [one, two], initializationOptions=options)
    a, b, c = (editor.open((folder / "a.txt").as_uri(), TEXT) for folder in (one, two, three))
    assert await editor.underlined(a) == ["wrold"]

    editor.notify("workspace/didChangeConfiguration", {"settings": {"refuso": {"words": ["wrold"]}}})
    await editor.until_underlined(a, ["mistkae"])

    editor.settings = {
        one.as_uri(): {"words": []},
        two.as_uri(): {"words": BOTH},
        three.as_uri(): {"words": BOTH},
    }
    editor.notify("workspace/didChangeConfiguration", {"settings": None})
    await editor.until_underlined(a, BOTH)
    await editor.until_underlined(b, [])
    await editor.until_underlined(c, ["mistkae"])

    event = {"added": [{"uri": three.as_uri(), "name": ""}], "removed": [{"uri": two.as_uri(), "name": ""}]}
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": event})
    await editor.until_underlined(c, [])
    await editor.until_underlined(b, ["mistkae"])
    assert warnings(editor) == []

    one.mkdir()
    await editor.choose(a, "wrold", "project dictionary")
    assert (one / "refuso-words.txt").read_text() == "wrold\n"

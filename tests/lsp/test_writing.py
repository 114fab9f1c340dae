"""What the writer gets."""

import pytest

from refuso_server.lsp.locations import file_path

pytestmark = pytest.mark.asyncio(loop_scope="module")

LETTER = "Dear Ann,\n\nI made a mistkae in the last letter, and I am sorry about it.\n"


@pytest.fixture
def uri(project):
    return (project / "letter.txt").as_uri()


async def test_a_typo_is_underlined_and_fixed_from_the_menu(editor, uri):
    editor.open(uri, LETTER)
    [diagnostic] = await editor.diagnostics(uri)
    assert diagnostic["range"] == {"start": {"line": 2, "character": 9}, "end": {"line": 2, "character": 16}}
    assert (diagnostic["source"], diagnostic["code"], diagnostic["severity"]) == ("refuso", "misspelling", 2)
    assert "mistake" in diagnostic["message"]

    actions = await editor.actions(uri, "mistkae")
    corrections = [action for action in actions if action["title"].startswith("Change to")]
    assert corrections == actions[: len(corrections)] and len(corrections) <= 5
    assert [action.get("isPreferred", False) for action in actions] == [True] + [False] * (len(actions) - 1)
    assert actions[0]["diagnostics"] == [diagnostic]
    await editor.apply(actions[0])
    assert editor.texts[uri] == LETTER.replace("mistkae", "mistake")
    assert await editor.diagnostics(uri) == []


async def test_a_diagnostic_links_to_its_rule(editor, uri):
    editor.open(uri, "The deadline is February 30, 2026.")
    [diagnostic] = await editor.diagnostics(uri)
    href = diagnostic["codeDescription"]["href"]
    assert href.endswith("rules.md#date-invalid")
    assert "date-invalid" in file_path(href).read_text(encoding="utf-8")


async def test_closing_a_file_clears_its_diagnostics(editor, uri):
    editor.open(uri, LETTER)
    await editor.diagnostics(uri)
    editor.close(uri)
    await editor.wait_for(lambda m: m.get("params") == {"uri": uri, "diagnostics": []})


async def test_no_actions_and_no_hover_away_from_a_finding(editor, uri):
    editor.open(uri, LETTER)
    assert await editor.actions(uri, "sorry") == []
    assert await editor.hover(uri, "sorry") is None


async def test_an_edit_names_the_version_that_it_is_for(editor, uri):
    editor.open(uri, LETTER)
    editor.change(uri, (0, 0, "😀\n"))
    [change] = (await editor.actions(uri, "mistkae"))[0]["edit"]["documentChanges"]
    assert change["textDocument"] == {"uri": uri, "version": 2}
    assert editor.words(uri, change["edits"]) == ["mistkae"]


async def test_every_occurrence(editor, uri):
    text = "We recieve mail every day.\n\nRecieve calls from the whole wrold.\n"
    editor.open(uri, text)
    await editor.choose(uri, "recieve", "2 occurrences")
    assert editor.texts[uri] == text.replace("ecieve", "eceive")
    assert not any("occurrences" in action["title"] for action in await editor.actions(uri, "wrold"))


async def test_every_occurrence_renames_nothing(editor, project):
    code = "def recieve_mail(): pass\n\nrecieve_mail()\n"
    comments = "# We recieve mail every day.\n\n# They recieve calls all the time.\n"
    uri = editor.open((project / "a.py").as_uri(), comments + code)
    assert await editor.underlined(uri) == ["recieve"] * 3
    await editor.choose(uri, "recieve", "2 occurrences")
    assert editor.texts[uri] == comments.replace("recieve", "receive") + code


async def test_fix_all_leaves_names_strings_and_dates_alone(editor, project):
    text = "def recieve_mail():\n    # We recieve the mail on 31/02/2026.\n"
    text += '    print("We recieve the mail here.")\n'
    uri = editor.open((project / "a.py").as_uri(), text, "python")
    assert await editor.underlined(uri) == ["recieve", "recieve", "31/02/2026", "recieve"]
    [action] = await editor.actions(uri, only=["source.fixAll"])
    await editor.apply(action)
    assert editor.texts[uri] == text.replace("# We recieve", "# We receive")
    assert await editor.actions(uri, only=["source.fixAll"]) == []


async def test_fix_all_leaves_a_text_with_a_nul_alone_as_fix_does(editor, uri):
    editor.open(uri, "We recieve the mail every day.\n\n\0")
    assert await editor.underlined(uri) == ["recieve"]
    assert await editor.actions(uri, only=["source.fixAll"]) == []


@pytest.mark.parametrize(
    ("only", "kinds"),
    [
        (None, {"quickfix"}),
        (["quickfix"], {"quickfix"}),
        (["source"], {"source.fixAll.refuso"}),
        (["source.fixAll.refuso"], {"source.fixAll.refuso"}),
        (["quickfix", "source.fixAll"], {"quickfix", "source.fixAll.refuso"}),
        (["refactor", "source.fix", "source.fixAll.eslint", "quick"], set()),
    ],
)
async def test_only_the_kinds_asked_for(editor, uri, only, kinds):
    editor.open(uri, "We recieve the mail every day.")
    assert {action["kind"] for action in await editor.actions(uri, "recieve", only=only)} == kinds


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("a.md", "It was\na mistkae here.⟦ <!-- refuso:disable-line -->⟧  \nSorry.\n"),
        ("a.md", "⟦<!-- refuso:disable-next-line -->\n⟧# It was a mistkae\n"),
        ("a.md", "| One | Two |\n|---|---|\n| It was a mistkae | yes⟦ <!-- refuso:disable-line -->⟧ |\n"),
        ("a.py", "if x:\r\n⟦    # refuso:disable-next-line\r\n⟧    y = 1  # It was a mistkae.\r\n"),
        ("a.rs", "⟦// refuso:disable-next-line\n⟧/// It was a mistkae.\nfn main() {}\n"),
        ("a.css", "/* It was\n   a mistkae of mine⟦ refuso:disable-line⟧\n   to do so. */\n"),
        ("a.tex", "It was\n⟦% refuso:disable-next-line\n⟧a mistkae of mine.\n"),
        ("a.rst", "⟦.. refuso:disable-next-line\n\n⟧It was a mistkae.\n"),
    ],
)
async def test_ignore_on_this_line(editor, project, name, marked):
    text = marked[: marked.index("⟦")] + marked[marked.index("⟧") + 1 :]
    uri = editor.open((project / name).as_uri(), text)
    await editor.choose(uri, "mistkae", "Ignore on this line")
    assert editor.texts[uri] == marked.replace("⟦", "").replace("⟧", "")
    assert await editor.diagnostics(uri) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "It was a mistkae.\n"),
        ("a.py", 'print("""I am sorry to say that\nit was a mistkae of mine\nto do so.""")\n'),
        ("a.py", 'x = y + \\\n    "It was a mistkae of mine."\n'),
        ("a.html", '<img\n  alt="It was a mistkae"\n  src="a.png">\n'),
        ("a.bib", "@book{a,\n  title = {It was a mistkae},\n}\n"),
    ],
)
async def test_no_ignore_where_a_comment_would_do_damage(editor, project, name, text):
    uri = editor.open((project / name).as_uri(), text)
    titles = [action["title"] for action in await editor.actions(uri, "mistkae")]
    assert 'Change to "mistake"' in titles and "Ignore on this line" not in titles


async def test_the_word_being_typed_is_underlined_when_it_is_finished(editor, uri):
    editor.open(uri, "It was a mistkae to say hello to the ")
    for letter in "wrold":
        editor.type(uri, letter)
        await editor.diagnostics(uri)
        assert editor.words(uri, editor.published(uri)[0]) == ["mistkae"]
    editor.type(uri, " ")
    await editor.diagnostics(uri)
    assert editor.words(uri, editor.published(uri)[0]) == ["mistkae", "wrold"]


async def test_the_word_being_typed_is_underlined_after_a_pause(editor, uri):
    editor.open(uri, "Say hello to the whole wrol")
    editor.type(uri, "d")
    await editor.until_underlined(uri, ["wrold"])
    assert editor.published(uri)[0] == []


async def test_a_pasted_sentence_is_underlined_at_once(editor, uri):
    editor.open(uri, "")
    editor.type(uri, "Say hello to the whole wrold")
    await editor.diagnostics(uri)
    assert editor.words(uri, editor.published(uri)[0]) == ["wrold"]


async def test_hover_gives_the_candidates_and_the_slip(editor, uri):
    editor.open(uri, LETTER)
    hover = await editor.hover(uri, "mistkae")
    assert editor.words(uri, [hover]) == ["mistkae"]
    assert hover["contents"]["kind"] == "markdown"
    _, candidates, slip = hover["contents"]["value"].split("\n\n")
    assert candidates.startswith("- mistake: ") and candidates.splitlines()[0].endswith("%")
    assert "\\" not in hover["contents"]["value"]
    assert slip == 'Suspected slip: "ak" swapped to "ka".'


async def test_hover_shows_markup_in_the_users_text_as_text(editor, project, uri):
    (project / "refuso.toml").write_text('[flagged]\nletter = "![x](command:y) <b>"\n')
    editor.open(uri, LETTER)
    value = (await editor.hover(uri, "letter"))["contents"]["value"]
    assert r"- !\[x\](command:y) \<b>" in value and "[x]" not in value


async def test_a_notebook_is_checked_cell_by_cell(editor, project):
    notebook = (project / "a.ipynb").as_uri()
    prose, code, added = (f"vscode-notebook-cell://127.0.0.1:8080{notebook[7:]}#{n}" for n in range(3))
    (project / "refuso.toml").write_text('words = ["wrold"]\n')
    cells = [
        editor.item(prose, "It was a mistkae to use `recieve` in this wrold.", "markdown"),
        editor.item(code, "os.recieve()  # It was a mistkae.", "python"),
    ]
    document = {"uri": notebook, "notebookType": "jupyter-notebook", "version": 1, "cells": []}
    editor.notify("notebookDocument/didOpen", {"notebookDocument": document, "cellTextDocuments": cells})
    assert await editor.underlined(prose) == await editor.underlined(code) == ["mistkae"]

    version, changes = editor.changes(prose, (9, 16, "mistake"))
    structure = {
        "array": {"start": 1, "deleteCount": 1, "cells": [{"kind": 1, "document": added}]},
        "didOpen": [editor.item(added, "We recieve the mail.", "markdown")],
        "didClose": [{"uri": code}],
    }
    change = {"cells": {"structure": structure, "textContent": [{"document": version, "changes": changes}]}}
    editor.notify(
        "notebookDocument/didChange", {"notebookDocument": {"uri": notebook, "version": 2}, "change": change}
    )
    assert await editor.underlined(prose) == []
    assert await editor.underlined(added) == ["recieve"]
    await editor.wait_for(lambda m: m.get("params") == {"uri": code, "diagnostics": []})

    closed = {"notebookDocument": {"uri": notebook}, "cellTextDocuments": [{"uri": prose}, {"uri": added}]}
    editor.notify("notebookDocument/didClose", closed)
    await editor.wait_for(lambda m: m.get("params") == {"uri": added, "diagnostics": []})


async def test_an_unsaved_text_is_read_as_its_language_id_says(editor):
    uri = editor.open("untitled:Untitled-1", "It was a mistkae to call `recieve` there.", "markdown")
    assert await editor.underlined(uri) == ["mistkae"]


async def test_the_status_follows_the_languages(editor, uri):
    editor.open(uri, "The train leaves at noon and arrives in the evening.\n\n")
    await editor.wait_for(lambda m: m.get("params") == {"uri": uri, "languages": ["en"]})
    editor.type(
        uri, "Il treno parte a mezzogiorno e arriva in serata, come tutti i giorni della settimana.\n"
    )
    await editor.wait_for(lambda m: m.get("params") == {"uri": uri, "languages": ["it", "en"]})

import pytest
import pytest_asyncio

from lsp.editor import Editor


@pytest.fixture
async def launch():
    """Starts servers of the test's own, and ends them afterwards."""
    editors = []

    async def start(*command):
        editors.append(await Editor.launch(*command))
        return editors[-1]

    yield start
    for editor in editors:
        await editor.kill()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def editor():
    """One server for a whole module, since starting it takes longer than most tests."""
    editor = await Editor.launch()
    yield await editor.initialize(initializationOptions={"status": True})
    assert await editor.quit() == 0
    assert await editor.log() == ""
    await editor.kill()


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project" / ".git").mkdir(parents=True)
    return tmp_path / "project"

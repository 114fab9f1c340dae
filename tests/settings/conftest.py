import pytest

from refuso.settings.project import Resolver


@pytest.fixture
def root(tmp_path):
    (tmp_path / "project/.git").mkdir(parents=True)
    return tmp_path / "project"


@pytest.fixture
def resolve(root):
    """Writes files into a repository, and gives the settings in force for one path in it."""

    def run(files, name="a.md", **sources):
        for file, content in files.items():
            (root / file).parent.mkdir(parents=True, exist_ok=True)
            (root / file).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Resolver(**sources).resolve(root / name)

    return run

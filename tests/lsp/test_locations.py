from pathlib import Path, PureWindowsPath

import pytest

from refuso_server.lsp.locations import file_path, locate


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///c%3A/Users/Ann/my%20letter.txt", r"C:\Users\Ann\my letter.txt"),
        ("file:///C:/citt%C3%A0/a%23b;c.txt", r"C:\città\a#b;c.txt"),
        ("file:/C:/a.txt", r"C:\a.txt"),
        ("file://localhost/C:/a.txt", r"C:\a.txt"),
        ("file://server/share/a.txt", r"\\server\share\a.txt"),
    ],
)
def test_windows_uris(uri, path):
    assert PureWindowsPath(str(file_path(uri, windows=True))) == PureWindowsPath(path)


@pytest.mark.parametrize("name", ["a b.txt", "100%.txt", "a#b;c.txt", "città 😀.txt"])
def test_a_path_survives_its_uri(tmp_path, name):
    assert locate((tmp_path / name).as_uri()).path == tmp_path / name


@pytest.mark.parametrize(
    "uri", ["", "file://", "file:///", "file://[", "file:///a%00b", "untitled:a", "git:/a.md?x"]
)
def test_uris_that_name_no_file(uri):
    assert locate(uri).path is None


def test_a_text_from_elsewhere_keeps_its_name():
    assert locate("git:/docs/read%20me.md?%7B%22ref%22%3A%22a/b.py%22%7D").name == "read me.md"


@pytest.mark.parametrize("host", ["", "//", "//127.0.0.1:45895", "//ssh-remote%2Bbox", "//wsl+Ubuntu"])
def test_a_cell_belongs_to_its_notebook_also_in_a_remote_window(host):
    assert locate(f"vscode-notebook-cell:{host}/a/b.ipynb#W0s", windows=False).path == Path("/a/b.ipynb")
    assert locate(f"vscode-notebook-cell:{host}/c%3A/b.ipynb#W0s", windows=True).path == Path("c:/b.ipynb")


def test_only_on_windows_may_a_cells_host_be_a_share():
    uri = "vscode-notebook-cell://server/a/b.ipynb#W0s"
    assert locate(uri, windows=True).path == Path("//server/a/b.ipynb")
    assert locate(uri, windows=False).path == Path("/a/b.ipynb")

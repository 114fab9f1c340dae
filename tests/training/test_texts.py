"""Reading a corpus, however it is packed and saved."""

import bz2
import gzip
import io
import lzma
import random
import tarfile
import zipfile

import pytest

from refuso.errors import LimitError, RefusoError
from refuso.training import download, texts
from refuso.training.texts import Texts, unwrap

TEXT = "Die Tür ist schön\nund groß.\n\nWo ist das Café?\n"
PARAGRAPHS = ["Die Tür ist schön und groß.", "Wo ist das Café?"]


def read(source, notes=None):
    report = (lambda line: None) if notes is None else notes.append
    return [line for piece in Texts(report).of(source) for line in piece.split("\n") if line]


def zipped(data, name="a/b.txt"):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
        archive.writestr("__MACOSX/b.txt", "left over")
    return buffer.getvalue()


def tarred(data, name="./a/b.txt"):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        entry = tarfile.TarInfo(name)
        entry.size = len(data)
        archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


PACKINGS = {
    "c.txt.gz": gzip.compress,
    "c.bz2": bz2.compress,
    "c.xz": lzma.compress,
    "c.zip": zipped,
    "c.tar": tarred,
    "c.tgz": lambda data: gzip.compress(tarred(data)),
    "c.tar.xz": lambda data: lzma.compress(tarred(bz2.compress(data), "b.txt.bz2")),
    "no suffix": lambda data: tarred(zipped(data), "b.zip"),
}


@pytest.mark.parametrize("name", PACKINGS)
def test_a_packed_file_reads_as_the_plain_one(tmp_path, name):
    (tmp_path / name).write_bytes(PACKINGS[name](TEXT.encode()))
    assert read(tmp_path / name) == PARAGRAPHS


@pytest.mark.parametrize("name", PACKINGS)
def test_a_truncated_archive_is_an_error(tmp_path, name):
    data = PACKINGS[name](random.Random(0).randbytes(20_000).hex(" ").encode())
    (tmp_path / name).write_bytes(data[: len(data) // 2])
    with pytest.raises(RefusoError, match="cannot read"):
        read(tmp_path / name)


def test_endless_packing_is_refused(tmp_path):
    data = b"text"
    for _ in range(6):
        data = gzip.compress(data)
    (tmp_path / "c").write_bytes(data)
    with pytest.raises(LimitError, match="packed more than"):
        read(tmp_path / "c")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " "])
def test_no_character_is_cut_between_chunks(tmp_path, monkeypatch, encoding, line_end):
    monkeypatch.setattr(texts, "_AT_ONCE", 37)
    (tmp_path / "c.txt").write_bytes((TEXT * 20).replace("\n", line_end).encode(encoding))
    assert " ".join(read(tmp_path / "c.txt")).split() == TEXT.split() * 20


@pytest.mark.parametrize(
    ("text", "paragraphs"),
    [
        ("one two\n  three.\r\n\r\nFour\n", "one two three.\nFour"),
        ("A sentence a line.\nAnd another!\n", "A sentence a line.\nAnd another!"),
        ("Title\n \nText", "Title\nText"),
        ("word " * 40 + "\nnext paragraph", "word " * 39 + "word\nnext paragraph"),
        ("der Bahn-\n  hof in Nord-\nAmerika -\nja", "der Bahnhof in Nord-Amerika - ja"),
    ],
)
def test_wrapped_lines_are_joined(text, paragraphs):
    assert unwrap(text) == paragraphs


def test_a_folder_gives_its_prose_and_says_what_it_left(tmp_path):
    files = {
        "a.md": b"# Title\n\nSome *plain*\nwords.\n\n```\ncodeword\n```\n",
        "b/page.html.gz": gzip.compress(b"<script>var x</script><p>Caf&eacute; <b>here</b></p>"),
        "c.py": b"# A comment.\nname = 'a string'\n",
        "d.png": b"\x89PNG\0\0\0data",
        "passwords.txt": b"private",
        ".git/config": b"hidden",
        "old/pack.json": b"{}",
        "wiki_00": b"No suffix.",
    }
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    notes = []
    assert read(tmp_path, notes) == ["Title", "Some plain words.", "Café here", "A comment.", "No suffix."]
    for name in ("d.png", "passwords.txt", ".git", "old"):
        assert any(note.startswith("skipped") and str(tmp_path / name) in note for note in notes)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "no text"), (b" \n", "no text"), ("text".encode("utf-16-le"), "UTF-16"), (b"%PDF-1.4", "binary")],
)
def test_a_source_with_no_text_is_an_error(tmp_path, data, cause):
    (tmp_path / "c").write_bytes(data)
    with pytest.raises(RefusoError, match=cause):
        read(tmp_path / "c")


def test_stray_controls_are_dropped_and_a_guessed_encoding_is_told(tmp_path):
    (tmp_path / "c").write_bytes(TEXT.replace("Tür", "\x1b[1mTür\0").encode("cp1252"))
    notes = []
    assert read(tmp_path / "c", notes) == PARAGRAPHS
    assert "read as windows-1252" in notes[-1]


def test_the_limit_counts_unpacked_text(tmp_path, monkeypatch):
    monkeypatch.setattr(texts, "MOST_CHARACTERS", 10_000)
    (tmp_path / "c.gz").write_bytes(gzip.compress(b"word " * 5000))
    with pytest.raises(LimitError, match="10,000 characters"):
        read(tmp_path / "c.gz")


def test_a_url_is_fetched_once(site):
    (site.folder / "für alle.txt.gz").write_bytes(gzip.compress(TEXT.encode()))
    notes = []
    for _ in range(2):
        assert read(f"{site.url}/für alle.txt.gz?token=abc", notes) == PARAGRAPHS
    assert len(site.requests) == 1
    assert not any("token=abc" in note for note in notes)


def test_a_web_page_is_read_as_one(site):
    (site.folder / "index.html").write_text("<style>p {}</style><p>Hello <i>there</i></p>")
    assert read(f"{site.url}/") == ["Hello there"]


@pytest.mark.parametrize(("path", "cause"), [("missing", "404"), ("cut-short", "closed"), ("big", "limit")])
def test_a_failed_download_is_not_cached(site, tmp_path, monkeypatch, path, cause):
    monkeypatch.setattr(download, "MOST_BYTES", 2000)
    (site.folder / "big").write_text("word " * 1000)
    with pytest.raises(RefusoError, match=cause):
        read(f"{site.url}/{path}")
    assert not any((tmp_path / "cache" / "corpora").iterdir())

import os
import subprocess
import sys

import pytest

from refuso import RefusoError
from refuso.settings.wordlist import add_word, read_words


def test_lists_from_editors_spreadsheets_and_hunspell(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text(
        '# Ours\n  etcd \t# why\n\nC#\n"kubelet",;\ncommit/SG\ncitta\u0300\xa0\nNew York', "utf-8"
    )
    assert read_words(path) == {"etcd", "C#", "kubelet", "commit", "città", "New", "York"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_adding_keeps_the_list_as_it_was_saved(tmp_path, encoding):
    path = tmp_path / "words.txt"
    path.write_bytes("# Però\r\netcd".encode(encoding))
    for word in ("città", "etcd", "citta\u0300"):
        add_word(path, word)
    assert path.read_bytes() == "# Però\r\netcd\r\ncittà\r\n".encode(encoding)
    assert os.listdir(tmp_path) == ["words.txt"]


@pytest.mark.parametrize("word", ["", "two words", "a\nb", "#a", "a\x1b", "\ud800"])
def test_only_a_word_is_added(tmp_path, word):
    with pytest.raises(RefusoError, match="not one word"):
        add_word(tmp_path / "words.txt", word)


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
@pytest.mark.parametrize("target", ["../victim", ".git/hooks/victim"])
def test_a_link_cannot_lead_the_write_astray(root, target):
    (root / "words.txt").symlink_to(target)
    with pytest.raises(RefusoError, match="cannot add"):
        add_word(root / "words.txt", "etcd", inside=root)
    assert not (root / target).exists()


def start_adding(path, setup, words):
    program = f"import os, sys, pathlib\nfrom refuso.settings.wordlist import add_word\n{setup}\n"
    program += "for word in sys.argv[2:]: add_word(pathlib.Path(sys.argv[1]), word)"
    return subprocess.Popen([sys.executable, "-c", program, path, *words])


def test_two_editors_at_once_lose_no_word(tmp_path):
    path = tmp_path / "new" / "words.txt"
    lists = [[f"{editor}{n}" for n in range(60)] for editor in "ab"]
    assert [process.wait() for process in [start_adding(path, "", words) for words in lists]] == [0, 0]
    assert sorted(path.read_text().split("\n")) == sorted(["", *lists[0], *lists[1]])


def test_a_kill_while_saving_leaves_the_list_whole_and_unlocked(tmp_path):
    path = tmp_path / "words.txt"
    add_word(path, "one")
    assert start_adding(path, "os.fsync = lambda _: os._exit(9)", ["two"]).wait() == 9
    add_word(path, "three")
    assert path.read_bytes() == b"one\nthree\n"

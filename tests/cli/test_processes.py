"""Workers, signals and pipes, which need real processes."""

import json
import os
import signal
import subprocess
import sys

import pytest

posix = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and signals")
TEXT = (
    "The second line has a mistkae in it.\n\n" + "All is well in the quiet garden behind the house.\n\n" * 600
)


@pytest.fixture
def tree(project):
    """Large enough for two workers."""
    return project({f"{n}.txt": TEXT for n in range(8)})


def start(setup, *arguments):
    program = f"import os, sys, time\n{setup}\nfrom refuso_server.main import main\nsys.exit(main())"
    return subprocess.Popen(
        [sys.executable, "-c", program, "--check", "--jobs", "2", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )


def in_workers(action):
    return (
        "from refuso import Checker\nparent, real = os.getpid(), Checker.documents\n"
        "def documents(self, files, *more):\n"
        "    if os.getpid() != parent:\n"
        f"        {action}\n"
        "    return real(self, files, *more)\n"
        "Checker.documents = documents"
    )


def test_spawned_workers_give_the_same_report_in_the_same_order(tree, check):
    alone = check("--jobs", "1", "--format", "json")
    out, _ = start(
        "import multiprocessing; multiprocessing.set_start_method('spawn')", "--format=json"
    ).communicate()
    assert json.loads(out) == alone.rows
    assert alone.paths == [f"{n}.txt" for n in range(8)]


@pytest.mark.parametrize("method", ["spawn", pytest.param("fork", marks=posix)])
def test_workers_share_one_large_file_and_give_the_same_report(project, check, method):
    paragraphs = (f"Letter {n} of 31 June has a mistkae. " + "All is well. " * 80 for n in range(250))
    project({"a.txt": "\n\n".join(paragraphs)})
    alone = check("--jobs", "1", "--format", "json").rows
    # The parent may only warm up, so the findings must be the workers'.
    setup = (
        f"import multiprocessing; multiprocessing.set_start_method('{method}')\n"
        "from refuso.model.speller import Speller\nparent, real = os.getpid(), Speller.read\n"
        "Speller.read = lambda s, p: real(s, p) if os.getpid() != parent or len(p) < 9 else os._exit(3)"
    )
    assert json.loads(start(setup, "--format=json").communicate()[0]) == alone
    assert len(alone) == 500


@posix
def test_a_large_file_is_still_checked_when_its_workers_die(project):
    project({"a.txt": TEXT * 8})
    setup = "from refuso_server.cli import pool\npool.read_passages = lambda *_: os._exit(9)"
    out, _ = start(setup, "--format=json").communicate(timeout=60)
    assert [row["text"] for row in json.loads(out)] == ["mistkae"] * 8


@posix
def test_a_file_that_kills_its_worker_stops_no_other(tree):
    process = start(
        in_workers("if any(name.endswith('3.txt') for _, name in files): os._exit(9)"), "--format=json"
    )
    out, err = process.communicate(timeout=60)
    assert [row["path"] for row in json.loads(out)] == [f"{n}.txt" for n in range(8) if n != 3]
    assert process.returncode == 2 and b"3.txt: the process that was checking it died" in err


@posix
@pytest.mark.parametrize(
    ("number", "whole_group", "status"),
    [(signal.SIGINT, True, 130), (signal.SIGTERM, False, 143), (9, False, -9)],
)
def test_a_signal_ends_the_workers_too(tree, number, whole_group, status):
    process = start(in_workers("os.write(1, b'.'); time.sleep(100)"))
    assert process.stdout.read(2) == b".."
    (os.killpg if whole_group else os.kill)(process.pid, number)
    # The pipes close only when the last worker is gone.
    assert process.communicate(timeout=30)[1] == b""
    assert process.returncode == status


@posix
@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (9, -9)])
def test_a_signal_in_the_middle_of_a_fix_loses_nothing(project, number, status):
    root = project({"a.txt": "We like the dog.\n", "refuso.toml": 'flagged = {dog = "cat"}'})
    process = start(f"os.fsync = lambda _: (os.kill(os.getpid(), {int(number)}), time.sleep(30))", "--fix")
    assert process.communicate(timeout=60)[1] == b""
    assert process.returncode == status
    assert (root / "a.txt").read_bytes() == b"We like the dog.\n"
    assert number == 9 or sorted(os.listdir(root)) == [".git", "a.txt", "refuso.toml"]


@posix
def test_a_closed_pipe_ends_quietly(tree):
    process = start("")
    process.stdout.close()
    assert process.stderr.read() == b""
    assert process.wait() == 141


@posix
def test_a_full_disk_under_the_report_is_trouble(project, server):
    project({"a.txt": TEXT})
    with open("/dev/full", "w") as full:
        done = subprocess.run([server, "--check"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "refuso: No space left on device\n")

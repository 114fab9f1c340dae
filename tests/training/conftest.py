import functools
import http.server
import json
import shutil
import subprocess
import sysconfig
import threading

import pytest

from refuso.training.train import train
from training import corpora

COMMAND = shutil.which("refuso", path=sysconfig.get_path("scripts"))


@pytest.fixture
def refuso(tmp_path, monkeypatch):
    """Runs the installed command in an empty folder. Gives its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        done = subprocess.run([COMMAND, *map(str, arguments)], input=stdin, capture_output=True, timeout=300)
        return done.returncode, *(out.decode().replace("\r\n", "\n") for out in (done.stdout, done.stderr))

    run.command = COMMAND
    return run


@pytest.fixture
def refuso_json(refuso):
    def run(*arguments, stdin=b""):
        code, output, errors = refuso(*arguments, "--json", stdin=stdin)
        assert code == 0, errors
        return json.loads(output)

    return run


@pytest.fixture(scope="session")
def german(tmp_path_factory):
    folder = tmp_path_factory.mktemp("german")
    (folder / "corpus.txt").write_text(corpora.german(), encoding="utf-8")
    return train(folder / "corpus.txt", folder / "de", tag="de", name="German")


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A web server on loopback, for the files in `site.folder`."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.path)
            if self.path != "/cut-short":
                return super().do_GET()
            self.send_response(200)
            self.send_header("Content-Length", "1000")
            self.end_headers()
            return self.wfile.write(b"Only the start")

        def log_message(self, *arguments):
            pass

    folder = tmp_path / "site"
    folder.mkdir()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    server = http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
    server.folder, server.requests, server.url = folder, [], f"http://127.0.0.1:{server.server_port}"
    thread = threading.Thread(target=server.serve_forever, args=(0.01,))
    thread.start()
    yield server
    server.shutdown()
    server.server_close()
    thread.join()

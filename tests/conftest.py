"""Keeps every test, and every program that it starts, away from the real user's settings and word list."""

import signal

import pytest


@pytest.fixture(autouse=True)
def personal_folder(tmp_path_factory, monkeypatch):
    """The folder of the personal refuso.toml and words.txt. It does not exist yet."""
    home = tmp_path_factory.mktemp("personal")
    monkeypatch.setenv("REFUSO_CONFIG_DIR", str(home / "refuso"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "cache"))
    for name in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return home / "refuso"


@pytest.fixture(autouse=True, scope="session")
def _interruptible():
    """A shell's background job ignores Ctrl-C, and so would every program that the tests start from it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def _no_real_settings_in_wider_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REFUSO_CONFIG_DIR", str(tmp_path_factory.mktemp("personal") / "refuso"))
        yield

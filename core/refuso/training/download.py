"""Fetch a corpus from the address that the user gave, once."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import Request, urlopen

import platformdirs

from refuso.errors import LimitError, RefusoError
from refuso.settings.files import reason

MOST_BYTES = 2_000_000_000
_SECONDS_OF_SILENCE = 30
_AT_ONCE = 1 << 20
_REPORT_EVERY = 20 * _AT_ONCE
_SUFFIXES = {"text/html": ".html", "application/xhtml+xml": ".html", "text/markdown": ".md"}


def is_url(source: str | Path) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def public(url: str) -> str:
    """The address without its query, which may hold a token."""
    return url.partition("?")[0].partition("#")[0]


def download(url: str, report: Callable[[str], None]) -> Path:
    """The cached copy. Its suffix says what kind of text it is, if the server or the address did."""
    cache = platformdirs.user_cache_path("refuso", appauthor=False) / "corpora"
    key = hashlib.sha256(url.encode(errors="replace")).hexdigest()[:32]
    if cached := next(cache.glob(f"{key}*"), None):
        report(f"using the copy of {public(url)} in {cached}")
        return cached
    try:
        if "@" in urlsplit(url).netloc:
            raise RefusoError("an address cannot hold a user name or password: download the file first")
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=cache) as scratch:
            draft = Path(scratch, "draft")
            copy = cache / (key + _fetch(url, draft, report))
            os.replace(draft, copy)
            return copy
    except HTTPError as error:
        cause = f"the server answered {error.code} {error.reason}"
    except (OSError, HTTPException, ValueError) as error:
        cause = reason(getattr(error, "reason", error))
    raise RefusoError(f"cannot download {public(url)}: {cause}")


def _fetch(url: str, draft: Path, report: Callable[[str], None]) -> str:
    """Returns the suffix that the file should have."""
    report(f"downloading {public(url)}")
    request = Request(quote(url, safe="%/:=&?~#+!$,;'@()*[]"), headers={"User-Agent": "refuso"})
    with urlopen(request, timeout=_SECONDS_OF_SILENCE) as response, draft.open("wb") as file:
        while file.tell() + (response.length or 0) <= MOST_BYTES:
            if not (data := response.read(_AT_ONCE)):
                break
            file.write(data)
            if file.tell() % _REPORT_EVERY == 0:
                report(f"downloaded {file.tell() // 10**6:,} MB")
        else:
            raise LimitError(f"{public(url)} is over the limit of {MOST_BYTES // 10**9} GB")
        if response.length:
            raise HTTPException(f"the connection closed {response.length:,} bytes early")
        suffixes = PurePosixPath(urlsplit(response.url).path).suffixes[-2:]
        named = "".join(suffix for suffix in suffixes if suffix[1:].isalnum() and len(suffix) < 12)
        return _SUFFIXES.get(response.headers.get_content_type(), named)

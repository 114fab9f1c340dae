"""The user's regular expressions. They run on RE2, which never backtracks."""

import re
import time
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from refuso.errors import LimitError, SettingsError

MAX_PROGRAM_SIZE = 10_000
MAX_SECONDS = 5.0


@lru_cache(maxsize=512)
def compile_pattern(pattern: str) -> Any:
    import re2

    options = re2.Options()
    options.log_errors = False
    options.never_capture = True
    try:
        compiled = re2.compile(f"(?m){pattern}", options)
    except (re2.error, UnicodeError) as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else "bad text"
        raise SettingsError(
            f"“{pattern[:80]}” is not a valid pattern ({cause.replace('(?m)', '')[:80]}); "
            "the syntax is RE2, with no look-around or back-references"
        ) from None
    if compiled.programsize > MAX_PROGRAM_SIZE:
        raise SettingsError(f"“{pattern[:80]}” is too complex a pattern")
    return compiled


def matched_spans(patterns: tuple[str, ...], text: str) -> Iterator[tuple[int, int]]:
    # Patterns are written for LF line ends, and RE2 takes only valid Unicode.
    plain = text.replace("\r\n", "\n").replace("\r", "\n").encode(errors="replace").decode()
    shortened = [found.start() - earlier for earlier, found in enumerate(re.finditer("\r\n", text))]
    # One search is linear, but `x*y|x` makes each of many searches run to the end of the text.
    deadline = time.thread_time() + MAX_SECONDS

    def mind_the_time(pattern: str) -> None:
        if time.thread_time() > deadline:
            raise LimitError(f"the ignore patterns took more than {MAX_SECONDS:g} s, at “{pattern[:80]}”")

    for pattern in patterns:
        for match in compile_pattern(pattern).finditer(plain):
            start, end = (offset + bisect_left(shortened, offset) for offset in match.span())
            yield start, end
            mind_the_time(pattern)
        mind_the_time(pattern)

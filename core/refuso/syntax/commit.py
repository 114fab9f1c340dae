"""Git commit messages, as the editor shows them."""

import re

from refuso.syntax.block import Role
from refuso.syntax.comments import comment_blocks
from refuso.syntax.scan import Scan, State, Syntax, blank

_SCISSORS = re.compile(r"^(?:. -++ >8 -++|diff --git .*)$", re.MULTILINE)
# Git's comments, trailers, and the prefixes that tools read.
_NOT_WRITTEN = re.compile(
    r"""^\#.* | ^(?:[A-Za-z]++(?:-[A-Za-z]++)++|Cc|Fixes|Closes|Refs|Link):\ .*
    | \A(?:(?:fixup|squash|amend)!\ )*+(?:[a-z][\w./-]*+(?:\([^()\n]*+\))?!?:\ )?""",
    re.MULTILINE | re.VERBOSE,
)


def _scan(text: str, state: State) -> Scan:
    message = _SCISSORS.split(text, maxsplit=1)[0]
    return Scan(comment_blocks(_NOT_WRITTEN.sub(blank, message), 0, role=Role.PROSE))


SYNTAX = Syntax(_scan, largest=None)

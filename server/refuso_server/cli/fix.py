"""Saving corrections."""

from collections.abc import Sequence

from refuso.errors import RefusoError
from refuso.settings.files import TextFile, reason, replace_file
from refuso.settings.trust import confine
from refuso.syntax.block import Edit
from refuso_server.cli.walk import Found
from refuso_server.edits import apply_edits


def corrected(source: TextFile, edits: Sequence[Edit]) -> bytes:
    return source.encode(apply_edits(source.text, edits))


def save(file: Found, source: TextFile, edits: Sequence[Edit]) -> None:
    path, root = file.path, file.resolved.root
    assert path is not None
    try:
        # Without a link on the way, even a commit message under .git may be written.
        if root and path.resolve() != root.resolve() / path.relative_to(root):
            confine(path, root)
        replace_file(path, corrected(source, edits), source.data)
    except (OSError, RefusoError) as error:
        raise RefusoError(f"{file.name}: not changed: {reason(error)}") from None

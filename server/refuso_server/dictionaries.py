"""Adding a word, from `--interactive` and from the editor alike."""

from pathlib import Path

from refuso.errors import RefusoError
from refuso.settings.project import Resolved
from refuso.settings.wordlist import add_word


def save_word(word: str, resolved: Resolved, personal: bool) -> Path:
    """Returns the list that now holds it. A project's list cannot lead outside the project."""
    path = resolved.personal_dictionary if personal else resolved.project_dictionary
    if path is None:
        raise RefusoError("this file is not in a project")
    add_word(path, word, inside=None if personal else resolved.root or path.parent)
    return path

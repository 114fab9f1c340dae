"""The one record that every rule returns."""

from enum import StrEnum
from typing import NamedTuple


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFORMATION = "information"


class Suggestion(NamedTuple):
    text: str
    """Replaces exactly the finding's range."""
    probability: float | None = None
    """How likely it is that this was meant; None where a rule has no model to say."""


class Finding(NamedTuple):
    start: int
    """A code-point offset: into a block's text as a rule returns it, into the source once placed."""
    end: int
    text: str
    rule: str
    severity: Severity
    message: str
    suggestions: tuple[Suggestion, ...] = ()
    preferred: bool = False
    """The first suggestion may be marked as the one to take."""
    fixable: bool = False
    """The first suggestion is safe to apply unseen."""
    word: str | None = None
    """The dictionary entry that would silence this finding, if any would."""


RULES = (
    "misspelling",
    "unknown-word",
    "wrong-word",
    "repeated-word",
    "unknown-language",
    "flagged-word",
    "garbled-text",
    "date-invalid",
    "date-weekday",
    "date-range",
    "date-format",
    "postcode-invalid",
    "postcode-mismatch",
    "email-invalid",
    "email-domain",
)

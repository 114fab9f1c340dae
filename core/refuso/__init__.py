"""Text in, findings out: `refuso.Checker().check(text)`."""

from refuso.checker import Checker
from refuso.errors import RefusoError
from refuso.finding import Finding, Severity, Suggestion
from refuso.settings import Settings

__all__ = ["Checker", "Finding", "RefusoError", "Settings", "Severity", "Suggestion"]

import pytest

from refuso import Checker


@pytest.fixture(scope="session")
def checker():
    return Checker()


@pytest.fixture(scope="session")
def corrected(checker):
    """The text with each finding's first suggestion applied, or the finding in brackets if it has none."""

    def correct(text, checker=checker, name=""):
        for finding in reversed(checker.check(text, name)):
            assert text[finding.start : finding.end] == finding.text
            fix = finding.suggestions[0].text if finding.suggestions else f"[{finding.text}]"
            text = text[: finding.start] + fix + text[finding.end :]
        return text

    return correct

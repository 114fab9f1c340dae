"""Trouble that the user can act on. The message is complete, and is shown without a traceback."""


class RefusoError(Exception):
    pass


class PackError(RefusoError):
    """A language pack is missing, damaged or of an unknown format."""


class SettingsError(RefusoError):
    """A setting has an unknown name or a bad value."""


class LimitError(RefusoError):
    """The input is past a stated limit."""

"""One line for any exception."""

import sys


def describe(error: Exception) -> str:
    # Importing the package may be the very thing that failed.
    ours = sys.modules.get("refuso.errors")
    if ours and isinstance(error, ours.RefusoError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    frame = error.__traceback__
    while frame and frame.tb_next:
        frame = frame.tb_next
    place = f" in {frame.tb_frame.f_globals.get('__name__')}, line {frame.tb_lineno}" if frame else ""
    return f"internal error{place}: {type(error).__name__}: {str(error)[:200]}"

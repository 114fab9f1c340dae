"""Our own bugs, told without the text that set them off."""

import sys
import traceback


def report_fault(error: BaseException) -> str:
    """Log where it happened, and return what to call it. Its own message may quote a document."""
    name = type(error).__name__
    print(f"refuso: internal error: {name}", file=sys.stderr)
    traceback.print_tb(error.__traceback__, file=sys.stderr)
    return f"internal error ({name}); the server's log says where"

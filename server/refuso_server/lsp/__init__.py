"""The language server. It translates between an editor and the checker, and decides nothing about text."""

import asyncio
import gc

from refuso_server.lsp.handlers import create_server
from refuso_server.lsp.transport import claim_stdio


def serve() -> int:
    """Speak LSP on stdin and stdout until the editor leaves. Returns the exit code."""
    # The collector would walk all that the imports made again and again, in the middle of keystrokes.
    gc.freeze()
    try:
        return asyncio.run(create_server().run(*claim_stdio()))
    except KeyboardInterrupt:
        return 130

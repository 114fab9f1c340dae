"""The program behind `server` and `refuso`. Each mode imports only what it needs."""

import gc
import os
import sys
import warnings
from argparse import Namespace
from collections.abc import Callable

from refuso_server.cli.options import parse_options
from refuso_server.cli.terminal import prepare_streams, say

TROUBLE, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


def main() -> int:
    # Our matrices are small, so a pool of BLAS threads costs more to start than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = sys.argv[1:]
    if arguments and not arguments[0].startswith("-"):
        from refuso_server.cli import toolbox

        if arguments[0] in toolbox.COMMANDS:
            return _run_command(lambda: toolbox.run(arguments))
    options = parse_options(arguments)
    if options.check:
        return _run_command(lambda: _check(options))
    if sys.stdin and sys.stdin.isatty():
        say("waiting for an editor to speak LSP on standard input; to check a file, see --help")
    from refuso_server.lsp import serve

    return serve()


def _check(options: Namespace) -> int:
    # Beautiful Soup only decodes files here. Its optional CSS engine would be an eighth of a short check.
    sys.modules.setdefault("soupsieve", None)  # type: ignore[arg-type]
    warnings.filterwarnings("ignore", message=".*soupsieve")
    # A check makes many objects and few cycles.
    gc.set_threshold(50_000)
    from refuso_server.cli.check import run

    try:
        return run(options)
    finally:
        gc.freeze()  # Spares the collector a last pass over everything as Python exits.


def _run_command(command: Callable[[], int]) -> int:
    """However a command ends, it ends with a status and at most one line."""
    import signal

    # As an exception, a request to stop lets a half-written file be cleared away.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    prepare_streams()
    try:
        status = command()
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return CLOSED_PIPE
    except Exception as error:
        from refuso_server.cli.faults import describe

        say(describe(error))
        return TROUBLE
    finally:
        try:
            sys.stdout.flush()
        except OSError:  # Or Python would complain of the same failure again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

"""The flags of `--check`, and the help."""

import argparse
from collections.abc import Sequence

from refuso_server import __version__
from refuso_server.cli.terminal import printable

_USAGE = """%(prog)s --check [OPTION...] [PATH...]   check files, folders, or - for standard input
       %(prog)s [--stdio]                       serve an editor (LSP)
       %(prog)s COMMAND [--help]                use a text tool"""
_STATUS = "exit status: 0 with no findings, 1 with any, 2 on trouble"


def parse_options(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _parser()
    # Paths may come between flags, and anything after `--` is a path.
    split = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_intermixed_args(arguments[:split])
    options.paths += arguments[split + 1 :]
    if not options.check:
        if options.paths:
            parser.error(_not_a_command(options.paths[0]))
        if {**vars(options), "stdio": False, "clientProcessId": None} != vars(parser.parse_args([])):
            parser.error("these options need --check")
    elif options.stdio:
        parser.error("--check and --stdio do not go together")
    elif (options.diff or options.interactive) and options.format != "text":
        parser.error("--format does not go with --diff or --interactive")
    elif "-" in options.paths and options.interactive:
        parser.error("--interactive reads keys from standard input, so it cannot check -")
    elif "-" in options.paths and options.fix and len(options.paths) > 1:
        parser.error("--fix writes the text of - to standard output, so it takes no other path")
    elif options.stdin_filename and options.paths and "-" not in options.paths:
        parser.error("--stdin-filename needs - as a path")
    options.paths = options.paths or ["-" if options.stdin_filename else "."]
    return options


def _parser() -> argparse.ArgumentParser:
    from refuso_server.cli.toolbox import COMMANDS

    commands = "".join(f"  {name:<11} {purpose}\n" for name, purpose in COMMANDS.items())
    parser = argparse.ArgumentParser(
        usage=_USAGE,
        description="refuso is a spell checker for English and Italian that reads the sentence.",
        epilog=f"text tools:\n{commands}\n{_STATUS}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )

    def switch(group: "argparse._ActionsContainer", *names: str, help: str) -> None:
        group.add_argument(*names, action="store_true", help=help)

    def repeated(group: "argparse._ActionsContainer", name: str, metavar: str, help: str) -> None:
        group.add_argument(name, action="append", default=[], metavar=metavar, help=help)

    parser.add_argument("paths", nargs="*", default=[], help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version=f"refuso {__version__}")
    switch(parser, "--check", help="check each PATH (default: the current folder)")
    switch(parser, "--stdio", help="speak LSP on standard input and output, as with no arguments")
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)

    settings = parser.add_argument_group("settings (these beat refuso.toml)")
    repeated(settings, "--language", "TAG", "en, en-US, en-GB or it; repeatable (default: detect)")
    settings.add_argument(
        "--level", choices=["information", "warning", "error"], help="report, and fail on, this and worse"
    )
    repeated(settings, "--word-list", "FILE", "also accept the words in FILE")
    repeated(settings, "--pack", "FOLDER", "also use this language pack")
    settings.add_argument("--date-format", metavar="PATTERN", help="such as YYYY-MM-DD")
    switch(settings, "--isolated", help="ignore the project's and the personal settings and words")

    files = parser.add_argument_group("files")
    repeated(files, "--exclude", "GLOB", "pass over these paths (.gitignore syntax)")
    switch(files, "--force-exclude", help="pass over a named file wherever a walk of its folder would")
    files.add_argument("--stdin-filename", metavar="PATH", help="read standard input as if it were PATH")
    files.add_argument("-j", "--jobs", type=_positive, metavar="N", help="processes (default: all cores)")

    fixing = parser.add_argument_group("fixing").add_mutually_exclusive_group()
    switch(fixing, "--diff", help="show what --fix would change")
    switch(fixing, "--fix", help="apply the nearly certain corrections, and report the rest")
    switch(fixing, "-i", "--interactive", help="decide on each finding with a single key")

    output = parser.add_argument_group("output")
    output.add_argument(
        "--format",
        choices=["text", "json", "sarif", "github", "words"],
        default="text",
        help="words lists the unknown words by count, ready to save as refuso-words.txt",
    )
    output.add_argument("--color", choices=["auto", "always", "never"], default="auto", help="default: auto")
    switch(output, "--exit-zero", help="exit 0 even with findings")
    switch(output, "-v", "--verbose", help="say what was passed over, and why")
    switch(output, "-q", "--quiet", help="print no summary and no progress")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _not_a_command(word: str) -> str:
    from difflib import get_close_matches

    from refuso_server.cli.toolbox import COMMANDS

    nearest = get_close_matches(word, [*COMMANDS, "--check", "--help", "--version"], n=1, cutoff=0.7)
    hint = f"did you mean {nearest[0]}?" if nearest else "to check a file, add --check"
    return f"unknown command '{printable(word)}'; {hint}"

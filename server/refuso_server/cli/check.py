"""`--check`: find the files, check them, and report or fix what is found."""

import os
import shutil
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing

from refuso import Settings, Severity
from refuso.errors import RefusoError
from refuso.settings.files import MAX_FILE_BYTES
from refuso.settings.project import Resolver
from refuso_server.cli import fix, skip
from refuso_server.cli.located import Located
from refuso_server.cli.patch import print_patch
from refuso_server.cli.pool import check_all
from refuso_server.cli.reports import open_report
from refuso_server.cli.terminal import Paint, Progress, count, say
from refuso_server.cli.walk import Found, Passed, Step, Trouble, Walker
from refuso_server.cli.work import Job, Outcome, Plan


def run(options: Namespace) -> int:
    return _Run(options).run()


class _Run:
    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._filtering = options.fix and options.paths == ["-"]
        stream = sys.stderr if self._filtering else sys.stdout
        self._report = open_report(options.format, stream, Paint(options.color, stream))
        self._progress = Progress(wanted=not options.quiet and not options.interactive)
        self._dialogue = None
        if options.interactive:
            from refuso_server.cli.interactive import Dialogue

            self._dialogue = Dialogue(self._report)
        self._stdin = b""
        """What has been read of it, and then that with its corrections."""
        self._troubles: dict[str, None] = {}
        self._severities = Counter[Severity]()
        self._checked = self._passed_over = self._fixed = self._fixable = 0

    def run(self) -> int:
        if "-" in self._options.paths and sys.stdin:
            self._stdin = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        too_long = len(self._stdin) > MAX_FILE_BYTES
        try:
            self._check(list(self._walk()))
        except RefusoError as error:
            self._trouble(str(error))
        finally:
            self._progress.clear()
            if self._filtering:  # The caller replaces its text with our output, whatever happened.
                sys.stdout.buffer.write(self._stdin)
                if too_long:
                    shutil.copyfileobj(sys.stdin.buffer, sys.stdout.buffer)
        self._report.finish(list(self._troubles))
        sys.stdout.flush()
        if not self._options.quiet and (self._checked or not self._troubles):
            print(self._summary(), file=sys.stderr)
        return 2 if self._troubles else int(bool(self._severities) and not self._options.exit_zero)

    def _walk(self) -> Iterator[Step]:
        options = self._options
        try:
            os.getcwd()
        except FileNotFoundError:
            raise RefusoError("the current folder no longer exists") from None
        flags = {
            "languages": [tag for tags in options.language for tag in tags.split(",")],
            "packs": options.pack,
            "word-lists": options.word_list,
            "exclude": options.exclude,
            "level": options.level,
            "date-format": options.date_format,
        }
        resolver = Resolver(
            flags={key: value for key, value in flags.items() if value}, isolated=options.isolated
        )
        walker = Walker(resolver, options.force_exclude)
        for argument in dict.fromkeys(options.paths):
            piped = argument == "-"
            for step in (
                walker.stdin(options.stdin_filename, self._stdin) if piped else walker.argument(argument)
            ):
                self._progress.show("looking for files")
                yield step

    def _check(self, steps: Sequence[Step]) -> None:
        options = self._options
        files = [step for step in steps if isinstance(step, Found)]
        for note in dict.fromkeys(note for file in files for note in file.resolved.notes):
            self._say(f"note: {note}")
        numbers: dict[Settings, int] = {}
        jobs = [
            Job(f.path, f.size, f.named, numbers.setdefault(f.resolved.settings, len(numbers)), f.data)
            for f in files
        ]
        plan = Plan(
            tuple(numbers),
            with_context=self._report.stream.isatty(),
            with_source=options.fix or options.diff or options.interactive,
            with_remaining=options.fix,
        )
        with closing(check_all(plan, jobs, options.jobs)) as outcomes:
            for step in steps:
                match step:
                    case Trouble(message):
                        self._trouble(message)
                    case Passed():
                        self._pass_over(step)
                    case Found():
                        self._progress.show(f"{self._checked:,} of {count(len(files), 'file')} checked")
                        self._settle(step, next(outcomes))
                if self._dialogue and self._dialogue.quit:
                    break

    def _settle(self, file: Found, outcome: Outcome) -> None:
        if outcome.trouble:
            self._trouble(f"{file.name}: {outcome.trouble}")
        elif outcome.passed_over:
            # A walk reads only files whose names promise text, so a binary one is worth a word.
            aloud = file.named or outcome.passed_over == skip.BINARY
            self._pass_over(Passed(file.name, outcome.passed_over, aloud))
        else:
            self._checked += 1
        if not outcome.findings:
            return
        self._progress.clear()
        try:
            findings = self._correct(file, outcome)
        except RefusoError as error:
            self._trouble(str(error))
            findings = outcome.findings
        self._severities.update(located.finding.severity for located in findings)
        self._fixable += sum(located.finding.fixable for located in findings)
        if findings and not (self._options.diff or self._dialogue):
            self._report.add(file.name, findings)

    def _correct(self, file: Found, outcome: Outcome) -> Sequence[Located]:
        """Do what --interactive, --diff or --fix asks, and return the findings that remain."""
        source, edits = outcome.source, outcome.edits
        if source and self._dialogue:
            return self._dialogue.review(file, source, outcome.findings)
        if not (source and edits):
            return outcome.findings
        if self._options.diff:
            print_patch(file.name, source, edits, self._report.paint)
            return outcome.findings
        if self._filtering:
            self._stdin = fix.corrected(source, edits)
        else:
            fix.save(file, source, edits)
        self._fixed += len(edits)
        return outcome.remaining

    def _pass_over(self, passed: Passed) -> None:
        self._passed_over += 1
        if passed.aloud or self._options.verbose:
            self._say(f"{passed.name}: passed over: {passed.reason}")

    def _trouble(self, message: str) -> None:
        if message not in self._troubles:
            self._troubles[message] = None
            self._say(message)

    def _say(self, message: str) -> None:
        self._progress.clear()
        sys.stdout.flush()
        say(message)

    def _summary(self) -> str:
        total, fixed = self._severities.total(), self._dialogue.fixed if self._dialogue else self._fixed
        serious = [
            count(n, kind) for kind in (Severity.ERROR, Severity.WARNING) if (n := self._severities[kind])
        ]
        parts = [f"{count(self._checked, 'file')} checked"]
        if fixed:
            parts.append(f"{count(fixed, 'correction')} made")
        findings = count(total, "finding") if total else "no findings"
        parts.append(findings + " left" * bool(fixed) + (f" ({', '.join(serious)})" if serious else ""))
        if self._fixable and not self._options.fix:
            parts.append(f"--fix would correct {self._fixable:,}")
        if self._passed_over and not self._checked and not self._options.verbose:
            parts.append(f"{self._passed_over:,} passed over (--verbose says why)")
        if self._troubles:
            parts.append(count(len(self._troubles), "problem"))
        return ", ".join(parts)

"""Reading and checking one batch of files. Runs in any process, and writes nothing."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from refuso import Checker, Settings
from refuso.checker import Spread
from refuso.errors import PackError, RefusoError, SettingsError
from refuso.model.speller import Passage, Reading
from refuso.settings.files import TextFile, decode, read_bytes, reason
from refuso.syntax import is_known
from refuso.syntax.block import Edit
from refuso_server.cli import skip
from refuso_server.cli.faults import describe
from refuso_server.cli.located import Located, locate
from refuso_server.edits import apply_edits, safe_edits


class Job(NamedTuple):
    path: Path | None
    size: int
    named: bool
    settings: int
    """An index into `Plan.settings`, so that a long word list travels to a worker only once."""
    data: bytes | None


class Outcome(NamedTuple):
    findings: Sequence[Located] = ()
    source: TextFile | None = None
    edits: Sequence[Edit] = ()
    """The safe corrections."""
    remaining: Sequence[Located] = ()
    """The findings once `edits` are made."""
    passed_over: str | None = None
    trouble: str | None = None


class Plan(NamedTuple):
    settings: tuple[Settings, ...]
    with_context: bool
    with_source: bool
    with_remaining: bool


_WARM_UP_BYTES = 1000

_checker_for = lru_cache(maxsize=8)(Checker)


def check_batch(plan: Plan, jobs: Sequence[Job], spread: Spread | None = None) -> list[Outcome]:
    """`jobs` share their settings. A fault on one file is that file's outcome."""
    checker = _checker_for(plan.settings[jobs[0].settings])
    try:
        return _check(checker, plan, jobs, spread)
    except (PackError, SettingsError):
        raise
    except Exception as error:
        if len(jobs) == 1:
            return [Outcome(trouble=describe(error))]
    return [outcome for job in jobs for outcome in check_batch(plan, [job])]


def read_passages(plan: Plan, settings: int, passages: list[Passage]) -> list[Reading]:
    """One share of a large file."""
    return _checker_for(plan.settings[settings]).speller.read(passages)


def warm_up(plan: Plan, job: Job) -> None:
    """Load what a file like this one needs, so that forked workers share it and do not each load it."""
    if source := _read(job).source:
        check_batch(plan, [job._replace(data=source.data[:_WARM_UP_BYTES])])


def _check(checker: Checker, plan: Plan, jobs: Sequence[Job], spread: Spread | None) -> list[Outcome]:
    outcomes = [_read(job) for job in jobs]
    names = [str(job.path or "") for job in jobs]
    sources = {i: outcome.source for i, outcome in enumerate(outcomes) if outcome.source}
    texts = {i: source.text for i, source in sources.items()}
    fixed = {}
    documents = checker.documents([(texts[i], names[i]) for i in texts], spread)
    for i, document in zip(texts, documents, strict=True):
        findings = document.findings()
        outcomes[i] = Outcome(
            locate(findings, texts[i], plan.with_context, sources[i].has_utf8_mark),
            sources[i] if plan.with_source and findings else None,
            safe_edits(findings),
            trouble=f"only partly checked: {describe(document.fault)}" if document.fault else None,
        )
        if plan.with_remaining and outcomes[i].edits:
            fixed[i] = apply_edits(texts[i], outcomes[i].edits)
    for i, findings in zip(fixed, checker.check_many([(fixed[i], names[i]) for i in fixed]), strict=True):
        remaining = locate(findings, fixed[i], plan.with_context, sources[i].has_utf8_mark)
        outcomes[i] = outcomes[i]._replace(remaining=remaining)
    return outcomes


def _read(job: Job) -> Outcome:
    try:
        source = decode(read_bytes(job.path) if job.data is None and job.path else job.data or b"")
    except (OSError, RefusoError) as error:
        return Outcome(trouble=reason(error))
    why = skip.unfit_text(source.text)
    if why == skip.BINARY and job.named and (job.path is None or is_known(job.path.name)):
        return Outcome(trouble=why)  # It was meant to be text, so passing it would be a false all-clear.
    if not why and job.path and not job.named:
        why = skip.machine_made(source.text, job.path)
    return Outcome(passed_over=why) if why else Outcome(source=source)

"""Train a pack on most of a corpus, and measure the training and the pack on the rest.

    python benchmarks/training.py CORPUS... [--typos FILE] [-- OPTIONS OF refuso train]

Every tenth run of twenty paragraphs is held out. False alarms are the findings on that text as it is. Then
one word of each held-out paragraph gets one random edit, and the text is checked again. `--typos` adds the
three models' scores on a list. Memory is read through `os.wait4`, which Windows lacks.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections import Counter
from pathlib import Path

from refuso import Checker, Settings
from refuso.model.pack import Pack, open_pack
from refuso.text.tokenize import words
from refuso.training.texts import Texts

COMMAND = shutil.which("refuso", path=sysconfig.get_path("scripts")) or "refuso"
SPELLING = {"misspelling", "unknown-word", "wrong-word", "repeated-word"}
MOST_HELD_OUT = 4000


def split(corpus: list[str], training: Path) -> list[str]:
    """Writes the training text and returns the rest, less any paragraph that both would hold."""
    paragraphs = [
        line for source in corpus for piece in Texts(lambda _: None).of(source) for line in piece.split("\n")
    ]
    kept = [text for number, text in enumerate(paragraphs) if number // 20 % 10]
    training.write_text("\n\n".join(kept), encoding="utf-8")
    held_out = sorted({text for text in paragraphs if len(text.split()) >= 8} - set(kept))
    return random.Random(0).sample(held_out, min(len(held_out), MOST_HELD_OUT))


def measure_training(training: Path, output: Path, options: list[str]) -> None:
    started = time.perf_counter()
    process = subprocess.Popen([COMMAND, "train", training, "--output", output, "--tag", "xx", *options])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("training failed")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(
        f"\nTraining: {time.perf_counter() - started:.1f} s, {usage.ru_utime + usage.ru_stime:.1f} s of CPU,"
        f" {megabytes:,.0f} MB at most"
    )


def mistype(word: str, letters: str, chance: random.Random) -> str:
    at, letter = chance.randrange(len(word) - 1), chance.choice(letters)
    head, first, second, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
    typed = head + chance.choice([first, first + letter, first + letter + second, second + first]) + tail
    return typed if typed.lower() != word.lower() else mistype(word, letters, chance)


def measure_checking(pack: Pack, paragraphs: list[str]) -> None:
    checker = Checker(Settings(packs=(pack.folder,)))
    found = [finding for each in checker.check_many([(text, "") for text in paragraphs]) for finding in each]
    total = sum(1 for text in paragraphs for _ in words(text))
    alarms = Counter(finding.severity.name for finding in found if finding.rule in SPELLING)
    unread = sum(finding.rule == "unknown-language" for finding in found)
    print(
        f"Clean text, {total:,} words: {1000 * alarms.total() / total:.1f} findings per 1,000 words,"
        f" {1000 * alarms['WARNING'] / total:.1f} of them warnings;"
        f" {unread} of {len(paragraphs):,} paragraphs unread"
    )

    chance, letters = random.Random(1), pack.channel.alphabet.letters.replace("'", "")[:30]
    cases = []
    for text in paragraphs:
        spans = [(a, b) for a, b in words(text, pack.language.elision) if b - a >= 4 and text[a:b].isalpha()]
        if spans:
            start, end = chance.choice(spans)
            typed = mistype(text[start:end], letters, chance)
            cases.append((text[:start] + typed + text[end:], start, text[start:end]))
    tally: Counter[str] = Counter()
    for (_, start, meant), findings in zip(
        cases, checker.check_many([(case[0], "") for case in cases]), strict=True
    ):
        for finding in findings:
            if finding.start == start and finding.rule in SPELLING:
                offered = [suggestion.text.lower() for suggestion in finding.suggestions]
                meant = meant.lower()
                tally.update(found=1, first=meant in offered[:1], five=meant in offered)
    print(
        f"{len(cases):,} made-up typos: {tally['found'] / len(cases):.1%} found,"
        f" {tally['first'] / len(cases):.1%} right at the first suggestion,"
        f" {tally['five'] / len(cases):.1%} in five"
    )


def main() -> None:
    cut = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--typos", help="a list of typos and their corrections")
    arguments = parser.parse_args(sys.argv[1:cut])
    with tempfile.TemporaryDirectory() as scratch:
        training, output = Path(scratch, "training.txt"), Path(scratch, "pack")
        held_out = split(arguments.corpus, training)
        measure_training(training, output, sys.argv[cut + 1 :])
        measure_checking(open_pack(output), held_out)
        if arguments.typos:
            sys.stdout.flush()
            command = [COMMAND, "evaluate", arguments.typos, "--language", str(output), "--model", "all"]
            subprocess.run(command, check=True)


if __name__ == "__main__":
    main()

"""Time each toolbox command on small and large input, from a cold start.

    python benchmarks/toolbox.py [--runs N]

Text is drawn from a pack's words, with dates among them. Large input is ten times the medium, so the last
column stays under 10 for a command that is linear.
"""

import argparse
import math
import random
import shutil
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Callable

from refuso.model.pack import open_pack

COMMAND = shutil.which("refuso", path=sysconfig.get_path("scripts")) or "refuso"


def prose(tag: str) -> Callable[[int], str]:
    """Makes text of a given number of words, each as common as it is in the language."""
    lexicon = open_pack(tag).lexicon
    words = lexicon.words()
    weights = [math.exp(lexicon.log_prior(word)) for word in words]

    def text(count: int) -> str:
        drawn = random.Random(count).choices(words, weights, k=count)
        drawn[9::50] = ["3/7/2026"] * len(drawn[9::50])
        return " ".join(drawn)

    return text


def with_slips(text: str) -> str:
    return f"{text}\n{text.replace('e', 'a')}"


def typo_list(text: str) -> str:
    """Each word with its first two letters swapped, beside the word."""
    return "\n".join(f"{word[1::-1]}{word[2:]}\t{word}" for word in text.split() if word.isalpha())


def typos(text: str) -> str:
    return " ".join(typo_list(text).split()[::2])


def seconds(command: str, text: str, runs: int) -> float:
    times = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as scratch:
            start = time.perf_counter()
            subprocess.run(
                [COMMAND, *command.split()],
                input=text.encode(),
                stdout=subprocess.DEVNULL,
                check=True,
                cwd=scratch,
            )
            times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--runs", type=int, default=3, help="the best of this many is shown")
    runs = parser.parse_args().runs
    italian, english = prose("it"), prose("en")
    texts = (10, 100_000, 1_000_000)
    lists = (10, 1_000, 10_000)
    cases: list[tuple[str, str, tuple[int, int, int], Callable[[int], str]]] = [
        ("train --quiet --output pack", "words", (1_000, 100_000, 1_000_000), italian),
        ("suggest", "words", lists, lambda size: typos(english(size))),
        ("suggest --model norvig", "words", lists, lambda size: typos(english(size))),
        ("evaluate", "words", lists, lambda size: typo_list(english(size))),
        ("distance", "characters", (8, 100, 1_000), lambda size: with_slips(italian(size)[:size])),
        ("distance --table", "characters", (2, 4, 40), lambda size: with_slips(italian(size)[:size])),
        ("wer", "words", (10, 10_000, 100_000), lambda size: with_slips(italian(size))),
        ("normalize", "words", texts, italian),
        ("normalize --lemma", "words", texts, italian),
        ("stem", "words", texts, italian),
        ("stem --method suffix", "words", texts, english),
        ("stem --method harris", "words", texts, italian),
        ("lemma", "words", texts, italian),
        ("extract", "words", texts, italian),
    ]
    print("| Command | Sizes | Small, s | Medium, s | Large, s | Large / medium |\n|---|---|--:|--:|--:|--:|")
    for command, unit, sizes, make in cases:
        small, medium, large = (seconds(command, make(size), runs) for size in sizes)
        described = " / ".join(f"{size:,}" for size in sizes)
        figures = f"{small:.2f} | {medium:.2f} | {large:.2f} | {large / medium:.1f}"
        print(f"| `{command}` | {described} {unit} | {figures} |")


if __name__ == "__main__":
    main()

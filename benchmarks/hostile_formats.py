"""Shows that the rules for dates, postcodes and emails take linear time on hostile text.

    python benchmarks/hostile_formats.py [--megabytes 1] [--only NAME]

Each text is one block, checked at the given size and at ten times that. The times are CPU time. Exits 1 if
the larger text takes more than LIMIT times as long.
"""

import argparse
import gc
import random
import sys
import time
from collections.abc import Callable

from refuso import Settings
from refuso.model.pack import Pack, open_pack
from refuso.rules import formats

LIMIT = 15
"""Linear time gives 10 and quadratic 100. The margin is for noise and for slower memory."""
SHORTEST = 0.02
"""A time in seconds below which a ratio is only noise."""


def repeated(unit: str, head: str = "", tail: str = "") -> Callable[[int], str]:
    return lambda size: head + unit * (size // len(unit)) + tail


def shuffled(pieces: list[str]) -> Callable[[int], str]:
    return lambda size: "".join(random.Random(0).choices(pieces, k=size))[:size]


TEXTS = {
    "digits": repeated("1"),
    "dots": repeated(".", "a@b", "1"),
    "at signs": repeated("@", "a", "b.com"),
    "slashes": repeated("/", "1", "1"),
    "spaces": repeated(" ", "CAP 3 July 10121", "x 2026"),
    "digits and dots": repeated("1."),
    "digits and slashes": repeated("12/"),
    "digits and spaces": repeated("12 "),
    "letters and at signs": repeated("a@"),
    "a long local part": repeated("a.", "", "@example.com"),
    "a long domain": repeated("a.", "a@"),
    "combining marks": repeated("\u0301", "via Po 1, 10121 T", "a@b.it 1"),
    "a mix of all five": shuffled([*"0123456789", ".", ".", "@", "/", "/", " ", " "]),
    "impossible dates": repeated("31/02/2026 "),
    "backward ranges": repeated("Monday 9 May 2026 - 2 May 2026 - "),
    "wrong addresses": repeated("via Po 1, 20121 Roma (RM), London NWI 6XE, Austin, TX 10001, "),
    "wrong emails": repeated("write to ann..lee@gmial.com "),
}


def seconds(text: str, pack: Pack) -> float:
    gc.collect()
    start = time.process_time()
    list(formats.settle([formats.scan(text, pack)], Settings()))
    return time.process_time() - start


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--megabytes", type=float, default=1, help="the smaller size")
    parser.add_argument("--only", choices=TEXTS, metavar="NAME", help="one row of the table")
    options = parser.parse_args()
    size, pack = int(options.megabytes * 1e6), open_pack("en")
    print(f"{'text':24}{f'{options.megabytes:g} MB':>10}{f'{10 * options.megabytes:g} MB':>10}{'ratio':>8}")
    worst = 0.0
    for name in [options.only] if options.only else TEXTS:
        make = TEXTS[name]
        # The first run compiles the patterns and opens the data.
        seconds(make(1000), pack)
        small, large = seconds(make(size), pack), seconds(make(10 * size), pack)
        ratio = large / small if large >= 10 * SHORTEST and small else None
        worst = max(worst, ratio or 0)
        print(f"{name:24}{small:9.3f}s{large:9.3f}s{f'{ratio:.1f}' if ratio else '-':>8}", flush=True)
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main())

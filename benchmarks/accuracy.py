"""What each part of the model adds to the ranking, and how well its probabilities are calibrated.

Each SET is a file named for its language (`en-docs.jsonl`) with one typo a line:
{"text": "...", "start": 0, "end": 7, "right": "...", "kind": "nonword"}
"""

import argparse
import json
from bisect import bisect_right
from pathlib import Path

import numpy as np

from refuso import Checker, Settings
from refuso.model.corrector import Corrector
from refuso.model.hypotheses import TERMS, Story, is_error, scores_of, select
from refuso.model.lexicon import ABSENT
from refuso.model.pack import Pack, open_pack
from refuso.model.runs import Runs
from refuso.model.stream import Stream
from refuso.model.vocabulary import Vocabulary
from refuso.text.normalize import fold

BANDS = (0, 0.5, 0.8, 0.95, 0.99)


def variants(pack: Pack) -> dict[str, np.ndarray]:
    def without(*terms: str) -> np.ndarray:
        return pack.weights * ~np.isin(["story", *TERMS], terms)

    channel, ngrams = without("prior", "case", "ngrams", "network"), without("network")
    channel[:, 0] = channel[Story.SLIP, 0]
    # With no network, the checker gives its weight to the n-grams.
    ngrams[:, 1 + TERMS.index("ngrams")] += pack.weights[:, 1 + TERMS.index("network")] / 2
    return {
        "channel": channel,
        "+ unigram": without("ngrams", "network"),
        "+ n-grams": ngrams,
        "+ network": pack.weights,
    }


def ranking(pack: Pack, typos: list[dict]) -> dict[str, float]:
    """The share of non-word typos whose best correction is right, when their position is given."""
    vocabulary = Vocabulary(pack)
    stream = Stream(Runs([typo["text"] for typo in typos]), vocabulary)
    weighed = Corrector(vocabulary).weigh(stream, least=0)
    weights = variants(pack)
    right = dict.fromkeys(weights, 0)
    for site, position in enumerate(weighed.starts.tolist()):
        typo, (start, end) = typos[stream.passage_of[position]], stream.span(position)
        if weighed.ends[site] != position + 1 or not typo["start"] < end == typo["end"]:
            continue
        rows = select(weighed.rows, (weighed.rows["site"] == site) & is_error(weighed.rows))
        rows = select(rows, rows["entry"] != ABSENT)
        wanted = fold(typo["text"][start : typo["start"]] + typo["right"])
        wanted = wanted.removeprefix(fold(typo["text"][typo["start"] : start]))
        for name in weights if len(rows) else ():
            best = rows[np.argmax(scores_of(rows, weights[name]))]
            words = [
                vocabulary.folded(entry) for entry in (best["entry"], best["second_entry"]) if entry != ABSENT
            ]
            right[name] += pack.language.phrase(*words) == wanted
    return {name: round(100 * count / len(typos), 1) for name, count in right.items()}


def first_suggestions(tag: str, typos: list[dict]) -> list[tuple[float, bool]]:
    """For each typo that is flagged: the probability of the first suggestion, and whether it is right."""
    alone = all(typo["end"] - typo["start"] == len(typo["text"]) for typo in typos)
    checker = Checker(Settings(languages=(tag,) if alone else ()))
    found = []
    for typo, findings in zip(typos, checker.check_many([(typo["text"], "") for typo in typos]), strict=True):
        text = typo["text"]
        wanted = fold(text[: typo["start"]] + typo["right"] + text[typo["end"] :])
        for finding in findings:
            if finding.start < typo["end"] and typo["start"] < finding.end and finding.suggestions:
                suggestion, probability = finding.suggestions[0]
                if probability is not None:
                    found.append(
                        (
                            probability,
                            fold(text[: finding.start] + suggestion + text[finding.end :]) == wanted,
                        )
                    )
    return found


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sets", nargs="+", type=Path, metavar="SET")
    bands: list[list[tuple[float, bool]]] = [[] for _ in BANDS]
    for path in parser.parse_args().sets:
        typos = [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]
        tag = path.name.partition("-")[0]
        print(path.stem, ranking(open_pack(tag), [typo for typo in typos if typo["kind"] == "nonword"]))
        for probability, right in first_suggestions(
            tag, [t for t in typos if t["kind"] in ("nonword", "realword")]
        ):
            bands[bisect_right(BANDS, probability) - 1].append((probability, right))
    for low, band in zip(BANDS, bands, strict=True):
        said, right = 100 * np.mean(band, axis=0)
        print(f"from {low:4}: {len(band):5} suggestions, said {said:5.1f}%, right {right:5.1f}%")


if __name__ == "__main__":
    main()

"""All that a doubtful word may be, before its sentence is read: itself, for several reasons, or a slip."""

from collections.abc import Iterator, Sequence

import numpy as np

from refuso.model import symbols
from refuso.model.arrays import Array, best_in_groups, expand
from refuso.model.channel import LOST_SPACE
from refuso.model.confusions import PRONENESS
from refuso.model.hypotheses import HYPOTHESIS, Story, hypotheses, scores_of, select, set_channel, together
from refuso.model.lexicon import ABSENT, IN_CORPUS, LISTED, MISSPELLING, OFFENSIVE, STEPS_A_NAT
from refuso.model.likeness import likeness
from refuso.model.search import LONGEST
from refuso.model.vocabulary import OWN_COST, Vocabulary

_MOST_CACHED_WORDS = 3_000
_MOST_KEPT = 12
_NEAR, _FAR, _SOUNDING = 16, 8, 12
"""How many words from each search the channel gets to score."""
_GOOD_ENOUGH = -21.0
"""A word with an explanation that scores this well is spared the far search, which could hardly beat it."""
_RANDOM_LETTER = -3.3
_COINED_CAPITAL, _NAME_CAPITAL = 0.03, 0.97


class Candidates:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._pack, self._lexicon, self._language = vocabulary.pack, vocabulary.lexicon, vocabulary.language
        self._cache: dict[str, bytes] = {}

    def of(self, words: Sequence[str]) -> Array:
        """The hypotheses for each folded word, whose index is their site."""
        if len(self._cache) > _MOST_CACHED_WORDS:
            self._cache = {}
        if new := [word for word in dict.fromkeys(words) if word not in self._cache]:
            rows = self._find(new)
            data = select(rows, np.argsort(rows["site"], kind="stable")).tobytes()
            ends = (np.cumsum(np.bincount(rows["site"])) * HYPOTHESIS.itemsize).tolist()
            self._cache.update(zip(new, map(data.__getitem__, map(slice, [0, *ends], ends)), strict=True))
        packed = [self._cache[word] for word in words]
        rows = np.frombuffer(bytearray().join(packed), HYPOTHESIS)
        rows["site"] = np.repeat(np.arange(len(words)), [len(data) // HYPOTHESIS.itemsize for data in packed])
        return rows

    def _find(self, words: list[str]) -> Array:
        entries = self._lexicon.entries(words)
        splits = [(site, *split) for site, word in enumerate(words) for split in self._splits(word)]
        meant = self._as_meant(words, entries, splits)
        slips = together(self._near(words, entries), self._attested(words, entries), self._as_split(splits))
        best = np.full(len(words), -np.inf)
        # That a string could be coined is no reason to stop looking: so could most misspellings.
        for rows in (select(meant, meant["story"] != Story.COINED), slips):
            np.maximum.at(best, rows["site"], scores_of(rows))
        slips = together(slips, self._far(words, np.flatnonzero(best < _GOOD_ENOUGH)))
        slips = select(slips, slips["entry"] != entries[slips["site"]])
        # A word that several searches found counts once, at its best.
        keys = (
            (slips["site"].astype(np.int64) << 42)
            + (slips["entry"].astype(np.int64) << 21)
            + slips["second_entry"]
        )
        slips = select(slips, best_in_groups(keys, slips["channel"], 1))
        slips = select(slips, best_in_groups(slips["site"], scores_of(slips), _MOST_KEPT, margin=12))
        self._refine_channel(words, slips)
        return together(meant, slips)

    def _as_meant(self, words: list[str], entries: Array, splits: list[tuple[int, int, int]]) -> Array:
        lexicon, language = self._lexicon, self._language
        sites = np.arange(len(words))
        flags = lexicon.flags[entries]
        endings = np.array([lexicon.endings.symbol(word) for word in words])
        letters, name_letters = self._pack.letters.log_probabilities(words)
        random = _RANDOM_LETTER * np.array([len(word) + 1 for word in words])
        is_word = flags & (MISSPELLING | self._vocabulary.excluded) == 0
        # A known misspelling can still be somebody's name.
        doubt = np.where(is_word, 0, -4)
        # One that is common enough to have a symbol may also be right in a set phrase, as in `ex novo`.
        has_symbol = (lexicon.symbols[entries] >= lexicon.endings.first_word) & (flags & LISTED == 0)
        met = np.flatnonzero((is_word | has_symbol) & (entries != ABSENT))
        met_as = np.where(
            flags & LISTED, Story.LISTED, np.where(flags & IN_CORPUS, Story.SEEN, Story.HEARD_OF)
        )
        as_met = self.rows_for(met, met_as[met], entries[met])
        as_met["prior"] += 2 * doubt[met]
        rows = [
            as_met,
            hypotheses(
                sites, Story.COINED, symbol=endings, capital=_COINED_CAPITAL, prior=letters + 2 * doubt
            ),
            hypotheses(
                sites, Story.NAME, symbol=symbols.NAME, capital=_NAME_CAPITAL, prior=name_letters + doubt
            ),
            hypotheses(
                sites, Story.ACRONYM, symbol=symbols.NAME, capital=_NAME_CAPITAL, prior=random + doubt
            ),
            hypotheses(sites, Story.GARBLED, symbol=symbols.HIDDEN, capital=_COINED_CAPITAL, prior=random),
        ]
        sound = np.flatnonzero(is_word).tolist()
        forms = [(site, stem) for site in sound for stem in language.rewrite(words[site], language.forms)]
        bases = [(site, stem) for site in sound for stem in language.bases(words[site])]
        for story, stems in ((Story.FORM, forms), (Story.DERIVED, bases)):
            found = [(site, entry) for site, stem in stems if (entry := lexicon.listed(stem)) != ABSENT]
            site, entry = np.array(found, int).reshape(-1, 2).T
            prior, capital = lexicon.priors(entry), lexicon.capital_shares(entry)
            rows.append(hypotheses(site, story, symbol=endings[site], capital=capital, prior=prior))
        site, first, second = np.array(splits, int).reshape(-1, 3).T
        halves = np.array([min(len(lexicon.word(a)), len(lexicon.word(b))) for _, a, b in splits], int)
        prior = lexicon.priors(first) + lexicon.priors(second)
        compounds = hypotheses(site, Story.COMPOUND, symbol=endings[site], capital=0.15, prior=prior)
        return together(*rows, select(compounds, is_word[site] & (halves >= 3)))

    def rows_for(
        self, sites: Array, story: Story | Array, entries: Array, second: Array | None = None
    ) -> Array:
        """Hypotheses that these words of the lexicon, or pairs of them, were meant."""
        lexicon = self._lexicon
        rows = hypotheses(
            sites, story, entry=entries, symbol=lexicon.symbols[entries], prior=lexicon.priors(entries)
        )
        rows["capital"] = lexicon.capital_shares(entries)
        if second is not None:
            pairs = np.flatnonzero(second != ABSENT)
            rows["second_entry"] = second
            rows["second_symbol"][pairs] = lexicon.symbols[second[pairs]]
            rows["prior"][pairs] += lexicon.priors(second[pairs])
            rows["ngrams"][pairs] = self._pack.ngrams.pair(
                rows["symbol"][pairs], rows["second_symbol"][pairs]
            )
        return rows

    def offerable(self, rows: Array) -> Array:
        flags = self._lexicon.flags[rows["entry"]] | self._lexicon.flags[rows["second_entry"]]
        return select(rows, flags & (OFFENSIVE | self._vocabulary.excluded) == 0)

    def _near(self, words: list[str], entries: Array) -> Array:
        alphabet = self._pack.channel.alphabet
        encoded = [alphabet.encode(word)[:LONGEST] for word in words]
        # Two edits cannot compete with a string that people really use.
        in_use = (
            self._lexicon.flags[entries] & (IN_CORPUS | MISSPELLING | self._vocabulary.excluded) == IN_CORPUS
        )
        reaches = [
            1 if used or len(word) < 3 else 2 for word, used in zip(words, in_use.tolist(), strict=True)
        ]
        sites, items, _ = self._pack.search.spellings.near(encoded, reaches, _NEAR)
        rows = self._slips(words, sites, items)
        if not self._vocabulary.own_words:
            return rows
        index = self._vocabulary.own_index
        sites, items, _ = index.near(encoded, reaches, _NEAR)
        numbers = index.numbers[items]
        own = hypotheses(sites, Story.SLIP, entry=self._lexicon.size + numbers, prior=-OWN_COST / STEPS_A_NAT)
        own["symbol"], own["capital"] = symbols.HIDDEN, 0.3
        own["channel"] = self._pack.channel.score(alphabet.matrix(words)[sites], index.spell(items))
        return together(rows, own)

    def _far(self, words: list[str], sites: Array) -> Array:
        if not len(sites):
            return hypotheses(sites, Story.SLIP)
        search, hard = self._pack.search, [words[site] for site in sites.tolist()]
        queries, items = search.sound_alikes(hard, _SOUNDING)
        if long := [i for i, word in enumerate(hard) if len(word) >= 7]:
            encoded = [self._pack.channel.alphabet.encode(hard[i])[:LONGEST] for i in long]
            far = search.spellings.near(encoded, [3] * len(long), _FAR)
            queries, items = np.append(queries, np.array(long)[far.queries]), np.append(items, far.items)
        return self._slips(words, sites[queries], items)

    def _slips(self, words: list[str], sites: Array, items: Array) -> Array:
        index, channel = self._pack.search.spellings, self._pack.channel
        rows = self.rows_for(sites, Story.SLIP, index.numbers[items])
        rows["channel"] = channel.score(channel.alphabet.matrix(words)[sites], index.spell(items))
        return self.offerable(rows)

    def _attested(self, words: list[str], entries: Array) -> Array:
        known = self._pack.confusions
        keys = entries.astype(np.int32)
        sites, at = expand(known.attested.searchsorted(keys), known.attested.searchsorted(keys, "right"))
        first, second = known.attested_meant[at].T
        rows = self.rows_for(sites, np.where(second == ABSENT, Story.SLIP, Story.SPLIT), first, second)
        rows["channel"] = PRONENESS - known.attested_costs[at] / STEPS_A_NAT
        return self.offerable(rows)

    def _splits(self, word: str) -> Iterator[tuple[int, int]]:
        """The pairs of words that run together into this one."""
        lexicon = self._lexicon
        for head, first in lexicon.beginnings(word):
            if (second := lexicon.listed(word[len(head) :])) != ABSENT:
                yield first, second
        if self._language.elision:
            for cut in range(1, min(len(word), 8)):
                pair = lexicon.listed(f"{word[:cut]}'"), lexicon.listed(word[cut:])
                if ABSENT not in pair and self._language.can_follow_elision(word[cut:]):
                    yield pair

    def _as_split(self, splits: list[tuple[int, int, int]]) -> Array:
        sites, first, second = np.array(splits, int).reshape(-1, 3).T
        rows = self.rows_for(sites, Story.SPLIT, first, second)
        rows["channel"] = LOST_SPACE
        return self.offerable(rows)

    def _refine_channel(self, words: list[str], slips: Array) -> None:
        single = np.flatnonzero(slips["second_entry"] == ABSENT)
        meant = [self._vocabulary.folded(entry) for entry in slips["entry"][single].tolist()]
        typed = [words[site] for site in slips["site"][single].tolist()]
        set_channel(slips, single, slips["channel"][single], likeness(self._language, typed, meant))

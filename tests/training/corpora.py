"""Seeded text to train on."""

import math
import random
import textwrap

from refuso.model.pack import open_pack

_GERMAN = [
    "Heute|Morgen|Gestern|Vielleicht|Manchmal|Am Abend|Im Sommer|Nach der Arbeit",
    "sucht|findet|bringt|kauft|bezahlt|vergisst|braucht|öffnet|schließt|zeichnet",
    "der Lehrer|die Nachbarin|mein Bruder|unsere Freundin|das Mädchen|ein Bäcker|die Ärztin",
    "wieder|nicht|schnell|endlich|wirklich|leider|natürlich|plötzlich",
    "das kleine Fenster|die schöne Tasche|einen großen Schrank|das grüne Fahrrad|die schwere Tür",
    "in der Stadt|auf dem Markt|neben der Schule|hinter dem Bahnhof|für die Kinder|mit seiner Schwester",
]
_FRENCH = [
    "Aujourd'hui|Souvent|Parfois|Le matin|Chaque semaine",
    "l'homme|l'enfant|la voisine|notre boulanger|l'étudiante",
    "regarde|cherche|dessine|oublie|traverse",
    "l'église|l'école|la rivière|le jardin|l'hôpital",
    "avec plaisir|sans bruit|près d'ici|avant l'hiver",
]
_FIELD = [
    "The|Each|A damaged|Our second",
    "zorblatt|quintrel|varnoscope|thrennule",
    "feeds|cools|shields|drives",
    "the|another|every",
    "plixometer|drossling|kervane",
    "during the night|before the test|at low pressure|in the lower chamber",
]


def _sentences(slots, count, seed):
    chance = random.Random(seed)
    return [" ".join(chance.choice(slot.split("|")) for slot in slots) + "." for _ in range(count)]


def _wrapped(sentences):
    paragraphs = (" ".join(sentences[start : start + 4]) for start in range(0, len(sentences), 4))
    return "\n\n".join(textwrap.fill(paragraph, 72) for paragraph in paragraphs) + "\n"


def german(sentences=400, seed=0):
    return _wrapped(_sentences(_GERMAN, sentences, seed))


def french():
    return _wrapped(_sentences(_FRENCH, 300, 0))


def field():
    return _wrapped(_sentences(_FIELD, 200, 0))


def english_words(count, kinds):
    """Drawn from the commonest `kinds` words, each as often as in the language."""
    lexicon = open_pack("en").lexicon
    plain = [word for word in lexicon.words() if word.isalpha()]
    words = sorted(plain, key=lambda word: (-lexicon.log_prior(word), word))[:kinds]
    return random.Random(0).choices(words, [math.exp(lexicon.log_prior(word)) for word in words], k=count)

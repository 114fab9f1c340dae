import pytest

from refuso import Checker, Settings, Severity


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("The parcel arrived yesterdya morning.", "The parcel arrived yesterday morning."),
        ("It was an embarasing mistake.", "It was an embarrassing mistake."),
        ("She studies sycology at night.", "She studies psychology at night."),
        ("Thanks alot for the flowers.", "Thanks a lot for the flowers."),
        ("Put it inthe drawer by the door.", "Put it in the drawer by the door."),
        ("They didnt call us back.", "They didn't call us back."),
        ("It’s late and they didnt call us back.", "It’s late and they didn’t call us back."),
        ("Seperate the eggs first.", "Separate the eggs first."),
        ("DO NOT OPEN THE PAKAGE YET", "DO NOT OPEN THE PACKAGE YET"),
        ("We flew to Londn last spring.", "We flew to London last spring."),
        ("It is a well-knwon trick.", "It is a well-known trick."),
        ("The goverment's plan failed.", "The government's plan failed."),
        ("Dimmi perchè sei partito così presto.", "Dimmi perché sei partito così presto."),
        ("Vive in una citta del nord.", "Vive in una città del nord."),
        ("E' arrivato il momento di partire.", "È arrivato il momento di partire."),
        ("La qualita' del lavoro è ottima.", "La qualità del lavoro è ottima."),
        ("Sai qual'è il suo nome?", "Sai qual è il suo nome?"),
        ("Siamo tutti daccordo sul prezzo.", "Siamo tutti d'accordo sul prezzo."),
        ("Le spiagge dell'isloa sono bianche.", "Le spiagge dell'isola sono bianche."),
        ("Le spiagge dell isola sono bianche.", "Le spiagge dell'isola sono bianche."),
        ("Aspetta ancora un pò, per favore.", "Aspetta ancora un po', per favore."),
    ],
)
def test_the_first_suggestion_repairs_a_non_word(corrected, typed, meant):
    assert corrected(typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("She became a famous Hollywood acress.", "She became a famous Hollywood actress."),
        ("We swam acress the river.", "We swam across the river."),
        ("We swam acress teh rivre at dawn.", "We swam across the river at dawn."),
        ("The train form London was late.", "The train from London was late."),
        ("My brother is much taller then me.", "My brother is much taller than me."),
        ("The cat was washing it's paws.", "The cat was washing its paws."),
        ("Please shut th ewindow tonight.", "Please shut the window tonight."),
        ("This is an impor tant decision.", "This is an important decision."),
        ("Mia sorella a comprato una bicicletta.", "Mia sorella ha comprato una bicicletta."),
        ("I bambini anno mangiato tutto.", "I bambini hanno mangiato tutto."),
        ("Il problema non e stato risolto.", "Il problema non è stato risolto."),
        ("Ho comprato un'altro libro.", "Ho comprato un altro libro."),
        ("Mi è venuta un idea bellissima.", "Mi è venuta un'idea bellissima."),
        ("We tried, but is is possible that we failed.", "We tried, but it is possible that we failed."),
        ("She opened the the window.", "She opened the window."),
        ("She opened the\nthe window.", "She opened the window."),
        ("Ho letto il il giornale di oggi.", "Ho letto il giornale di oggi."),
    ],
)
def test_the_sentence_decides(corrected, typed, meant):
    assert corrected(typed) == meant


@pytest.mark.parametrize(
    "text",
    [
        "Choose a (m)aterialized view, a [p]artitioned table or a (f)oreign one.",
        "I had had such luck.",
        "Who’s this at the door?",
        "Si veda la legge del 7 marzo 2005, n. 82.",
        "Sign the form and then post it.",
        "By then she had had enough, and knew that that was the end.",
        "Piano piano la nebbia si alza sul lago.",
        "Ms Okonkwo met Mr Featherstonhaugh in Trondheim.",
        "The output is unparseable, so the NVRAM check is retryable.",
        "We deploy with Terraform and store the JSON in Redis.",
        "The children’s teacher wouldn’t say whose turn it’d be.",
        "Our favourite color is grey, or gray.",
        "It has a certain je ne sais quoi, as they say.",
        "Spiegamelo lentissimamente, mandandoglielo poi per posta.",
        "Il deploy del backend è fallito per un timeout del load balancer.",
        "Ha detto 'lavoro' e poi se n'è andato.",
        "The \ufb01nal \ufb02ight leaves the cafe\u0301 after an inter\u00adval.",
        "See /usr/shre/doc, C:\\Usrs\\me, v1.2.3-bta, 250mg, 0xdeadbeef and https://exmple.org/teh today.",
    ],
)
def test_right_text_draws_nothing(checker, text):
    assert checker.check(text) == []


def test_tiers_and_rules(checker):
    text = "We recieve a letter form the the bank about a zorblefrax."
    assert [(f.text, f.rule) for f in checker.check(text)] == [
        ("recieve", "misspelling"),
        ("form", "wrong-word"),
        ("the the", "repeated-word"),
        ("zorblefrax", "unknown-word"),
    ]
    sure, real_word, _, unknown = checker.check(text)
    assert (sure.severity, sure.fixable) == (Severity.WARNING, True)
    assert (unknown.severity, unknown.fixable, real_word.fixable) == (Severity.INFORMATION, False, False)


def test_a_term_that_the_file_uses_well_is_not_doubted(checker):
    doubtful = "They want to crate the old pictures."
    uses = "\n\nThe apples came in a wooden crate.\n\nEach crate of apples weighs ten pounds."
    assert [f.text for f in checker.check(f"{doubtful}\n\n" * 4)] == ["crate"] * 4
    assert checker.check(doubtful + uses) == []


def test_a_lone_word_of_another_language_is_unknown_but_an_english_term_is_not():
    checker = Checker(Settings(languages=("it",)))
    findings = checker.check("Il problema era que nessuno aveva letto la roadmap prima della deadline.")
    assert [f.text for f in findings] == ["que"]


@pytest.mark.parametrize(
    "comment",
    [
        "True iff the list is empty.",
        "Reading an unexisting file fails.",
        "Map the errnos to messages.",
        "Both deferreds have fired by now.",
        "We readd the entry after a reset.",
    ],
)
def test_jargon_is_never_fixed_unseen(checker, comment):
    findings = checker.check(f"# {comment}\n# This one is a mistkae.\n", "a.py")
    assert [f.text for f in findings if f.fixable] == ["mistkae"]


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("# We pass the the key to the server.", ["the the"]),
        ("# The horn goes toot toot when it starts.", []),
        ("# It runs in in-memory mode.", []),
        ("# first      the      the      last", []),
    ],
)
def test_a_repeat_is_a_warning_only_when_it_cannot_be_meant(checker, text, warnings):
    assert [f.text for f in checker.check(text, "a.py") if f.severity is Severity.WARNING] == warnings


def test_an_exchange_of_letters_is_caught_in_a_name_but_a_clipping_is_not(checker):
    assert [f.text for f in checker.check("let windowSzie = 1, outputStrm = 2, pageCntr = 3;", "a.js")] == [
        "Szie"
    ]


def test_thin_evidence_reads_as_a_question(checker):
    texts = ["The train form London was late.", "We stayed their for a week.", "He is taller then most."]
    doubted = [f for text in texts for f in checker.check(text) if f.severity is Severity.INFORMATION]
    assert doubted
    assert all(f.rule == "wrong-word" and f.message.endswith("?") for f in doubted)


def test_probabilities_are_ranked_and_add_up_to_at_most_one(checker):
    [finding] = checker.check("She spoke of the acress.")
    probabilities = [suggestion.probability for suggestion in finding.suggestions]
    assert 2 <= len(probabilities) <= 5
    assert probabilities == sorted(probabilities, reverse=True)
    assert 0 < sum(probabilities) <= 1.001


def test_a_typo_stays_flagged_however_often_it_is_made(checker):
    assert [f.rule for f in checker.check("We met the Comittee today. " * 4)] == ["misspelling"] * 4


@pytest.mark.parametrize(
    "text", ["Feed the fcuk by the pond.", "It was a nigre plan.", "Che cazo di lavoro è questo."]
)
def test_no_obscenity_or_slur_is_offered(checker, text):
    offered = {s.text.lower() for finding in checker.check(text) for s in finding.suggestions}
    assert offered
    assert offered.isdisjoint({"fuck", "nigger", "negro", "cazzo", "cazzi"})


@pytest.mark.parametrize(
    ("variant", "meant"),
    [
        ("en-US", "The color of the center."),
        ("en-GB", "The colour of the centre."),
        ("en", "The colour of the center."),
    ],
)
def test_a_variant_narrows_the_spelling(corrected, variant, meant):
    assert corrected("The colour of the center.", Checker(Settings(languages=(variant,)))) == meant


def test_each_paragraph_has_its_language_and_a_heading_takes_its_neighbours(corrected):
    text = (
        "Prefazoine\n\nQuesto libro racconta la stroia del paese.\n\nThis book tells the stroy of the town."
    )
    assert corrected(text) == text.replace("zoine", "zione").replace("stroia", "storia").replace(
        "stroy", "story"
    )


@pytest.mark.parametrize(
    "paragraph",
    [
        "Nous avons passé la journée au bord de la mer avec nos enfants, et il faisait très beau.",
        "Wir haben den ganzen Tag mit unseren Kindern am Meer verbracht.",
        "Pasamos todo el día en la playa con nuestros hijos y hacía muy buen tiempo.",
        "Мы провели весь день у моря с нашими детьми.",
        "Tulikaa siku nzima ufukweni pamoja na watoto wetu kwa sababu jua liliwaka vizuri.",
        "我们和孩子们在海边度过了一整天。",
    ],
)
def test_another_language_gets_one_finding(checker, paragraph):
    findings = checker.check(f"{paragraph}\n\nThe next paragraph has a mistkae in it.")
    assert [f.rule for f in findings] == ["unknown-language", "misspelling"]


def test_a_list_of_typos_is_not_taken_for_another_language(checker):
    text = "recieve adress mistkae seperate wrold definately occured begining untill wich"
    assert [f.text for f in checker.check(text)] == text.split()


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("zorblet", "A zorblet, two zorblets and the zorblet's hat."),
        ("sgrumpare", "Ho sgrumpato tutto, e ora lo sgrumpiamo di nuovo prima di sgrumpare ancora."),
    ],
)
def test_a_dictionary_word_brings_its_inflections(checker, word, text):
    assert checker.check(text)
    assert Checker(Settings(words=frozenset({word}))).check(text) == []


def test_a_dictionary_word_is_offered_and_hides_no_typos(corrected):
    checker = Checker(Settings(words=frozenset({"zorblet", "occur"})))
    assert (
        corrected("Restart the zorbelt and both zorbletts.", checker)
        == "Restart the zorblet and both zorblets."
    )
    assert corrected("The fault occured twice.", checker) == "The fault occurred twice."

import pytest

from formats.marks import assert_marked, check

ITALIAN = [
    "abito in via garibaldi 12, ⟦postcode-mismatch|20121|00121⟧ roma al terzo piano",
    "via dante 2, 53100 siena (⟦postcode-mismatch|mi|SI⟧) oppure via cavour 3, 00184 roma al primo piano",
    "inviato via posta il giorno 12, 20000 copie in tutto",
    "Siamo a Bologna, CAP ⟦postcode-invalid|4012|40121⟧.",
    "Scrivi il CAP: ⟦postcode-invalid|4012100|⟧",
    "Il mio cap è ⟦postcode-invalid|4O121|40121⟧, il tuo c.a.p. ⟦postcode-invalid|O0184|00184⟧.",
    "Il codice postale è ⟦postcode-invalid|49999|⟧.",
    "Il CAP di Siena è ⟦postcode-mismatch|10121|53100⟧; CAP di Siena: ⟦postcode-invalid|5310|53100⟧.",
    "Il codice postale di Vienna è 1010.",
    "Piazza Duomo, ⟦postcode-invalid|2012|20121⟧ Milano (MI)",
    "Piazza del Campo 1, ⟦postcode-invalid|5310|53100⟧ Siena",
    "Via Cavour 5 - ⟦postcode-invalid|7100|07100⟧ Sassari (SS)",
    "Viale Europa 5, ⟦postcode-invalid|44|00044⟧ Frascati (RM)",
    "Corso Italia 5/B, ⟦postcode-invalid|561250|56125⟧ Pisa",
    "⟦postcode-mismatch|20121|00121⟧ Roma",
    "Spedire a ⟦postcode-mismatch|20121|00121⟧ Roma.",
    "VIA DANTE 2, ⟦postcode-mismatch|35100|53100⟧ SIENA SI",
    "Anna Neri\nlargo Augusto 7\n⟦postcode-mismatch|47521|47121⟧ Forlì (FC)\nItalia",
    "Via Mazzini 1, ⟦postcode-mismatch|20094|20019⟧ Settimo Milanese (MI)",
    "Via Mazzini 1, ⟦postcode-mismatch|10121⟧ L'Aquila",
    "Via Mazzini 1, ⟦postcode-mismatch|10121|40019⟧ S. Agata\nBolognese",
    "Via Mazzini 1, ⟦postcode-mismatch|10121⟧ Reggio Emilia, al secondo piano",
    "Via Mazzini 1, 00184 Roma (⟦postcode-mismatch|MI|RM⟧)",
    "Via Mazzini 1, ⟦postcode-mismatch|10121|⟧ Borgofinto (CT)",
    "Via Mazzini 1, Siena (SI) ⟦postcode-mismatch|10121|53100⟧",
    "Abito a Siena, CAP ⟦postcode-mismatch|10121|53100⟧.",
    "CAP: ⟦postcode-mismatch|10121|53100⟧\nCittà: Siena",
    "Via Piave 8, 30171 Mestre; via dei Pescatori 2, 00122 Ostia Lido (RM); via Roma 1, 30174 Venezia Mestre",
    (
        "Via Appia 1, 00045 Genzano (RM); via Roma 2, 39100 Bozen; via Po 3, 00100 Roma; "
        "via Roma 1, 20090 Assago"
    ),
    "Via Dante 1, 07026 Olbia (OT); via Dante 1, 07026 Olbia (SS); via Dante 1, 20900 Monza (MI)",
    "Via Roma, CAP 10121; in provincia di Roma, CAP 00045; Corsico, Milano, CAP 20094",
    "In via Nazionale 184 Roma (RM), o in via Tiburtina, 1072 Roma.",
    "Via Nassa 5, 6900 Lugano (TI); via Maistra 1, 7500 St. Moritz (GR); via Laietana 3, 08003 Barcelona",
    "Via del Voltone 1, 47890 San Marino; via del Pellegrino 1, 00120 Città del Vaticano",
    "Nel 1990 Milano contava 12000 taxi, l'asteroide 10001 Palermo no. Vedi cap. 1234 e CAP 12.",
    "2025 Roma, 2026 Milano",
]

ENGLISH = [
    "ship it to 350 fifth avenue, new york, ny ⟦postcode-mismatch|90210⟧ please",
    "i live at 10 downing street, london ⟦postcode-invalid|sw1a 2a⟧ or at 1 high street, oxford ox1 4aa",
    "it took 3 tries the hard way, reading in 20000 rows",
    "Ship to 5 Elm Street, Portland, OR ⟦postcode-mismatch|79201|97201⟧.",
    "Ship to 5 Elm Street, Portland, Oregon ⟦postcode-mismatch|79201-1234|97201-1234⟧.",
    "Ship to 5 Elm Street, San Diego, CA ⟦postcode-mismatch|94105⟧.",
    "Ship to 5 Elm Street, Seattle, ⟦postcode-mismatch|OR|WA⟧ 98101.",
    "Jo Bloggs\n77 Massachusetts Ave\nCambridge MA ⟦postcode-invalid|2139|02139⟧\nUSA",
    "Ship to Chicago, IL ⟦postcode-invalid|6O601|60601⟧ or Chicago, IL ⟦postcode-invalid|60601-12|60601⟧.",
    "Ship to 1 Elm Street, Washington, DC ⟦postcode-invalid|2050⟧.",
    "Ship to Chicago, IL ⟦postcode-invalid|606011|60601⟧.",
    "Ship to P.O. Box 4, Smallville, KS ⟦postcode-invalid|00012|⟧.",
    "Ship to 1 Main St, Denver, CO 80014; FPO, AP 96678; ZIP code ⟦postcode-invalid|99999|⟧.",
    "Ship to New York, N.Y. ⟦postcode-mismatch|90210⟧.",
    "My ZIP code is ⟦postcode-invalid|9021⟧, and your zip: ⟦postcode-invalid|9O210|90210⟧.",
    (
        "Ship to 1 Main St, New York, NY 11201; 2 Main St, Los Angeles, CA 91344; 3 Main "
        "St, Hollywood, CA 90028."
    ),
    "Ship to Unit 2, APO, AE 09012; 1 Calle Sol, San Juan, PR 00901; 1 Elm Street, Washington, DC 205000001.",
    "MIT Press, Cambridge, MA 1998. In Portland, Oregon 50000 people marched. Springfield, MO 417-555-0100.",
    "He built Elm Gardens (Chicago, Illinois, 1913) and a tower in St. Louis, Missouri, 1955.",
    "Process ID 12345 exited OK 20000 times, OR 99999. Use the ZIP 2007 format and the market cap 99999.",
    "Visit 1 Deansgate, Manchester ⟦postcode-mismatch|SW1A 1AA⟧.",
    "Visit 221B Baker Street, London ⟦postcode-invalid|NWI 6XE|NW1 6XE⟧.",
    "Visit 1 Deansgate, Manchester ⟦postcode-mismatch|SW1A\n  1AA⟧.",
    "Visit 221B Baker Street\nLondon\n⟦postcode-invalid|NW1 6X|⟧",
    "Visit 221B Baker Street, London ⟦postcode-invalid|NW1 6X3⟧.",
    "Visit 221B Baker Street, London ⟦postcode-invalid|QW1 6XE⟧.",
    "Visit 1 Broad Street, Oxford ⟦postcode-mismatch|CB2 1TN⟧.",
    "Visit 1 High Street, Chester ⟦postcode-invalid|CH1 AA⟧, not 2 High Street, London W1 UK.",
    "Visit 1 High Street, Chester ⟦postcode-invalid|CH 1AA⟧ or Burnaby, BC ⟦postcode-invalid|V5 1A1⟧.",
    "Postcode: ⟦postcode-invalid|0X1 2JD|OX1 2JD⟧, or post code ⟦postcode-invalid|ox1 zjd|OX1 2JD⟧.",
    "Visit 1 Station Road, London HA1 1AA, 2 Mill Lane, Canterbury, Kent CT1 2AB, or London SW1 in May.",
    "The postcode is sw1a1aa, theirs is postcode 2000, postal code D02 X285 or postcode 1012 AB.",
    "Write to 290 Bremner Blvd, Toronto, ON ⟦postcode-invalid|M5V 3L|⟧.",
    "Write to 290 Bremner Blvd, Toronto, Ontario ⟦postcode-invalid|MSV 3L9|M5V 3L9⟧.",
    "Write to 290 Bremner Blvd, Toronto, ON ⟦postcode-invalid|M5V 3D9⟧.",
    "Write to 290 Bremner Blvd, Toronto, ON  ⟦postcode-mismatch|V6B 1A1⟧.",
    "Write to 290 Bremner Blvd, Toronto, ON ⟦postcode-mismatch|K1A 0B1⟧.",
    "Our postal code is ⟦postcode-invalid|H2X lY4|H2X 1Y4⟧.",
    "Write to 1 rue Peel, Montréal, QC H3B 2S2, or Vancouver BC V6B1A1.",
    "Turn ON I2C 0X1, then Amazon EC2 API and the Audi A4 2TD.",
    "The CAP 2020 reform. Our office: via Verdi 3, ⟦postcode-mismatch|20121|00121⟧ Rome, Italy.",
]


@pytest.mark.parametrize("marked", ITALIAN)
def test_italian(marked):
    assert_marked(marked, "it")


@pytest.mark.parametrize("marked", ENGLISH)
def test_english(marked):
    assert_marked(marked, "en")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("20121 Roma", "20121 belongs to Milano (MI), not to Roma (RM)"),
        ("00184 Roma (MI)", "00184 belongs to Roma (RM), not to the province of Milano"),
        ("via Po 1, 01121 Torino", "01121 belongs to the range of Viterbo (VT), not to Torino (TO)"),
        ("Austin, TX 10001", "10001 belongs to New York, NY, not to Austin, TX"),
        ("CAP 99999", "There is no CAP 99999: its range is not in use"),
        ("CAP 9512", "“9512” is not a valid CAP: a CAP has five digits"),
        ("CAP 9512S", "“9512S” is not a valid CAP: it has the letter S where the digit 5 belongs"),
        ("via Po 1, 184 Roma (RM)", "“184” is not a valid CAP: it has lost a leading zero"),
    ],
)
def test_messages_and_no_guess_is_preferred(text, message):
    assert [(f.message, f.severity, f.preferred) for f in check(text, "it")] == [(message, "warning", False)]

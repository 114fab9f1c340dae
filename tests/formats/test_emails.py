import pytest

from formats.marks import assert_marked, check, repairs
from refuso.model.pack import open_pack

TEXTS = [
    "Ask ⟦email-invalid|jo@@example.org|jo@example.org⟧ or ⟦email-invalid|jo@example..org|jo@example.org⟧.",
    "Ask ⟦email-invalid|jo..bloggs@example.org|jo.bloggs@example.org⟧.",
    "Ask ⟦email-invalid|.jo@example.org|jo@example.org⟧ or <⟦email-invalid|jo.@example.org|jo@example.org⟧>.",
    "Write to ⟦email-invalid|jo@bloggs@example.org|jo.bloggs@example.org⟧, not ssh jo@gate@example.org.",
    "Write to ⟦email-invalid|jo@example.123|⟧, not foo@bar.baz.",
    "Ask ⟦email-invalid|jo,bloggs@gmal.con|jo.bloggs@gmail.com⟧.",
    "Ask ⟦email-invalid|jo@.example.org|jo@example.org⟧.",
    "Ask ⟦email-invalid|jo@example,org|jo@example.org⟧ or ⟦email-invalid|jo@example.co,uk|jo@example.co.uk⟧.",
    "Write to ⟦email-invalid|jo,bloggs@example.org|jo.bloggs@example.org⟧.",
    "Ask ⟦email-invalid|jo,bloggs@gmail.com|jo.bloggs@gmail.com⟧.",
    "Ask ⟦email-invalid|jo@libero|jo@libero.it⟧, ⟦email-invalid|jo@hotmail|jo@hotmail.com|jo@hotmail.it⟧.",
    "Ask ⟦email-invalid|jo@gmailcom|jo@gmail.com⟧ or ⟦email-invalid|jo@gmial|jo@gmail.com⟧.",
    "Write to ⟦email-invalid|jo@acme|jo@acme.com⟧, or email ⟦email-invalid|jo@acmecom|jo@acme.com⟧.",
    "Ask ⟦email-invalid|joe@example.ogr|joe@example.org⟧ or ⟦email-invalid|joe@example.qwerty|⟧.",
    "Ask ⟦email-invalid|jo@example.cmo|jo@example.com⟧.",
    "Ask ⟦email-invalid|jo@gmial.con|jo@gmail.com⟧ or ⟦email-invalid|jo@@gmial.com|jo@gmail.com⟧.",
    "Ask ⟦email-invalid|joe@example.com.Thanks|joe@example.com. Thanks⟧",
    "Ask ⟦email-invalid|josé..neri@example.es|josé.neri@example.es⟧.",
    (
        "Ask ⟦email-domain|Jo.Bloggs@Hotmial.com|Jo.Bloggs@hotmail.com⟧ or "
        "⟦email-domain|jo@yahooo.com|jo@yahoo.com⟧."
    ),
    "Ask ⟦email-domain|jo@gmail.co|jo@gmail.com⟧ or ⟦email-domain|jo@outlok.com|jo@outlook.com⟧.",
    "Ask ⟦email-domain|jo@virgillio.it|jo@virgilio.it⟧, E-mail:⟦email-domain|jo@tiscail.it|jo@tiscali.it⟧",
    (
        "Ask '⟦email-domain|o'neil@gamil.com|o'neil@gmail.com⟧' or "
        "all'⟦email-domain|jo@icluod.com|jo@icloud.com⟧."
    ),
    (
        "Ask jo@mail.com, jo@ymail.com, jo@email.com, jo@hotmail.at, jo@yahoo.ie, "
        "jo@aon.com, jo@love.com, jo@gmx.ch."
    ),
    "Ask δοκιμή@παράδειγμα.ελ, 用户@例子.中国, संपर्क@डाटामेल.भारत, jo@müller.de or jo@xn--mller-kva.de.",
    "Ask jo@example.com,al@example.org...or else...jo@example.com. Then jo@example.org--or jo@163.com.",
    "Rows such as rossi,mario@example.com,42 and jo,jo@gmail.com are fields, and jo...@gmail.com is hidden.",
    (
        "Use git@gitlab.con:a/b, ssh://jo@gmail/x, https://jo:pw@example.con, "
        "jo@db.internal and jo@example.test."
    ),
    (
        "Use root@localhost, admin@server, pi@raspberrypi, jo@10.0.0.1, lodash@4.x, "
        "left-pad@1.0.0-beta.rc, pkg@next."
    ),
    "Use logo@3x.webp, logo@dark.svg, getty@tty1.service, actions/checkout@v4.main, x@self.weight and A@B.T.",
    "Use sr_RS@latin.UTF-8, @app.route, @jo@gmial.com, @@iterator, name@domain.tld, 5@10.50 and 640x480@60.",
]


@pytest.mark.parametrize("marked", TEXTS)
def test_addresses(marked):
    assert_marked(marked, "en")


def test_the_channel_ranks_the_providers():
    [finding] = check("jo@tmail.com")
    domains = [repair.partition("@")[2] for repair in repairs(finding)]
    scores = list(open_pack("en").channel.log_probabilities(["tmail.com"] * len(domains), domains))
    assert {"gmail.com", "ymail.com"} <= set(domains)
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize(
    ("text", "message", "severity"),
    [
        ("jo@gmail,com", "“jo@gmail,com” is not a valid address: it has a comma for a dot", "warning"),
        (
            "joe@example.con",
            "“joe@example.con” is not a valid address: there is no top-level domain .con",
            "warning",
        ),
        ("jo@gmial.com", "“gmial.com” looks like a slip for “gmail.com”", "information"),
    ],
)
def test_messages_and_no_guess_is_preferred(text, message, severity):
    assert [(f.message, f.severity, f.preferred) for f in check(text)] == [(message, severity, False)]

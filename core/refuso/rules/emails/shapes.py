"""Finds email addresses, right or wrong, and passes over logins, package versions, file names and handles."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import OSA

from refuso.rules.emails.domains import (
    DISTINCTIVE,
    FILE_SUFFIXES,
    PRIVATE_ENDINGS,
    is_public,
    providers,
    providers_named,
)
from refuso.rules.formats_text import lazy
from refuso.text.normalize import normalized

LONGEST_LOCAL = 64
LONGEST_DOMAIN = 253
# `\w` leaves out the vowel signs and accents of many scripts.
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0970-\u0dff\u0e31-\u0e4e"
_at_signs = re.compile("@+").finditer
_local_reversed = lazy(rf"[\w{_MARKS}.+%'’=&-]*")
_domain = lazy(rf"(?: [\w{_MARKS}-] | (?:\.\.?|,)(?=\w) )*+")
_before_comma = lazy(r"(?:\A|(?<=[\s<(])) [a-z]{2,}, \Z")
_before_at = lazy(r"(?:\A|(?<=[\s<(])) \w+@ \Z")
_mail_cue = lazy(
    r"""\b (?: (?:write|writing|e-?mail(?:ed)?|mail|contact|reach) (?:\s+(?:me|us|him|her|them))?
          (?:\s+(?:to|at|is))?
      | e-?mail\s+ (?:address(?:\s+is)? | ad? | è | e\u0300) | mailto | pec
      | contatta\w* | (?:scriv|contatta)\w*\s+ad? | indirizzo(?:\s+e-?mail)? ) [\s:<]+ \Z""",
    re.IGNORECASE,
)
_version = lazy(r"v?[0-9]+ (?: \.[0-9] | x?\Z )")
_CUE_REACH = 40
_PLACEHOLDERS = frozenset(
    ("host", "hostname", "domain", "server", "machine", "dominio", "somewhere", "nowhere")
)
_ALSO_HOST_NAMES = ("email", "alice", "proton", "poste", "aruba")


class Email(NamedTuple):
    start: int
    end: int
    local: str
    signs: str
    domain: str


def tidy(part: str) -> str:
    """A local part or a domain with single dots, and only between its pieces."""
    return ".".join(filter(None, re.split("[.,@]", part)))


def plain(domain: str) -> str:
    return normalized("NFC", tidy(domain).lower())


def find_emails(text: str) -> Iterator[Email]:
    done = 0
    for signs in _at_signs(text):
        at, after = signs.span()
        if at <= done or after - at > 2:
            continue
        domain = _domain_at(text, after)
        if not domain or text.startswith("@", after + len(domain)):
            continue
        start = _local_start(text, done, at, domain)
        email = Email(start, after + len(domain), text[start:at], signs[0], domain)
        if tidy(email.local) and _is_address(text, email):
            done = email.end
            yield email


def _domain_at(text: str, start: int) -> str:
    match = _domain().match(text, start, start + LONGEST_DOMAIN + 1)
    if not match or len(match[0]) > LONGEST_DOMAIN:
        return ""
    domain, _, rest = match[0].partition(",")
    domain = domain.partition("--")[0] if "xn--" not in domain.lower() else domain
    # A comma stands for a dot only if the domain is unfinished without what follows, and finished with it.
    more = rest.partition(",")[0]
    end = start + len(domain) + 1 + len(more)
    name, _, ending = domain.lower().rpartition(".")
    unfinished = not (name and is_public(ending)) or (ending, more.lower()) == ("co", "uk")
    if more and unfinished and is_public(more.rpartition(".")[2]) and text[end : end + 1] != "@":
        return text[start:end]
    return domain.rstrip("-_")


def _local_start(text: str, done: int, at: int, domain: str) -> int:
    match = _local_reversed().match(text[max(done, at - LONGEST_LOCAL - 1) : at][::-1])
    local = match[0][::-1] if match else ""
    if len(local) > LONGEST_LOCAL:
        return at
    # An ellipsis, a dash, an opening quote or an Italian elision comes before the address, not in it.
    local = re.sub(r".*(?:\.\.\.|--|\b(?:all|dall|dell|nell|sull|l)['’])|^['’=&+_-]+", "", local)
    start = at - len(local)
    if local.startswith(".") and text[start - 1 : start].strip(" \t\r\n\xa0<(:"):
        return start + len(local) - len(local.lstrip("."))
    if text[start - 1 : start] == "@" and "." not in local:
        first = _before_at().search(text, max(done, start - LONGEST_LOCAL), start)
        if first and _is_surely_mail(text, first.start(), domain):
            return first.start()
    if text[start - 1 : start] == "," and local.isalpha() and local.islower():
        first = _before_comma().search(text, max(done, start - LONGEST_LOCAL), start)
        # In `ann,ann@example.com,42` the commas part the fields of a table.
        if first and first[0][:-1] not in local and _is_surely_mail(text, first.start(), domain):
            return first.start()
    return start


def _is_surely_mail(text: str, start: int, domain: str) -> bool:
    name = domain.lower().partition(".")[0]
    return _cued(text, start) or any(OSA.distance(name, known) <= 1 for known in providers().by_name)


def _cued(text: str, start: int) -> bool:
    return bool(_mail_cue().search(text, max(0, start - _CUE_REACH), start))


def _is_address(text: str, email: Email) -> bool:
    before, after = text[email.start - 1 : email.start], text[email.end : email.end + 2]
    if (before and before in "@/\\$#{}*~") or re.match(r"[:/]\S|[(\[{$*]|\.[<{$*\ufffc]", after):
        return False
    # In `user:secret@example.com` it is a login.
    if before == ":" and text[email.start - 2 : email.start - 1].isalnum() and not _cued(text, email.start):
        return False
    name, _, ending = plain(email.domain).rpartition(".")
    if not name:
        return _is_unfinished(text, email, ending)
    if not any(map(str.isalpha, ending)):
        return name.isalpha() and _cued(text, email.start)
    if "_" in name or (_version().match(name) and ending != "com"):
        return False
    if is_public(ending) or ending in PRIVATE_ENDINGS:
        return True
    if (name.rpartition(".")[2] in providers().by_name and len(name) >= DISTINCTIVE) or _cued(
        text, email.start
    ):
        return True
    # What is left is mostly code, such as `x@self.weight`.
    is_code = len(email.local) < 2 or len(name) < 3 or name.startswith("self") or not ending.isalnum()
    return ending not in FILE_SUFFIXES and not is_code


def _is_unfinished(text: str, email: Email, name: str) -> bool:
    """`root@localhost` and `vite@latest` are complete as they are; `ann@gmail` is not."""
    if name in PRIVATE_ENDINGS or name in _PLACEHOLDERS or len(name) < 2 or not name[0].isalpha():
        return False
    if name in _ALSO_HOST_NAMES:
        return _cued(text, email.start)
    if providers_named(name):
        return True
    known = (domain for domain in providers().well_known if domain.index(".") >= DISTINCTIVE)
    return _cued(text, email.start) or any(
        OSA.distance(name, domain, score_cutoff=1) == 1 for domain in known
    )

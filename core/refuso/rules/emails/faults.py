"""`email-invalid` and `email-domain`."""

from collections.abc import Sequence

from rapidfuzz.distance import OSA

from refuso.finding import Finding
from refuso.model.pack import Pack
from refuso.rules.emails.domains import (
    COMMON_ENDINGS,
    DISTINCTIVE,
    PRIVATE_ENDINGS,
    is_public,
    providers,
    providers_named,
)
from refuso.rules.emails.shapes import Email, find_emails, plain, tidy
from refuso.rules.formats_text import report

_MOST_GUESSES = 3


def email_faults(text: str, pack: Pack) -> list[Finding]:
    return [finding for email in find_emails(text) if (finding := _fault(text, email, pack))]


def _fault(text: str, email: Email, pack: Pack) -> Finding | None:
    local, domain = tidy(email.local), plain(email.domain)
    name, _, ending = domain.rpartition(".")
    finished = bool(name) and (is_public(ending) or ending in PRIVATE_ENDINGS)
    guesses = _ranked(domain, _providers_like(domain, pack), pack)
    if flaw := _flaw(email, finished=finished):
        domains = guesses or ([tidy(email.domain)] if finished else _completions(tidy(email.domain), pack))
        message = f"“{text[email.start : email.end]}” is not a valid address: {flaw}"
        repairs = [f"{local}@{domain}" for domain in domains]
        return report(text, email.start, email.end, "email-invalid", message, repairs)
    if guesses:
        message = f"“{email.domain}” looks like a slip for “{guesses[0]}”"
        return report(
            text, email.start, email.end, "email-domain", message, (f"{local}@{d}" for d in guesses)
        )
    return None


def _flaw(email: Email, *, finished: bool) -> str | None:
    parts = (email.local, email.domain)
    if len(email.signs) > 1 or "@" in email.local:
        return "it has a doubled @"
    if any("," in part for part in parts):
        return "it has a comma for a dot"
    if any(".." in part for part in parts):
        return "it has a doubled dot"
    if any(part != tidy(part) for part in parts):
        return "it has a stray dot"
    if "." not in email.domain:
        return "it has no top-level domain, such as .com"
    return None if finished else f"there is no top-level domain .{email.domain.rpartition('.')[2]}"


def _providers_like(domain: str, pack: Pack) -> list[str]:
    known = providers()
    if domain in known.real:
        return []
    name, _, ending = domain.partition(".")
    if not ending and (named := known.by_name.get(name) or providers_named(name)):
        return named
    near = [other for other in known.well_known if OSA.distance(domain, other, score_cutoff=2) <= 2]
    slips = {other: OSA.distance(domain, other) for other in near if _is_slip(domain, other, pack)}
    return [other for other, count in slips.items() if count == min(slips.values())]


def _is_slip(domain: str, provider: str, pack: Pack) -> bool:
    """Whether a domain that is near a provider's is more likely a slip than someone else's."""
    name, _, ending = domain.partition(".")
    their_name, _, their_ending = provider.partition(".")
    one_slip = OSA.distance(domain, provider) == 1
    last = domain.rpartition(".")[2]
    if ending and last in PRIVATE_ENDINGS and not one_slip:
        return False
    if not (ending and is_public(last)):
        # Being no one's, it only has to be recognizable.
        return one_slip or (
            len(their_name) >= DISTINCTIVE and OSA.distance(name, their_name) <= 1 and bool(ending)
        )
    if name == their_name:
        # A provider in many countries may well be in one more, but .co and .cm are .com mistyped.
        worldwide = len(providers().by_name[name]) > 2 and their_ending != "com" and "." not in their_ending
        return one_slip and len(name) >= DISTINCTIVE and not worldwide
    if ending != their_ending or name in providers().by_name:
        return False
    # Two slips, or one in a short name, reach many real names, unless the letters are all still there.
    same_letters = set(name) == set(their_name)
    close = (one_slip or same_letters) if len(their_name) >= DISTINCTIVE else one_slip and same_letters
    return close and len(their_name) > 3 and not pack.lexicon.knows(name)


def _completions(domain: str, pack: Pack) -> list[str]:
    """For a domain that is like no provider's, the common endings that its own could be."""
    name, _, ending = domain.rpartition(".")
    if not name:
        fused = [
            f"{domain[: -len(end)]}.{end}" for end in COMMON_ENDINGS[:4] if domain[2:].lower().endswith(end)
        ]
        return fused or [f"{domain}.com", f"{domain}.{pack.tag}"][: 1 + (pack.tag in COMMON_ENDINGS)]
    if "." in name and name.rpartition(".")[2].lower() in COMMON_ENDINGS:
        # The next sentence, without its space.
        return [f"{name}. {ending}"] if ending.istitle() else [name]
    near = [end for end in COMMON_ENDINGS if OSA.distance(ending.lower(), end) == 1]
    return [f"{name}.{end}" for end in _ranked(ending.lower(), near, pack)]


def _ranked(typed: str, candidates: Sequence[str], pack: Pack) -> list[str]:
    """By the chance of typing `typed` for each. What only lacks its ending keeps the order of popularity."""
    if len(candidates) < 2 or list(candidates) == providers_named(typed):
        return list(candidates[:_MOST_GUESSES])
    scores = pack.channel.log_probabilities([typed] * len(candidates), candidates)
    return [candidates[i] for i in sorted(range(len(candidates)), key=lambda i: -scores[i])[:_MOST_GUESSES]]

"""Why a finding was made."""

import re
from collections.abc import Callable

from refuso import Finding
from refuso.model.pack import Pack
from refuso.text.normalize import fold

# Only what could become markup, since Neovim shows the backslashes.
_MARKUP = re.compile(
    r"""[\\`*~\[\]<] | (?<![^\W_])_ | _(?![^\W_]) | &(?=\#?\w+;) | :(?=//)
      | ^[\#>] | ^[-+](?=[- ]|$) | ^\d+[.)](?=\ |$)""",
    re.VERBOSE,
)
# Not text with markup in it, such as LaTeX's accents, which the model never saw.
_ALIGNABLE = re.compile(r"[\w' @.-]{1,64}")


def explain(finding: Finding, pack: Pack, markdown: bool) -> str:
    escape: Callable[[str], str] = _escape_markdown if markdown else _one_line
    parts = [escape(finding.message)]
    if finding.suggestions:
        parts.append("\n".join(f"- {escape(s.text)}{_chance(s.probability)}" for s in finding.suggestions))
        first = finding.suggestions[0]
        if first.probability is not None and (slips := _slips(fold(finding.text), fold(first.text), pack)):
            parts.append(escape(f"Suspected slip: {'; '.join(slips)}."))
    return "\n\n".join(parts)


def _chance(probability: float | None) -> str:
    if probability is None:
        return ""
    return (
        ": over 99%" if probability > 0.99 else ": under 1%" if probability < 0.01 else f": {probability:.0%}"
    )


def _slips(typed: str, meant: str, pack: Pack) -> list[str]:
    if not (_ALIGNABLE.fullmatch(typed) and _ALIGNABLE.fullmatch(meant)):
        return []
    return [_describe(right, wrong) for right, wrong, _ in pack.channel.align(typed, meant) if right != wrong]


def _describe(meant: str, typed: str) -> str:
    if not typed:
        return f'"{meant}" left out'
    if not meant:
        return f'an extra "{typed}"'
    return f'"{meant}" swapped to "{typed}"' if typed == meant[::-1] else f'"{meant}" typed as "{typed}"'


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _escape_markdown(text: str) -> str:
    return _MARKUP.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", _one_line(text))

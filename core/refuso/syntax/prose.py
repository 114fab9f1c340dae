"""Telling language from code and data, where the syntax does not say which it is."""

import re

from refuso.syntax.block import GAP

_LETTERS = r"[^\W\d_][^\W\d_A-Z]*+(?:[\u0300-\u036f\u00ad]++[^\W\d_A-Z]*+)*+"
_PLAIN_WORD = re.compile(
    rf"""(?<!\S)[("'“‘«*]*+(?:[A-Z]{{2,}}+|{_LETTERS})(?:['’]{_LETTERS})?+"""
    r"""[)"'”’»*.,;:!?…]*+(?!\S)"""
)
_NEUTRAL = re.compile(rf"(?<!\S)(?:[^\s{GAP}]*+{GAP}\S*+|[\d.,%]++|[-–—&])(?!\S)")

_NAME = r"[A-Za-z_$][\w$]*+"
_PATH = rf"[*&]?{_NAME}(?:(?:\.|::|->){_NAME}|\[[^\[\]]*+\])*+"
_STATEMENT = re.compile(
    rf"""
    (?:(?:const|let|var|val|local|mut|pub|static|final|export
        |return|await|yield|raise|throw|new|defer|go)\ )*+
    (?: {_PATH}(?:,\ ?{_PATH})*+(?::\ ?{_PATH})?\ ?(?:[-+*/|&:]?=(?!=)|<-)         # an assignment
      | {_PATH}!?\((?!s\))(?:.*[(),;{{\[]|["'].*|)$                                # a call
      | {_PATH}\ [*&]*{_PATH}(?:\ =\ .*|\(.*\))?;$ )                               # a declaration
    | (?:(?:async|pub|export|public|private|static)\ )*+(?:def|fn|func|fun|function|class)\ [\w.]*+\ ?[(<{{]
    | (?:from\ [\w.]++\ )?import\ [\w.*]++(?:\ as\ \w++|(?:,\ \w++)*+);?$
    | import\ [{{"'(*] | import\ \w++\ from\ ["']
    | (?:if|elif|while|assert|return|del|raise|class|except)\ (?:not\ )?{_PATH}[:;]?$
    | for\ \w++(?:,\ \w++)*+\ in\ \S++:$
    | (?:if|elif|for|while|with|switch|assert|return)\b(?=.*(?:[=<>]=|!=|\w\(|&&|\|\|)).*[:)]$
    | \#\ ?(?:include|define|if|ifdef|ifndef|endif|pragma)\b | \#!?\[ | [}}\])] [,;)]*+ (?:$|\ else)
    | .*(?:\{{|\);|\];|\+\+;|\}};)$ | (?:return|use|using|package|goto)\ \S++;$
    | (?:SELECT\ .*\bFROM|INSERT\ INTO|UPDATE\ \S++\ SET|DELETE\ FROM|(?:CREATE|ALTER|DROP)\ [A-Z]{{4}})
    """,
    re.VERBOSE,
)
_CODE_SIGN = re.compile(r"[=;{}|\\(\[](?<!\W[(\[])")


def is_prose(text: str, fewest: int = 2) -> bool:
    """Whether most of the text is plain words. Cut code and numbers count neither way."""
    words = len(_PLAIN_WORD.findall(text))
    if words < fewest:
        return False
    tokens = len(text.split())
    return 5 * words >= 3 * tokens or 5 * words >= 3 * (tokens - len(_NEUTRAL.findall(text)))


def is_code(line: str) -> bool:
    """Whether a line, without its margin, reads as a statement in some language."""
    # The start of a line says enough, and bounds the backtracking.
    line = line[:200]
    if _STATEMENT.match(line):
        return True
    return "`" not in line and len(_CODE_SIGN.findall(line)) > 1 and not is_prose(line) and "{@" not in line

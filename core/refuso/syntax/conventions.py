"""The conventions that people follow in comments and docstrings, whatever the language."""

import re

from refuso.syntax.draft import BRACES, ENTITY, LINE_BREAK, inline
from refuso.syntax.scan import DIRECTIVE_START
from refuso.syntax.sphinx import ROLE

# Words for a tool, from here to the end of the line.
PRAGMA = re.compile(
    rf"""(?<![^\s\#/*;(])(?:
      {DIRECTIVE_START}
    | (?:typos|pylint|pyright|mypy|ruff|flake8|isort|yapf|pytype|rubocop|phpcs|swiftlint|lint|luacheck
        |yamllint|yaml-language-server|renovate|skipcq|cython|noinspection|pragma|:?nodoc|SPDX-[\w-]++):
    | [a-z][\w-]*+:\ ?(?:ignore|disable|enable|skip)(?:$|[-=]|\ ?\[|\ ++\#)
    | noqa | NOQA | nosec | nolint | NOLINT | NOSONAR | shellcheck\ \w++= | fmt:\ ?o(?:n|ff) | @ts-\w
    | (?:es|ts|js|style|markdown|ox|deno-)lint[-:\ ](?:disable|enable|ignore|env|configure)
    | (?:prettier|biome|istanbul|[cv]8|clang-format|dprint)[-\ ](?:ignore|on\b|off\b)
    | -\*- | vim?:\ ?\w++[\ =]
    )""",
    re.VERBOSE,
)

# The reason that may follow them.
BEFORE_REASON = re.compile(r".*\s(?:#|--) ++")

# A whole line that is for tools or lawyers, or gives only a name or a type.
NOT_LANGUAGE = re.compile(
    r"""!\ ?/ | (?:go|lint|export|extern):\S | \+build\  | type:\ (?!ignore)
    | (?:en)?coding[:=] | (?:syntax|escape)=
    | [a-z_]++:\ (?:true|false)$ | !\ ?T[eE]X | [#@]?\ ?source(?:Mapping)?URL | [#@]?__PURE__ | <reference\s
    | (?:eslint|jshint|jslint|globals?|exported|noinspection|ReSharper|hadolint|vale)\ (?:\S++\ ?){1,3}$
    | (?i:(?:portions\ )?copyright\ (?:\(c\)|©|\d|by\ ) | © | \(c\)\ \d)
    | (?i:(?:author|maintainer|credit|contributor)s?\ ?:)
    | :(?:r?type|vartype|meta|author|copyright|license)\b | \[[^\]^]++\]:\ ?\S++$ | \$\ \S | \.\.\ [_|]
    | [@\\](?:author|copyright|license|see|since|version|type|typedef|template|extends|implements|module|name
        |file|package|memberof|method|class|function|alias|link|import|use|uses|covers|ingroup|addtogroup
        |defgroup|fn|default|category|group|namespace|jsx\w*|psalm[\w-]*|phpstan[\w-]*|diagnostic|cast|generic
        |overload|within|pragma)\b(?!:)
    """,
    re.VERBOSE,
)

_TYPE = rf"(?:{BRACES}|\[[^\]]*+\])"
# What starts an item and is not part of its sentence: a bullet, a heading mark, or a field and its name.
ITEM = re.compile(
    rf"""(?:[-*+•]|\d{{1,3}}[.)]|\#{{1,6}}|\[\^\w++\]:)(?:\ ++|(?<=:)$)
    | :[a-z]++(?:\ [^:`]++)?:(?:\ ++|$)
    | @\w++:\s*+
    | [@\\](?:t?param|arg|argument|prop|property|var|field|throws?|exception|retval|option|typeParam)\b
        (?:\ *+{_TYPE})?\ *+(?:\S++\ ++(?=[&.]*+\$))?\S*+(?:\ ++{_TYPE})?[-\ ]*+
    | [@\\][a-zA-Z]++(?:\ ++{_TYPE})?(?:\ ++|$)
    | (?:TODO|FIXME|XXX|NOTE|BUG|HACK)\([^()]*+\):?\ *+
    | \*{{0,2}}[a-z_]\w*+(?:,\ \w++)*+
        (?:\ :\ (?=[A-Z][a-z]++\ \w++\ \w) | \ :\ .* | \ \([^()]*+\):\ *+ | \ --\ )
    """,
    re.VERBOSE,
)

# Google's style: a section's title, and the start of each entry under it.
SECTION = re.compile(
    r"(?:Arg(?:ument)?s|(?:Keyword|Other) \w+|Param(?:eter)?s|Attributes|Returns?|Yields?|Raises|Notes?):"
)
PARAMETER = re.compile(r"\*{0,2}[\w.]++(?:\[.*\])?:(?: ++|$)")
EXAMPLE = re.compile(r"(?i:(?:code )?(?:examples?|usage)):")
UNDERLINE = re.compile(r"([-=~^])\1{2,}+")

# Each group opens a stretch of code, which the pattern of the same name ends.
CODE = re.compile(
    r"""(?P<fence>(?:```++|~~~++(?=[\ \w{]))[^`]*+$ | ~~~$)
    | (?P<doctest>>>> | In\ \[\d++\]:)
    | (?P<example>@(?:example|usage)\b)
    | (?P<html>.*<(?:pre|code)\b[^<>]*+>(?:\{@code)?$ | <pre\b(?!.*</pre>))
    | (?P<doxygen>[@\\](?:code|verbatim)\b)""",
    re.VERBOSE,
)
CODE_END = {
    "fence": re.compile(r"```|~~~"),
    "doctest": re.compile(r"$"),
    "example": re.compile(r"@(?!example)[a-z]"),
    "html": re.compile(r".*</(?:pre|code)>"),
    "doxygen": re.compile(r"[@\\]end"),
}

_CODE_TAG = "(?:code|c|tt|pre|kbd|var|samp)"
_TARGET = r"(?:\([^()\s]*+\)|\[[^\[\]]*+\])"
INLINE = inline(
    r"""\n`:{<\[\]&\\$%@"'|-""",
    line=LINE_BREAK,
    text=r"(?::[\w:-]{1,30}:)?`(?P<text_>[^`<]+?)\s<[^`>]++>`_{0,2}",
    stop=r"</?(?:summary|remarks|returns|para|value|item|term|description|p|li|ul|ol|br|h\d|t[dhr])/?>",
    gap=rf"""(?x:
          {ROLE}`[^`]*+` | (?<!`)(?P<ticks>`{{1,3}}+)(?:[^`]|(?!(?P=ticks))`){{1,400}}?(?P=ticks)_{{0,2}}
        | `[^`'\s]++' | \[`[^`]++`\]{_TARGET}? | \[[^\s\[\]]++\](?![(\[]) | \{{[^{{}}]*+\}} | \|\w++\|
        | <{_CODE_TAG}>[^<]*+</{_CODE_TAG}> | <(?:see|paramref|typeparamref)\ [^<>]*/>
        | <(?!(?:[a-z]|em|strong)>)[\w-]++>
        | \\[cpa]\ \S++ | \\(?:[^\W\d]++|\S)(?:\{{[^{{}}]*+\}})*+ | \$(?=\S)[^$\n]{{1,80}}(?<=\S)\$ | \$\w++
        | (?<![\w.@])(?:[%@]|--?)[A-Za-z][\w-]*+
        | (?<!\w)(?:"[^\s"@]{{1,60}}+" | '[^\s'@]{{1,60}}+'(?!\w)) )""",
    label=r"\[(?P<label_>[^\[\]`\n]++)\](?:\[\]|(?![(\[]))",
    hide=rf"</?[A-Za-z][\w-]*+(?:\s[^<>]*+)?/?>|(?<!\w)\[(?=[^\[\]]++\][(\[])|\]{_TARGET}",
    entity=ENTITY,
)

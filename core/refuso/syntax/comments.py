"""The prose in a comment or docstring.

People mix Markdown, reStructuredText, Javadoc, XML and house styles in comments whatever the language,
so one scanner knows the conventions of them all.
"""

import re

from refuso.syntax.block import Block, Role, Writer
from refuso.syntax.draft import ENTITY, LINE_BREAK, Draft, inline
from refuso.syntax.prose import is_code, is_prose
from refuso.syntax.scan import lines_of
from refuso.syntax.sphinx import DIRECTIVE, ROLE, has_prose_body, prose_start

_LETTER = re.compile(r"[^\W\d_]")

# Words for a tool, from here to the end of the line.
_PRAGMA = re.compile(
    r"""(?<![^\s#/*;(])(?:
      (?:refuso|c[sS]pell|codespell|spell-?checker|typos|pylint|pyright|mypy|ruff|flake8|isort|yapf|pytype|ty
        |rubocop|phpcs|swiftlint|lint|luacheck|yamllint|yaml-language-server|renovate|skipcq|cython|noinspection):
    | (?:noqa|NOQA|nosec|nolint|NOLINT\w*|NOSONAR|SPDX-[\w-]+:|shellcheck\ \w+=|pragma:|fmt:\ ?(?:on|off|skip))
    | type:\ ?ignore | (?:es|ts|js|style|markdown|ox|deno-)lint[-:\ ](?:disable|enable|ignore|env|configure)
    | (?:prettier|biome|istanbul|[cv]8|clang-format|dprint)[-\ ](?:ignore|on\b|off\b) | @ts-\w+ | -\*- | vim?:\ ?\w+[\ =]
    )""",
    re.VERBOSE,
)
# Lines that hold no language: for tools, for lawyers, or a name.
_NOT_LANGUAGE = re.compile(
    r"""!\ ?/ | (?:go|lint|export|extern):\S | \+build\ | type:\ | (?:en)?coding[:=] | [a-z_]+:\ (?:true|false)$
    | (?:eslint|jshint|jslint|globals?|exported|noinspection|ReSharper|hadolint|vale)\ (?:\S+,?\ ?){1,3}$
    | !\ ?T[eE]X | [#@]?\ ?source(?:Mapping)?URL | [#@]?__PURE__ | <reference\ | (?:syntax|escape)=
    | (?i:(?:portions\ )?copyright\ (?:\(c\)|©|\d|by\ )|©|\(c\)\ \d|(?:author|maintainer|credit|contributor)s?\ ?:)
    | :(?:r?type|vartype|meta|author|copyright|license|nodoc)\b | \[[^\]]++\]:\ ?\S++$ | \$\ \S | \.\.\ [_|]
    | [@\\](?:author|copyright|license|see|since|version|type|typedef|template|extends|implements|module|name|file
        |package|memberof|method|class|function|alias|link|import|use|uses|covers|ingroup|addtogroup|defgroup|fn
        |default|category|group|namespace|jsx\w*|psalm[\w-]*|phpstan[\w-]*|diagnostic|cast|generic|overload)\b
    """,
    re.VERBOSE,
)
_TYPE = r"(?:\{(?:[^{}]|\{[^{}]*+\})*+\}|\[[^\]]*+\])"
# What starts an item and is not part of its sentence: a bullet, a heading mark, or a field and its name.
_ITEM = re.compile(
    rf"""(?:[-*+•]|\d{{1,3}}[.)]|\#{{1,6}})\ ++
    | :[a-z]++(?:\ [^:`]++)?:(?:\ ++|$)
    | [@\\](?:t?param|arg|argument|prop|property|var|field|throws?|exception|raise|retval|option|typeParam)\b
        (?:\ *+{_TYPE})?\ *+(?:\S++\ ++(?=[&.]*\$))?\S*+(?:\ ++{_TYPE})?[-\ ]*+
    | [@\\][a-zA-Z]++(?:\ ++{_TYPE})?(?:\ ++|$)
    | (?:TODO|FIXME|XXX|NOTE|BUG|HACK)\([^()]*+\):?\ *+
    | \*{{0,2}}[a-z_]\w*+(?:,\ \w++)*+(?:\ :\ .*|\ \([^()]*+\):\ *+|\ --\ )
    """,
    re.VERBOSE,
)
_PARAMETER = re.compile(r"\*{0,2}[\w.]++(?:\[.*\])?:(?: ++|$)")
_SECTION = re.compile(
    r"(?:Arg(?:ument)?s|(?:Keyword|Other) \w+|Param(?:eter)?s|Attributes|Returns?|Yields?|Raises|Notes?|Warnings?):"
)
_EXAMPLE = re.compile(r"(?i:(?:code )?(?:examples?|usage)):")
# Each opens a stretch of code, which the pattern beside it ends.
_CODE = re.compile(
    r"(?P<fence>(?:```++|~~~++(?=[ \w{]))[^`]*+$|~~~$)|(?P<doctest>>>>|In \[\d+\]:)|(?P<example>@example\b)"
    r"|(?P<html>.*<(?:pre|code)\b[^<>]*+>(?:\{@code)?$|<pre\b(?!.*</pre>))|(?P<doxygen>[@\\](?:code|verbatim)\b)"
)
_CODE_END = {
    "fence": re.compile(r"```|~~~"),
    "doctest": re.compile(r"$"),
    "example": re.compile(r"@(?!example)[a-z]"),
    "html": re.compile(r".*</(?:pre|code)>"),
    "doxygen": re.compile(r"[@\\]end"),
}

_CODE_TAG = "(?:code|c|tt|pre|kbd|var|samp)"
_INLINE = inline(
    r"""\n`:{<\[\]&\\$%@"'(|-""",
    line=LINE_BREAK,
    text=r"(?::[\w:-]{1,30}:)?`(?P<text_>[^`<]+?)\s<[^`>]++>`_{0,2}",
    gap=rf"""(?x: {ROLE}`[^`]*+` | (?<!`)(?P<ticks>`{{1,3}}+)(?:[^`]|(?!(?P=ticks))`){{1,400}}?(?P=ticks)_{{0,2}} | `[^`'\s]++'
        | \[`[^`]++`\](?:\([^()\s]*+\)|\[[^\[\]]*+\])? | \[[^\s\[\]]++\](?![(\[]) | \{{[^{{}}]*+\}}
        | <{_CODE_TAG}>[^<]*+</{_CODE_TAG}> | <(?:see|paramref|typeparamref)\ [^<>]*/> | <[\w-]++>(?<!<[a-z]>)(?<!<em>)
        | \\[cpa]\ \S++ | \\(?:[^\W\d]++|\S)(?:\{{[^{{}}]*+\}})*+ | \$(?=\S)[^$\n]{{1,80}}(?<=\S)\$ | \$\w++
        | (?<![\w.@])(?:[%@]|--?)[A-Za-z][\w-]*+ | \|\w++\|
        | (?<!\w)(?:"[^\s"@]{{1,60}}+"|'[^\s'@]{{1,60}}+'(?!\w)) )""",
    hide=r"</?[A-Za-z][\w-]*+(?:\s[^<>]*+)?/?>|\[(?=[^\[\]]++\][(\[])|\](?:\([^()\s]*+\)|\[[^\[\]]*+\])",
    entity=ENTITY,
)


def comment_blocks(
    body: str, offset: int, column: int = 0, role: Role = Role.COMMENT, write: Writer | None = None
) -> list[Block]:
    """The paragraphs of a comment whose markers have been blanked. It starts at `offset`, in `column`."""
    draft = Draft(body, role, write, offset)
    for start, end in _paragraphs(body, column):
        draft.fill(start, end, _INLINE)
        draft.close()
    return draft.blocks


def _paragraphs(body: str, column: int) -> list[list[int]]:
    paragraphs: list[list[int]] = []
    code_end: re.Pattern[str] | None = None
    skip_deeper_than: int | None = None
    section: int | None = None
    above, above_indent, after_blank, joined = "", 0, False, False
    lines = lines_of(body)
    lines[0] = lines[0]._replace(indent=lines[0].indent + column)
    for line, start, indent in lines:
        if code_end:
            closed = code_end.match(line)
            if not closed or code_end is not _CODE_END["example"]:
                code_end = None if closed else code_end
                continue
            code_end = None
        if not line:
            after_blank, joined = True, False
            continue
        if skip_deeper_than is not None and indent > skip_deeper_than:
            continue
        skip_deeper_than = None
        if section is not None and indent <= section:
            section = None
        set_off = bool(above) and indent > above_indent + 1 and (after_blank or above.endswith(":"))
        item = _ITEM.match(line) or (section is not None and indent <= section + 4 and _PARAMETER.match(line))
        if set_off and (_introduces_code(above) or not (item or section is not None or _is_sentence(line))):
            skip_deeper_than, joined = above_indent, False
            continue
        above, above_indent, after_blank = line, indent, False
        skip = item.end() if item else 0
        if code := _CODE.match(line):
            code_end, skip = _CODE_END[code.lastgroup or ""], len(line)
        elif directive := DIRECTIVE.match(line):
            above, skip = "", prose_start(directive)
            skip_deeper_than = None if has_prose_body(directive) else indent
        elif _SECTION.fullmatch(line):
            section = indent
        elif _NOT_LANGUAGE.match(line):
            skip = len(line)
        elif not item and is_code(line):
            skip, skip_deeper_than = len(line), indent if line[-1] in "{([:" else None
        pragma = (_PRAGMA.search if ":" in line or "#" in line else _PRAGMA.match)(line, skip)
        end = pragma.start() if pragma else len(line)
        if not _LETTER.search(line, skip, end) and not (joined and line[0].isdigit()):
            joined = False
            continue
        if joined and not skip:
            paragraphs[-1][1] = start + end
        else:
            paragraphs.append([start + skip, start + end])
        joined = not pragma and line[0] != "#"
    return paragraphs


def _is_sentence(line: str) -> bool:
    return is_prose(line, 3) and not is_code(line)


def _introduces_code(line: str) -> bool:
    return line.endswith("::") or _EXAMPLE.fullmatch(line) is not None

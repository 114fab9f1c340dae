"""HTML and XML, on their own or inside Markdown."""

import re
from functools import cache
from html import escape
from html.entities import codepoint2name

from refuso.syntax.block import Writer
from refuso.syntax.comments import comment_blocks
from refuso.syntax.draft import BRACES, ENTITY, LINE_BREAK, Draft, inline
from refuso.syntax.prose import is_prose
from refuso.syntax.reader import Reader
from refuso.syntax.scan import Scan, State, Syntax, set_of

# Every branch succeeds once it has begun, so a half-typed tag costs no backtracking.
_MARKUP = re.compile(
    rf"""<!--(?P<comment>.*?)(?:-->|\Z) | <!\[CDATA\[.*?(?:\]\]>|\Z) | <\?.*?(?:\?>|\Z)
    | <![^<>]*+>? | <%.*?(?:%>|\Z)
    | <(?P<closing>/?)(?P<name>[A-Za-z][\w:.-]*+)(?![@+])
      (?P<attributes>(?:=\s*+(?:"[^"]*+"|'[^']*+')|{BRACES}|[^<>])*+)>?""",
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""(?P<key>[^\s="']++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++)))?""")
_TEXT = inline(
    r"\n&{$`\\",
    line=rf"(?:{LINE_BREAK})++",
    entity=ENTITY,
    gap=rf"\$?{BRACES}|`[^`\n]++`|\$\$[^$]*+\$\$|\\\((?:[^\\]|\\[^()])*+\\\)|\\\[(?:[^\\]|\\[^\[\]])*+\\\]",
)
_LETTER_ENTITY = re.compile(r"&[A-Za-z](?:grave|acute|uml|circ|tilde|cedil);")

_PROSE_ATTRIBUTES = frozenset({"alt", "title", "placeholder", "aria-label", "label", "caption", "summary"})
_DESCRIPTIONS = frozenset(
    {"description", "og:description", "og:title", "twitter:description", "twitter:title"}
)
_INLINE = set_of(
    """a abbr b bdi bdo big cite del dfn em font i ins mark q s small span strike strong time u wbr
    emphasis link ulink phrase quote tspan"""
)
_CODE = set_of(
    """code kbd samp tt var sub sup math c literal command option filename varname function parameter
    replaceable constant classname envar userinput computeroutput codeph"""
)
_CODE_BLOCKS = frozenset(
    {"script", "style", "pre", "textarea", "programlisting", "screen", "synopsis", "codeblock"}
)
_VOID = frozenset({"img", "input", "meta", "link", "area", "br", "hr", "source", "xref"})
# The language of an element of code, by its `lang` or `type`. Any other is data or a template.
_EMBEDDED = {
    "script": {
        **dict.fromkeys(("", "js", "jsx", "module", "text/javascript", "text/babel"), "javascript"),
        "ts": "typescript",
        "tsx": "tsx",
    },
    "style": {**dict.fromkeys(("", "css", "text/css", "postcss"), "css"), "scss": "scss", "less": "less"},
}
_MINIFIED_LINE = 500


@cache
def _writer(named_letters: bool, quote: str = "") -> Writer:
    def write(text: str) -> str:
        text = escape(text, quote=False)
        if quote:
            text = text.replace(quote, f"&#{ord(quote)};")
        if named_letters:
            return "".join(f"&{codepoint2name[ord(c)]};" if "À" <= c <= "ÿ" else c for c in text)
        return text

    return write


def _is_marked_as_code(attributes: dict[str, str]) -> bool:
    classes = attributes.get("class", "").split()
    return attributes.get("translate") == "no" or "notranslate" in classes or "math" in classes


class Tags:
    """Reads stretches of HTML into a draft."""

    def __init__(self, draft: Draft, reads_scripts: bool = False) -> None:
        self.draft = draft
        self.names: set[str] = set()
        """The names that the page's scripts and styles use."""
        self._reads_scripts = reads_scripts
        self._unclosed: set[str] = set()
        self._named_letters = _LETTER_ENTITY.search(draft.source) is not None
        self.write = _writer(self._named_letters)
        # For each open element that switched the language: its name, and how many of that name it is inside.
        self._switches: list[tuple[str, int]] = []
        self._depths: dict[str, int] = {}

    def read(self, start: int, end: int) -> int:
        """Returns how far it read: past `end`, if an element of code runs on."""
        draft = self.draft
        while start < end and (markup := _MARKUP.search(draft.source, start, end)):
            draft.fill(start, markup.start(), _TEXT)
            start = markup.end()
            if markup["name"]:
                start = self._tag(markup)
            elif comment := markup["comment"]:
                if "<" not in comment:
                    draft.blocks += comment_blocks(comment, markup.start("comment"))
            else:
                draft.gap(*markup.span())
        if start < end:
            draft.fill(start, end, _TEXT)
        return max(start, end)

    def _tag(self, tag: re.Match[str]) -> int:
        draft, name = self.draft, tag["name"].lower()
        start, end = tag.span()
        empty = name in _VOID or tag["attributes"].endswith("/")
        attributes = self._attributes(tag) if "=" in tag["attributes"] else {}
        is_code = name in _CODE or name in _CODE_BLOCKS or _is_marked_as_code(attributes)
        if is_code and not empty and not tag["closing"]:
            code_end, end = self._closer(name, end)
            if self._reads_scripts and name in _EMBEDDED:
                dialect = attributes.get("lang", attributes.get("type", "")).lower()
                self._embedded(_EMBEDDED[name].get(dialect), tag.end(), code_end)
        if name == "br":
            draft.put(start, start, "\n")
        elif name in _CODE or name in ("img", "xref", "input") or (name in _INLINE and (is_code or empty)):
            draft.gap(start, end)
        elif name not in _INLINE:
            draft.close()
        elif tag["closing"] and draft.source.startswith("<", end):
            # Links and spans that touch are more often set apart by a style sheet than one word.
            draft.put(end, end, " ")
        if not empty and not is_code:
            self._follow_language(tag, name, attributes.get("lang") or attributes.get("xml:lang"))
        return end

    def _follow_language(self, tag: re.Match[str], name: str, language: str | None) -> None:
        depth = self._depths.get(name, 0)
        if tag["closing"]:
            self._depths[name] = depth - 1
            if self._switches and self._switches[-1] == (name, depth - 1):
                self._switches.pop()
                self.draft.resume()
                self.draft.gap(*tag.span())
            return
        self._depths[name] = depth + 1
        # The root's language is often a template's leftover, and detection does better.
        if language and name != "html" and re.fullmatch(r"[A-Za-z]{2,3}(?:-\w+)*", language):
            self._switches.append((name, depth))
            self.draft.digress(language)

    def _embedded(self, language_id: str | None, start: int, end: int) -> None:
        code = self.draft.source[start:end]
        if language_id and code.strip() and max(map(len, code.split("\n"))) < _MINIFIED_LINE:
            outline = Reader("", language_id).read(code)
            self.draft.blocks += [block.moved(start) for block in outline.blocks]
            self.names |= outline.names

    def _closer(self, name: str, start: int) -> tuple[int, int]:
        """The span of the tag that closes an element of code."""
        closer = re.compile(rf"</{re.escape(name)}\s*>", re.IGNORECASE)
        if name not in self._unclosed and (match := closer.search(self.draft.source, start)):
            return match.span()
        self._unclosed.add(name)
        end = len(self.draft.source) if name in _EMBEDDED else start
        return end, end

    def _attributes(self, tag: re.Match[str]) -> dict[str, str]:
        source = self.draft.source
        found = {a["key"].lower(): a for a in _ATTRIBUTE.finditer(source, *tag.span("attributes"))}
        values = {key: attribute[attribute.lastindex or 0] for key, attribute in found.items()}
        describes = values.get("name", values.get("property")) in _DESCRIPTIONS
        for key, attribute in found.items():
            if attribute.lastindex in (2, 3) and (
                key in _PROSE_ATTRIBUTES or (describes and key == "content")
            ):
                start, end = attribute.span(attribute.lastindex)
                value = Draft(source, write=_writer(self._named_letters, source[end]))
                value.language = values.get("lang") if tag["name"] == "img" else self.draft.language
                value.fill(start, end, _TEXT)
                self.draft.blocks += value.finish()
        return values


def _scan(text: str, state: State, reads_scripts: bool = True) -> Scan:
    draft = Draft(text)
    tags = Tags(draft, reads_scripts)
    draft.write = tags.write
    tags.read(0, len(text))
    return Scan(draft.finish(), names=frozenset(tags.names))


def _scan_xml(text: str, state: State) -> Scan:
    # Most XML is data, so an element has to look like language.
    blocks = _scan(text, state, reads_scripts=False).blocks
    return Scan([block for block in blocks if is_prose(block.text)])


SYNTAX = Syntax(_scan, largest=20_000_000)


def syntax_for(dialect: str) -> Syntax:
    return SYNTAX._replace(scan=_scan_xml)

"""The kinds of file, and how to tell them by name or by an editor's language identifier."""

import re
from importlib import import_module
from typing import NamedTuple

from refuso.syntax.scan import Syntax


class Kind(NamedTuple):
    syntax: str
    """A module of this package, or `code:` and a key of the table in `languages`."""
    language_ids: str
    files: str
    """Lower-case suffixes, with their dot, and whole names."""
    comment: tuple[str, str] | None = None

    def load(self) -> Syntax:
        module, _, language = self.syntax.partition(":")
        loaded = import_module(f"refuso.syntax.{module}")
        syntax: Syntax = loaded.syntax_for(language) if language else loaded.SYNTAX
        return syntax


_HASH, _SLASHES, _DASHES, _PERCENT = ("#", ""), ("//", ""), ("--", ""), ("%", "")
_STAR, _ANGLE = ("/*", "*/"), ("<!--", "-->")

PLAIN = Kind("plain", "plaintext text", ".txt .text")
KINDS = (
    PLAIN,
    Kind("markdown", "markdown quarto rmd", ".md .markdown .mdown .mkd .qmd .rmd", _ANGLE),
    Kind("markdown:mdx", "mdx", ".mdx", ("{/*", "*/}")),
    Kind("rst", "restructuredtext rst", ".rst .rest", ("..", "")),
    Kind("asciidoc", "asciidoc", ".adoc .asciidoc", _SLASHES),
    Kind("latex", "latex tex plaintex", ".tex .ltx", _PERCENT),
    Kind("bibtex", "bibtex bib", ".bib", _PERCENT),
    Kind("typst", "typst", ".typ", _SLASHES),
    Kind("html", "html vue svelte", ".html .htm .xhtml .vue .svelte", _ANGLE),
    Kind("html:xml", "xml xsl svg", ".xml .xsl .xslt .xsd .svg .dita .docbook .resx", _ANGLE),
    Kind("notebook", "", ".ipynb"),
    Kind("commit", "git-commit gitcommit scminput", "commit_editmsg merge_msg tag_editmsg squash_msg", _HASH),
    Kind("code:python", "python", ".py .pyi .pyw .bzl", _HASH),
    Kind("code:javascript", "javascript javascriptreact jsx", ".js .mjs .cjs .jsx", _SLASHES),
    Kind("code:typescript", "typescript", ".ts .mts .cts", _SLASHES),
    Kind("code:tsx", "typescriptreact tsx", ".tsx", _SLASHES),
    Kind("code:rust", "rust", ".rs", _SLASHES),
    Kind("code:go", "go", ".go", _SLASHES),
    Kind("code:c", "c", ".c", _SLASHES),
    Kind("code:cpp", "cpp cuda-cpp", ".h .cc .cpp .cxx .hh .hpp .hxx .cu .cuh .ino", _SLASHES),
    Kind("code:csharp", "csharp cs c-sharp", ".cs", _SLASHES),
    Kind("code:java", "java", ".java", _SLASHES),
    Kind("code:kotlin", "kotlin", ".kt .kts", _SLASHES),
    Kind("code:ruby", "ruby", ".rb .rake .gemspec rakefile gemfile", _HASH),
    Kind("code:php", "php", ".php", _SLASHES),
    Kind("code:shell", "shellscript sh bash zsh", ".sh .bash .zsh .bashrc .zshrc .profile", _HASH),
    Kind("code:lua", "lua", ".lua", _DASHES),
    Kind("code:css", "css", ".css", _STAR),
    Kind("code:yaml", "yaml dockercompose github-actions-workflow", ".yaml .yml .cff", _HASH),
    Kind("code:toml", "toml", ".toml", _HASH),
    Kind("code:sql", "sql", ".sql", _DASHES),
    Kind("code:scss", "scss less", ".scss .less", _SLASHES),
    Kind("code:swift", "swift", ".swift", _SLASHES),
    Kind("code:scala", "scala", ".scala .sbt", _SLASHES),
    Kind("code:dart", "dart", ".dart", _SLASHES),
    Kind("code:groovy", "groovy", ".groovy .gradle jenkinsfile", _SLASHES),
    Kind("code:zig", "zig", ".zig", _SLASHES),
    Kind("code:protobuf", "proto proto3 protobuf", ".proto", _SLASHES),
    Kind("code:haskell", "haskell", ".hs", _DASHES),
    Kind("code:elixir", "elixir", ".ex .exs", _HASH),
    Kind("code:julia", "julia", ".jl", _HASH),
    Kind("code:r", "r", ".r", _HASH),
    Kind("code:powershell", "powershell ps1", ".ps1 .psm1", _HASH),
    Kind("code:terraform", "terraform hcl", ".tf .hcl", _HASH),
    Kind("code:cmake", "cmake", ".cmake cmakelists.txt", _HASH),
    Kind("code:make", "makefile make", ".mk makefile gnumakefile", _HASH),
    Kind("code:docker", "dockerfile", ".dockerfile dockerfile containerfile", _HASH),
    Kind("code:ini", "ini dosini pip-requirements", ".ini .cfg requirements.txt constraints.txt", _HASH),
)

_BY_FILE = {file: kind for kind in KINDS for file in kind.files.split()}
_BY_ID = {language_id: kind for kind in KINDS for language_id in kind.language_ids.split()}
_DOCUMENT = re.compile(
    r"(?:(?i:readme|licen[cs]e|changelog|leggimi)"
    r"|COPYING|NOTICE|CHANGES|HISTORY|NEWS|CONTRIBUTING|INSTALL|TODO)"
    r"(?:[-_][\w-]+|\.(?:APACHE|BSD|MIT|LESSER))?"
)
_REQUIREMENTS = re.compile(r"(?:[a-z]++[-_.])?requirements[\w.-]*\.txt")

LANGUAGE_IDS = tuple(_BY_ID)
"""What editors call the kinds of file that we read."""


def _by_name(name: str) -> Kind | None:
    spelled = name.replace("\\", "/").rpartition("/")[2]
    base = spelled.lower()
    if _REQUIREMENTS.fullmatch(spelled):
        base = "requirements.txt"
    kind = _BY_FILE.get(base) or (_BY_FILE.get(base[base.rindex(".") :]) if "." in base else None)
    return kind or (PLAIN if _DOCUMENT.fullmatch(spelled) else None)


def kind_of(name: str, language_id: str | None = None) -> Kind:
    """The name decides, so that an editor and the command line agree. Anything unknown is plain text."""
    kind = _by_name(name)
    # A cell goes by its notebook's name, but an editor hands it over bare.
    if kind is None or (kind.syntax == "notebook" and language_id in _BY_ID):
        return _BY_ID.get(language_id or "", PLAIN)
    return kind


def is_known(name: str) -> bool:
    """Whether the name is that of a kind of file that we read when walking a folder."""
    return _by_name(name) is not None


def comment_markers(name: str, language_id: str | None = None) -> tuple[str, str] | None:
    """What opens and closes a comment in such a file; the closer is empty if the line end does it."""
    return kind_of(name, language_id).comment

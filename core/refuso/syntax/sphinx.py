"""The directives and roles of reStructuredText, which documents and docstrings share."""

import re

from refuso.syntax.scan import set_of

DIRECTIVE = re.compile(r"\.\. ++(?:\|[^|]++\| ++)?(?:[\w-]++:(?!:))?(?P<name>[\w-]++) ?:: *+")
ROLE = r":[\w+.-]{1,30}+(?::[\w+.-]{1,30}+){0,2}:"

# A directive that is not listed may hold anything, and is left alone.
_TITLED = set_of(
    """admonition attention caution danger error hint important note tip warning seealso todo topic sidebar
    rubric table list-table epigraph highlights pull-quote centered dropdown card grid-item-card"""
)
_VERSIONED = frozenset({"versionadded", "versionchanged", "versionremoved", "deprecated"})
_DESCRIBED = set_of(
    """figure container compound only glossary hlist tab tabs tab-set tab-item group-tab grid grid-item module
    function class method classmethod staticmethod attribute property data exception decorator describe object
    option cmdoption envvar confval setting member macro type var struct enum impl-detail
    automodule autoclass autoexception autofunction automethod autoattribute autoproperty autodata"""
)
_VERSION = re.compile(r"\S*+ *+")


def has_prose_body(directive: re.Match[str]) -> bool:
    name = directive["name"].lower()
    return name in _TITLED or name in _VERSIONED or name in _DESCRIBED


def prose_start(directive: re.Match[str]) -> int:
    """Where the prose starts in a directive's first line; at its end, if there is none."""
    name = directive["name"].lower()
    if name in _VERSIONED and (version := _VERSION.match(directive.string, directive.end())):
        return version.end()
    return directive.end() if name in _TITLED else len(directive.string)

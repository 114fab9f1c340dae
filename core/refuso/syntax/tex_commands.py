"""What the commands and environments of LaTeX and its common packages do with their arguments."""

import re

from refuso.syntax.scan import set_of


def _each(names: str, arguments: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), arguments)


# A letter for each argument in braces. x: not language. t: part of the sentence. b: a block of its own,
# after which the sentence carries on. l: names the language of the next one.
ARGUMENTS = {
    **_each(
        """emph textbf textit textsl textsc textsf textrm textup textmd textnormal text underline uline
        mbox fbox hbox makebox enquote textquote blockquote alert hl MakeUppercase MakeLowercase uppercase
        centerline""",
        "t",
    ),
    **_each(
        """part chapter section subsection subsubsection paragraph subparagraph addchap addsec title
        subtitle caption subcaption footnote footnotetext marginpar marginnote thanks todo frametitle
        framesubtitle abstract keywords dedication""",
        "b",
    ),
    **_each("href textcolor colorbox parbox hyperlink hypertarget raisebox scalebox rotatebox", "xt"),
    **_each("multicolumn multirow resizebox addcontentsline", "xxb"),
    **_each("newtheorem captionof", "xb"),
    "hyperref": "t",
    "texorpdfstring": "tx",
    "epigraph": "bx",
    **_each("foreignlanguage textlang foreignquote foreigntextquote foreignblockquote", "lb"),
    **_each(
        """label index glossary input include includeonly usepackage RequirePackage documentclass
        bibliography bibliographystyle addbibresource includegraphics graphicspath hypersetup lstset
        tikzset pgfplotsset geometry author institute affiliation address email texttt url path nolinkurl
        code file ensuremath lstinputlisting verbatiminput usetikzlibrary pagestyle thispagestyle vspace
        hspace color hyphenation bibitem typeout message directlua nocite phantom""",
        "x",
    ),
    **_each(
        """newcommand renewcommand providecommand DeclareRobustCommand DeclareMathOperator setlength
        addtolength setcounter addtocounter lstdefinestyle lstdefinelanguage newcolumntype inputminted
        tcbset""",
        "xx",
    ),
    **_each(
        """newenvironment renewenvironment lstnewenvironment NewDocumentCommand RenewDocumentCommand
        DeclareDocumentCommand definecolor""",
        "xxx",
    ),
    **_each("NewDocumentEnvironment RenewDocumentEnvironment", "xxxx"),
}

# These leave no mark in the sentence.
SILENT = set_of(
    """label index glossary nocite vspace color noindent indent protect relax xspace nobreak allowbreak
    linebreak em it bf sl sc rm sf itshape bfseries slshape scshape upshape normalfont rmfamily sffamily
    centering tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge footnotemark"""
)
BREAKS = set_of(
    "item par bibitem newpage clearpage maketitle hline midrule toprule bottomrule newline and tabularnewline"
)
DEFINITIONS = frozenset({"def", "gdef", "edef", "xdef"})
VERBATIM_COMMANDS = frozenset({"verb", "Verb", "lstinline", "mintinline", "url", "path"})

# Authors name their own commands and environments after the standard ones.
TAKES_KEYS = re.compile(r"cite|index|ref$", re.IGNORECASE)
OPAQUE_ENVIRONMENT = re.compile(
    r"""^verb|verbatim|listing|minted|alltt|code|shell|console|terminal|algorithmic|filecontents
    |^comment$|bibliography|equation|align|gather|multline|eqn|math|matrix|^array|^cases|^split
    |prooftree|tikz|picture|^axis|^forest""",
    re.VERBOSE | re.IGNORECASE,
)

LANGUAGES = {
    **_each("english", "en"),
    **_each("american USenglish", "en-US"),
    **_each("british UKenglish", "en-GB"),
    **_each("italian", "it"),
    **_each("french francais frenchb", "fr"),
    **_each("german ngerman", "de"),
    **_each("spanish", "es"),
    **_each("portuguese portuges brazil brazilian", "pt"),
    **_each("latin", "la"),
    **_each("greek", "el"),
    **_each("dutch", "nl"),
    **_each("russian", "ru"),
    **_each("polish", "pl"),
    **_each("swedish", "sv"),
    **_each("catalan", "ca"),
}

ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
LETTERS = {
    "ss": "ß",
    "ae": "æ",
    "AE": "Æ",
    "oe": "œ",
    "OE": "Œ",
    "aa": "å",
    "AA": "Å",
    "o": "ø",
    "O": "Ø",
    "l": "ł",
    "L": "Ł",
}

"""The programming and configuration languages. A new one is an entry here and one in `kinds`."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from refuso.syntax.scan import BLANK_LINE, NEWLINE

# After a blank line, an unindented comment or line of code starts a new top-level item.
_TOP_LEVEL = rf"{BLANK_LINE}(?=[@#/\[]|--|[\w.][^\r\n{{(=]*+(?:[{{=]|(?<=\w)\())"
_PYTHON_DEFINITION = r"[ \t]*+(?:(?:async )?def \w++\(|class \w++[(:]|@\w)"
_PYTHON_STATEMENT = r"[ \t]*+(?:# |[\w.]++ = |self\.|(?:if|for|while|with) [^\r\n]*+(?<=:))"


class Language(NamedTuple):
    parser: str
    """`module.function` of a tree-sitter grammar, or the name of a Pygments lexer."""
    query: str = ""
    """Captures `comment`, `docstring`, `string`, `text` (a string with no quotes), `attribute` (one with
    entities for escapes), `data` (a string to leave alone) and `name` (one that is defined here).
    For a lexer, the token types whose names count as defined."""
    spanning: str = r"/\*"
    """What opens a comment or string that may span lines. Left over in the code, it shows a bad cut."""
    verbatim: Mapping[str, str | None] = MappingProxyType({})
    """The quotes inside which a backslash is plain, each with how it is written there, if it can be."""
    cuts: tuple[str, ...] = (_TOP_LEVEL,)
    nests_by_margin: bool = False


def _defines(nodes: str, field: str = "name", kind: str = "_") -> str:
    return "".join(f" ({node} {field}: ({kind}) @name)" for node in nodes.split())


_SCRIPT = """(comment) @comment [(string) (template_string)] @string (regex) @data
    (variable_declarator name: (identifier) @name) (pair key: (property_identifier) @name)""" + _defines(
    "function_declaration generator_function_declaration class_declaration method_definition"
)
_JSX = """ (jsx_text) @text (jsx_attribute (string) @data)
    (jsx_attribute (property_identifier) @_key (string) @attribute
        (#any-of? @_key "alt" "title" "label" "placeholder" "aria-label"))"""
_TYPES = _defines(
    """interface_declaration type_alias_declaration enum_declaration property_signature method_signature
    function_signature public_field_definition abstract_class_declaration"""
) + _defines("required_parameter optional_parameter", "pattern", "identifier")
_C = (
    "(comment) @comment (string_literal) @string (preproc_arg) @macro"
    + _defines("preproc_def preproc_function_def enumerator")
    + " (struct_specifier name: (_) @name body: (_))"
    + "".join(
        f" ({node} declarator: [{kinds}] @name)"
        for node, kinds in (
            ("function_declarator", "(identifier) (field_identifier)"),
            ("pointer_declarator", "(identifier) (field_identifier)"),
            ("init_declarator", "(identifier)"),
            ("declaration", "(identifier)"),
            ("parameter_declaration", "(identifier)"),
            ("field_declaration", "(field_identifier)"),
            ("type_definition", "(type_identifier)"),
        )
    )
)
# Ends a pattern: the values of these keys are commands and names, however much they look like sentences.
_KEY_OF_DATA = """(#any-of? @_key "run" "if" "script" "before_script" "after_script" "install" "command"
    "commands" "cmd" "cmds" "entry" "entrypoint" "args" "shell" "author" "authors" "maintainers"
    "dependencies"))"""
_DEFINED = "Name.Function Name.Class"

LANGUAGES = {
    "python": Language(
        "tree_sitter_python.language",
        """(comment) @comment (string) @string (expression_statement . (string) @docstring .)
        (parameters (identifier) @name) (typed_parameter . (identifier) @name)
        (assignment left: [(identifier) @name (pattern_list (identifier) @name)])
        (assignment left: (attribute object: (identifier) @_self attribute: (_) @name)
            (#eq? @_self "self"))"""
        + _defines("function_definition class_definition default_parameter typed_default_parameter")
        + _defines("for_statement", "left", "identifier"),
        spanning="\"\"\"|'''",
        nests_by_margin=True,
        # The grammar takes a method without its class, which keeps the pieces of a long class short.
        cuts=(
            rf"{BLANK_LINE}(?={_PYTHON_DEFINITION}|# |\w++ = )",
            rf"{NEWLINE}(?={_PYTHON_DEFINITION}|\w++ = )|{BLANK_LINE}(?={_PYTHON_STATEMENT})",
        ),
    ),
    "javascript": Language(
        "tree_sitter_javascript.language",
        _SCRIPT + _JSX + " (formal_parameters (identifier) @name) (field_definition property: (_) @name)",
        spanning=r"/\*|`",
    ),
    "typescript": Language("tree_sitter_typescript.language_typescript", _SCRIPT + _TYPES, spanning=r"/\*|`"),
    "tsx": Language("tree_sitter_typescript.language_tsx", _SCRIPT + _TYPES + _JSX, spanning=r"/\*|`"),
    "rust": Language(
        "tree_sitter_rust.language",
        """[(line_comment) (block_comment)] @comment [(string_literal) (raw_string_literal)] @string
        (char_literal) @data"""
        + _defines(
            """function_item function_signature_item struct_item enum_item enum_variant trait_item type_item
            const_item static_item mod_item field_declaration macro_definition"""
        )
        + _defines("let_declaration parameter", "pattern", "identifier"),
        spanning=r'/\*|"',
    ),
    "go": Language(
        "tree_sitter_go.language",
        """(comment) @comment [(interpreted_string_literal) (raw_string_literal)] @string (rune_literal) @data
        (short_var_declaration left: (expression_list (identifier) @name))"""
        + _defines(
            """function_declaration method_declaration method_elem type_spec const_spec var_spec
            field_declaration parameter_declaration"""
        ),
        spanning=r"/\*|`",
        verbatim={"`": None},
    ),
    "c": Language("tree_sitter_c.language", _C),
    "cpp": Language(
        "tree_sitter_cpp.language",
        _C + " (raw_string_literal) @string (class_specifier name: (_) @name body: (_))",
        spanning=r'/\*|R"',
    ),
    "csharp": Language(
        "tree_sitter_c_sharp.language",
        """[(comment) (documentation_comment)] @comment
        [(string_literal) (verbatim_string_literal) (raw_string_literal)
            (interpolated_string_expression)] @string"""
        + _defines(
            """class_declaration struct_declaration interface_declaration enum_declaration record_declaration
            enum_member_declaration method_declaration local_function_statement property_declaration
            variable_declarator parameter"""
        ),
        spanning=r'/\*|@\$?"|"""',
        verbatim={'"""': None},
    ),
    "java": Language(
        "tree_sitter_java.language",
        "[(line_comment) (block_comment)] @comment (string_literal) @string"
        + _defines(
            """class_declaration interface_declaration enum_declaration record_declaration enum_constant
            method_declaration variable_declarator formal_parameter"""
        ),
        spanning=r'/\*|"""',
    ),
    "kotlin": Language(
        "tree_sitter_kotlin.language",
        """[(line_comment) (block_comment)] @comment [(string_literal) (multiline_string_literal)] @string
        (variable_declaration (identifier) @name) (parameter (identifier) @name)
        (class_parameter (identifier) @name) (enum_entry (identifier) @name)"""
        + _defines("class_declaration object_declaration function_declaration"),
        spanning=r'/\*|"""',
        verbatim={'"""': None},
    ),
    "ruby": Language(
        "tree_sitter_ruby.language",
        """(comment) @comment (string) @string (heredoc_content) @text [(regex) (uninterpreted)] @data
        (method_parameters (identifier) @name)
        (assignment left: [(identifier) (constant) (instance_variable)] @name)"""
        + _defines("method singleton_method class module optional_parameter keyword_parameter"),
        cuts=(),
    ),
    "php": Language(
        "tree_sitter_php.language_php",
        """(comment) @comment [(string) (encapsed_string)] @string
        [(heredoc_body) (nowdoc_body)] @text (text) @page
        (assignment_expression left: (variable_name) @name) (const_element . (name) @name)"""
        + _defines(
            """function_definition method_declaration class_declaration interface_declaration
            trait_declaration enum_declaration simple_parameter property_element"""
        ),
        cuts=(),
    ),
    "shell": Language(
        "tree_sitter_bash.language",
        "(comment) @comment [(string) (raw_string)] @string (heredoc_body) @text"
        + _defines("function_definition variable_assignment"),
        verbatim={"'": "'\\''"},
        cuts=(),
    ),
    "lua": Language(
        "tree_sitter_lua.language",
        "(comment) @comment (string) @string"
        + _defines("function_declaration parameters variable_list field", kind="identifier")
        + " (function_declaration name: [(dot_index_expression field: (_) @name)"
        + " (method_index_expression method: (_) @name)])",
        cuts=(),
    ),
    "css": Language(
        "tree_sitter_css.language",
        """[(comment) (js_comment)] @comment [(class_name) (id_name)] @name
        (declaration (property_name) @_key (string_value) @string (#eq? @_key "content"))
        ((property_name) @name (#match? @name "^--"))""",
    ),
    "yaml": Language(
        "tree_sitter_yaml.language",
        """(comment) @comment
        [(string_scalar) (single_quote_scalar) (double_quote_scalar) (block_scalar)] @string
        (block_mapping_pair key: (flow_node (plain_scalar) @name))
        (block_mapping_pair key: (_) @_key value: (_) @data """
        + _KEY_OF_DATA,
        verbatim={"'": "''"},
        cuts=(),
        nests_by_margin=True,
    ),
    "toml": Language(
        "tree_sitter_toml.language",
        """(comment) @comment (string) @string (bare_key) @name
        (pair (bare_key) @_key (_) @data """
        + _KEY_OF_DATA,
        spanning="\"\"\"|'''",
        verbatim={"'": None, "'''": None},
        cuts=(rf"{BLANK_LINE}(?=\[)",),
    ),
    "sql": Language("sql", "Name", verbatim={"'": "''"}, cuts=(rf"(?<=;){NEWLINE}",)),
    "scss": Language("scss", "Name.Class Name.Variable"),
    "swift": Language("swift", _DEFINED, spanning=r'/\*|"""'),
    "scala": Language("scala", _DEFINED, spanning=r'/\*|"""'),
    "dart": Language("dart", _DEFINED),
    "groovy": Language("groovy", _DEFINED, cuts=()),
    "zig": Language("zig"),
    "protobuf": Language("protobuf", "Name.Class Name.Attribute"),
    "haskell": Language("haskell", _DEFINED),
    "elixir": Language("elixir", cuts=()),
    "julia": Language("julia"),
    "r": Language("splus"),
    "powershell": Language("powershell", verbatim={"'": "''", '"': '""'}),
    "terraform": Language("terraform", cuts=()),
    "cmake": Language("cmake"),
    "make": Language("make", _DEFINED, verbatim={"'": None}),
    "docker": Language("docker", verbatim={"'": None}),
    "ini": Language("ini"),
}

"""What the editor at the other end can do."""

from typing import NamedTuple

from lsprotocol import types
from pygls.capabilities import ServerCapabilitiesBuilder, get_capability  # type: ignore[attr-defined]

# The specification ends a line at a lone CR, but these editors count it as a character.
_LINE_FEED_EDITORS = ("neovim", "helix")


class Client(NamedTuple):
    encoding: str
    pulls: bool
    refreshes: bool
    links_to_rules: bool
    versioned_edits: bool
    markdown_hover: bool
    answers_configuration: bool
    wants_status: bool
    name: str

    def lone_cr_breaks(self, text: str) -> bool:
        # A file with only CRs is one that Neovim reads, and sends, as having CR line ends.
        only_cr = self.name == "neovim" and "\r" in text and "\n" not in text
        return only_cr or self.name not in _LINE_FEED_EDITORS


def describe_client(params: types.InitializeParams) -> Client:
    def has(name: str) -> bool:
        return bool(get_capability(params.capabilities, name))

    refreshes = has("workspace.diagnostics.refresh_support")
    # Without refresh we could not say that a word list changed, so push is the better of the two.
    pulls = has("text_document.diagnostic") and (refreshes or not has("text_document.publish_diagnostics"))
    hover_formats = get_capability(params.capabilities, "text_document.hover.content_format") or ()
    options = params.initialization_options
    return Client(
        encoding=types.PositionEncodingKind(
            ServerCapabilitiesBuilder.choose_position_encoding(params.capabilities)
        ).value,
        pulls=pulls,
        refreshes=refreshes,
        links_to_rules=has("text_document.publish_diagnostics.code_description_support")
        or has("text_document.diagnostic.code_description_support"),
        versioned_edits=has("workspace.workspace_edit.document_changes")
        or has("workspace.workspace_edit.resource_operations"),
        markdown_hover=types.MarkupKind.Markdown in hover_formats,
        answers_configuration=has("workspace.configuration"),
        wants_status=isinstance(options, dict) and options.get("status") is True,
        name=params.client_info.name.lower() if params.client_info else "",
    )

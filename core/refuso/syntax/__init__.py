"""Which spans of a file are language.

    reader = Reader("notes.md")
    outline = reader.read(text)
    for block in outline.blocks:
        finding = block.place(finding_in_block_text, text)

A reader cuts the file into pieces of a few dozen lines, and on the next version scans only those that
changed. `outline.blocks` is built on demand and costs time in proportion to the file, so work done on
every keystroke goes by piece:

    for piece, start in zip(outline.pieces, outline.starts):
        for block in piece.blocks:  # offsets count from the start of the piece
            finding = block.place(finding_in_block_text, piece.text)  # then add `start`

The pieces' texts add up to the file, and each starts at the start of a line. A piece that did not change
is the same object as before, and hashes by identity, so whatever follows from it can be cached under it.
What the rest of the file decides, such as a link to one of its headings, makes it a new piece.
No piece appears twice, and those that stay keep their order.

`reader` holds that mechanism, `kinds` the table of file kinds, `block` the way back to the source, and
`draft` the builder that scanners use. Each other module reads one syntax, and is imported when needed.
"""

from refuso.syntax.kinds import LANGUAGE_IDS, comment_markers, is_known
from refuso.syntax.reader import Outline, Piece, Reader

__all__ = ["LANGUAGE_IDS", "Outline", "Piece", "Reader", "comment_markers", "is_known"]

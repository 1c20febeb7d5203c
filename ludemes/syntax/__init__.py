"""Ludii text to an untyped tree, and back.

This is all that `evolve` and `ludogen` may use of it:

- the nodes of the tree, and walks over them;
- `parse` for a description and `parse_node` for one expression, and `format_node` and `one_line` to print either;
- reading files within the limits, and the libraries of defines that a caller names.
"""

from ludemes.syntax.define_library import DefineLibrary, Defines, library_paths
from ludemes.syntax.files import (
    PathLike,
    decode_description,
    files_in_jar,
    names_in_jar,
    read_bytes,
    read_plain_text,
    read_text,
)
from ludemes.syntax.formatter import format_node, one_line
from ludemes.syntax.holes import is_marker
from ludemes.syntax.limits import MAX_NESTING
from ludemes.syntax.nodes import (
    Braces,
    Call,
    Labelled,
    Node,
    Text,
    Word,
    descendants,
    parts_of,
    substituted,
    with_parts,
)
from ludemes.syntax.reader import Options, Tree, option_names, parse, parse_node, read
from ludemes.syntax.reformatting import reformat_file

__all__ = [
    "MAX_NESTING",
    "Braces",
    "Call",
    "DefineLibrary",
    "Defines",
    "Labelled",
    "Node",
    "Options",
    "PathLike",
    "Text",
    "Tree",
    "Word",
    "decode_description",
    "descendants",
    "files_in_jar",
    "format_node",
    "is_marker",
    "library_paths",
    "names_in_jar",
    "one_line",
    "option_names",
    "parse",
    "parse_node",
    "parts_of",
    "read",
    "read_bytes",
    "read_plain_text",
    "read_text",
    "reformat_file",
    "substituted",
    "with_parts",
]

"""Ludii text to an untyped tree, and back."""

from ludemes.syntax.files import read_text
from ludemes.syntax.formatter import format_node
from ludemes.syntax.reader import Tree, parse, parse_node, read

__all__ = ["Tree", "format_node", "parse", "parse_node", "read", "read_text"]

"""Nodes to text, laid out in Ludii's house style."""

from __future__ import annotations

from ludemes.errors import LudemeError
from ludemes.syntax.layout import Block, lay_out
from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Text


def format_node(node: Node) -> str:
    """Ludii text that parses back to `node`, without a final newline."""
    return "\n".join(lay_out(_block(node)))


def _block(node: Node, prefix: str = "") -> Block:
    if isinstance(node, Labelled):
        return _block(node.value, f"{prefix}{node.label}:")
    if isinstance(node, Call):
        return Block(f"({node.head}", list(map(_block, node.arguments)), ")", prefix)
    if isinstance(node, Braces):
        return Block("{", list(map(_block, node.items)), "}", prefix)
    return Block(_quoted(node) if isinstance(node, Text) else node.text, prefix=prefix)


def _quoted(node: Text) -> str:
    if node.text.endswith("\\"):
        raise LudemeError("a Ludii string cannot end with a backslash", node.place, "remove the backslash")
    return '"' + node.text.replace('"', '\\"') + '"'


def one_line(node: Node) -> str:
    """Ludii text with single spaces, which is the same for equal trees."""
    if isinstance(node, Call):
        return f"({' '.join([node.head, *map(one_line, node.arguments)])})"
    if isinstance(node, Braces):
        return f"{{{' '.join(map(one_line, node.items))}}}"
    if isinstance(node, Labelled):
        return f"{node.label}:{one_line(node.value)}"
    return _quoted(node) if isinstance(node, Text) else node.text

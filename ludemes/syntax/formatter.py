"""Nodes to text, laid out in Ludii's house style."""

from __future__ import annotations

from collections.abc import Sequence

from ludemes.errors import LudemeError
from ludemes.syntax.nodes import Braces, Call, Labelled, Node, Text, Word

WIDTH = 90
_LEAST_ROOM = 50
"""Deeply indented lines may run past the width, or they would hold one word each."""
_INDENT = "    "
_SECTIONS = frozenset({"game", "match", "equipment", "rules", "metadata", "info"})
"""Ludemes that give each part a line, however short they are."""


def format_node(node: Node) -> str:
    """Ludii text that parses back to `node`, without a final newline."""
    return "\n".join(_Layout().lines(node, "", "", ""))


class _Layout:
    def __init__(self) -> None:
        self._flat: dict[int, str] = {}

    def flat(self, node: Node) -> str:
        """The node on one line."""
        if isinstance(node, Word):
            return node.text
        if isinstance(node, Text):
            return _quoted(node)
        if id(node) not in self._flat:
            if isinstance(node, Labelled):
                text = f"{node.label}:{self.flat(node.value)}"
            elif isinstance(node, Braces):
                text = "{" + " ".join(map(self.flat, node.items)) + "}"
            else:
                text = "(" + " ".join([node.head, *map(self.flat, node.arguments)]) + ")"
            self._flat[id(node)] = text
        return self._flat[id(node)]

    def lines(self, node: Node, indent: str, before: str, after: str, *, spread: bool = False) -> list[str]:
        """The node's lines, with `before` ahead of it on the first and `after` ending the last."""
        if isinstance(node, Labelled):
            before, node = f"{before}{node.label}:", node.value
        line = indent + before + self.flat(node) + after
        if not isinstance(node, Call | Braces):
            return [line]
        parts = node.arguments if isinstance(node, Call) else node.items
        spread = spread or _is_section(node)
        if not parts or (len(line) <= _margin(indent) and not spread):
            return [line]

        if isinstance(node, Braces):
            opening, closing = before + "{", "}" + after
        else:
            opening, closing = f"{before}({node.head}", ")" + after
            leading = self._leading(node, _margin(indent) - len(indent + opening))
            opening = " ".join([opening, *map(self.flat, parts[:leading])])
            parts = parts[leading:]
            if not parts:
                return [indent + opening + closing]
            if len(parts) == 1 and _is_list(parts[0]):
                return self.lines(parts[0], indent, opening + " ", closing, spread=spread)

        lines = [indent + opening]
        if isinstance(node, Braces) and all(map(_is_data, parts)):
            lines += self._filled(parts, indent + _INDENT)
        else:
            for part in parts:
                lines += self.lines(part, indent + _INDENT, "", "")
        return [*lines, indent + closing]

    def _leading(self, call: Call, room: int) -> int:
        """How many arguments stay on the head's line: its keywords and names, or the test of an `if`."""
        count = 0
        for argument in call.arguments:
            room -= len(self.flat(argument)) + 1
            is_atom = isinstance(argument, Word | Text)
            is_test = call.head == "if" and count == 0 and len(call.arguments) > 1
            # A lone string is as long on a line of its own, so it stays.
            if not ((is_atom or is_test) and (room >= 2 or (is_atom and len(call.arguments) == 1))):
                break
            count += 1
            if is_test:
                break
        return count

    def _filled(self, items: Sequence[Node], indent: str) -> list[str]:
        lines: list[str] = []
        for text in map(self.flat, items):
            if lines and len(lines[-1]) + 1 + len(text) <= _margin(indent):
                lines[-1] += " " + text
            else:
                lines.append(indent + text)
        return lines


def _margin(indent: str) -> int:
    return max(WIDTH, len(indent) + _LEAST_ROOM)


def _is_section(node: Node) -> bool:
    return (
        isinstance(node, Call)
        and node.head in _SECTIONS
        and any(isinstance(argument, Call | Braces | Labelled) for argument in node.arguments)
    )


def _is_list(node: Node) -> bool:
    return isinstance(node.value if isinstance(node, Labelled) else node, Braces)


def _is_data(node: Node) -> bool:
    """An atom, or a short list of them such as a point: many go on a line."""
    if isinstance(node, Braces):
        return len(node.items) <= 4 and all(isinstance(item, Word) for item in node.items)
    return isinstance(node, Word | Text)


def _quoted(node: Text) -> str:
    if node.text.endswith("\\"):
        raise LudemeError("a Ludii string cannot end with a backslash", node.place, "remove the backslash")
    return '"' + node.text.replace('"', '\\"') + '"'

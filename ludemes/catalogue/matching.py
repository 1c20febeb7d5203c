"""Fits syntax to signatures as Ludii does: arguments in written order, earliest fit first."""

from __future__ import annotations

import re

from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.index import Catalogue
from ludemes.catalogue.signatures import KindShape, ListShape, Shapes, Signature, WordShape
from ludemes.catalogue.trees import Value
from ludemes.syntax.nodes import Braces, Call, Node, Text, Word, unlabelled

_INTEGER = re.compile(r"[-+]?[0-9]{1,10}")
_DECIMAL = re.compile(r"[-+]?([0-9]{1,30}\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?")
_TRUTHS = {"true": True, "false": False}
_INTEGERS = range(-(2**31), 2**31)


def read_literal(node: Node, literal: type) -> Value | None:
    if isinstance(node, Text):
        return node.text if literal is str else None
    if not isinstance(node, Word):
        return None
    if literal is int and _INTEGER.fullmatch(node.text):
        return int(node.text) if int(node.text) in _INTEGERS else None
    if literal is float and _DECIMAL.fullmatch(node.text):
        return float(node.text)
    return _TRUTHS.get(node.text.lower()) if literal is bool else None


def after_keywords(call: Call, keywords: tuple[str, ...]) -> tuple[Node, ...] | None:
    """The arguments that follow these fixed words, or None if the call does not start with them."""
    if len(call.arguments) < len(keywords):
        return None
    for keyword, argument in zip(keywords, call.arguments, strict=False):
        if not isinstance(argument, Word) or argument.text != keyword:
            return None
    return call.arguments[len(keywords) :]


class Matcher:
    """Answers None where syntax does not fit, and tries each node against each kind only once."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        # Keeping the node alive keeps its id from being reused.
        self._tried: dict[tuple[int, type[Ludeme]], tuple[Node, Ludeme | None]] = {}

    def value(self, node: Node, shapes: Shapes) -> Value | None:
        for shape in shapes:
            found: Value | None
            if isinstance(shape, KindShape):
                found = self.ludeme(node, shape.kind)
            elif isinstance(shape, WordShape):
                found = shape.words.get(node.text) if isinstance(node, Word) else None
            elif isinstance(shape, ListShape):
                found = self._items(node, shape.items) if isinstance(node, Braces) else None
            else:
                found = read_literal(node, shape.literal)
            if found is not None:
                return found
        return None

    def ludeme(self, node: Node, kind: type[Ludeme]) -> Ludeme | None:
        key = id(node), kind
        if key not in self._tried:
            self._tried[key] = node, self._first_overload(node, kind)
        return self._tried[key][1]

    def _items(self, braces: Braces, shapes: Shapes) -> tuple[Value, ...] | None:
        items = []
        for node in braces.items:
            item = self.value(node, shapes)
            if item is None:
                return None
            items.append(item)
        return tuple(items)

    def _first_overload(self, node: Node, kind: type[Ludeme]) -> Ludeme | None:
        for each in self.catalogue.overloads(kind, node.head if isinstance(node, Call) else ""):
            arguments = after_keywords(node, each.keywords) if isinstance(node, Call) else (node,)
            if arguments is None or len(arguments) > len(each.slots):
                continue
            fields: dict[str, Value] = {}
            if self._fill(each, arguments, 0, fields, set()):
                return each.ludeme(place=node.place, **fields)
        return None

    def _fill(
        self,
        signature: Signature,
        arguments: tuple[Node, ...],
        start: int,
        fields: dict[str, Value],
        dead_ends: set[tuple[int, int, tuple[str, ...]]],
    ) -> bool:
        """Places the arguments not yet in `fields` in the slots from `start` on."""
        slots, rivals = signature.slots, signature.rivals
        if len(fields) == len(arguments):
            return all(slot.optional for slot in slots[start:]) and all(
                any(name in fields for name in group) for group in signature.ludeme.one_of
            )
        state = len(fields), start, tuple(name for name in fields if rivals[name])
        if state in dead_ends:
            return False
        label, node = unlabelled(arguments[len(fields)])
        for index in range(start, len(slots)):
            slot = slots[index]
            if slot.label == label and rivals[slot.name].isdisjoint(fields):
                value = self.value(node, slot.shapes)
                if value is not None:
                    fields[slot.name] = value
                    if self._fill(signature, arguments, index + 1, fields, dead_ends):
                        return True
                    del fields[slot.name]
            if not slot.optional:
                break
        dead_ends.add(state)
        return False

"""The type of an open hole: which arguments of which ludemes it can stand for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from ludemes.catalogue import Ludeme, Signature, Slot, bind, library
from ludemes.catalogue.matching import Matcher
from ludemes.catalogue.signatures import KindShape, ListShape, Shapes
from ludemes.completion.fillers import has_hole
from ludemes.errors import LudemeError
from ludemes.library.boards import BoardItem
from ludemes.library.game import GameRules
from ludemes.syntax.holes import Gap, is_marker
from ludemes.syntax.nodes import Braces, Call, Node, Word, descendants, parts_of, unlabelled


@dataclass(frozen=True)
class OpenHole:
    """An open hole as the catalogue sees it."""

    marker: Word
    around: tuple[Call, ...]
    """The ludemes that hold it, from the game inwards."""
    spans: Mapping[type[Ludeme], range]
    """For each ludeme that the innermost can be, which of its `fields` the hole covers."""
    labelled: bool
    """Whether the description gives the label, so that only a value is missing."""
    lists: tuple[Braces, ...]
    """The lists between that ludeme and the hole, from the outermost."""

    @property
    def in_board(self) -> bool:
        return any(is_board(call.head) for call in self.around)


def is_board(head: str) -> bool:
    return bool(library().overloads(BoardItem, head))


def fields(written: Signature) -> tuple[str | Slot, ...]:
    """A ludeme's fixed words, and then its slots."""
    return (*written.keywords, *written.slots)


def open_hole(gap: Gap, sketch: Call) -> OpenHole | None:
    """None if the hole is not in the sketch, as when a define ignores it. The first of several copies counts."""
    marker = gap.marker
    if marker not in descendants(sketch):
        return None
    around: list[Call] = []
    node: Node = sketch
    shapes: Shapes = (KindShape(kind=GameRules),)
    while True:
        assert isinstance(node, Call)
        around.append(node)
        at = next(at for at, each in enumerate(node.arguments) if marker in descendants(each))
        layouts = {each: found[at] for each in _overloads(node, shapes) if (found := _layout(each, node))}
        if not layouts:
            raise _misfit(node)
        label, node = unlabelled(node.arguments[at])
        covered = (fields(each)[index] for each, span in layouts.items() for index in span)
        shapes = tuple(shape for slot in covered if isinstance(slot, Slot) for shape in slot.shapes)
        lists: list[Braces] = []
        while isinstance(node, Braces):
            lists.append(node)
            shapes = tuple(item for shape in shapes if isinstance(shape, ListShape) for item in shape.items)
            node = unlabelled(next(item for item in node.items if marker in descendants(item)))[1]
        if node == marker:
            spans = {each.ludeme: span for each, span in layouts.items()}
            return OpenHole(marker, tuple(around), spans, label is not None, tuple(lists))


def _overloads(call: Call, shapes: Shapes) -> list[Signature]:
    kinds = dict.fromkeys(shape.kind for shape in shapes if isinstance(shape, KindShape))
    return list(dict.fromkeys(each for kind in kinds for each in library().overloads(kind, call.head)))


def _layout(written: Signature, call: Call) -> tuple[range, ...] | None:
    """The fields that each argument covers. A hole takes all that it can, but leaves some to the next hole."""
    arguments, parts = call.arguments, fields(written)

    def spans(given: int, start: int) -> Iterator[range]:
        if is_marker(arguments[given]):
            ends = range(start, len(parts) + 1)
            crowded = any(map(is_marker, arguments[given + 1 : given + 2]))
            yield from (range(start, end) for end in ([*ends[1:], start] if crowded else reversed(ends)))
            return
        for at in range(start, len(parts)):
            if _fills(arguments[given], parts[at]):
                yield range(at, at + 1)
            if not _is_optional(parts[at]):
                return

    @cache
    def rest(given: int, start: int) -> tuple[range, ...] | None:
        if given == len(arguments):
            return () if all(map(_is_optional, parts[start:])) else None
        for span in spans(given, start):
            if (later := rest(given + 1, span.stop)) is not None:
                return (span, *later)
        return None

    return rest(0, 0)


def _is_optional(field: str | Slot) -> bool:
    return isinstance(field, Slot) and field.optional


def _fills(argument: Node, field: str | Slot) -> bool:
    if isinstance(field, str):
        return argument == Word(field)
    label, value = unlabelled(argument)
    return label == field.label and _could_be(value, field.shapes)


def _could_be(node: Node, shapes: Shapes) -> bool:
    """Goes by a ludeme's name alone, so that a fault inside it is left for the binder to explain."""
    if isinstance(node, Call):
        return bool(_overloads(node, shapes))
    if isinstance(node, Braces):
        lists = (shape.items for shape in shapes if isinstance(shape, ListShape))
        return any(all(_could_be(item, items) for item in node.items) for items in lists)
    return is_marker(node) or Matcher(library()).value(node, shapes) is not None


def _misfit(call: Call) -> LudemeError:
    """Why no ludeme is written like this, whatever fills its holes."""
    try:
        for whole in _whole_calls(call.arguments):
            bind(whole, Ludeme)
    except LudemeError as error:
        return error
    usages = [str(each) for each in library().overloads(Ludeme, call.head)]
    if not usages:
        return LudemeError(f"no ludeme called {call.head} is implemented", call.place)
    remedy = f"write it as {usages[0]}" if len(usages) == 1 else f"see `ludogen grammar {call.head}`"
    return LudemeError(f"no ({call.head} ...) fits here with these arguments", call.place, remedy)


def _whole_calls(nodes: Sequence[Node]) -> Iterator[Call]:
    for node in nodes:
        if isinstance(node, Call) and not has_hole(node):
            yield node
        else:
            yield from _whole_calls(parts_of(node))

"""Simplifications that leave a game's meaning alone and make it read better."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ludemes.catalogue import Ludeme, Value, library, signature
from ludemes.catalogue.declaration import Feature, Sort
from ludemes.catalogue.signatures import KindShape, Shape, accepts
from ludemes.catalogue.trees import with_fields
from ludemes.library.base import Item, Moves, Number
from ludemes.library.game import GameRules
from ludemes.variation import game_parts
from ludemes.variation.def_use import DefUse, defs_and_uses
from ludemes.variation.game_parts import equipment, with_equipment
from ludemes.variation.semantics import broadest_kind
from ludemes.variation.values import ludemes_in, parts, rewrite_inside, shape_of

_ASSOCIATIVE = ("and", "or", "union", "intersection")


def tidy(rules: GameRules) -> GameRules:
    """The game without double negations, needless nesting, repeated operands or unused equipment."""
    return _without_unused_equipment(rewrite_inside(rules, _simplified))


def _simplified(value: Value, shape: Shape) -> Value:
    if not isinstance(shape, KindShape) or not isinstance(value, Ludeme):
        return value
    simpler = value
    if value.form == "not" and (inner := _operands(value)[0]).form == "not":
        simpler = _operands(inner)[0]
    elif value.form in _ASSOCIATIVE and _operands(value):
        simpler = _flattened(value)
    elif not isinstance(value, Item):
        simpler = _without_lists_of_one(value)
    return simpler if simpler is not value and accepts(shape.kind, type(simpler)) else value


def _flattened(node: Ludeme) -> Ludeme:
    flat: list[Ludeme] = []
    for part in _operands(node):
        flat += _operands(part) if part.form == node.form and not _options(part) else [part]
    if not isinstance(node, Moves):
        flat = list(dict.fromkeys(flat))  # a move or effect that is listed twice counts twice
    if len(flat) == 1 and not _options(node):
        return flat[0]
    joined = join(node.form, flat, _options(node)) if flat else None
    return node if joined is None or joined == node else replace(joined, place=node.place)


def _without_lists_of_one(node: Ludeme) -> Ludeme:
    for slot in signature(type(node)).slots:
        value = getattr(node, slot.name)
        if isinstance(value, tuple) and len(value) == 1 and isinstance(value[0], Ludeme):
            single = shape_of(value[0], slot.shapes)
            if single and len(slot.shapes) == 2:
                node = with_fields(node, **{slot.name: value[0]})
    return node


def _without_unused_equipment(rules: GameRules) -> GameRules:
    found = defs_and_uses(rules)
    items = []
    for item in equipment(rules):
        if game_parts.moves_of(item) and Feature.PIECE_MOVES not in found.wants:
            item = game_parts.with_moves(item, None)
        if not _is_unused_region(item, found):
            items.append(item)
    while _is_unused_piece(items, rules):
        items.pop(max(index for index, item in enumerate(items) if game_parts.is_piece(item)))
    if tuple(items) == equipment(rules):
        return rules
    # What was dropped may have been the only use of something else.
    return _without_unused_equipment(with_equipment(rules, tuple(items)))


def _is_unused_region(item: Item, found: DefUse) -> bool:
    own = defs_and_uses(item)
    names = own.defined(Sort.REGION_NAME)
    if not names and Feature.PLAYER_REGIONS not in own.offers:
        return False
    named = any(mention in name for name in names for mention in found.mentioned(Sort.REGION_NAME))
    return not named and Feature.PLAYER_REGIONS not in found.wants


def _is_unused_piece(items: list[Item], rules: GameRules) -> bool:
    """Only the last piece can go, since pieces are numbered in order; and the first ones are the default."""
    pieces = [item for item in items if game_parts.is_piece(item)]
    players = game_parts.player_count(rules)
    if sum(len(game_parts.names_of(piece, players)) for piece in pieces[:-1]) < players:
        return False
    if Feature.COUNTS in defs_and_uses(rules).offers:
        return False  # A heap that names no piece is a heap of the last.
    kind = game_parts.kind_of(pieces[-1])
    if any(
        kind in name or name in kind
        for name in defs_and_uses(rules).mentioned(Sort.PIECE_NAME, Sort.PIECE_KIND)
    ):
        return False
    numbers = [(value, shape.sort) for value, shape in parts(rules) if isinstance(value, Number)]
    # A piece's number that comes from neither a name nor a player could be this piece's.
    return all(
        number.sort is Sort.PLAYER or defs_and_uses(number).references
        for number, sort in numbers
        if Sort.PIECE in (sort, number.sort)
    )


def _operands(node: Ludeme) -> list[Ludeme]:
    required = (slot for slot in signature(type(node)).slots if not slot.optional)
    return [each for slot in required for each in ludemes_in(getattr(node, slot.name))]


def _options(node: Ludeme) -> dict[str, Value]:
    """The optional fields that are given, such as a `then`."""
    names = (slot.name for slot in signature(type(node)).slots if slot.optional)
    return {name: value for name in names if (value := getattr(node, name)) is not None}


def join(form: str, parts: Sequence[Ludeme], extras: dict[str, Value] | None = None) -> Ludeme | None:
    """`(form A B)` for two parts, or else `(form {A B C})`; None if their kind has no such ludeme."""
    for arguments in (list[Value](parts), [tuple(parts)]):
        for written in library().overloads(broadest_kind(type(parts[0])), form):
            required = [slot for slot in written.slots if not slot.optional]
            if len(required) != len(arguments) or not written.by_name.keys() >= (extras or {}).keys():
                continue
            filled = list(zip(required, arguments, strict=True))
            if all(shape_of(argument, slot.shapes) for slot, argument in filled):
                return written.make({slot.name: argument for slot, argument in filled} | (extras or {}))
    return None

"""Which loops over pieces or groups must go in Ludii's order, since play could tell it from any other.

Keeping that order costs time at every move, so the other loops go by site.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from engine.board import Direction
from engine.machine import NEUTRAL, Landing, Trait
from engine.machine.geometry.flood import two_way_steps
from ludemes.catalogue import children, walk
from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.trees import free_registers
from ludemes.library.base import Moves, Numbers
from ludemes.library.code import Code
from ludemes.library.quirks.landing import in_hand, landing_of

_LOOPS = ("forEach Piece", "forEach Group", "take Control")
_GROUPINGS = {"forEach Group": ("if_", "moves"), "all Groups": ("of", "if_"), "sizes Group": ("if_", "")}
"""The fields that hold the test for a site, and what is done with a group."""
_MAKING_ALL = ("then", "apply", "append", "seq", "while", "sow")
_BLIND_TO_ORDER = ("max", "min", "+", "*", "size Array", "is In", "all Values", "count Value", "sites")
"""What they make of a list."""


@dataclass(frozen=True)
class _Use:
    """What becomes of a rule's moves, or of its list."""

    made: bool = False
    """They are all made, one after another."""
    watched: bool = False
    """Something may look at each in its turn."""


def order_shows(code: Code, loop: Ludeme) -> bool:
    """For one of `_LOOPS` or `_GROUPINGS`."""
    return list_may_go_stale(code) or id(loop) in code.analysis(_ordered_loops)


def list_may_go_stale(code: Code) -> bool:
    """Whether Ludii's list of the pieces could come to differ from the board, so that rules must read the list."""
    return code.analysis(_may_go_stale)


def order_of_changes_shows(code: Code) -> bool:
    """Whether any rule could tell which of two pieces was taken first."""
    return (
        bool(code.analysis(_ordered_loops)) or list_may_go_stale(code) or code.has_any(_sees_order_of_changes)
    )


def removes_later(node: Ludeme) -> bool:
    return node.form in ("remove", "move Remove") and vars(node)["at"] == "EndOfTurn"


def _may_list_again(code: Code, node: Ludeme) -> bool:
    """A count that joins a pile lists its site again. So does a copy that is made from a pile, or onto itself."""
    if node.form not in ("move", "fromTo"):
        return False
    given = vars(node)
    if given["copy"] is None:
        return given["count"] is not None
    may_pile = Trait.COUNTS in code.setup.traits or landing_of(given["to"]) is not Landing.EMPTY
    return may_pile and not in_hand(given["from_"].where)


def _may_go_stale(code: Code) -> bool:
    if not code.setup.stacks:
        owned = any(1 <= piece.owner <= code.setup.players for piece in code.setup.pieces)
        repeats = owned and Trait.REPEATS in code.setup.traits
        return repeats and any(_may_list_again(code, node) for node in code.symbols.ludemes)
    has_neutrals = any(piece.owner == NEUTRAL for piece in code.setup.pieces[1:])
    for node in code.symbols.of_type(Moves):
        form, given = node.form.removeprefix("move ").lower(), vars(node)
        if form in ("promote", "set count") or (form == "remove" and given["level"] is not None):
            return True
        if form in ("max moves", "seq") and code.has_any(removes_later):
            return True
        if form != "select" and getattr(given.get("to"), "level", None) is not None:
            return True
        if has_neutrals and form != "add" and given.get("stack"):
            return True
    return False


def _ordered_loops(code: Code) -> set[int]:
    uses: list[tuple[Ludeme, _Use]] = []

    def gather(node: Ludeme, use: _Use) -> None:
        if node.form in _GROUPINGS and _start_shows(code, node):
            uses.append((node, _Use(watched=True)))
        elif (node.form in _LOOPS and use.made) or (node.form == "sizes Group" and use.watched):
            uses.append((node, use))
        for child in children(node):
            gather(child, _use_of(child, node, use))

    gather(code.symbols.ludemes[0], _Use())
    if any(node.form == "forEach Piece" and getattr(node, "moves", None) is None for node, _ in uses):
        for moves in filter(None, code.symbols.piece_moves):
            gather(moves, _Use(made=True, watched=True))
    harmless = not code.setup.stacks and not code.has_any(_sees_order_of_changes)
    if harmless and all(not use.watched and _commutes(node) for node, use in uses):
        return set()
    return {id(node) for node, _ in uses}


def _start_shows(code: Code, grouping: Ludeme) -> bool:
    """Whether it can matter which of a group's sites the search for it starts from."""
    given = vars(grouping)
    test, body = (given[name] if name else None for name in _GROUPINGS[grouping.form])
    if test is not None and (body is None or code.setup.named_kinds or "from" in free_registers(test)):
        return True
    view, direction = code.on(given["kind"]), given["direction"] or Direction.Adjacent
    if not isinstance(direction, Direction) or free_registers(body) & {"from", "to"}:
        return True
    return view.remember(("one way", direction), lambda: two_way_steps(view.board, direction) is None)


def _use_of(child: Ludeme, parent: Ludeme, use: _Use) -> _Use:
    if isinstance(child, Numbers):
        return use if isinstance(parent, Numbers) else _Use(watched=parent.form not in _BLIND_TO_ORDER)
    if not isinstance(child, Moves):
        return _Use()
    if parent.form == "do" and vars(parent)["next"] is not None and child is vars(parent)["moves"]:
        return _Use(made=True, watched=True)
    inner = use if isinstance(parent, Moves) else _Use()
    if parent.form in _MAKING_ALL:
        inner = replace(inner, made=True)
    return replace(inner, watched=inner.watched or getattr(parent, "then", None) is not None)


def _commutes(loop: Ludeme) -> bool:
    """Whether it only takes pieces off, adds to scores or changes sides, which comes to the same in any order."""
    parts = [node for node in walk(loop) if isinstance(node, Moves)]
    changes = {part.form for part in parts if not part.parts()}
    plain = all(getattr(part, "then", None) is None and part.form not in _MAKING_ALL for part in parts)
    return plain and (changes <= {"remove", "addScore"} or loop.form == "take Control")


def _sees_order_of_changes(node: Ludeme) -> bool:
    finds_by_name = node.form == "where" and hasattr(node, "name")
    return finds_by_name or getattr(node, "after_consequence", None) is not None

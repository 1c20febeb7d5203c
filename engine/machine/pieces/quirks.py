"""Notes a quirk where an action is about to make, lose or change pieces that the rules only move or add.

Each check looks at the position just before the action, and leaves the action as it is in Ludii.
"""

from __future__ import annotations

from enum import Enum, auto

from engine.machine.core import CodeGen, CodeStage, count_in, stacks, subroutine
from engine.machine.state import ATTRIBUTES, WHAT, Trait
from engine.wasm import FALSE, TRUE, Value, choose, maximum

_NO_PIECE = "a site gets a count of pieces that are of no kind"
_NOWHERE = "a piece is moved or sown to a site that does not exist, and stays where it was"


class Landing(Enum):
    """What a rule's English lets a piece come down on, where sites are flat."""

    EMPTY = auto()
    LIKE = auto()
    """Nothing, or a pile of its own kind."""
    ANY = auto()


def before_move(code: CodeGen, source: Value, target: Value, landing: Landing) -> None:
    with code.when(count_in(code, source)):
        code.quirk_if(target == code.setup.nowhere, _NOWHERE)
        if not code.setup.stacks:
            with code.when(source != target):
                check_landing(code, target, code[WHAT][source], landing)
    with code.otherwise():
        code.quirk_if(TRUE, "a piece is to be moved or sown from a site that has none left")


def before_move_in_stacks(
    code: CodeGen, source: Value, target: Value, from_level: Value, to_level: Value
) -> None:
    height = code.let(count_in(code, source))
    with code.when((height != 0) & (source != target)):
        _check_level(code, target, to_level)
        if any(map(code.uses, ATTRIBUTES)):
            with code.when((from_level < 0) | (to_level >= 0)):
                level = code.let(choose(from_level.indexes(height), from_level, height - 1))
                node = stacks.node_at(code, source, level)
                for field in filter(code.uses, ATTRIBUTES):
                    dropped = code[stacks.POOLED[field]][node] != 0
                    code.quirk_if(dropped, f"a piece loses its {field.name} by moving between stacks")


def before_move_several(code: CodeGen, source: Value, target: Value, count: Value) -> None:
    held, present = code.let(count_in(code, source)), code.let(count_in(code, target))
    if code.setup.stacks:
        code.quirk_if(count > held, "more pieces are to be moved than a stack has, so none is")
        return
    code.quirk_if(target == code.setup.nowhere, _NOWHERE)
    # From a site that has just been emptied, nothing joins a pile.
    is_made = (count > held) & ((held != 0) | (present == 0))
    code.quirk_if(is_made, "more pieces are moved than a site holds, which makes new ones")
    with code.when((count <= 0) & (held != 0)):
        code.quirk_if((count < 0) | (present == 0), "moving no pieces, or fewer than none, changes the sites")
    with code.when((count > 0) & (held != 0)):
        lost = (source != target) & _is_blocked(code, target, code[WHAT][source], Landing.LIKE)
        code.quirk_if(lost, "pieces are moved onto another piece, and are lost")
        with code.when(count >= held):
            check_bare(code, source, "that is moved by count")


def before_remove(code: CodeGen, slot: Value, level: Value) -> None:
    if Trait.LARGE_STACKS in code.setup.traits and level.high >= 0:
        is_above = level >= count_in(code, slot)
        code.quirk_if(is_above, "Ludii muddles a large stack that loses a level above its top")


def before_move_whole(code: CodeGen, source: Value, target: Value, to_level: Value) -> None:
    with code.when(count_in(code, source) == 0):
        code.fail_if(
            count_in(code, target) == 0,
            "a whole stack is moved from an empty site to another, which Ludii then takes for occupied",
        )
        code.quirk_if(TRUE, "a whole stack is to be moved from a site that has none left")
    if Trait.LARGE_STACKS in code.setup.traits:
        code.quirk_if(
            TRUE, "a large stack moves whole, and Ludii fails when a piece comes to the site it left"
        )
    with code.when((to_level >= 0) & (count_in(code, source) != 0)):
        _check_level(code, target, to_level)
        code.quirk_if(count_in(code, source) > 1, "a stack that is put in at a level is turned upside down")
        check_bare(code, source, "that is put in at a level")


def before_add(code: CodeGen, slot: Value, what: Value, level: Value, landing: Landing) -> None:
    if code.setup.stacks:
        _check_level(code, slot, level)
        return
    present = code[WHAT][slot]
    if Trait.COUNTS in code.setup.traits:
        code.quirk_if(what == 0, _NO_PIECE)
        code.quirk_if((present != 0) & (present != what), "a piece is added to another kind, and becomes one")
    if landing is not Landing.ANY:
        is_taken = (present != 0) & ((present != what) | (landing is Landing.EMPTY))
        code.quirk_if(is_taken, "a piece is to be put on a site that is taken, and the one there stays")


def before_lift(code: CodeGen, slot: Value, what: Value) -> None:
    """For a piece that is taken off, to be put down again as a new one of its kind."""
    code.quirk_if(code[WHAT][slot] != what, "a piece is shifted twice at once, which makes or loses one")
    if not code.setup.stacks:
        code.quirk_if(count_in(code, slot) > 1, "a pile is shifted, and only one of its pieces arrives")
    check_bare(code, slot, "that is shifted")


@subroutine(CodeStage.MACHINE)
def note_exchange(code: CodeGen, first: Value, second: Value) -> None:
    """Ludii moves the first piece onto the second, and adds a new one of the second's kind where the first was."""
    with code.when(first != second):
        here, there = code.let(count_in(code, first)), code.let(count_in(code, second))
        can_pile = code.setup.stacks or Trait.COUNTS in code.setup.traits
        joins = (code[WHAT][first] == code[WHAT][second]) | code.setup.stacks
        is_uneven = (here > 1) | (there > 1) | ((here == 0) & (there != 0))
        is_wrong = is_uneven | ((joins | (there == 0)) & can_pile)
        code.quirk_if(is_wrong, "exchanging with an empty site, a pile or a stack makes or loses pieces")
        check_bare(code, second, "that is exchanged")


def before_promotion(code: CodeGen, slot: Value, what: Value) -> None:
    held = code.let(count_in(code, slot))
    code.quirk_if(held == 0, "promoting on an empty site makes a piece")
    code.quirk_if(what == 0, "a piece is promoted to one that does not exist, and is lost")
    if not code.setup.stacks:
        code.quirk_if(held > 1, "promoting a pile leaves only one piece")


def before_set_count(code: CodeGen, slot: Value, what: Value, count: Value) -> None:
    code.quirk_if((what == 0) & (count > 0), _NO_PIECE)
    if code.setup.stacks or Trait.COUNTS not in code.setup.traits:
        held = code.let(count_in(code, slot))
        left = choose(count > 0, maximum(held, 1), maximum(held - 1, 0))
        code.quirk_if(left != maximum(count, 0), "(set Count ...) does not give a site the number asked for")


def check_landing(code: CodeGen, slot: Value, what: Value, landing: Landing) -> None:
    is_blocked = _is_blocked(code, slot, what, landing)
    code.quirk_if(is_blocked, "a piece is moved or sown onto another, which is lost")


def check_bare(code: CodeGen, slot: Value, which: str) -> None:
    """For a piece whose state, rotation and value are about to be dropped."""
    for field in filter(code.uses, ATTRIBUTES):
        code.quirk_if(code[field][slot] != 0, f"a piece {which} loses its {field.name}")


def _is_blocked(code: CodeGen, slot: Value, what: Value, landing: Landing) -> Value:
    if landing is Landing.ANY:
        return FALSE
    may_join = landing is Landing.LIKE and Trait.COUNTS in code.setup.traits
    return (code[WHAT][slot] != 0) & ((code[WHAT][slot] != what) | (not may_join))


def _check_level(code: CodeGen, slot: Value, level: Value) -> None:
    if level.high >= 0:
        code.quirk_if(level > count_in(code, slot), "a piece is put in above the top of a stack, and is lost")

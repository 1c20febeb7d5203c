"""Letting pieces go on top of others. The piece on top rules a stack."""

from __future__ import annotations

from random import Random

from ludemes.catalogue import Feature, Topic, with_fields
from ludemes.library.base import Condition, Moves
from ludemes.library.clauses import Apply, To
from ludemes.library.game import GameRules
from ludemes.library.moves.add import MoveAdd
from ludemes.library.moves.for_each_piece import ForEachPiece
from ludemes.library.rules.end import EndRule
from ludemes.variation.composing import compose
from ludemes.variation.compound.editing import (
    every,
    has,
    is_about,
    is_on_open_board,
    never_stuck,
    require,
    with_each,
    with_ending,
    with_moves_on_pieces,
    with_piece_move,
)
from ludemes.variation.growing import Grower
from ludemes.variation.operator_registry import compound

_COVERED = ("(sites Occupied by:Next top:True)", "(sites Around (last To) Enemy)")
_CLIMBED = (
    "(is Occupied (to))",
    "(is Enemy (who at:(to)))",
    "(= (size Stack at:(to)) (size Stack at:(from)))",
)


@compound("lets pieces go on top of others", weight=1.2)
def add_stacks(rules: GameRules, grower: Grower) -> GameRules:
    require(is_on_open_board(rules) and not has(rules, Feature.STACKS, Feature.HANDS))
    return (_climbing if has(rules, Feature.MOVEMENT) else _covering)(rules, grower.rng)


def _covering(rules: GameRules, rng: Random) -> GameRules:
    """A new piece may cover an enemy. The height is limited, so that the game still ends."""
    require(len(every(rules, MoveAdd)) == 1 and not is_about(rules, Topic.TAKING))
    low = f"(< (size Stack at:(to)) {rng.randint(2, 3)})"
    either = f"(or #1 (move Add (to {rng.choice(_COVERED)} if:{low}) stack:True))"

    def also_cover(move: MoveAdd) -> Moves:
        return with_fields(compose(Moves, either, with_fields(move, then=None)), then=move.then)

    return with_each(rules, MoveAdd, also_cover)


def _climbing(rules: GameRules, rng: Random) -> GameRules:
    """A piece that captured by landing now holds its prisoner down. In a game with no captures, stacks merge."""
    rules = with_moves_on_pieces(rules)
    require(every(rules.rules, ForEachPiece))
    if is_about(rules, Topic.TAKING):
        taking = compose(Apply, "(apply (remove (to)))")
        changed = with_each(rules, To, lambda to: with_fields(to, apply=None) if to.apply == taking else to)
        require(not is_about(changed, Topic.TAKING))
    else:
        changed = with_piece_move(
            rules, compose(Moves, f"(move Step (to if:{rng.choice(_CLIMBED)}) stack:True)")
        )
    top = compose(Condition, "True")
    changed = never_stuck(with_each(changed, ForEachPiece, lambda loop: with_fields(loop, top=top)))
    tall = f"(if (>= (size Stack at:(last To)) {rng.randint(4, 6)}) (result Mover Win))"
    return with_ending(changed, compose(EndRule, tall)) if rng.random() < 0.5 else changed

"""Giving one player other means, or other aims."""

from __future__ import annotations

from ludemes.catalogue import Feature, with_fields
from ludemes.library.base import Condition, Effect, Item, Moves
from ludemes.library.equipment.items import PieceItem
from ludemes.library.game import GameRules
from ludemes.library.roles import Role
from ludemes.library.rules.end import EndRule
from ludemes.variation import game_parts
from ludemes.variation.composing import compose
from ludemes.variation.compound import borrowing
from ludemes.variation.compound.editing import (
    endings,
    every,
    followed_by,
    has,
    is_on_open_board,
    only_places,
    require,
    with_ending,
    with_endings,
    with_last_resort,
    with_moves_on_pieces,
    with_play,
)
from ludemes.variation.growing import Grower
from ludemes.variation.operator_registry import compound

_SIDES = (Role.P1, Role.P2)


@compound("gives one player another way to move", weight=1.5, crossed=0.7)
def other_means(rules: GameRules, grower: Grower) -> GameRules:
    require(is_on_open_board(rules))
    if has(rules, Feature.MOVEMENT):
        return _other_moves(with_moves_on_pieces(rules), grower)

    def split(moves: Moves) -> Moves:
        if grower.rng.random() < 0.5:
            return compose(Moves, "(if (is Mover P1) #1 #2)", moves, borrowing.placement(grower, moves))
        # The second player has the greater need.
        return followed_by(moves, compose(Effect, "(if (is Mover P2) #1)", borrowing.capture(grower)))

    return with_play(rules, split)


def _other_moves(rules: GameRules, grower: Grower) -> GameRules:
    movers = [
        piece for piece in every(rules, PieceItem) if piece.moves and piece.owner in (Role.Each, *_SIDES)
    ]
    require(movers)
    piece = grower.rng.choice(movers)
    assert piece.moves is not None
    # A hunter that could no longer capture, or prey that could, would spoil the endings.
    captures = borrowing.takes(piece.moves) if piece.owner is not Role.Each else None
    moves = borrowing.piece_move(grower, captures=captures, unlike=piece.moves)
    if captures or grower.rng.random() < 0.5:
        kept = (
            piece.moves
            if not captures or grower.rng.random() < 0.5
            else borrowing.piece_move(grower, captures=False)
        )
        moves = compose(Moves, "(or #1 #2)", kept, moves)
    new: list[Item] = [with_fields(piece, moves=moves)]
    if piece.owner is Role.Each:
        pair = grower.rng.sample([piece, *new], 2)
        new = [with_fields(each, owner=side) for each, side in zip(pair, _SIDES, strict=True)]
    items = game_parts.equipment(rules)
    at = items.index(piece)
    return game_parts.with_equipment(rules, (*items[:at], *new, *items[at + 1 :]))


@compound("gives one player another way to win", weight=1.2, crossed=0.7)
def other_aims(rules: GameRules, grower: Grower) -> GameRules:
    """One player keeps the game's goals. The other has a new one, or wins by holding out."""
    require(is_on_open_board(rules))
    keeper, other = grower.rng.sample(_SIDES, 2)
    own = borrowing.feats(rules)
    rules = with_endings(
        rules, [_aim(feat, keeper) if (feat := borrowing.feat_of(each)) else each for each in endings(rules)]
    )
    holds_out = "(if (no Moves Next) (result #1 Win))"
    if own and only_places(rules) and not grower.has_father and grower.rng.random() < 0.3:
        return with_last_resort(rules, compose(EndRule, holds_out, other))
    rules = with_ending(rules, _aim(borrowing.other_feat(rules, grower), other))
    if only_places(rules) and not own:
        return with_last_resort(rules, compose(EndRule, holds_out, keeper))
    return rules


def _aim(feat: Condition, player: Role) -> EndRule:
    return compose(EndRule, "(if (and (is Mover #2) #1) (result #2 Win))", feat, player)

"""Tracks for pieces: laying one, and changing its way, its dice and what happens on landing."""

from __future__ import annotations

from ludemes.catalogue import Feature, Topic, children, walk, with_fields
from ludemes.library.base import Condition, Effect, Moves, Number
from ludemes.library.boards.board import GraphBoard, Track
from ludemes.library.boards.kinds import Graph
from ludemes.library.clauses import Apply
from ludemes.library.equipment.dice import Dice
from ludemes.library.game import GameRules
from ludemes.library.moves.from_to import MoveFromTo
from ludemes.variation import game_parts, routes, tracks
from ludemes.variation.composing import compose
from ludemes.variation.compound.editing import (
    every,
    followed_by,
    has,
    is_about,
    is_on_open_board,
    replaced,
    require,
    with_each,
    with_play,
)
from ludemes.variation.geometry import geometry_of
from ludemes.variation.growing import Grower
from ludemes.variation.operator_registry import compound
from ludemes.variation.values import whole_number, with_token

_FREE, _NOT_OWN = "(is Empty (to))", "(not (is Friend (who at:(to))))"
_LONE = "(or (is Friend (who at:(to))) (< (size Stack at:(to)) 2))"
_AHEAD = "(who at:(trackSite Move from:(to) steps:1))"
_UNGUARDED = f"(or {_FREE} (and (is Enemy (who at:(to))) (not (is Enemy {_AHEAD}))))"
_SEND_HOME = "(apply if:(is Enemy (who at:(to))) (fromTo (from (to)) (to (handSite Next))))"
_BONUSES = (
    "(if (is In (last To) (sites Corners)) (moveAgain))",
    "(if (= (count Pips) 1) (moveAgain))",
    "(if (is Friend (who at:(trackSite Move from:(last To) steps:1))) (moveAgain))",
    "(if (is Enemy (who at:(trackSite Move from:(last To) steps:1))) (moveAgain))",
)
_STRIDES = ("2", "3", "(count Pieces in:(sites Around (from)))")


def _advances(rules: GameRules) -> list[MoveFromTo]:
    """The players' moves along a track."""
    moves = [move for move in every(rules, MoveFromTo) if not isinstance(move, Effect)]
    return [move for move in moves if move.to.where and is_about(move.to.where, Topic.TRACK_STEP)]


@compound("lays a track, and lets pieces move along it", weight=0.5)
def add_track(rules: GameRules, grower: Grower) -> GameRules:
    board = game_parts.board(rules)
    require(isinstance(board, GraphBoard) and is_on_open_board(rules) and not has(rules, Feature.EXTRA_MOVES))
    require(not has(rules, Feature.DICE, Feature.STACKS) and (ways := routes.rings(board)))
    track = compose(Track, '(track "Rim" #1 loop:True)', tuple(ways[0]))
    ahead = f"(trackSite Move steps:{grower.rng.choice(_STRIDES)})"
    landing = grower.rng.choice((f"if:{_FREE}", f"if:{_NOT_OWN} (apply (remove (to)))"))
    run = f"(or #1 (forEach Piece (move (from if:(is In (from) (sites Track))) (to {ahead} {landing}))))"
    changed = game_parts.with_board(rules, tracks.with_tracks(board, [track]))
    return with_play(changed, lambda moves: compose(Moves, run, moves))


@compound("gives a race another track", weight=6)
def reroute(rules: GameRules, grower: Grower) -> GameRules:
    board, rng = game_parts.board(rules), grower.rng
    require(
        isinstance(board, GraphBoard)
        and _advances(rules)
        and not any(t.loop for t in tracks.tracks_of(board))
    )
    rows = rng.randint(2, 5)
    columns = max(rows, round(min(geometry_of(board).size, 30) * rng.uniform(0.8, 1.3) / rows))
    shape = "(hex 3)" if rng.random() < 0.15 else f"(rectangle {rows} {columns})"
    return tracks.lay_afresh(rules, with_fields(board, graph=compose(Graph, shape), use=None), rng)


@compound("changes the dice", weight=4)
def change_dice(rules: GameRules, grower: Grower) -> GameRules:
    """Dice that can come to nothing replace only others that can, since only those games provide for it."""
    require(dice := every(rules, Dice))
    old, rng = dice[0], grower.rng
    if _spends_dice_singly(rules):
        faces, number, low = rng.choice((3, 4, 6)), rng.randint(2, 3), 1
    elif old.from_ == 0 and rng.random() < 0.5:
        faces, number, low = 2, rng.randint(3, 5), 0
    else:
        (faces, number), low = rng.choice(((3, 1), (4, 1), (6, 1), (2, 2), (3, 2))), 1
    new = Dice(d=None if faces == 6 else faces, from_=None if low else 0, num=number)
    best, old_best = _best_throw(new), _best_throw(old)

    def rescaled(test: Condition) -> Condition:
        """A rule about the best throw still is."""
        if test.form != "=" or not any(part.form == "count Pips" for part in children(test)):
            return test
        return with_each(
            test, Number, lambda it: with_token(it, best) if whole_number(it) == old_best else it
        )

    return with_each(replaced(rules, old, new), Condition, rescaled)


def _best_throw(dice: Dice) -> int:
    return dice.num * (max(dice.faces) if dice.faces else (dice.d or 6) - (dice.from_ == 0))


def _spends_dice_singly(rules: GameRules) -> bool:
    return any(node.form == "forEach Die" for node in walk(rules))


@compound("changes what happens where a racing piece lands", weight=9)
def change_landing(rules: GameRules, grower: Grower) -> GameRules:
    """It changes who may be landed on and what becomes of them, or adds a reward."""
    require(advances := _advances(rules))
    rng = grower.rng
    if rng.random() < 0.35 and not _spends_dice_singly(rules):
        bonus = compose(Effect, rng.choice(_BONUSES))
        require(has(rules, Feature.DICE))
        return with_each(
            rules, MoveFromTo, lambda move: followed_by(move, bonus) if move in advances else move
        )
    has_stacks = has(rules, Feature.STACKS)
    ways: list[tuple[str, str | None]] = [(_FREE, None)]
    if has(rules, Feature.HANDS) and has(rules, Feature.DICE):
        ways += [(test, _SEND_HOME) for test in ((_LONE,) if has_stacks else (_NOT_OWN, _UNGUARDED))]
    if has_stacks:
        ways += [
            (_LONE, None),
            ("(not (is Enemy (who at:(to))))", None),
            ("(< (size Stack at:(to)) 3)", None),
        ]
    test, fate = rng.choice(ways)
    clause = {"if_": compose(Condition, test), "apply": compose(Apply, fate) if fate else None}

    def land(move: MoveFromTo) -> Moves:
        return with_fields(move, to=with_fields(move.to, **clause)) if move == advances[0] else move

    return with_each(rules, MoveFromTo, land)

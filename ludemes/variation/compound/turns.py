"""The course of play: a second phase, several moves a turn, and dice."""

from __future__ import annotations

from ludemes.catalogue import Feature, PlayTag, WinTag, with_fields
from ludemes.library.base import Condition, Effect, Item, Moves, Region
from ludemes.library.clauses import Between, To
from ludemes.library.game import GameRules
from ludemes.library.moves.add import MoveAdd
from ludemes.library.moves.slide import MoveSlide
from ludemes.library.moves.step_and_leap import MoveStep
from ludemes.library.roles import Role
from ludemes.library.rules.end import End, EndIf, EndRule, Result
from ludemes.library.rules.play import Phase, PhasedRules, PlainRules
from ludemes.variation import game_parts
from ludemes.variation.composing import compose
from ludemes.variation.compound import borrowing
from ludemes.variation.compound.editing import (
    SHAPES,
    endings,
    followed_by,
    has,
    is_about,
    is_last_resort,
    is_on_open_board,
    never_stuck,
    only_places,
    require,
    with_consequence,
    with_each,
    with_feats_only_if,
    with_items,
    with_play,
    without_swap,
)
from ludemes.variation.geometry import geometry_of
from ludemes.variation.growing import Grower
from ludemes.variation.operator_registry import compound
from ludemes.variation.start_position import armies

_FEWEST_PLACED, _MOST_PLACED = 4, 12


@compound("adds a second phase", weight=1.5, crossed=0.7)
def add_phase(rules: GameRules, grower: Grower) -> GameRules:
    """Players first place the pieces that were set out for them, or go on to move those that they placed."""
    require(isinstance(rules.rules, PlainRules) and is_on_open_board(rules))
    require(not has(rules, Feature.HANDS, Feature.EXTRA_MOVES, Feature.DICE))
    assert isinstance(rules.rules, PlainRules)
    play, rng = rules.rules.play.moves, grower.rng
    if has(rules, Feature.MOVEMENT):
        sizes = {len(sites) for sites in armies(rules).values()}
        is_plain = len(game_parts.piece_names(rules)) == len(armies(rules)) == 2 and len(sizes) == 1
        require(is_plain and not has(play, Feature.PIECES) and min(sizes) <= _MOST_PLACED)
        # A piece could be placed on its goal.
        require(not has(rules, Feature.FACING, Feature.PLAYER_REGIONS) and not is_about(rules, WinTag.REACH))
        placing = borrowing.placement(grower, play)
        require(getattr(placing, "then", None) is None)
        ready = f"(>= (count Pieces Mover) {min(sizes)})"
        return _in_phases(game_parts.with_start_rules(rules, ()), placing, ready, play, endings(rules))
    rules = never_stuck(rules)
    late = tuple(filter(is_last_resort, endings(rules)))
    if only_places(rules) and rng.random() < 0.3:
        moving, ready = borrowing.piece_move(grower, captures=True), "(<= (count Sites in:(sites Empty)) 4)"
    else:
        size = geometry_of(game_parts.board(rules)).size
        placed = min(_MOST_PLACED, max(_FEWEST_PLACED, round(size * rng.uniform(0.15, 0.3))))
        moving, ready = borrowing.piece_move(grower), f"(>= (count Pieces Mover) {placed})"
        require(borrowing.travels_freely(moving))
    then = getattr(play, "then", None)
    return _in_phases(
        rules, play, ready, with_fields(compose(Moves, "(forEach Piece #1)", moving), then=then), late
    )


def _in_phases(
    rules: GameRules, first: Moves, ready: str, second: Moves, late: tuple[EndRule, ...]
) -> GameRules:
    """The `late` endings would cut the first phase short, so they belong to the second."""
    phases = (
        compose(Phase, f'(phase "Placing" (play #1) (nextPhase Mover {ready} "Moving"))', first),
        compose(Phase, '(phase "Moving" (play #1) (end #2))', second, late),
    )
    rest, old = tuple(ending for ending in endings(rules) if ending not in late), rules.rules
    end = End(rules=rest) if rest else None
    return with_fields(
        rules, rules=PhasedRules(meta=old.meta, start=old.start, phases=phases, end=end, place=old.place)
    )


@compound("gives a player several moves a turn", weight=1.8, crossed=0.6)
def add_moves(rules: GameRules, grower: Grower) -> GameRules:
    require(is_on_open_board(rules) and not has(rules, Feature.EXTRA_MOVES, Feature.DICE))
    ways = [_second_move, _earned_move] + [_two_moves] * (not grower.has_father)
    return grower.rng.choice(ways)(rules, grower)


def _two_moves(rules: GameRules, _: Grower) -> GameRules:
    """The first turn has one, which evens the game."""
    return with_consequence(without_swap(rules), compose(Effect, "(if (is Even (count Moves)) (moveAgain))"))


def _earned_move(rules: GameRules, grower: Grower) -> GameRules:
    own = [] if grower.has_father else list(filter(None, map(borrowing.lesser, borrowing.feats(rules))))
    feat = grower.rng.choice(own) if own else borrowing.other_feat(rules, grower, *SHAPES)
    return with_consequence(rules, compose(Effect, "(if (and #1 (not (is Prev Mover))) (moveAgain))", feat))


def _second_move(rules: GameRules, grower: Grower) -> GameRules:
    """A turn places a piece and moves one."""
    if is_about(rules.rules, PlayTag.PLACE):
        move = borrowing.piece_move(grower, captures=False)
        require(borrowing.travels_freely(move) and not has(rules, Feature.MOVEMENT))
        second = compose(Moves, "(forEach Piece (if (!= (from) (last To)) #1))", move)
        again = "(if (> (count Pieces Mover) 1) (moveAgain))"
    else:
        require(not grower.has_father)
        rules = with_feats_only_if(without_swap(rules), "(is Friend (who at:(last To)))")
        where = grower.rng.choice(("(sites Empty)", "(sites Around (last To) Empty)"))
        second, again = compose(Moves, f'(move Add (piece "Dot0") (to {where}))'), "(moveAgain)"
    turn = "(if (is Prev Mover) #1 #2)"
    return with_play(
        rules, lambda moves: compose(Moves, turn, second, followed_by(moves, compose(Effect, again)))
    )


@compound("lets a die govern the moves", weight=0.6)
def add_dice(rules: GameRules, grower: Grower) -> GameRules:
    """It limits how far a piece goes, or how far from the last piece a new one must go if it can."""
    require(is_on_open_board(rules) and not has(rules, Feature.DICE, Feature.EXTRA_MOVES))
    reach = compose(Between, f"(between ({grower.rng.choice(('exact', 'max'))} (count Pips)))")

    def limited(move: MoveSlide) -> Moves:
        between = with_fields(move.between, range=reach.range) if move.between else reach
        return with_fields(move, between=between)

    def lengthened(move: MoveStep) -> Moves:
        if move.from_ or move.stack or move.to != compose(To, "(to if:(is Empty (to)))"):
            return move
        return MoveSlide(direction=move.direction, between=reach, then=move.then)

    def distanced(move: MoveAdd) -> Moves:
        if not isinstance(move.to.where, Region):
            return move
        near = compose(
            Region, "(intersection #1 (sites Around (last To) distance:(count Pips)))", move.to.where
        )
        bound = with_fields(move, to=with_fields(move.to, where=near))
        return compose(Moves, "(priority (if (> (count Moves) 0) #1) #2)", bound, move)

    changed = with_each(with_each(rules, MoveSlide, limited), MoveStep, lengthened)
    sides = grower.rng.randint(2, 4)
    if changed == rules:
        changed = with_each(rules, MoveAdd, distanced)
    require(changed != rules)
    rolled = with_play(changed, lambda moves: compose(Moves, "(do (roll) next:#1)", moves))
    return with_items(with_each(rolled, EndIf, _after_a_pass), compose(Item, f"(dice d:{sides} num:1)"))


def _after_a_pass(ending: EndIf) -> EndIf:
    """A player can always throw, so one who has no move is known only by the pass that follows."""
    if not is_about(ending.condition, WinTag.BLOCKING):
        return ending
    stuck, result = compose(Condition, "(no Moves Next)"), ending.result
    require(ending.condition == stuck and ending.cases is None)
    if isinstance(result, Result):
        result = with_fields(
            result, who={Role.Mover: Role.Next, Role.Next: Role.Mover}.get(result.who, result.who)
        )
    return with_fields(ending, condition=compose(Condition, "(was Pass)"), result=result)

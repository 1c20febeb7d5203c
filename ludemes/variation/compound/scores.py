"""Scores and captures, each with the ending that makes it matter."""

from __future__ import annotations

from random import Random

from ludemes.catalogue import CaptureTag, Feature, PlayTag, WinTag
from ludemes.library.base import Effect, Moves
from ludemes.library.game import GameRules
from ludemes.library.moves.remove import Remove
from ludemes.library.rules.end import ByScore, EndRule
from ludemes.variation.composing import compose
from ludemes.variation.compound import borrowing
from ludemes.variation.compound.editing import (
    SHAPES,
    endings,
    every,
    followed_by,
    has,
    is_about,
    is_on_open_board,
    never_stuck,
    only_places,
    require,
    with_consequence,
    with_each,
    with_ending,
    with_endings,
    with_last_resort,
    with_moves_on_pieces,
    with_piece_move,
)
from ludemes.variation.growing import Grower
from ludemes.variation.operator_registry import compound
from ludemes.variation.start_position import armies

_POINT = "(addScore Mover 1)"
_WORTH_OF_A_MOVE = (
    "(count Pieces Next in:(sites Around (last To)))",
    "(count Pieces Next in:(sites Direction from:(last To)))",
    "(count Pieces Mover in:(sites LineOfSight Piece at:(last To)))",
)
_WORTH_OF_A_POSITION = (
    "(max (sizes Group {}))",
    "(count Groups if:(= (who at:(to)) (id {})))",
    "(count Pieces {} in:(sites Outer))",
)
_AS_MOVE_CHANCE = 0.4


@compound("scores something, and adds the ending that reads the score", weight=2.5, crossed=0.5)
def add_score(rules: GameRules, grower: Grower) -> GameRules:
    require(is_on_open_board(rules) and not has(rules, Feature.SCORES) and not every(rules, ByScore))
    ways = [_score_shapes]
    if not grower.has_father:
        ways += [_score_moves] + [_score_captures] * bool(every(rules, Remove))
        ways += [_score_position] * only_places(rules)
    return grower.rng.choice(ways)(rules, grower)


def _score_shapes(rules: GameRules, grower: Grower) -> GameRules:
    """A line that won now scores, or a shorter one does on the way to it."""
    own = [feat for feat in borrowing.feats(rules) if is_about(feat, *SHAPES)]
    if own and not grower.has_father:
        shape = grower.rng.choice([*own, *filter(None, map(borrowing.lesser, own))])
        rules = with_endings(rules, [each for each in endings(rules) if borrowing.feat_of(each) != shape])
    else:
        shape = borrowing.other_feat(rules, grower, *SHAPES)
    scoring = with_consequence(rules, compose(Effect, f"(if #1 {_POINT})", shape))
    return _read_score(scoring, grower.rng, grower.rng.randint(2, 4))


def _score_moves(rules: GameRules, grower: Grower) -> GameRules:
    effect = compose(Effect, f"(addScore Mover {grower.rng.choice(_WORTH_OF_A_MOVE)})")
    return _read_score(with_consequence(rules, effect), grower.rng, grower.rng.choice((20, 30, 40)))


def _score_captures(rules: GameRules, grower: Grower) -> GameRules:
    return _read_score(_counting_captures(rules), grower.rng, grower.rng.randint(2, 6))


def _score_position(rules: GameRules, grower: Grower) -> GameRules:
    worth = grower.rng.choice(_WORTH_OF_A_POSITION)
    scores = " ".join(f"(score {player} {worth.format(player)})" for player in ("P1", "P2"))
    return with_last_resort(rules, compose(EndRule, f"(if (no Moves Next) (byScore {{{scores}}}))"))


def _counting_captures(rules: GameRules) -> GameRules:
    return with_each(rules, Remove, lambda removal: followed_by(removal, compose(Effect, _POINT)))


def _read_score(rules: GameRules, rng: Random, target: int) -> GameRules:
    """The higher score wins when the moves run out, if they must; or else the first to reach a target does."""
    if only_places(rules) and rng.random() < 2 / 3:
        return with_last_resort(rules, compose(EndRule, "(if (no Moves Next) (byScore))"))
    return with_ending(rules, compose(EndRule, f"(if (>= (score Mover) {target}) (result Mover Win))"))


@compound("brings in a capture, with an ending that makes it matter", weight=2.5, crossed=1.5)
def add_capture(rules: GameRules, grower: Grower) -> GameRules:
    require(is_on_open_board(rules))
    rng = grower.rng
    if has(rules, Feature.MOVEMENT) and rng.random() < _AS_MOVE_CHANCE:
        taking: Moves = borrowing.piece_move(grower, captures=True)
        changed = with_piece_move(with_moves_on_pieces(rules), taking)
    else:
        changed = with_consequence(rules, taking := borrowing.capture(grower))
    require(not is_about(rules, *(tag for tag in taking.tags if isinstance(tag, CaptureTag))))
    if any(is_about(ending, WinTag.CAPTURE) for ending in endings(rules)):
        return changed
    if rng.random() < 1 / 3:
        changed = with_endings(changed, [each for each in endings(changed) if not borrowing.feat_of(each)])
    army = sum(len(sites) for name, sites in armies(rules).items() if name.endswith("1"))
    if army > 1 and not is_about(rules.rules, PlayTag.PLACE):
        ending = f"(if (<= (count Pieces Next) {rng.randint(max(1, army // 3), army * 2 // 3)}) (result Mover Win))"
    else:
        require(not has(rules, Feature.SCORES))
        changed = _counting_captures(changed)
        ending = f"(if (>= (score Mover) {rng.randint(2, 6)}) (result Mover Win))"
    return never_stuck(with_ending(changed, compose(EndRule, ending)))

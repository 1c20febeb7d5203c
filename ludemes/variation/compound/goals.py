"""Turning a goal into something to avoid."""

from __future__ import annotations

from ludemes.catalogue import Feature, WinTag, with_fields
from ludemes.library.base import Condition, Moves
from ludemes.library.conditions.line import IsLine
from ludemes.library.game import GameRules
from ludemes.library.rules.end import EndRule
from ludemes.variation.composing import compose
from ludemes.variation.compound.borrowing import feat_of, feats, lesser, other_feat
from ludemes.variation.compound.editing import (
    endings,
    has,
    is_about,
    is_on_open_board,
    never_stuck,
    require,
    with_ending,
    with_endings,
    with_play,
)
from ludemes.variation.growing import Grower
from ludemes.variation.operator_registry import compound

_OWN_GOAL_CHANCE = 0.6


def _taboo(rules: GameRules, grower: Grower, least_feats: int) -> tuple[Condition, GameRules]:
    """What is to be avoided, and the game in which it does not win: a lesser goal, a goal, or another game's."""
    require(is_on_open_board(rules))
    own = feats(rules)
    choices = [smaller for feat in own if (smaller := lesser(feat))]
    if len(own) >= least_feats:
        choices += [feat for feat in own if not is_about(feat, WinTag.REACH)]
    if grower.has_father or not choices or grower.rng.random() >= _OWN_GOAL_CHANCE:
        return other_feat(rules, grower), rules
    taboo = grower.rng.choice(choices)
    return taboo, with_endings(rules, [ending for ending in endings(rules) if feat_of(ending) != taboo])


@compound("makes a goal, or a lesser one, lose the game", weight=2, crossed=0.8)
def punish_goal(rules: GameRules, grower: Grower) -> GameRules:
    taboo, rules = _taboo(rules, grower, least_feats=2)
    return with_ending(rules, compose(EndRule, "(if #1 (result Mover Loss))", taboo))


@compound("forbids a move that would reach a goal, or a lesser one", weight=2, crossed=0.8)
def forbid_goal(rules: GameRules, grower: Grower) -> GameRules:
    require(not has(rules, Feature.DICE))
    taboo, rules = _taboo(rules, grower, least_feats=1)
    if isinstance(taboo, IsLine) and any(isinstance(feat, IsLine) for feat in feats(rules)):
        # The line that wins holds the shorter one.
        taboo = with_fields(taboo, exact=compose(Condition, "True"))
    allowed = "(do #1 ifAfterwards:(not #2))"
    return never_stuck(with_play(rules, lambda moves: compose(Moves, allowed, moves, taboo)))

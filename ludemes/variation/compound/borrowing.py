"""Finding a goal, a move or a capture: in the game itself, or in the library or the father."""

from __future__ import annotations

from ludemes.catalogue import CaptureTag, Feature, Ludeme, PlayTag, Sort, Tag, Topic, WinTag, size, walk
from ludemes.library.base import Condition, Effect, Moves, Then
from ludemes.library.clauses import To
from ludemes.library.conditions.line import IsLine
from ludemes.library.equipment.items import PieceItem
from ludemes.library.game import GameRules
from ludemes.library.moves.add import MoveAdd
from ludemes.library.moves.for_each_piece import ForEachPiece
from ludemes.library.roles import Role
from ludemes.library.rules.end import End, EndIf, EndRule, Outcome, Result
from ludemes.library.rules.play import Play
from ludemes.variation import game_parts
from ludemes.variation.compound.editing import FEATS, endings, every, has, is_about, is_last_resort
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.geometry import geometry_of
from ludemes.variation.growing import Grower
from ludemes.variation.points import Context, mutation_points, put
from ludemes.variation.semantics import Purpose, purpose_of, sort_of
from ludemes.variation.start_position import armies
from ludemes.variation.values import whole_number, with_token

_TRAVELS = (PlayTag.STEP, PlayTag.SLIDE, PlayTag.HOP, PlayTag.LEAP)
_PLAIN_FEAT = 4
"""A longer one is bound up with the rest of its own game."""
_SHORTEST_LINE, _LEAST_AMOUNT = 3, 2
_PIECE_MOVES: list[Context] = [((PieceItem, "moves"),), ((ForEachPiece, "moves"),)]


def feat_of(ending: EndRule) -> Condition | None:
    """What the mover must bring about to win by this ending, if that is a shape or an arrival."""
    if not isinstance(ending, EndIf) or not isinstance(result := ending.result, Result) or ending.cases:
        return None
    wins = (result.who, result.outcome) == (Role.Mover, Outcome.Win) and not is_last_resort(ending)
    return ending.condition if wins and is_about(ending.condition, *FEATS) else None


def feats(rules: GameRules) -> list[Condition]:
    return [feat for ending in endings(rules) if (feat := feat_of(ending))]


def lesser(feat: Condition) -> Condition | None:
    """The same feat with its one number smaller, which a player must usually pass on the way to it."""
    amounts = [
        (point, number)
        for point in mutation_points(feat)
        if point.value is not None
        and (number := whole_number(point.value))
        and sort_of(point.value, point.shapes) in (None, Sort.AMOUNT)
    ]
    if len(amounts) != 1 or feat.form in ("<", "<="):
        return None
    point, number = amounts[0]
    assert point.value is not None
    least = _SHORTEST_LINE if isinstance(feat, IsLine) else _LEAST_AMOUNT
    return put(feat, point, with_token(point.value, number - 1)) if number > least else None


def other_feat(rules: GameRules, grower: Grower, *kinds: Tag) -> Condition:
    """Another game's, of a kind that this one has no ending about."""
    own = {tag for ending in endings(rules) for node in walk(ending) for tag in node.tags}
    wanted = [tag for tag in kinds or FEATS if tag not in own]

    def is_wanted(ending: EndIf) -> bool:
        feat = feat_of(ending)
        is_plain = feat is not None and size(feat) <= _PLAIN_FEAT and not _names_pieces(feat)
        return is_plain and is_about(ending, *wanted) and _is_a_challenge(ending.condition, rules)

    return grower.borrow(EndIf, [((End, "rules"),)], is_wanted).condition


def _is_a_challenge(feat: Condition, rules: GameRules) -> bool:
    """Whether the game's pieces could bring it about, and do not all but start with it."""
    sites = [site for name, own in armies(rules).items() if name.endswith("1") for site in own]
    board, can_grow = geometry_of(game_parts.board(rules)), is_about(rules.rules, PlayTag.PLACE)
    if is_about(feat, WinTag.REACH) and not is_about(feat, WinTag.GROUP):
        return bool(sites) and not can_grow and len(sites) < board.size / 3
    if isinstance(feat, IsLine) and (length := whole_number(feat.length)):
        has_enough = can_grow or len(sites) >= length or has(rules, Feature.HANDS)
        return has_enough and board.longest_run(sites) < length - 1
    return can_grow and len(sites) < board.size / 8


def takes(moves: Moves) -> bool:
    return is_about(moves, Topic.TAKING, Topic.ENEMY)


def travels_freely(moves: Moves) -> bool:
    """Whether a piece with these moves can go somewhere with no other piece near."""
    ways = [node for node in walk(moves) if not node.tags.isdisjoint(_TRAVELS)]
    needs_enemy = [to.if_ is not None and Topic.ENEMY in to.if_.tags for way in ways for to in every(way, To)]
    return any(PlayTag.HOP not in way.tags for way in ways) and (not needs_enemy or not all(needs_enemy))


def piece_move(grower: Grower, *, captures: bool | None = None, unlike: Moves | None = None) -> Moves:
    """A way of moving that needs no other rule."""

    def is_wanted(moves: Moves) -> bool:
        is_plain = _stands_alone(moves) and purpose_of(moves) is Purpose.CHOICE and moves != unlike
        return is_plain and is_about(moves, *_TRAVELS) and captures in (None, takes(moves))

    return grower.borrow(Moves, _PIECE_MOVES, is_wanted)


def capture(grower: Grower) -> Effect:
    """One that follows a move and takes pieces off the board."""

    def is_wanted(effect: Effect) -> bool:
        removes = any(node.form == "remove" for node in walk(effect)) and not has(effect, Feature.PIECES)
        is_known_way = is_about(effect, *(set(CaptureTag) - {CaptureTag.REMOVE, CaptureTag.SOW}))
        return removes and is_known_way and _stands_alone(effect) and purpose_of(effect) is Purpose.EFFECT

    return grower.borrow(Effect, [((Then, "effect"),)], is_wanted)


def placement(grower: Grower, unlike: Moves) -> Moves:
    """A whole turn of putting a piece on the board."""

    def is_wanted(moves: Moves) -> bool:
        is_plain = isinstance(moves, MoveAdd) and moves.piece is None and moves.count is None
        return is_plain and _stands_alone(moves) and purpose_of(moves) is Purpose.CHOICE and moves != unlike

    return grower.borrow(Moves, [((Play, "moves"),)], is_wanted)


def _stands_alone(node: Ludeme) -> bool:
    wants = {Feature.EXTRA_MOVES, Feature.STACKS, Feature.SCORES, Feature.DICE}
    return not has(node, *wants) and wants.isdisjoint(defs_and_uses(node).wants) and not _names_pieces(node)


def _names_pieces(node: Ludeme) -> bool:
    return bool(defs_and_uses(node).mentioned(Sort.PIECE_NAME, Sort.PIECE_KIND))

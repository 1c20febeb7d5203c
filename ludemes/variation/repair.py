"""Mending what a change has left dangling: equipment and start rules come and go with the rules that use them."""

from __future__ import annotations

from random import Random

from ludemes.catalogue import Ludeme, Value, replace_at, to_line
from ludemes.catalogue.declaration import Feature, Sort
from ludemes.catalogue.signatures import Shape
from ludemes.catalogue.trees import with_fields
from ludemes.library.base import Item
from ludemes.library.boards import BoardItem
from ludemes.library.clauses import PieceChoice
from ludemes.library.game import GameRules
from ludemes.library.moves.add import MoveAdd
from ludemes.library.rules.start import StartRule
from ludemes.variation import game_parts
from ludemes.variation.composing import compose
from ludemes.variation.def_use import defs_and_uses
from ludemes.variation.game_parts import equipment, start_rules, with_equipment, with_start_rules
from ludemes.variation.idioms import idioms_of_kind
from ludemes.variation.references import mend_references
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.relocation import carry_parts
from ludemes.variation.start_position import start_pieces
from ludemes.variation.symmetry import keep_symmetry
from ludemes.variation.values import rewrite_inside, whole_number, with_token

_ROUNDS = 5
_IMPLIED_OWNERS = {None: "Mover", "(piece (mover))": "Mover", "(piece (next))": "Next"}
_LEAST_HALF = 8
"""A smaller number may well be half of the seeds by accident."""


def repair(child: GameRules, mother: GameRules, donor: GameRules | None, rng: Random) -> GameRules:
    """Brings in what the child's rules rely on, and points every name at something. Raises `Refused`.

    What the mother already did without is left as it is.
    """
    for _ in range(_ROUNDS):
        mended = _drop_leftovers(mend_references(child, mother, donor), mother)
        lacking = [each for each in defs_and_uses(mended).lacks if each not in defs_and_uses(mother).lacks]
        if lacking:
            # Pieces come last, since they may arrive with something else, as in a hand.
            mended = _supply(mended, min(lacking, key=lambda each: each is Feature.PIECES), donor, rng)
        if mended is child:
            return _with_pieces_named(child) if Feature.DICE in defs_and_uses(child).offers else child
        child = mended
    raise Refused(Reason.MISSING_FEATURE, "each addition needs another")


def _with_pieces_named(rules: GameRules) -> GameRules:
    """A rule that names no piece adds the one with the player's number, but dice take the first numbers."""
    kinds = [game_parts.kind_of(item) for item in equipment(rules) if game_parts.is_players_piece(item)]

    def name(value: Value, _: Shape) -> Value:
        if not isinstance(value, MoveAdd) or not kinds:
            return value
        if (role := _IMPLIED_OWNERS.get(to_line(value.piece) if value.piece else None)) is None:
            return value
        return with_fields(value, piece=compose(PieceChoice, f"(piece (id #1 {role}))", kinds[0]))

    return rewrite_inside(rules, name)


def keep_majority(mother: GameRules, child: GameRules) -> GameRules:
    """An ending that asked for half of the seeds still does, when there are more or fewer."""
    if Feature.COUNTS not in defs_and_uses(mother).offers or child.rules.end is None:
        return child
    if (start_rules(child), game_parts.board(child)) == (start_rules(mother), game_parts.board(mother)):
        return child
    old, new = (sum(piece.count for piece in start_pieces(each)) // 2 for each in (mother, child))

    def scale(value: Value, _: Shape) -> Value:
        is_half = old >= _LEAST_HALF and (number := whole_number(value) or 0) in (old, old + 1)
        return with_token(value, number - old + new) if is_half else value

    return replace_at(child, ("rules", "end"), rewrite_inside(child.rules.end, scale))


def _supply(rules: GameRules, feature: Feature, donor: GameRules | None, rng: Random) -> GameRules:
    """The game with something added that offers a feature."""
    for source in (donor, None) if donor else (None,):
        if feature is Feature.FACING:
            alike = source is not None and game_parts.player_count(source) == game_parts.player_count(rules)
            if source and alike and _offers(source.players, feature):
                return with_fields(rules, players=source.players)
            continue
        offered = list(equipment(source)) if source else idioms_of_kind(Item)
        if items := [item for item in offered if _offers(item, feature)]:
            return _with_items(rules, items, feature, source, rng)
        starts = list(start_rules(source)) if source else idioms_of_kind(StartRule)
        # A start rule can put pieces in play, but one that sets a score does not make a game of scoring.
        if feature is Feature.PIECES and (starts := [each for each in starts if _is_for_a_player(each)]):
            added = carry_parts(starts if source else [rng.choice(starts)], source, rules)
            return keep_symmetry(rules, with_start_rules(rules, start_rules(rules) + added))
    raise Refused(Reason.MISSING_FEATURE, feature.value)


def _offers(node: Ludeme, feature: Feature) -> bool:
    """Pieces' moves may score or capture, but are brought only for their own sake. A second board never is."""
    if isinstance(node, BoardItem):
        return False
    is_incidental = game_parts.is_piece(node) and feature is not Feature.PIECE_MOVES
    return feature in defs_and_uses(node).offers and not is_incidental


def _is_for_a_player(step: StartRule) -> bool:
    owners = [game_parts.split_name(name)[1] for name in defs_and_uses(step).mentioned(Sort.PIECE_NAME)]
    return any(owners) and Feature.PIECES in step.offers and not defs_and_uses(step).wants


def _with_items(
    rules: GameRules, items: list[Item], feature: Feature, donor: GameRules | None, rng: Random
) -> GameRules:
    own = equipment(rules)
    if feature is Feature.PIECE_MOVES:
        moves = game_parts.moves_of(carry_parts([rng.choice(items)], donor, rules)[0])
        taught = tuple(
            game_parts.with_moves(each, moves) if game_parts.is_players_piece(each) else each for each in own
        )
        return with_equipment(rules, taught)
    fillers = [each for each in start_rules(donor) if feature in defs_and_uses(each).wants] if donor else []
    starts = start_rules(rules)
    # The rule that needs the item may be one of those that fill it.
    added = tuple(each for each in carry_parts(fillers, donor, rules) if each not in starts)
    rules = with_start_rules(rules, starts + added)
    return with_equipment(rules, own + carry_parts(items, donor, rules))


def _drop_leftovers(rules: GameRules, mother: GameRules) -> GameRules:
    """Removes equipment, such as a hand, that the change has left to the start rules alone."""
    for item in equipment(rules):
        for feature in item.offers:
            if _is_used(feature, mother) and not _is_used(feature, rules):
                starts = tuple(
                    each for each in start_rules(rules) if feature not in defs_and_uses(each).wants
                )
                items = tuple(each for each in equipment(rules) if feature not in each.offers)
                return with_start_rules(with_equipment(rules, items), starts)
    return rules


def _is_used(feature: Feature, rules: GameRules) -> bool:
    at_start = sum(defs_and_uses(each).wants.count(feature) for each in start_rules(rules))
    return defs_and_uses(rules).wants.count(feature) > at_start

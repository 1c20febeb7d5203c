"""Where a game's pieces start, and start rules that put them somewhere else."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache

from engine import PlayError
from engine.pieces import Piece
from ludemes.catalogue import with_fields
from ludemes.errors import LudemeError
from ludemes.library.game import GameRules
from ludemes.library.rules.place import PlaceMany, PlaceOne
from ludemes.library.rules.play import RuleSet
from ludemes.library.rules.start import StartRule
from ludemes.loading import load
from ludemes.variation import game_parts
from ludemes.variation.composing import compose
from ludemes.variation.geometry import geometry_of
from ludemes.variation.points import CACHED_GAMES
from ludemes.variation.refusal import Reason, Refused


@lru_cache(maxsize=CACHED_GAMES)
def start_pieces(rules: GameRules) -> tuple[Piece, ...]:
    """What is on the board before the first move."""
    return _set_out(set_up_only(rules)) if rules.rules.start else ()


def set_up_only(rules: GameRules) -> GameRules:
    """A game with this start position and no other rule. It compiles quickly, and most changes leave it the same."""
    items = game_parts.equipment(rules)
    idle = tuple(game_parts.with_moves(item, None) if game_parts.is_piece(item) else item for item in items)
    passing = compose(RuleSet, "(rules (play (move Pass)) (end (if (all Passed) (result All Draw))))")
    bare = with_fields(game_parts.with_equipment(rules, idle), name="Start", rules=passing)
    return game_parts.with_start_rules(bare, game_parts.start_rules(rules))


@lru_cache(maxsize=CACHED_GAMES)
def _set_out(rules: GameRules) -> tuple[Piece, ...]:
    """Only compiling tells what a region comes to."""
    board = game_parts.board(rules)
    try:
        with load(rules) as game:
            pieces = game.start().pieces()
    except (LudemeError, PlayError):
        raise Refused(Reason.UNPLAYABLE) from None
    size = geometry_of(board).size
    return tuple(piece for piece in pieces if piece.kind is board.played_on() and piece.site < size)


def armies(rules: GameRules) -> dict[str, list[int]]:
    """The sites on which each of the players' pieces starts, by its name: "Pawn1"."""
    found: dict[str, list[int]] = {}
    for piece in start_pieces(rules):
        if game_parts.split_name(piece.name)[1]:
            found.setdefault(piece.name, []).append(piece.site)
    return found


def with_army(rules: GameRules, name: str, sites: Collection[int]) -> GameRules:
    """The game in which a piece starts on just these sites. A region is amended, so that it still scales."""
    before, steps = armies(rules).get(name, []), game_parts.start_rules(rules)
    own = [step for step in steps if _places_on_board(step, name)]
    if before and not own:
        raise Refused(Reason.NOTHING_FITS)
    added, removed = set(sites) - set(before), set(before) - set(sites)
    region = own[0].region if len(own) == 1 and isinstance(own[0], PlaceMany) else None
    if region and sites and bool(added) != bool(removed) and region.form not in ("union", "difference"):
        template = f"(place #1 ({'union' if added else 'difference'} #2 (sites #3)))"
        new = [compose(StartRule, template, name, region, _labels(rules, added or removed))]
    elif len(sites) == 1:
        new = [compose(StartRule, "(place #1 coord:#2)", name, *_labels(rules, sites))]
    else:
        new = [compose(StartRule, "(place #1 #2)", name, _labels(rules, sites))] if sites else []
    at = steps.index(own[0]) if own else len(steps)
    return game_parts.with_start_rules(rules, (*steps[:at], *new, *(s for s in steps[at:] if s not in own)))


def _places_on_board(step: StartRule, name: str) -> bool:
    if isinstance(step, PlaceOne):
        return step.piece == name and step.container is None and step.count is None
    return isinstance(step, PlaceMany) and step.piece == name


def _labels(rules: GameRules, sites: Collection[int]) -> tuple[str, ...]:
    labels = geometry_of(game_parts.board(rules)).labels
    if any(labels.count(labels[site]) > 1 for site in sites):
        raise Refused(Reason.OFF_THE_BOARD, "several sites have one label")
    return tuple(labels[site] for site in sorted(sites))

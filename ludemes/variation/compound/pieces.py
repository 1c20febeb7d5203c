"""New kinds of piece, and other armies."""

from __future__ import annotations

from random import Random

from ludemes.catalogue import Feature, Ludeme, PlayTag
from ludemes.library.base import Item, Moves, Number
from ludemes.library.game import GameRules
from ludemes.library.moves.for_each_piece import ForEachPiece
from ludemes.library.rules.end import EndRule
from ludemes.library.rules.place import PlaceOne
from ludemes.library.rules.place_stack import PlaceStack
from ludemes.library.rules.start import StartCount
from ludemes.variation import game_parts
from ludemes.variation.composing import compose
from ludemes.variation.compound import borrowing
from ludemes.variation.compound.editing import (
    every,
    has,
    is_about,
    is_on_open_board,
    replaced,
    require,
    with_ending,
    with_items,
    with_moves_on_pieces,
    with_play,
)
from ludemes.variation.geometry import geometry_of
from ludemes.variation.growing import Grower
from ludemes.variation.operator_registry import compound
from ludemes.variation.start_position import armies, start_pieces, with_army
from ludemes.variation.values import whole_number, with_token

_NAMES = {PlayTag.LEAP: "Knight", PlayTag.SLIDE: "Queen", PlayTag.HOP: "Hare", PlayTag.STEP: "King"}
"""Ludii has a picture for each."""


@compound("adds a kind of piece, with its move and its place at the start", weight=2, crossed=1)
def add_piece(rules: GameRules, grower: Grower) -> GameRules:
    require(is_on_open_board(rules))
    rules, rng = with_moves_on_pieces(rules), grower.rng
    own_moves = list(filter(None, map(game_parts.moves_of, game_parts.equipment(rules))))
    # A lone piece that cannot capture has little to do among pieces that stay put.
    move = borrowing.piece_move(grower, captures=None if own_moves else True)
    require(move not in own_moves)
    if not borrowing.travels_freely(move):
        move = compose(Moves, "(or #1 #2)", borrowing.piece_move(grower, captures=False), move)
    taken = [game_parts.kind_of(item) for item in game_parts.equipment(rules)]
    names = [name for tag, name in _NAMES.items() if is_about(move, tag)] + list(_NAMES.values())
    name = next((name for name in names if not any(name in kind for kind in taken)), None)
    require(name)
    assert name is not None
    changed = _with_start_place(rules, compose(Item, "(piece #1 Each #2)", name, move), rng)
    if not every(rules.rules, ForEachPiece):
        changed = with_play(changed, lambda moves: compose(Moves, "(or #1 (forEach Piece))", moves))
    if rng.random() < 0.5:
        is_exposed = has(changed, Feature.CAPTURES)
        test = "(no Pieces Next #1)" if is_exposed else "(is In (where #1 Mover) (sites Centre))"
        changed = with_ending(changed, compose(EndRule, f"(if {test} (result Mover Win))", name))
    return changed


def _with_start_place(rules: GameRules, piece: Item, rng: Random) -> GameRules:
    """Each player's starts opposite the other's: in place of one of their pieces, or else on an empty site."""
    board = geometry_of(game_parts.board(rules))
    held = {each.site: each.name for each in start_pieces(rules)}
    owners = {site: game_parts.split_name(name)[1] for site, name in held.items()}
    pairs = [(site, board.opposite(site)) for site in range(board.size)]
    choices = [(a, b) for a, b in pairs if (owners.get(a), owners.get(b)) == (1, 2)]
    choices = choices or [
        (a, b) for a, b in pairs if a < board.size / 3 and a != b and not {a, b} & set(held)
    ]
    require(choices)
    changed = with_items(rules, piece)
    for player, site in enumerate(rng.choice(choices), 1):
        if site in held:
            changed = with_army(changed, held[site], set(armies(rules)[held[site]]) - {site})
        changed = with_army(changed, f"{game_parts.kind_of(piece)}{player}", [site])
    return changed


@compound("changes how many pieces or seeds there are at the start", weight=1)
def change_army(rules: GameRules, grower: Grower) -> GameRules:
    """Sides that were even stay so. In a hunt, one side changes alone."""
    heaps = [amount for step in game_parts.start_rules(rules) if (amount := _heap(step))]
    on_board = armies(rules) if not has(rules, Feature.STACKS) else {}
    require(heaps or on_board)
    if heaps and (not on_board or grower.rng.random() < 0.5):
        old = grower.rng.choice(heaps)
        number = (whole_number(old) or 0) + grower.rng.choice((-2, -1, 1, 2))
        require(number > 1)
        steps = game_parts.start_rules(rules)
        new = (replaced(step, old, _like(old, number)) if _heap(step) == old else step for step in steps)
        return game_parts.with_start_rules(rules, tuple(new))
    return _other_army(rules, on_board, grower.rng)


def _heap(step: Ludeme) -> Number | None:
    """How many a start rule puts on one site, if it gives a plain number."""
    amount = step.count if isinstance(step, PlaceOne | PlaceStack) else None
    amount = step.amount if isinstance(step, StartCount) else amount
    return amount if amount is not None and whole_number(amount) else None


def _like(old: Number, number: int) -> Number:
    new = with_token(old, number)
    assert isinstance(new, Number)
    return new


def _other_army(rules: GameRules, on_board: dict[str, list[int]], rng: Random) -> GameRules:
    board, name = geometry_of(game_parts.board(rules)), rng.choice(list(on_board))
    own, held = set(on_board[name]), {piece.site for piece in start_pieces(rules)}
    beside = {near for site in own for near in board.neighbours(site)} - held
    pool = beside if beside and (len(own) == 1 or rng.random() < 0.5) else own
    site = rng.choice(sorted(pool))
    toggled = {site, board.mirror_image(site)} & pool
    require(own != toggled)
    changed = with_army(rules, name, own ^ toggled)
    kind, player = game_parts.split_name(name)
    rival = f"{kind}{3 - (player or 0)}"
    if len(theirs := set(on_board.get(rival, ()))) != len(own):
        return changed
    opposite = {board.opposite(site) for site in toggled}
    require(opposite <= theirs if pool is own else opposite.isdisjoint(held | toggled))
    return with_army(changed, rival, theirs ^ opposite)

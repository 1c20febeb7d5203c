"""Sowing games: their pits, the way round them, and what follows the last seed."""

from __future__ import annotations

from itertools import pairwise

from ludemes.catalogue import Feature, WinTag, with_fields
from ludemes.library.base import Item, Moves, Number, Region
from ludemes.library.boards import BoardItem
from ludemes.library.boards.board import GraphBoard, Track
from ludemes.library.boards.traditional import MancalaBoard
from ludemes.library.equipment.regions import NamedRegions
from ludemes.library.game import GameRules
from ludemes.library.moves.add import MoveAdd
from ludemes.library.moves.sow import Sow
from ludemes.library.numbers.pieces import WhoAt
from ludemes.library.roles import Role
from ludemes.library.rules.play import PlainRules
from ludemes.library.rules.start import StartCount, StartRule
from ludemes.variation import game_parts, routes, tracks
from ludemes.variation.composing import compose
from ludemes.variation.compound.editing import (
    every,
    has,
    is_about,
    never_stuck,
    only_places,
    replaced,
    require,
    with_each,
    with_feats_only_if,
    with_items,
    with_play,
    without_swap,
)
from ludemes.variation.compound.last_seed import with_capture
from ludemes.variation.growing import Grower
from ludemes.variation.operator_registry import compound

_LONGEST_RIM = 32


def pits_of(rules: GameRules) -> MancalaBoard:
    board = game_parts.board(rules)
    require(isinstance(board, MancalaBoard) and every(rules, Sow) and routes.is_grid(board))
    assert isinstance(board, MancalaBoard)
    return board


@compound("changes the number of pits in a row", weight=3)
def change_pits(rules: GameRules, grower: Grower) -> GameRules:
    board = pits_of(rules)
    columns = board.columns + grower.rng.choice((-2, -1, 1, 2))
    require(columns > 2)
    return tracks.follow(rules, with_fields(board, columns=columns), grower.rng)


@compound("changes the number of rows of pits", weight=3)
def change_rows(rules: GameRules, grower: Grower) -> GameRules:
    """Each player owns the rows on their side, and sows round two of the rows or through all."""
    old, rng = pits_of(rules), grower.rng
    rows = rng.choice([number for number in (2, 3, 4) if number != old.rows])
    board = with_fields(
        old, rows=rows, columns=max(8 - rows, round(old.columns * (old.rows / rows) ** 0.5)), routes=None
    )
    lines = routes.lines(board)
    is_shared = rows == 2 or (rows == 4 and rng.random() < 0.5)
    ways = [routes.snake(lines)] * 2 if is_shared else [routes.snake(lines[:2]), routes.snake(lines[-2:])]
    moved = tracks.moved(rules, _laid(rules, board, ways), tracks.stretching(old, board))
    sides = {Role.P1: lines[: rows // 2], Role.P2: lines[-(rows // 2) :]}
    require(
        sum(each.owner in sides for each in every(rules, NamedRegions))
        == len(every(rules, StartCount)) + 1
        == 2
    )

    def owned(item: NamedRegions) -> Item:
        if item.owner not in sides:
            return item
        edge = "Bottom" if item.owner is Role.P1 else "Top"
        pits = tuple(pit for line in sides[item.owner] for pit in line)
        return with_fields(item, regions=pits if rows == 4 else compose(Region, f"(sites {edge})"))

    stores = routes.stores(board)
    pits = (
        compose(Region, "(difference (sites Board) (sites #1))", stores)
        if stores
        else compose(Region, "(sites Board)")
    )
    filled = with_each(moved, StartCount, lambda step: with_fields(step, at=None, to=pits))
    changed = _sown_on_own_tracks(with_each(filled, NamedRegions, owned))
    # On separate circuits no seed falls on the other side, where the old rule may have captured.
    return changed if is_shared else with_capture(changed, rng)


@compound("makes one player sow the other way round", weight=2)
def change_direction(rules: GameRules, grower: Grower) -> GameRules:
    """If both turned, the game would only be its own mirror image."""
    board = pits_of(rules)
    laid = tracks.tracks_of(board)
    require(len(laid) <= 2)
    ways = [
        [s for s in tracks.sites_of(t, board) if s not in routes.stores(board)] for t in (laid[0], laid[-1])
    ]
    ways[1].reverse()
    return _sown_on_own_tracks(game_parts.with_board(rules, _laid(rules, board, ways)))


def _laid(rules: GameRules, board: MancalaBoard, ways: list[list[int]]) -> BoardItem:
    """The board with a circuit for each player, which passes through a store if their old one did."""
    old = game_parts.board(rules)
    before, columns = tracks.tracks_of(old), routes.lines(board, 0)
    circuits = []
    for track, way in zip((before[0], before[-1]), ways, strict=True):
        circuit = list(way)
        for was, store, end in zip(
            routes.stores(old), routes.stores(board), (columns[0], columns[-1]), strict=False
        ):
            if was in tracks.sites_of(track, old):
                turns = [b for a, b in pairwise([way[-1], *way]) if a in end and b in end]
                require(turns)
                circuit.insert(circuit.index(turns[0]), store)
        circuits.append(tuple(circuit))
    if circuits[0] == circuits[1]:
        return tracks.with_tracks(board, [compose(Track, '(track "Track" #1 loop:True)', circuits[0])])
    own = [compose(Track, f'(track "Track{n}" #1 loop:True P{n})', way) for n, way in enumerate(circuits, 1)]
    return tracks.with_tracks(board, own)


def _sown_on_own_tracks(rules: GameRules) -> GameRules:
    is_shared = len(tracks.tracks_of(game_parts.board(rules))) == 1
    name, owner = (None, None) if is_shared else ("Track", compose(Number, "(mover)"))
    return with_each(rules, Sow, lambda sow: with_fields(sow, track=name, owner=owner))


@compound("sows seeds round the edge, to decide where a piece may go", weight=0.4)
def add_sowing(rules: GameRules, grower: Grower) -> GameRules:
    """The edge becomes a ring of pits. A turn sows from one, and then places a piece in line with the last."""
    board, adds = game_parts.board(rules), every(rules, MoveAdd)
    require(isinstance(board, GraphBoard) and isinstance(rules.rules, PlainRules) and only_places(rules))
    require(len(adds) == 1 and adds[0].piece is None and not every(rules, WhoAt))
    require(rules.rules.start is None and not is_about(rules, WinTag.CONNECTION))
    require(not has(rules, Feature.EXTRA_MOVES, Feature.TRACKS, Feature.STACKS, Feature.DICE))
    rings = routes.rings(board)
    require(
        len(rings) > 2 and len(rings[0]) <= _LONGEST_RIM and isinstance(where := adds[0].to.where, Region)
    )
    assert isinstance(where, Region)
    in_line = "(intersection {#1 (sites Inner) (sites Direction from:(value Pending))})"
    changed = replaced(rules, adds[0].to, with_fields(adds[0].to, where=compose(Region, in_line, where)))
    changed = with_feats_only_if(without_swap(never_stuck(changed)), "(is In (last To) (sites Inner))")
    sowing = "(sow apply:(and (set Pending (to)) (moveAgain)))"
    turn = (
        f"(if (is Pending) #1 (move Select (from (sites Outer) if:(> (count at:(from)) 0)) (then {sowing})))"
    )
    changed = with_play(
        changed,
        lambda moves: compose(Moves, turn, moves),
    )
    track = compose(Track, '(track "Rim" #1 loop:True)', tuple(rings[0]))
    changed = with_items(
        game_parts.with_board(changed, tracks.with_tracks(board, [track])),
        compose(Item, '(piece "Seed" Shared)'),
    )
    seeds = compose(StartRule, f"(set Count {grower.rng.randint(1, 2)} to:(sites Outer))")
    return game_parts.with_start_rules(changed, (seeds,))

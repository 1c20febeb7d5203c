"""Numbers a game's pieces, hands and dice as Ludii does, to make its symbol table."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from engine.board import Board, Compass, SiteKind
from engine.board.lowest_layer import LowestLayerBoard
from engine.machine import NEUTRAL, Setup, Trait
from engine.machine.state.setup import MAX_SITE, NO_PIECE, Die, Hand, PieceType, first_hand_site
from ludemes.catalogue import walk
from ludemes.library.base import Item, Moves, Rule
from ludemes.library.boards.kinds import BoardItem
from ludemes.library.equipment.dice import Dice
from ludemes.library.equipment.items import Component, Equipment, HandItem, PieceItem
from ludemes.library.game import GameRules
from ludemes.library.quirks.unprepared import parts_ignored_for_traits
from ludemes.library.roles import Role, owner_number
from ludemes.library.rules.start import StartForEachValue
from ludemes.library.symbol_table import SymbolTable

_OWN_TRAITS = Trait.REPEATS | Trait.TWINS | Trait.INSERTS | Trait.LAST_LEVELS
"""What only this engine must know beforehand, wherever the rule stands."""

_SHARED = (Role.Shared, Role.All)


def build_symbol_table(game: GameRules) -> SymbolTable:
    items, facings = game.equipment.items, game.players.facings()
    ludemes = tuple(node for node in walk(game) if isinstance(node, Rule))
    traits, kinds = _traits(ludemes), _kinds(node for node in ludemes if not node.only_looks)
    board = _board(game.equipment, traits)
    hands = list(_hands(items, len(facings), board))
    dice = _lay_dice(items, len(facings), board, hands)
    die_types = [(PieceType(f"Die{die.piece}", "Die", hands[die.hand].owner), None) for die in dice]
    declared = _pieces(items, facings, board, by_default=not dice)
    pieces, piece_moves = zip((NO_PIECE, None), *die_types, *declared, strict=True)
    setup = Setup(
        name=game.name,
        players=len(facings),
        board=board,
        pieces=pieces,
        hands=tuple(hands),
        other_kinds=tuple(kind for kind in SiteKind if kind in kinds and kind is not board.kind),
        named_kinds=_kinds(ludemes) - {board.kind},
        dice=tuple(dice),
        traits=traits | Trait.COUNTS if hands or Trait.STACKS in traits else traits,
        tracks=next(item for item in items if isinstance(item, BoardItem)).tracks(),
    )
    if setup.stacks and setup.has_large_pieces:
        raise game.equipment.unsupported("a tile with a walk, in a game with stacks,")
    counts = (part for part in ludemes if part.form == "set Count" and not isinstance(part, Moves))
    lays_out_unowned = not setup.stacks and pieces[-1].owner != NEUTRAL and any(counts)
    return SymbolTable(setup, ludemes, piece_moves, facings, lays_out_unowned)


def _board(equipment: Equipment, traits: Trait) -> Board:
    boards = [item for item in equipment.items if isinstance(item, BoardItem)]
    if len(boards) != 1:
        remedy = "give it one, such as (board (square 8))"
        raise equipment.error(f"the equipment has {len(boards)} boards", remedy)
    board = boards[0].build()
    return LowestLayerBoard.like(board) if Trait.LAYERS in traits else board


def _hands(items: Sequence[Item], players: int, board: Board) -> Iterator[Hand]:
    free = None
    for item in items:
        if isinstance(item, HandItem):
            for owner in _owners(item.owner, players, item):
                start = first_hand_site(board) if free is None else free
                free = start + (1 if item.size is None else item.size)
                if not start < free <= MAX_SITE:
                    remedy = f"sites are numbered up to {MAX_SITE:,}"
                    raise item.error(f"a hand cannot have {item.size} sites", remedy)
                name = f"Hand{NEUTRAL if item.owner in _SHARED else owner}"
                yield Hand(name, _held_by(owner, players), range(start, free))


def _lay_dice(items: Sequence[Item], players: int, board: Board, hands: list[Hand]) -> list[Die]:
    """Adds a hand for each owner's dice."""
    by_owner: dict[int, list[tuple[int, tuple[int, ...]]]] = defaultdict(list)
    numbers = count(1)
    for item in items:
        if isinstance(item, Dice):
            owner = _held_by(owner_number(item.owner or Role.Shared, players, item), players)
            by_owner[owner] += [(next(numbers), faces) for faces in item.faces_of_each_die()]
    dice: list[Die] = []
    for owner, owned in by_owner.items():
        start = hands[-1].sites.stop if hands else first_hand_site(board)
        dice += [Die(start + at, len(hands), piece, faces) for at, (piece, faces) in enumerate(owned)]
        hands.append(Hand(f"Dice{owner}", owner, range(start, start + len(owned))))
    return dice


def _pieces(
    items: Sequence[Item], facings: Sequence[Compass | None], board: Board, by_default: bool
) -> Iterator[tuple[PieceType, Moves | None]]:
    players = len(facings)
    declared: list[Component] = [item for item in items if isinstance(item, Component)]
    if by_default and not declared:
        # Ludii numbers these twice: "Ball11", "Ball22".
        declared = [PieceItem(name=f"Ball{at}", owner=Role(f"P{at}")) for at in range(1, players + 1)]
    for item in declared:
        for owner in _owners(item.role, players, item):
            numbered = owner == NEUTRAL or (players > 1 and item.role not in _SHARED)
            # Ludii takes any piece with one of these in its name to have been numbered already.
            numbered &= "Die" not in item.name and "Domino" not in item.name
            name = f"{item.name}{owner}" if numbered else item.name
            piece = item.piece_type(name, _held_by(owner, players), board)
            facing = facings[owner - 1] if 1 <= owner <= players else None
            yield replace(piece, facing=facing or piece.facing), item.moves


def _held_by(owner: int, players: int) -> int:
    """What belongs to a player who is not in the game is shared."""
    return min(owner, players + 1)


def _owners(role: Role, players: int, item: Item) -> range:
    number = owner_number(role, players, item)
    return range(1, number) if role is Role.Each else range(number, number + 1)


def _kinds(ludemes: Iterable[Rule]) -> frozenset[SiteKind]:
    return frozenset(
        value for node in ludemes for value in vars(node).values() if isinstance(value, SiteKind)
    )


def _traits(ludemes: tuple[Rule, ...]) -> Trait:
    """What the rules as a whole call for."""
    traits = Trait.NONE
    # Ludii does not look inside this loop for what its step needs.
    unseen = {id(part) for node in ludemes if isinstance(node, StartForEachValue) for part in walk(node.rule)}
    unseen.update(id(part) for node in ludemes for part in parts_ignored_for_traits(node))
    for node in ludemes:
        node.validate()
        traits |= node.traits() & _OWN_TRAITS if id(node) in unseen else node.traits()
    return traits

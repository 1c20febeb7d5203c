"""A game's equipment, numbered as Ludii numbers it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from engine.board import Board, SiteKind
from engine.board.lowest_layer import LowestLayerBoard
from engine.machine import NEUTRAL, Field, Setup, Trait
from engine.machine.state.setup import MAX_SITE, NO_PIECE, Die, Hand, PieceType, first_hand_site
from ludemes.catalogue import walk
from ludemes.errors import did_you_mean
from ludemes.library.base import Moves, Region, Rule
from ludemes.library.boards.kinds import BoardItem
from ludemes.library.equipment.dice import Dice
from ludemes.library.equipment.items import Component, HandItem, NamedRegions, Piece
from ludemes.library.game import GameRules
from ludemes.library.quirks.unprepared import unsurveyed_parts
from ludemes.library.roles import Role
from ludemes.library.rules.start import StartForEachValue

_OWN_TRAITS = Trait.REPEATS | Trait.TWINS | Trait.INSERTS | Trait.LAST_LEVELS
"""What only this engine must know beforehand, wherever the rule stands."""


class SymbolTable:
    def __init__(self, game: GameRules) -> None:
        self._items = game.equipment.items
        self._facings = game.players.facings()
        self._players = len(self._facings)
        self._expanding: list[Rule] = []
        self.frozen_regions: dict[Region, Field] = {}
        self.ludemes = tuple(node for node in walk(game) if isinstance(node, Rule))
        traits, kinds = _survey(self.ludemes)
        board = self._board(game, traits)
        hands = list(self._hands(board))
        dice = self._lay_dice(board, hands)
        die_types = [PieceType(f"Die{die.piece}", "Die", hands[die.hand].owner) for die in dice]
        pieces = [*((die, None) for die in die_types), *self._pieces(board, by_default=not dice)]
        self.setup = Setup(
            name=game.name,
            players=self._players,
            board=board,
            pieces=(NO_PIECE, *(piece for piece, _ in pieces)),
            hands=tuple(hands),
            other_kinds=tuple(kind for kind in SiteKind if kind in kinds and kind is not board.kind),
            dice=tuple(dice),
            traits=traits | Trait.COUNTS if hands or Trait.STACKS in traits else traits,
        )
        if self.setup.stacks and self.setup.has_large_pieces:
            raise game.equipment.unsupported("a tile with a walk, in a game with stacks,")
        self.piece_moves: tuple[Moves | None, ...] = (None, *(moves for _, moves in pieces))
        self.regions = tuple(item for item in self._items if isinstance(item, NamedRegions))

    @property
    def lays_out_unowned(self) -> bool:
        """Whether `(set Count ...)` lays out somebody's piece, on sites that `(who ...)` gives to nobody.

        Rules that go through a player's pieces still find it.
        """
        starts = (part for part in self.ludemes if part.form == "set Count" and not isinstance(part, Moves))
        return not self.setup.stacks and self.setup.pieces[-1].owner != NEUTRAL and any(starts)

    def piece_number(self, name: str, user: Rule) -> int:
        names = [piece.name for piece in self.setup.pieces]
        if name not in names[1:]:
            remedy = did_you_mean(name, names[1:]) or f"the pieces are {', '.join(names[1:])}"
            raise user.error(f'there is no piece called "{name}"', remedy)
        return max(number for number, known in enumerate(names) if known == name)  # The last, as in Ludii.

    def owner_number(self, role: Role, user: Rule) -> int:
        """As in Ludii, it may be that of a player who is not in this game."""
        number = role.fixed_number(self._players)
        if number is None:
            raise user.error(
                f"{role} cannot own equipment here", f"use P1 to P{self._players}, Each, Neutral or Shared"
            )
        return number

    def regions_of(self, player: int) -> list[NamedRegions]:
        return [
            item for item in self.regions if self.owner_number(item.owner or Role.Neutral, item) == player
        ]

    @contextmanager
    def expanding(self, item: Rule, complaint: str) -> Iterator[None]:
        """Guards the writing of a piece of equipment's rule against that rule calling for itself."""
        if any(item is outer for outer in self._expanding):
            raise item.error(complaint)
        self._expanding.append(item)
        yield
        self._expanding.pop()

    def _board(self, game: GameRules, traits: Trait) -> Board:
        boards = [item for item in self._items if isinstance(item, BoardItem)]
        if len(boards) != 1:
            raise game.equipment.error(
                f"the equipment has {len(boards)} boards", "give it one, such as (board (square 8))"
            )
        board = boards[0].build()
        return LowestLayerBoard.like(board) if Trait.LAYERS in traits else board

    def _lay_dice(self, board: Board, hands: list[Hand]) -> list[Die]:
        """Adds a hand for each owner's dice."""
        by_owner: dict[int, list[tuple[int, tuple[int, ...]]]] = {}
        numbers = count(1)
        for item in self._items:
            if isinstance(item, Dice):
                owner = self._held_by(self.owner_number(item.owner or Role.Shared, item))
                owned = by_owner.setdefault(owner, [])
                owned += [(next(numbers), faces) for faces in item.each_dies_faces()]
        dice: list[Die] = []
        for owner, owned in by_owner.items():
            start = hands[-1].sites.stop if hands else first_hand_site(board)
            dice += [Die(start + at, len(hands), piece, faces) for at, (piece, faces) in enumerate(owned)]
            hands.append(Hand(f"Dice{owner}", owner, range(start, start + len(owned))))
        return dice

    def _pieces(self, board: Board, by_default: bool) -> Iterator[tuple[PieceType, Moves | None]]:
        declared: list[Component] = [item for item in self._items if isinstance(item, Component)]
        if by_default and not declared:
            # Ludii numbers these twice: "Ball11", "Ball22".
            declared = [Piece(name=f"Ball{at}", owner=Role(f"P{at}")) for at in range(1, self._players + 1)]
        for item in declared:
            for owner in self._owners(item.role, item):
                numbered = owner == NEUTRAL or (self._players > 1 and not _is_shared(item.role))
                # Ludii takes any piece with one of these in its name to have been numbered already.
                numbered &= "Die" not in item.name and "Domino" not in item.name
                piece = item.piece_type(
                    f"{item.name}{owner}" if numbered else item.name, self._held_by(owner), board
                )
                facing = self._facings[owner - 1] if 1 <= owner <= self._players else None
                yield replace(piece, facing=facing or piece.facing), item.moves

    def _hands(self, board: Board) -> Iterator[Hand]:
        free = None
        for item in self._items:
            if isinstance(item, HandItem):
                for owner in self._owners(item.owner, item):
                    start = first_hand_site(board) if free is None else free
                    free = start + (1 if item.size is None else item.size)
                    if not start < free <= MAX_SITE:
                        raise item.error(
                            f"a hand cannot have {item.size} sites", f"sites are numbered up to {MAX_SITE:,}"
                        )
                    name = f"Hand{NEUTRAL if _is_shared(item.owner) else owner}"
                    yield Hand(name, self._held_by(owner), range(start, free))

    def _held_by(self, owner: int) -> int:
        """What belongs to a player who is not in the game is shared."""
        return min(owner, self._players + 1)

    def _owners(self, role: Role, item: Rule) -> range:
        number = self.owner_number(role, item)
        return range(1, number) if role is Role.Each else range(number, number + 1)


def _is_shared(role: Role) -> bool:
    return role in (Role.Shared, Role.All)


def _survey(ludemes: tuple[Rule, ...]) -> tuple[Trait, set[SiteKind]]:
    """What the rules as a whole call for: traits, and the kinds of site that they mention."""
    traits = Trait.NONE
    kinds: set[SiteKind] = set()
    # Ludii does not look inside this loop for what its step needs.
    unseen = {id(part) for node in ludemes if isinstance(node, StartForEachValue) for part in walk(node.rule)}
    unseen.update(id(part) for node in ludemes for part in unsurveyed_parts(node))
    for node in ludemes:
        node.validate()
        traits |= node.traits() & _OWN_TRAITS if id(node) in unseen else node.traits()
        kinds.update(value for value in vars(node).values() if isinstance(value, SiteKind))
    return traits, kinds

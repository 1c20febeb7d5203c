"""What is fixed about a game before any rule compiles."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property

from engine.board import Board, Compass, SiteKind
from engine.board.tracks import LaidTrack

MAX_PLAYERS = 16
MAX_SITE = 30_000
NEUTRAL = 0
OFF = -1


class Trait(Flag):
    """Ways in which one rule anywhere changes how the whole game works."""

    NONE = 0
    COUNTS = auto()
    """A site can hold several of one piece."""
    STACKS = auto()
    """Every site holds a stack. Its count is its height."""
    LARGE_STACKS = auto()
    LAYERS = auto()
    """Rows and columns are those of the lowest layer."""
    SWAP = auto()
    """The last player may answer the opening by changing seats."""
    BOARDLESS = auto()
    """The board is only a table, on which pieces are laid next to each other."""
    NO_PASS_DRAW = auto()
    """A round of passes does not end the game."""
    REPEATS = auto()
    """Ludii's list of the pieces may come to have a flat site more than once."""
    TWINS = auto()
    """Some moves may be flagged `record.TWIN`."""
    INSERTS = auto()
    """A rule names the level at which a piece lands."""
    LAST_LEVELS = auto()
    """A rule asks for the last move's levels, so every move's record has `record.LEVELS`."""


@dataclass(frozen=True)
class TileFace:
    """The coloured paths that cross a tile. Its sides are numbered clockwise from 0."""

    ends: tuple[tuple[int, ...], ...]
    """For each side, the colour at each place where a path could end, or 0."""
    paths: tuple[tuple[int, int, int], ...]
    """The two sides and the colour of each."""


@dataclass(frozen=True)
class PieceType:
    name: str
    """With its owner's number: "Pawn1"."""
    kind: str
    """Without it: "Pawn"."""
    owner: int
    facing: Compass | None = None
    flips: tuple[int, int] | None = None
    """The two states that flipping it exchanges."""
    walks: tuple[str, ...] = ()
    """For a large piece, walks such as "FRF" over the cells that it covers: one for each of its shapes."""
    face: TileFace | None = None
    """Only a tile has one."""


NO_PIECE = PieceType("", "", NEUTRAL)


@dataclass(frozen=True)
class Hand:
    name: str
    owner: int
    sites: range


@dataclass(frozen=True)
class Die:
    site: int
    hand: int
    """The index of the hand that it lies in."""
    piece: int
    faces: tuple[int, ...]


def first_hand_site(board: Board) -> int:
    return max(len(board), len(board.view(SiteKind.Cell)))


@dataclass(frozen=True)
class Setup:
    """Sites of all kinds share one array of slots: the default kind, the hands, then the other kinds."""

    name: str
    players: int
    board: Board
    pieces: tuple[PieceType, ...]
    """By piece number, so `NO_PIECE` comes first."""
    hands: tuple[Hand, ...] = ()
    dice: tuple[Die, ...] = ()
    other_kinds: tuple[SiteKind, ...] = ()
    """Those besides the board's own that can hold a piece."""
    named_kinds: frozenset[SiteKind] = frozenset()
    """Those besides the board's own that any rule names, if only to look. Ludii lays its state out by them."""
    traits: Trait = Trait.NONE
    tracks: tuple[LaidTrack, ...] = ()

    @property
    def shared(self) -> int:
        """The owner of what belongs to everyone."""
        return self.players + 1

    @property
    def stacks(self) -> bool:
        return Trait.STACKS in self.traits

    @cached_property
    def has_large_pieces(self) -> bool:
        return any(piece.walks for piece in self.pieces)

    @cached_property
    def hand_sites(self) -> range:
        start = self.hands[0].sites.start if self.hands else len(self.board)
        return range(start, self.hands[-1].sites.stop if self.hands else start)

    @cached_property
    def slots(self) -> dict[SiteKind, range]:
        """The slots of the board's sites, by kind."""
        slots, free = {self.board.kind: range(len(self.board))}, self.hand_sites.stop
        for kind in self.other_kinds:
            slots[kind] = range(free, free + len(self.board.view(kind)))
            free = slots[kind].stop
        return slots

    @cached_property
    def nowhere(self) -> int:
        """The slot of every site that does not exist. It stays empty."""
        return max(self.hand_sites.stop, *(slots.stop for slots in self.slots.values()))

    @property
    def wall(self) -> int:
        """A slot that matches no piece and is not empty, to pad tables with."""
        return self.nowhere + 1

    @cached_property
    def sites(self) -> tuple[tuple[SiteKind, int], ...]:
        """The kind and number of the site in each slot."""
        return tuple(map(self._site_of, range(self.nowhere)))

    def _site_of(self, slot: int) -> tuple[SiteKind, int]:
        for kind, slots in self.slots.items():
            if slot in slots:
                return kind, slot - slots.start
        return SiteKind.Cell, slot

"""Pieces, hands and named regions."""

from __future__ import annotations

from collections.abc import Iterable
from enum import auto
from typing import Annotated

from engine.board import Board, Compass
from engine.machine.large_pieces import POSES_PER_SHAPE
from engine.machine.setup import PieceType
from engine.machine.sites import FixedSites, Sites
from ludemes.catalogue.declaration import (
    Feature,
    Fixed,
    Interest,
    Named,
    Offers,
    Sort,
    Symbol,
    Typical,
    ludeme,
)
from ludemes.library.code import Code
from ludemes.library.kinds import Item, Moves, Region, Rule
from ludemes.library.roles import Role


@ludeme("equipment")
class Equipment(Rule):
    """The board, and everything else that the game is played with."""

    items: tuple[Item, ...]


@ludeme("flips")
class Flips(Rule):
    """The two states that flipping a piece exchanges."""

    first: Fixed[int]
    second: Fixed[int]

    weight = 0


Limit = Named[Fixed[int | None]]
"""Ludii sizes its storage by these, and fails when it overflows. Here that is only a quirk."""
PieceKindName = Annotated[Fixed[str], Offers(Sort.PIECE_KIND)]
PieceMoves = Annotated[Moves | None, Offers(Feature.PIECE_MOVES), Interest(1.5)]


class Component(Item):
    """Equipment that declares a kind of piece."""

    name: str
    owner: Role | None
    moves: Moves | None

    @property
    def role(self) -> Role:
        return self.owner or Role.Each

    def prepare(self, code: Code) -> None:
        _check_owner(code, self, self.role)
        for name in ("max_count", "max_state", "max_value"):
            setattr(code.limits, name, max(getattr(code.limits, name), getattr(self, name, None) or 0))
        poses = POSES_PER_SHAPE * len(self.piece_type(self.name, 0, code.setup.board).walks)
        code.limits.starting_state = max(code.limits.starting_state, poses, getattr(self, "num_faces", 0))

    def piece_type(self, name: str, owner: int, board: Board) -> PieceType:
        """The piece of one of its owners, under its full name."""
        flips: Flips | None = getattr(self, "flips", None)
        pair = None if flips is None else (flips.first, flips.second)
        return PieceType(name, self.name.rstrip("0123456789"), owner, getattr(self, "facing", None), pair)


@ludeme("piece")
class Piece(Component):
    """A kind of piece, one for each player unless an owner is given, and how it moves."""

    name: PieceKindName
    owner: Fixed[Role | None] = None
    facing: Fixed[Compass | None] = None
    flips: Fixed[Flips | None] = None
    moves: PieceMoves = None
    max_state: Limit = None
    max_count: Limit = None
    max_value: Limit = None

    binds = {"moves": ("from",)}
    idioms = (
        '(piece "Dot" Neutral)',
        '(piece "Disc" Each (move Step (to if:(is Empty (to)))))',
        '(piece "Disc" Each (move Slide))',
    )


@ludeme("die")
class DiePiece(Component):
    """A die that is played with as a piece. Only those of `(dice ...)` can be rolled."""

    name: PieceKindName
    owner: Fixed[Role]
    num_faces: Named[Fixed[int]]
    facing: Fixed[Compass | None] = None
    moves: PieceMoves = None

    binds = {"moves": ("from",)}
    weight = 0


@ludeme("hand")
class HandItem(Item):
    """Sites off the board that hold pieces."""

    owner: Fixed[Role]
    size: Named[Fixed[Annotated[int, Typical(1, 3)] | None]] = None

    offers = (Feature.HANDS,)

    def prepare(self, code: Code) -> None:
        _check_owner(code, self, self.owner)


class Family(Symbol):
    """Sets of regions that every board has."""

    Sides = auto()
    SidesNoCorners = auto()
    Corners = auto()
    Rows = auto()
    Columns = auto()
    Layers = auto()
    AllSites = auto()

    def regions(self, board: Board) -> list[tuple[int, ...]]:
        """Leaves out any that are empty."""
        corners, sites = board.region("Corners"), range(len(board))
        found: Iterable[Iterable[int]]
        if self is Family.Corners:
            found = ([corner] for corner in corners)
        elif self in (Family.Sides, Family.SidesNoCorners):
            left_out = corners if self is Family.SidesNoCorners else ()
            found = ([site for site in side if site not in left_out] for side in board.sides().values())
        elif self is Family.AllSites:
            found = [sites]
        else:
            line = {Family.Rows: board.row, Family.Columns: board.column, Family.Layers: board.layer}[self]
            found = ([site for site in sites if line(site) == at] for at in sorted(set(map(line, sites))))
        return [region for region in map(tuple, found) if region]


@ludeme("regions")
class NamedRegions(Item):
    """One or more regions, with a name or an owner by which rules can find them."""

    name: Annotated[Fixed[str | None], Offers(Sort.REGION_NAME)] = None
    owner: Annotated[Fixed[Role | None], Offers(Feature.PLAYER_REGIONS)] = None
    regions: Annotated[
        tuple[Annotated[int, Sort.SITE], ...] | Region | tuple[Region, ...] | Family | tuple[Family, ...],
        Interest(0.1),
    ]

    idioms = ("(regions P1 {(sites Side N) (sites Side S)})", "(regions P2 {(sites Side E) (sites Side W)})")

    @property
    def full_name(self) -> str:
        return f"Region{self.owner or Role.P1}" if self.name is None else self.name

    def parts(self, code: Code) -> list[Sites]:
        given = self.regions if isinstance(self.regions, tuple) else (self.regions,)
        if families := [part for part in given if isinstance(part, Family)]:
            self.warn(code, f"Ludii gives (regions ... {families[0]}) no sites, except in (is Connected ...)")
            return [
                FixedSites(code, part) for family in families for part in family.regions(code.setup.board)
            ]
        if not any(isinstance(part, Region) for part in given):
            return [FixedSites(code, (site for site in given if isinstance(site, int) and site >= 0))]
        with code.kit.expanding(self, "these regions are defined in terms of themselves"):
            return [part.sites(code) for part in given if isinstance(part, Region)]


def _check_owner(code: Code, item: Item, owner: Role) -> None:
    if owner[-1].isdigit() and code.kit.owner_number(owner, item) > code.setup.players:
        item.warn(code, f"there is no {owner} in a game of {code.setup.players}")

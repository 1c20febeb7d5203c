"""Pieces, hands and named regions."""

from __future__ import annotations

from collections.abc import Iterable
from enum import auto
from typing import Annotated, ClassVar

from engine.board import Board, Compass
from engine.machine import FixedSites, Sites
from engine.machine.pieces.large_pieces import POSES_PER_SHAPE
from engine.machine.state.setup import PieceType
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
from ludemes.catalogue.trees import children, walk
from ludemes.english.narrator import Narrator
from ludemes.english.prose import bullets, plain, sentences, under
from ludemes.library.base import Item, Moves, Region, Rule, fields_read
from ludemes.library.code import Code
from ludemes.library.equipment.frozen_regions import freeze, frozen_sites
from ludemes.library.numbers.history import OF_THE_RECORD
from ludemes.library.roles import Role, owner_number


@ludeme("equipment")
class Equipment(Rule):
    """The board, and everything else that the game is played with."""

    items: tuple[Item, ...]

    def in_english(self, say: Narrator) -> str:
        return bullets("the game is played with these", map(say, self.items))


@ludeme("flips")
class Flips(Rule):
    """The two states that flipping a piece exchanges."""

    first: Fixed[int]
    second: Fixed[int]

    weight = 0
    english = "flipping it changes state {first} to {second} and back"


Limit = Named[Fixed[int | None]]
"""Ludii sizes its storage by these, and fails when it overflows. Here that is only a quirk."""
PieceKindName = Annotated[Fixed[str], Offers(Sort.PIECE_KIND)]
PieceMoves = Annotated[Moves | None, Offers(Feature.PIECE_MOVES), Interest(1.5)]


class Component(Item):
    """Equipment that declares a kind of piece."""

    name: str
    owner: Role | None
    moves: Moves | None

    unspoken: ClassVar[tuple[str, ...]] = ("max_state", "max_count", "max_value")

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

    def called(self, say: Narrator) -> str:
        shared = self.role in (Role.Each, Role.Shared, Role.All, Role.Neutral)
        return plain(self.name) if shared else f"{say.whose(self.role)} {plain(self.name)}"

    def introduced(self, say: Narrator, name: str) -> str:
        """The English of what it is, without how it moves."""
        noun, facing, flips = f"{name} pieces", getattr(self, "facing", None), getattr(self, "flips", None)
        if self.role in (Role.Shared, Role.All, Role.Neutral):
            owners = f"there are {'neutral' if self.role is Role.Neutral else 'shared'} {noun}"
        else:
            owners = f"{say.has(self.role)} {noun}"
        return sentences(
            owners + self.shape(say) + (f", which face {say(facing)}" if facing else ""),
            say(flips) if flips else "",
        )

    def shape(self, say: Narrator) -> str:
        return ""

    def in_english(self, say: Narrator) -> str:
        return sentences(
            self.introduced(say, plain(self.name)),
            under("to move one", say(self.moves)) if self.moves else "",
        )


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

    def shape(self, say: Narrator) -> str:
        return f", each a die with {self.num_faces} faces"


@ludeme("hand")
class HandItem(Item):
    """Sites off the board that hold pieces."""

    owner: Fixed[Role]
    size: Named[Fixed[Annotated[int, Typical(1, 3)] | None]] = None

    offers = (Feature.HANDS,)

    def prepare(self, code: Code) -> None:
        _check_owner(code, self, self.owner)

    def in_english(self, say: Narrator) -> str:
        places = "" if self.size in (None, 1) else f" of {self.size} places"
        owner = "there is a shared" if self.owner in (Role.Shared, Role.All) else f"{say.has(self.owner)} a"
        return f"{owner} hand{places}, which holds pieces off the board"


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


_CIRCULAR = "these regions are defined in terms of themselves"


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

    def owner_number(self, code: Code) -> int:
        return owner_number(self.owner or Role.Neutral, code.setup.players, self)

    def freeze(self, code: Code) -> None:
        """Comes before the start rules."""
        for part in (part for part in children(self) if isinstance(part, Region)):
            if any(each.form in OF_THE_RECORD for each in walk(part)):
                self.warn(code, "Ludii cannot load (regions ...) that depend on the moves made")
            elif fields_read(code, part):
                self.warn(code, "(regions ...) are worked out once, on the empty board")
            with code.symbols.expanding(self, _CIRCULAR):
                freeze(code, part)

    def parts(self, code: Code, as_now: bool = False) -> list[Sites]:
        """As they were on the empty board, or else `as_now`."""
        given = self.regions if isinstance(self.regions, tuple) else (self.regions,)
        if families := [part for part in given if isinstance(part, Family)]:
            self.warn(
                code, f"Ludii cannot load a rule that uses (regions ... {families[0]}): list the regions"
            )
            return [
                FixedSites(code, part) for family in families for part in family.regions(code.setup.board)
            ]
        if not any(isinstance(part, Region) for part in given):
            return [FixedSites(code, (site for site in given if isinstance(site, int) and site >= 0))]
        with code.symbols.expanding(self, _CIRCULAR):
            return [
                part.sites(code) if as_now else frozen_sites(code, part)
                for part in given
                if isinstance(part, Region)
            ]

    def in_english(self, say: Narrator) -> str:
        given = self.regions if isinstance(self.regions, tuple) else (self.regions,)
        numbers = [site for site in given if isinstance(site, int)]
        parts = (
            [say.listing(numbers)]
            if numbers
            else [self._part(say, part) for part in given if not isinstance(part, int)]
        )
        name = "" if self.name is None else f" {say.quoted(self.name)}"
        title = f"{'the' if self.owner is None else say.whose(self.owner)}{name} region"
        return f"{title} is {parts[0]}" if len(parts) == 1 else bullets(f"{title}s are", parts)

    @staticmethod
    def _part(say: Narrator, part: Region | Family) -> str:
        if isinstance(part, Family):
            return f"the board's {say(part)}"
        members = say.facts.members(part)
        if members is None:
            return say(part)
        side = getattr(part, "side", None)
        return say.listing(members) if side is None else f"the {say(side)} side ({say.listing(members)})"


def regions_of(code: Code, player: int) -> list[NamedRegions]:
    return [item for item in code.symbols.of_type(NamedRegions) if item.owner_number(code) == player]


def _check_owner(code: Code, item: Item, owner: Role) -> None:
    if owner[-1].isdigit() and owner_number(owner, code.setup.players, item) > code.setup.players:
        item.warn(code, f"there is no {owner} in a game of {code.setup.players}")

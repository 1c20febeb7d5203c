"""The equipment as a whole, pieces and hands."""

from __future__ import annotations

from typing import Annotated, ClassVar

from engine.board import Board, Compass
from engine.machine.pieces.large_pieces import POSES_PER_SHAPE
from engine.machine.state.setup import PieceType
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Named, Offers, Sort, Typical, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import bullets, plain, sentences, under
from ludemes.library.base import Item, Moves, Rule
from ludemes.library.code import Code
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
        owners += self.shape(say) + (f", which face {say(facing)}" if facing else "")
        return sentences(owners, say(flips) if flips else "")

    def shape(self, say: Narrator) -> str:
        return ""

    def in_english(self, say: Narrator) -> str:
        piece = self.introduced(say, plain(self.name))
        return sentences(piece, under("to move one", say(self.moves)) if self.moves else "")


@ludeme("piece")
class PieceItem(Component):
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


def _check_owner(code: Code, item: Item, owner: Role) -> None:
    if owner[-1].isdigit() and owner_number(owner, code.setup.players, item) > code.setup.players:
        item.warn(code, f"there is no {owner} in a game of {code.setup.players}")

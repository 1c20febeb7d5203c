"""Lists of directions whose meaning depends on the site. They are hashable, so tables can be shared."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from engine.board import Board, Compass, Direction, Relation, Relative


class Varying(ABC):
    """A part of a set that depends on the site, though only through the directions that the site has."""

    @abstractmethod
    def resolve(self, board: Board, site: int) -> Sequence[Direction]: ...


DirectionSet = tuple[Direction | Varying, ...]


def directions_at(parts: DirectionSet, board: Board, site: int) -> list[Direction]:
    resolved = (part.resolve(board, site) if isinstance(part, Varying) else [part] for part in parts)
    return list(chain.from_iterable(resolved))


def model_sites(board: Board) -> list[int]:
    """For each site, the first that has the same directions. Most boards have only a few such models."""
    first: dict[object, int] = {}
    return [
        first.setdefault(tuple(board.supported(relation, site) for relation in Relation), site)
        for site in range(len(board))
    ]


def spelled_out(parts: DirectionSet, board: Board, site: int) -> list[Direction]:
    """With each relation, such as Orthogonal, replaced by the directions that it has at the site."""
    found: list[Direction] = []
    for given in directions_at(parts, board, site):
        found += board.supported(given, site) if given in Relation.__members__ else [given]
    return found


@dataclass(frozen=True)
class Turned(Varying):
    """A direction relative to a facing."""

    relative: Relative
    facing: Compass | Direction
    relation: Relation
    by_site: bool

    def resolve(self, board: Board, site: int) -> Sequence[Direction]:
        return board.resolve(self.relative, self.facing, self.relation, site if self.by_site else None)


@dataclass(frozen=True)
class Merged(Varying):
    """The directions of two sets, each once."""

    first: DirectionSet
    second: DirectionSet

    def resolve(self, board: Board, site: int) -> Sequence[Direction]:
        return list(dict.fromkeys(spelled_out(self.first + self.second, board, site)))


@dataclass(frozen=True)
class Without(Varying):
    kept: DirectionSet
    dropped: DirectionSet

    def resolve(self, board: Board, site: int) -> Sequence[Direction]:
        dropped = spelled_out(self.dropped, board, site)
        return [each for each in dict.fromkeys(spelled_out(self.kept, board, site)) if each not in dropped]


@dataclass(frozen=True)
class First(Varying):
    parts: DirectionSet

    def resolve(self, board: Board, site: int) -> Sequence[Direction]:
        return directions_at(self.parts, board, site)[:1]


@dataclass(frozen=True)
class Picked(Varying):
    """Some of a set's distinct directions, a bit for each."""

    parts: DirectionSet
    bits: int

    def resolve(self, board: Board, site: int) -> Sequence[Direction]:
        distinct = Merged(self.parts, ()).resolve(board, site)
        return [each for at, each in enumerate(distinct) if self.bits >> at & 1]

"""The transfers that a property can be tried on, and how large each is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from engine.board import BoardError
from ludemes.catalogue import Path, Value, paths
from ludemes.errors import LudemeError
from ludemes.library.game import GameRules
from ludemes.transferring.naming import NamedPoint, Subtree, filled_points, find_all, head
from ludemes.variation import Refused, every_ludeme, game_parts, is_call
from ludemes.variation.geometry import geometry_of


class Size(NamedTuple):
    """Each field breaks the ties of those before it."""

    ludemes: int
    sites: int
    numbers: int
    """The sum of the whole numbers."""

    @staticmethod
    def of(value: Value, sites: int = 0) -> Size:
        numbers = sum(abs(each) for _, each in paths(value) if type(each) is int)
        return Size(sum(1 for _ in every_ludeme(value)), sites, numbers)


@dataclass(frozen=True)
class Specimen:
    """One of the user's games, or what is left of it."""

    label: str
    """Its file, or its name if it came as a tree."""
    rules: GameRules
    is_cut: bool = False

    def __str__(self) -> str:
        return self.label + ", cut down" * self.is_cut


class Recipient(NamedTuple):
    game: Specimen
    size: Size

    @staticmethod
    def of(game: Specimen) -> Recipient:
        try:
            sites = geometry_of(game_parts.board(game.rules)).size
        except (BoardError, Refused) as error:
            raise LudemeError(f"{game}: its board cannot be built: {error}") from None
        return Recipient(game, Size.of(game.rules, sites))


class Part(NamedTuple):
    donor: Specimen
    subtree: Subtree
    path: Path
    head: str
    size: Size

    @staticmethod
    def of(donor: Specimen, named: NamedPoint) -> Part:
        value = named.point.value
        assert value is not None
        return Part(donor, Subtree(named.path, named.text), named.point.path, head(value), Size.of(value))


class Case(NamedTuple):
    """A transfer that has yet to be made."""

    part: Part
    recipient: Recipient

    @property
    def size(self) -> Size:
        return Size(*map(sum, zip(self.part.size, self.recipient.size, strict=True)))

    def __str__(self) -> str:
        return f"{self.part.subtree.path} of {self.part.donor} into {self.recipient.game}"


def parts_of(donor: Specimen, name: str | Subtree | None) -> list[Part]:
    """Those with the name. With none, all but the bare words and numbers, which mean nothing outside their brackets."""
    if name is None:
        return [Part.of(donor, each) for each in filled_points(donor.rules) if is_call(each.point.value)]
    return [Part.of(donor, each) for each in find_all(donor.rules, name)]


@dataclass(frozen=True)
class Space:
    """Each of the parts may go into each of the recipients."""

    parts: Sequence[Part]
    recipients: Sequence[Recipient]
    name: str | Subtree | None
    """What the parts are called."""
    is_part_fixed: bool

    def __len__(self) -> int:
        return len(self.parts) * len(self.recipients)

    def sample(self, count: int, rng: Random) -> list[Case]:
        """So many different cases, or all that there are, with the smallest first."""
        pairs = (
            divmod(each, len(self.recipients)) for each in rng.sample(range(len(self)), min(count, len(self)))
        )
        return sorted(
            (Case(self.parts[part], self.recipients[to]) for part, to in pairs), key=lambda case: case.size
        )

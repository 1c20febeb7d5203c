"""What a game, or a part of one, defines and what it relies on."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache

from engine.board import Relative
from ludemes.catalogue import Ludeme, signature
from ludemes.catalogue.declaration import Feature, Offers, Sort, Wants
from ludemes.catalogue.signatures import memoised
from ludemes.library.arguments import as_tuple
from ludemes.library.moves.piece_changes import MovePromote
from ludemes.library.rules.place import PlaceOne
from ludemes.variation.values import parts

_CACHED_SURVEYS = 2048
_MAY_BE_NAMELESS = (Sort.MAP_NAME, Sort.VARIABLE_NAME, Sort.MEMORY_NAME)
"""One of these that has no name is surveyed as ""."""


@dataclass
class DefUse:
    """Lists keep a fixed order, and names the written one, so that nothing depends on hashing."""

    offers: list[Feature] = field(default_factory=list)
    wants: list[Feature] = field(default_factory=list)
    definitions: list[tuple[Sort, str]] = field(default_factory=list)
    references: list[tuple[Sort, str]] = field(default_factory=list)
    ownerless: list[str] = field(default_factory=list)
    """The references to a piece by name that leave its owner to another argument: "Disc" for "Disc1"."""

    @property
    def lacks(self) -> list[Feature]:
        return [feature for feature in dict.fromkeys(self.wants) if feature not in self.offers]

    def defined(self, sort: Sort) -> list[str]:
        return [name for each, name in self.definitions if each is sort]

    def has_name_with(self, sort: Sort, part: str) -> bool:
        """Ludii finds a region or a track by any part of its name."""
        return any(part in name for name in self.defined(sort))

    def mentioned(self, *sorts: Sort) -> list[str]:
        return [name for each, name in self.references if each in sorts]


@lru_cache(maxsize=_CACHED_SURVEYS)
def defs_and_uses(root: Ludeme) -> DefUse:
    found = DefUse()
    _note(root, found)
    for value, shape in parts(root):
        if isinstance(value, Ludeme):
            _note(value, found)
        elif isinstance(value, Relative):
            found.wants.append(Feature.FACING)
        if not shape.hints:
            continue
        if wanted := shape.hint(Wants):
            found.wants.append(wanted.feature)
        offered = shape.hint(Offers)
        if offered and isinstance(offered.feature, Feature):
            found.offers.append(offered.feature)
        elif type(value) is str and offered and isinstance(offered.feature, Sort):
            found.definitions.append((offered.feature, value))
        elif type(value) is str and shape.sort:
            found.references.append((shape.sort, value))
    return found


def _note(node: Ludeme, found: DefUse) -> None:
    found.offers += node.offers
    found.wants += node.wants
    if isinstance(node, MovePromote) and node.owner is not None:
        named: tuple[object, ...] = as_tuple(node.piece.pieces)
        found.ownerless += [name for name in named if isinstance(name, str)]
    elif isinstance(node, PlaceOne) and node.container == "Hand":
        found.ownerless.append(node.piece)
    for name, sort, defines in _optional_names(type(node)):
        if getattr(node, name) is None:
            (found.definitions if defines else found.references).append((sort, ""))


@memoised
def _optional_names(cls: type[Ludeme]) -> list[tuple[str, Sort, bool]]:
    """The fields whose absence means "the one with no name", and whether each defines it."""
    found = []
    for slot in signature(cls).slots:
        offered = slot.shapes[0].hint(Offers)
        sort = offered.feature if offered else slot.shapes[0].sort
        if isinstance(sort, Sort) and sort in _MAY_BE_NAMELESS:
            found.append((slot.name, sort, offered is not None))
    return found

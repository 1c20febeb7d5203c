"""What a game, or a part of one, defines and what it relies on."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache

from engine.board import Relative
from ludemes.catalogue import Ludeme
from ludemes.catalogue.declaration import Feature, Offers, Sort, Wants
from ludemes.variation.values import parts

_CACHED_SURVEYS = 2048


@dataclass
class Survey:
    """Lists keep the written order, so that nothing depends on hashing."""

    offers: list[Feature] = field(default_factory=list)
    wants: list[Feature] = field(default_factory=list)
    definitions: list[tuple[Sort, str]] = field(default_factory=list)
    references: list[tuple[Sort, str]] = field(default_factory=list)

    @property
    def lacks(self) -> list[Feature]:
        return [feature for feature in dict.fromkeys(self.wants) if feature not in self.offers]

    def defined(self, sort: Sort) -> list[str]:
        return [name for each, name in self.definitions if each is sort]

    def mentioned(self, *sorts: Sort) -> list[str]:
        return [name for each, name in self.references if each in sorts]


@lru_cache(maxsize=_CACHED_SURVEYS)
def survey(root: Ludeme) -> Survey:
    found = Survey(list(root.offers), list(root.wants))
    for _, value, shape in parts(root):
        if isinstance(value, Ludeme):
            found.offers += value.offers
            found.wants += value.wants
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

"""The ludemes that exist, by kind and by head."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Iterable
from functools import cache

from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.signatures import Signature, accepts, answers_to, is_declared, memoised, signature

_LIBRARY = "ludemes.library"


class Catalogue:
    """A fixed set of declared ludemes. Overloads are tried in the order given."""

    def __init__(self, classes: Iterable[type[Ludeme]]) -> None:
        self.signatures = tuple(signature(cls) for cls in dict.fromkeys(classes))
        self.members, self.overloads = memoised(self._members), memoised(self._overloads)

    def _members(self, kind: type[Ludeme]) -> tuple[Signature, ...]:
        """Everything that can fill a slot of this kind."""
        return tuple(each for each in self.signatures if accepts(kind, each.ludeme))

    def _overloads(self, kind: type[Ludeme], head: str) -> tuple[Signature, ...]:
        """The members with this head, those with more fixed words first."""
        matching = (each for each in self.members(kind) if answers_to(each.head, head))
        return tuple(sorted(matching, key=lambda each: -len(each.keywords)))


@cache
def library() -> Catalogue:
    """Every ludeme declared under `ludemes.library`, by module name and then as written."""
    package = importlib.import_module(_LIBRARY)
    names = sorted(found.name for found in pkgutil.walk_packages(package.__path__, f"{_LIBRARY}."))
    modules = [importlib.import_module(name) for name in names]
    return Catalogue(
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Ludeme)
        and is_declared(value)
        and value.__module__ == module.__name__
    )

"""What Ludii can work out while it loads a game. It sizes its storage then, and there is no position yet."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import chain

from engine.machine.core.chance import CHANCE
from engine.machine.state.fields import ACTIVE
from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.printing import to_line
from ludemes.catalogue.trees import walk
from ludemes.library.arguments import as_tuple, fields_read
from ludemes.library.base import Number, Region
from ludemes.library.code import Code
from ludemes.library.equipment.regions import NamedRegions
from ludemes.library.numbers.last_move import OF_THE_RECORD
from ludemes.library.regions.expand_and_around import Expand, SitesAround
from ludemes.library.regions.lines import SitesBetween
from ludemes.library.regions.named import SitesByName, SitesOfPlayer


def obstacles_to_loading(code: Code, rule: Ludeme) -> Iterator[str]:
    """What the sizes of a start rule depend on that Ludii does not have yet."""

    def check(name: str, known: Collection[str] = (), prepared: bool = False) -> Iterator[str]:
        for size in as_tuple(getattr(rule, name, None))[:1]:
            if _reads_position(code, size, known):
                yield "the position"
            elif not prepared:
                yield from (to_line(part) for part in walk(size) if _needs_preparing(code, part))

    yield from check("state", OF_THE_RECORD)
    if code.setup.stacks:
        return
    if rule.form == "place":
        yield from chain(check("count", OF_THE_RECORD), check("counts", OF_THE_RECORD))
    elif rule.form == "set Count":
        yield from check("amount", (*OF_THE_RECORD, "score"))
        yield from chain(check("at", prepared=True), check("to", prepared=True))
    elif rule.form == "set":
        yield from check("region")


def _reads_position(code: Code, size: Number | Region, known: Collection[str]) -> bool:
    """Other than through the numbers whose forms are `known`."""
    excused = (part for part in walk(size) if isinstance(part, Number) and part.form in known)
    allowed = (fields_read(code, part) for part in excused)
    return bool(fields_read(code, size).difference({CHANCE, ACTIVE}, *allowed))


def _needs_preparing(code: Code, part: Ludeme) -> bool:
    """Whether it is a region that Ludii can give only once it has been through the rules."""
    match part:
        case SitesByName():
            return any(named.full_name == part.name for named in code.symbols.of_type(NamedRegions))
        case Expand(kind=None) | SitesBetween(kind=None):
            return True
    return isinstance(part, SitesOfPlayer | SitesAround) or to_line(part) == "(sites Board)"

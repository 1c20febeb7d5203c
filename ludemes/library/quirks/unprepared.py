"""Arguments that Ludii does not prepare before play, such as the `level:` of `remove`.

A rule inside one never learns the board's kind of site, and has none of the tables that it would have built.
"""

from __future__ import annotations

from collections.abc import Iterator

from engine.board import SiteKind
from engine.machine import OFF, Setup
from ludemes.catalogue.declaration import Ludeme
from ludemes.catalogue.trees import Path, paths, replace_at, value_at
from ludemes.errors import Unsupported
from ludemes.library.base import Rule
from ludemes.library.game import GameRules
from ludemes.library.literals import Integer
from ludemes.library.ranges import FromToRange
from ludemes.library.roles import Role

_LEAST = ("between", "range", "least")
_IGNORED_FOR_TRAITS: dict[str, tuple[Path, ...]] = {
    "remove": (("level",),),
    "promote": (("owner",),),
    "shoot": (("piece", "pieces"),),
    "leap": (("forward",),),
    "slide": (_LEAST,),
    "custodial": (_LEAST,),
    "foreach level": (("start_at",),),
    "count pieces": (("if_",),),
    "is line": (("contiguous",),),
    "is connected": (("at",),),
}
"""By `_name`. Nor does Ludii look in these for what the game needs, such as stacks."""
_UNPREPARED: dict[str, tuple[Path, ...]] = {
    **_IGNORED_FOR_TRAITS,
    "add": (("to", "level"),),
    "foreach piece": (("who",), ("top",)),
    "sites start": (("piece",),),
    "edge": (("first",), ("second",)),
    "max moves": (("with_value",),),
    "max captures": (("with_value",),),
}
_PREPARE_THEIR_DIRECTION = ("step", "slide", "ahead", "sites direction", "directions")

_READ_CELLS = (
    *("what", "state", "rotation", "value Piece", "size Stack", "is Occupied"),
    *("where Level", "forEach Level", "sites Occupied"),
)
_MIX_KINDS = ("where", "sites State", "is Line", "is Threatened", "sites LargePiece")
_FAIL = ("count Steps", "is Loop")
_FAIL_WITHOUT_KIND = (
    *("who", "count", "topLevel", "size Group", "sizes Group", "count Groups", "count Liberties"),
    *("size Territory", "is Empty", "is Line", "sites Group", "sites Between", "expand"),
)


def unprepared_parts(owner: Ludeme) -> list[tuple[Path, Rule]]:
    """The rules in this ludeme's unprepared arguments, each with the path to it."""
    name = _name(owner)
    direction = () if name in _PREPARE_THEIR_DIRECTION else (("direction",),)
    return list(_parts(owner, _UNPREPARED.get(name, ()) + direction))


def parts_ignored_for_traits(owner: Ludeme) -> list[Rule]:
    return [part for _, part in _parts(owner, _IGNORED_FOR_TRAITS.get(_name(owner), ()))]


def with_unprepared_rules(game: GameRules, setup: Setup) -> tuple[GameRules, list[tuple[Rule, str]]]:
    """The game with what each such rule comes to in its place, and the warnings for those rules."""
    found = {
        start + path: (part, owner)
        for start, owner in paths(game)
        if isinstance(owner, Ludeme)
        for path, part in unprepared_parts(owner)
    }
    warnings = []
    for path in sorted(found, key=len, reverse=True):
        part, owner = found[path]
        given, where = vars(part), f"({part.form} ...) in this argument of ({owner.form} ...)"
        kind = "on" if part.form == "sites Occupied" else "kind"
        loses_kind = setup.board.kind is not SiteKind.Cell and given.get(kind) is None
        if part.form == "sites Distance":
            raise Unsupported(f"{where} is not implemented", part.place)
        if part.form in ("where", "where Level") and "name" in given:
            game = replace_at(game, path, Integer(value=OFF))
            warnings.append((part, f"{where} never finds a piece by its name"))
        elif loses_kind and part.form in _MIX_KINDS:
            raise Unsupported(f"{where} is not implemented unless it names a kind of site", part.place)
        elif loses_kind and part.form in _READ_CELLS:
            game = replace_at(game, (*path, kind), SiteKind.Cell)
            warnings.append((part, f"{where} reads cells unless it names a kind of site"))
        warnings += [(part, failure) for failure in _failures(part, setup, where)]
    return game, warnings


def _failures(part: Rule, setup: Setup, where: str) -> Iterator[str]:
    given = vars(part)
    is_owned_region = part.form == "sites" and any(isinstance(value, Role) for value in given.values())
    needs_kind = part.form in _FAIL_WITHOUT_KIND or (part.form == "sites" and given.get("part") == "Board")
    if part.form in _FAIL or is_owned_region or (part.form == "size Stack" and not setup.stacks):
        yield f"Ludii can fail on {where}"
    elif needs_kind and given.get("kind") is None:
        yield f"Ludii fails on {where} unless it names a kind of site, such as Cell"


def _name(node: Ludeme) -> str:
    """The same for a decision and its effect."""
    return node.form.removeprefix("move ").lower()


def _parts(owner: Ludeme, arguments: tuple[Path, ...]) -> Iterator[tuple[Path, Rule]]:
    for argument in arguments:
        holder: object = None
        given: object = owner
        for name in argument:
            holder, given = given, getattr(given, str(name), None)
        # A range of one number has it for its greatest too, which is prepared.
        if given is not None and not (isinstance(holder, FromToRange) and holder.most is None):
            inside = paths(value_at(owner, argument) or (), argument)
            yield from ((path, part) for path, part in inside if isinstance(part, Rule))

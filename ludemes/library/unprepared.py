"""Ludii prepares every rule before play, except the `if:` of `count Pieces`. Some ludemes go wrong there."""

from __future__ import annotations

from ludemes.catalogue import walk
from ludemes.catalogue.declaration import Ludeme
from ludemes.library.code import Code
from ludemes.library.kinds import Rule
from ludemes.library.roles import Role

_FAIL = ("size Stack", "count Steps", "is Loop")
_FAIL_WITHOUT_KIND = (
    *("who", "count", "size Group", "count Groups", "count Liberties", "size Territory"),
    *("is Empty", "is Line", "sites Group", "expand"),
)


def unprepared_parts(node: Ludeme) -> list[Rule]:
    test = vars(node)["if_"] if node.form == "count Pieces" else None
    return [] if test is None else [part for part in walk(test) if isinstance(part, Rule)]


def check_unprepared(code: Code, counter: Rule) -> None:
    for part in unprepared_parts(counter):
        given, where = vars(part), f"({part.form} ...) in the `if:` of (count Pieces ...)"
        if part.form == "sites Distance" or (part.form == "where" and "name" in given):
            raise counter.unsupported(f"({part.form} ...) under `if:`")
        is_owned_region = part.form == "sites" and any(isinstance(value, Role) for value in given.values())
        needs_kind = part.form in _FAIL_WITHOUT_KIND or (
            part.form == "sites" and given.get("part") == "Board"
        )
        if part.form in _FAIL or is_owned_region:
            part.warn(code, f"Ludii can fail on {where}")
        elif needs_kind and given.get("kind") is None:
            part.warn(code, f"Ludii fails on {where} unless it names a kind of site, such as Cell")

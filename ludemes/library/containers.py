"""Containers: the board is number 0, and the hands follow it."""

from __future__ import annotations

from engine.machine import OFF, Sites, SiteView, indexed_sites
from engine.wasm import Value, as_value
from ludemes.library.base import Number, Rule
from ludemes.library.code import Code
from ludemes.library.roles import Role, first_owned, player_number

BOARD = 0


def container_names(code: Code) -> list[str]:
    return ["Board", *(hand.name for hand in code.setup.hands)]


def container_number(code: Code, given: Number | str, user: Rule, owner: Role | None = None) -> Value:
    """With an owner, any part of a hand's name will do. A container that does not exist is -1."""
    if isinstance(given, Number):
        return code.let(given.emit(code))
    if owner is not None and "Hand" in given:
        named = [(hand.owner, at) for at, hand in enumerate(code.setup.hands, 1) if given in hand.name]
        found = code.let(first_owned(code, named, player_number(code, owner)))
    else:
        names = container_names(code)
        found = as_value(names.index(given) if given in names else OFF)
    if found.constant == OFF:
        user.warn(code, f'there is no container called "{given}"')
    return found


def require_board(code: Code, container: Number | str | None, user: Rule) -> None:
    if container is not None and container_number(code, container, user).constant != BOARD:
        raise user.unsupported("a container other than the board")


def container_sites(view: SiteView, number: Value) -> Sites:
    code = view.code
    return indexed_sites(code, [range(view.size), *(hand.sites for hand in code.setup.hands)], number)

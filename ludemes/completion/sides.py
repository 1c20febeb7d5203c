"""Exchanging two players in a borrowed part, where the donor's tigers are the first's and the game's the second's."""

from __future__ import annotations

from collections import defaultdict
from enum import Enum

from ludemes.catalogue import Ludeme, Value, children, to_syntax
from ludemes.catalogue.declaration import Sort
from ludemes.catalogue.signatures import Shape
from ludemes.catalogue.trees import with_fields
from ludemes.completion.fillers import Filler, rewritten
from ludemes.library.base import Number
from ludemes.library.game import GameRules
from ludemes.syntax.nodes import Call, Node, Text, Word, descendants
from ludemes.variation import Reason, Refused, game_parts
from ludemes.variation.values import player_number, whole_number, with_token

_EQUALITIES = ("=", "!=")
_RECKONINGS = ("<", "<=", ">", ">=", "is Even", "is Odd", "+", "-", "*", "/", "%", "^", "min", "max")
_PLAYERS = (1, 2)


def sole_owners(rules: Node) -> dict[str, int]:
    """The kinds of piece that the rules declare, or place, for one player alone."""
    owners: defaultdict[str, set[int | None]] = defaultdict(set)
    for node in descendants(rules):
        match node:
            case Call("piece", (Text(kind), Word(role), *_)):
                owners[kind].add(game_parts.split_name(role)[1])
            case Call("place", (Text(name), *_) | (Word(), Text(name), *_)):
                kind, owner = game_parts.split_name(name)
                owners[kind].update([owner] if owner else [])
    return {kind: owner for kind, each in owners.items() if len(each) == 1 for owner in each if owner}


def is_opposite(owners: dict[str, int], donor: GameRules) -> bool | None:
    """Whether the donor has all the namesakes on the other side. None if it has no namesake."""
    theirs = sole_owners(to_syntax(game_parts.equipment(donor)))
    namesakes = [{owners[kind], theirs[kind]} for kind in owners if kind in theirs]
    return all(pair == {*_PLAYERS} for pair in namesakes) if namesakes else None


def exchanged(filler: Filler) -> Filler:
    """Raises `Refused` if the part reckons with a player's number, since that cannot be turned round."""
    return rewritten(filler, _exchange)


def _exchange(value: Value, shape: Shape) -> Value:
    if isinstance(value, Enum) and (player := player_number(value)) in _PLAYERS:
        return type(value)[f"P{3 - player}"]
    if type(value) is str and shape.sort in (Sort.PIECE_NAME, Sort.PIECE_KIND):
        kind, owner = game_parts.split_name(value)
        return f"{kind}{3 - owner}" if owner in _PLAYERS else value
    if shape.sort is Sort.PLAYER:
        return _other_player(value)
    if isinstance(value, Ludeme) and any(map(_is_player, children(value))):
        if value.form in _RECKONINGS:
            raise Refused(Reason.WRONG_KIND, "a rule for the other side reckons with a player's number")
        if value.form in _EQUALITIES:
            return with_fields(
                value, **{side: _other_player(getattr(value, side)) for side in ("left", "right")}
            )
    return value


def _is_player(node: Ludeme) -> bool:
    return isinstance(node, Number) and node.sort is Sort.PLAYER


def _other_player(value: Value) -> Value:
    if isinstance(value, Ludeme) and value.form == "if" and any(map(whole_number, children(value))):
        raise Refused(Reason.WRONG_KIND, "a rule for the other side chooses a player by number")
    return with_token(value, 3 - number) if (number := whole_number(value)) in _PLAYERS else value

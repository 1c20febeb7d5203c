"""The parts of a game, and the names that people call them by."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from engine.errors import InvalidType
from ludemes.catalogue import Ludeme, Value, bind, to_line
from ludemes.errors import LudemeError, abridged, did_you_mean
from ludemes.library.game import GameRules
from ludemes.sources import Source, as_tree
from ludemes.syntax import Defines, Options, Tree, one_line, parse_node
from ludemes.variation.points import MutationPoint, Scope, arguments_of
from ludemes.variation.values import is_call

_CACHED_GAMES = 64
_IDENTITY = ("name", "players", "mode")
"""These stay the recipient's."""
_ORDINAL = re.compile(r"\[\d+\]")
_MOST_LISTED = 12


@dataclass(frozen=True)
class Subtree:
    """A part of a game: a ludeme with all that is inside it, a word, a number, or a list of those.

    Examples:
        >>> import ludemes
        >>> ludemes.subtrees("seeds/squava.lud")[1]
        Subtree(path='equipment/board', text='(board (square 5))')
    """

    path: str
    """The first words of the ludemes that lead to it, numbered where they repeat: "rules/end/if[2]/is"."""
    text: str
    """Ludii text, on one line."""

    def __str__(self) -> str:
        return self.text


class NamedPoint(NamedTuple):
    """A subtree, or a vacancy for one: an argument that is left out, or the end of a list."""

    path: str
    """A vacancy has its owner's."""
    point: MutationPoint
    owners: tuple[tuple[str, str], ...]
    """The head and field of each ludeme around it, innermost first."""

    @property
    def text(self) -> str:
        return "" if self.point.value is None else to_line(self.point.value)


def subtrees(
    game: Source, options: Options = (), ruleset: str | None = None, defines: Defines = ()
) -> tuple[Subtree, ...]:
    """Lists the parts of a game that `transfer` can move.

    Args:
        game: A `.lud` file, or a tree.
        options: As for `read`.
        ruleset: As for `read`.
        defines: As for `read`.

    Returns:
        Every part of the game's equipment and rules, in the order written.

    Raises:
        LudemeError: If the description is faulty, or is a match.

    Examples:
        >>> import ludemes
        >>> [part.text for part in ludemes.subtrees("seeds/squava.lud") if part.path.endswith("/is")]
        ['(is Line 4)', '(is Line 3)']
    """
    return _subtrees(rules_of(as_tree(game, options, ruleset, defines)))


@lru_cache(maxsize=_CACHED_GAMES)
def _subtrees(rules: GameRules) -> tuple[Subtree, ...]:
    return tuple(Subtree(each.path, each.text) for each in filled_points(rules))


def rules_of(tree: Tree) -> GameRules:
    if tree.game.head == "match":
        raise LudemeError("a match has no subtrees to transfer", tree.game.place, "use its subgames instead")
    return bind(tree.game, GameRules)


@lru_cache(maxsize=_CACHED_GAMES)
def named_points(rules: GameRules) -> tuple[NamedPoint, ...]:
    """Unlike `mutation_points`, these include what evolution leaves alone."""
    points = [point for point in arguments_of(rules, (), Scope(), 1.0) if point.slot.name not in _IDENTITY]
    return tuple(_named(list(_as_written(points)), "", ()))


def filled_points(rules: GameRules) -> list[NamedPoint]:
    return [each for each in named_points(rules) if each.point.value is not None]


def _as_written(arguments: list[MutationPoint]) -> Iterator[MutationPoint]:
    """The ludemes in a list count as arguments themselves."""
    for point in arguments:
        lists_calls = isinstance(point.value, tuple) and bool(point.value) and all(map(is_call, point.value))
        if not lists_calls:
            yield point
        if lists_calls or is_call(point.value):
            yield from _items(point)


def _items(point: MutationPoint) -> list[MutationPoint]:
    """A list's items and the vacancy after them."""
    return [each for each in point.items() if not each.is_gap] + point.items()[-1:]


def head(value: Value) -> str:
    if isinstance(value, tuple):
        return "list"
    return value.form.split()[0] if is_call(value) else to_line(value).strip('"')


def _named(
    points: list[MutationPoint], parent: str, owners: tuple[tuple[str, str], ...]
) -> Iterator[NamedPoint]:
    totals = Counter(head(point.value) for point in points if point.value is not None)
    seen: Counter[str] = Counter()
    for point in points:
        value, around = point.value, ((head(point.owner), point.slot.name), *owners)
        if value is None:
            yield NamedPoint(parent, point, around)
            continue
        step = head(value)
        seen[step] += 1
        path = f"{parent}{'/' * bool(parent)}{step}" + f"[{seen[step]}]" * (totals[step] > 1)
        yield NamedPoint(path, point, around)
        if isinstance(value, tuple):
            yield from _named(_items(point), path, owners)
        else:
            yield from _named(list(_as_written(point.arguments())), path, around)


def find(rules: GameRules, name: str | Subtree, *, any_copy: bool = False) -> NamedPoint:
    """The subtree with this path, end of a path, ludeme name or text.

    With `any_copy`, a name may fit several if they are all alike.
    """
    found = find_all(rules, name)
    if isinstance(name, Subtree):
        name = f"{name.text} at {name.path}"
    if not found:
        known = filled_points(rules)
        names = {each.point.value.form for each in known if isinstance(each.point.value, Ludeme)}
        guess = did_you_mean(name, {*names, *(each.path for each in known)})
        remedy = guess or "list its subtrees with `ludogen transfer --list FILE` or `ludemes.subtrees`"
        raise LudemeError(f'{rules.name} has no subtree "{name}"', remedy=remedy)
    # "end" means the game's own, though its phases have theirs; and "or" the one that holds the others.
    first = min(found, key=lambda each: len(each.owners))
    if first.owners[0][0] == "rules" or all(f"{each.path}/".startswith(f"{first.path}/") for each in found):
        found = [each for each in found if len(each.owners) == len(first.owners)]
    if len(found) > 1 and not (any_copy and len({each.text for each in found}) == 1):
        listed = [f"    {each.path}  {abridged(each.text)}" for each in found[:_MOST_LISTED]]
        remedy = "\n".join(["give one of these paths:", *listed, *["    ..."] * (len(found) > _MOST_LISTED)])
        raise LudemeError(f'{rules.name} has {len(found)} subtrees called "{name}"', remedy=remedy)
    return found[0]


def find_all(rules: GameRules, name: str | Subtree) -> list[NamedPoint]:
    """Every subtree that the name fits."""
    if not isinstance(name, str | Subtree):
        raise InvalidType(f'expected a name such as "end" or a Subtree, not {type(name).__name__}')
    known = filled_points(rules)
    if isinstance(name, Subtree):
        return [each for each in known if each.path == name.path and each.text == name.text]
    return _called(name.strip(), known)


def _called(name: str, known: list[NamedPoint]) -> list[NamedPoint]:
    if name.startswith(("(", "{")):
        text = one_line(parse_node(name))
        return [each for each in known if each.text == text]

    def fits(named: NamedPoint) -> bool:
        value = named.point.value
        ends = (f"/{path}".endswith(f"/{name}") for path in (named.path, _ORDINAL.sub("", named.path)))
        return any(ends) or named.text == name or (is_call(value) and value.form == name)

    return [each for each in known if each.path == name] or list(filter(fits, known))

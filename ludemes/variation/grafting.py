"""Putting a rule into a game, so that the result is a game again."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, repeat, zip_longest
from random import Random
from typing import Any, NamedTuple

from ludemes.catalogue import Ludeme, Path, Value, library, signature, to_syntax
from ludemes.catalogue.declaration import Sort
from ludemes.catalogue.matching import Matcher
from ludemes.catalogue.signatures import KindShape, Shapes, field_names
from ludemes.catalogue.trees import free_registers
from ludemes.library.arguments import as_tuple
from ludemes.library.base import Condition, Item, Number, Region
from ludemes.library.game import GameRules
from ludemes.variation import game_parts
from ludemes.variation.boards import impossible_lines, is_on_board, require_size, resettle
from ludemes.variation.geometry import geometry_of
from ludemes.variation.points import (
    CACHED_GAMES,
    MutationPoint,
    interest_of,
    purpose_at,
    put,
    root_point,
    subject_of,
)
from ludemes.variation.refusal import Reason, Refused
from ludemes.variation.relocation import carry
from ludemes.variation.repair import keep_majority, repair
from ludemes.variation.repeats import linked_points
from ludemes.variation.semantics import endless_turns, is_flag, pointless_parts, purpose_of, sort_of
from ludemes.variation.symmetry import keep_symmetry
from ludemes.variation.tidying import join, tidy
from ludemes.variation.values import every_ludeme, is_call, is_leaf, ludemes_in, rewrite_inside, shape_of


class Change(NamedTuple):
    path: Path
    old: Value | None
    new: Value | None


class Graft(NamedTuple):
    """One change to a game. A change to several of its parts at once has the whole game as its point and value."""

    point: MutationPoint
    value: Value | None
    """None empties the point."""
    donor: GameRules | None = None
    """The game that the value comes from, if another."""
    connective: str | None = None
    """Joins the value to what is there, with "and" or "or", in place of replacing it."""

    def changes(self) -> list[Change]:
        """What goes and what comes: at its point, or at each place where two whole games differ."""
        if isinstance(self.value, GameRules):
            return list(_differences((), self.point.value, self.value))
        return [Change(self.point.path, None if self.connective else self.point.value, self.value)]


def _differences(path: Path, old: Any, new: Any) -> Iterator[Change]:
    if old == new:
        return
    if is_call(old) and type(old) is type(new):
        for name in field_names(type(old)):
            yield from _differences((*path, name), getattr(old, name), getattr(new, name))
    elif isinstance(new, tuple) and all(map(is_call, new)) and old is not None:
        before: tuple[Value, ...] = as_tuple(old)
        gone, come = (
            [each for each in before if each not in new],
            [each for each in new if each not in before],
        )
        for went, came in zip_longest(gone, come) if gone or come else [(old, new)]:
            at = new.index(came) if came in new else before.index(went) if went in before else 0
            yield Change((*path, at), went, came)
    else:
        yield Change(path, old, new)


def graft(
    rules: GameRules,
    edit: Graft,
    rng: Random,
    sites: range | None = None,
    linked: bool = True,
    tidier: Callable[[GameRules], GameRules] = tidy,
) -> GameRules:
    """The game after an edit, repaired and tidied. Raises `Refused`.

    If the board changes, its number of sites must be in `sites`. With `linked`, an edit to one copy of a
    repeated rule is made to all.
    """
    if isinstance(edit.value, GameRules):
        child = _sparing_rewritten(rules, edit.value)
        if geometry_of(game_parts.board(child)).size != geometry_of(game_parts.board(rules)).size:
            require_size(game_parts.board(child), sites)
    else:
        child = _changed_at_point(rules, edit, rng, sites, linked)
    child = tidier(repair(keep_majority(rules, child), rules, edit.donor, rng))
    (unset, pointless), (unset_before, pointless_before) = _faults(child), _faults(rules)
    if not unset <= unset_before:
        raise Refused(Reason.UNSET_REGISTER)
    if pointless > pointless_before:
        raise Refused(Reason.POINTLESS)
    if not _reads_back(child, rules, (KindShape(kind=GameRules),)):
        raise Refused(Reason.AMBIGUOUS)
    return child


def rewriting(rules: GameRules, rewritten: GameRules, donor: GameRules | None) -> Graft:
    """The edit to a game that was read from fresh text. What it shares with a parent keeps its place there."""
    spared = _sparing(rules, _sparing_rewritten(donor, rewritten) if donor else rewritten)
    return Graft(root_point(rules), spared, donor)


def _changed_at_point(
    rules: GameRules, edit: Graft, rng: Random, sites: range | None, linked: bool
) -> GameRules:
    """What the change implies for copies of the rule, for the other player and for a new board follows it."""
    point, value, donor, connective = edit
    _check_fit(point, value)
    board = game_parts.board(rules)
    if value is not None and donor is not None and not is_on_board(point):
        value = carry(value, point.shapes, game_parts.board(donor), board)
    child = rules
    # From the last, so that dropping an item does not shift those still to be changed.
    for copy in reversed(linked_points(rules, point)) if linked else (point,):
        new = _joined(connective, copy, value) if connective else _sparing(copy.value, value)
        if new is not None and shape_of(new, copy.shapes) is None:
            raise Refused(Reason.WRONG_KIND, "for another copy of the rule")
        if new is not None or _can_be_emptied(copy):
            child = put(child, copy, new)
    has_new_board = game_parts.board(child) != board
    return resettle(child, board, sites, rng) if has_new_board else keep_symmetry(rules, child)


def _joined(connective: str, point: MutationPoint, value: Value | None) -> Ludeme:
    old, new = list(ludemes_in(point.value)), list(ludemes_in(value))
    joined = join(connective, old + new) if old and new else None
    if joined is None or shape_of(joined, point.shapes) is None:
        raise Refused(Reason.WRONG_KIND, f"there is no ({connective} ...) for ludemes of this kind")
    return joined


def _sparing(replaced: Value | None, value: Value | None) -> Value | None:
    """An equal value, in which each ludeme that the replacement leaves as it was keeps its old place.

    A ludeme's place tells where it came from, so the donor gets no credit for those.
    """
    old_ludemes = {node: node for node in every_ludeme(replaced)}

    def spare(old: Any, new: Any) -> Any:
        if isinstance(new, tuple):
            return tuple(map(spare, chain(as_tuple(old), repeat(None)), new))
        if not is_call(new):
            return new
        if new in old_ludemes:
            return old if new == old else old_ludemes[new]
        twin = next((each for each in ludemes_in(old) if type(each) is type(new)), None)
        fields = {
            name: spare(getattr(twin, name, None), getattr(new, name)) for name in field_names(type(new))
        }
        return replace(twin or new, **fields)

    spared: Value | None = spare(replaced, value)
    return spared


def _sparing_rewritten(rules: GameRules, changed: GameRules) -> GameRules:
    """An equal game, in which a ludeme that was taken out and written again keeps its old place."""
    before, after = ({node.place for node in every_ludeme(game)} for game in (rules, changed))
    gone = {node: node for node in every_ludeme(rules) if is_call(node) and node.place not in after}
    return rewrite_inside(
        changed, lambda new, _: gone.get(new, new) if is_call(new) and new.place not in before else new
    )


def _reads_back(new: Value | None, old: Value | None, shapes: Shapes) -> bool:
    """Whether a changed value means the same once it has been written out and read again.

    An argument after a skipped optional one of its kind would slip into that one's place. Only the ludemes whose
    arguments differ in kind from the old value's are read again.
    """
    if new is old or new is None:
        return True
    if is_call(new) and type(old) is type(new):
        pairs = [(getattr(new, s.name), getattr(old, s.name), s.shapes) for s in signature(type(new)).slots]
        if all(a is b or (type(a) is type(b) and not is_leaf(a)) for a, b, _ in pairs):
            return all(_reads_back(*pair) for pair in pairs)
    return Matcher(library()).value(to_syntax(new), shapes) == new


@lru_cache(maxsize=CACHED_GAMES)
def _faults(rules: GameRules) -> tuple[set[str], int]:
    return free_registers(rules), pointless_parts(rules) + impossible_lines(rules) + endless_turns(rules)


def fits(point: MutationPoint, value: Value | None) -> bool:
    """Whether the value has the right type and makes sense at the point."""
    try:
        _check_fit(point, value)
    except Refused:
        return False
    return True


def _check_fit(point: MutationPoint, value: Value | None) -> None:
    if value is None:
        if not _can_be_emptied(point):
            raise Refused(Reason.WRONG_KIND, "the point cannot be emptied")
        return
    if value == point.value and shape_of(value, point.shapes):
        return
    if shape_of(value, point.shapes) is None or purpose_of(value) is not purpose_at(point):
        raise Refused(Reason.WRONG_KIND)
    if any(isinstance(each, Item) and type(each) is not type(point.value) for each in ludemes_in(value)):
        raise Refused(Reason.WRONG_KIND, "equipment comes with the rules that need it")
    if isinstance(value, Region) and isinstance(point.value, Number):
        raise Refused(Reason.WRONG_KIND, "a region for one site")
    if isinstance(value, Number):
        _check_number(point, value)
    free = free_registers(value)
    if not free <= point.scope.registers:
        raise Refused(Reason.UNSET_REGISTER, ", ".join(sorted(free - point.scope.registers)))
    if isinstance(value, Condition) and is_leaf(value) != is_flag(type(point.owner), point.slot):
        raise Refused(Reason.POINTLESS, "a constant test, or a test for a switch")
    if not _keeps_essentials(point.value, value):
        raise Refused(Reason.WRONG_KIND, "it gives different arguments")
    if (subject := subject_of(point)) and free.isdisjoint(subject):
        raise Refused(Reason.POINTLESS, "it ignores the site that it is asked about")


def _can_be_emptied(point: MutationPoint) -> bool:
    grouped = any(point.slot.name in group for group in point.owner.one_of)
    return point.value is not None and (point.in_list or (point.slot.optional and not grouped))


def _check_number(point: MutationPoint, value: Number) -> None:
    wanted = sort_of(point.value, point.shapes)
    if is_leaf(value) and point.value is not None and is_leaf(point.value):
        return
    if (value.sort or (Sort.AMOUNT if is_leaf(value) else wanted)) is not (wanted or Sort.AMOUNT):
        raise Refused(Reason.WRONG_KIND, "a number that stands for something else")


def _keeps_essentials(old: Value | None, new: Value) -> bool:
    """A `(to ...)` that names sites cannot stand in for one that only tests them."""
    if not isinstance(old, Ludeme) or type(new) is not type(old):
        return True
    kept = [slot.name for slot in signature(type(old)).slots if not interest_of(slot).presence]
    return all((getattr(old, name) is None) == (getattr(new, name) is None) for name in kept)

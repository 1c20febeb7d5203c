"""Games compiled with a gauge, which tells a search how far each position is from meeting some conditions."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial, reduce
from operator import add
from typing import NamedTuple

from engine import Game
from engine.agents import goal_distance
from engine.machine import Generator
from engine.machine.state.fields import LAST_FROM, LAST_TO
from engine.wasm import Int, Value, as_value, choose, maximum, minimum
from ludemes.catalogue import children, walk
from ludemes.catalogue.trees import free_registers, with_fields
from ludemes.library.base import Condition, Number, Rule
from ludemes.library.code import Code
from ludemes.library.conditions.comparisons import Equal, Greater, Less, NoLess, NoMore, Unequal
from ludemes.library.conditions.line import IsLine
from ludemes.library.conditions.logic import AllOf, AnyOf, Both, Either, Not
from ludemes.library.conditions.players import CanMove, NoMoves
from ludemes.library.game import GameRules
from ludemes.library.literals import Integer
from ludemes.library.roles import player_number
from ludemes.loading import compiled

_FAR = 1 << 20
_SHORTER_LINES = 8
_MIXER = 0x3779B1
_SITE_REGISTERS = {"from", "to", "between", "site"}


class Wish(NamedTuple):
    condition: Condition
    holds: bool = True


class Goal(NamedTuple):
    wishes: tuple[Wish, ...]
    rivals: tuple[Condition, ...] = ()
    """Once the wishes are met, it is better still if its player has just moved and none of these holds."""


MET = 1
"""The greatest gap at which all of a goal's wishes are met."""


def can_gauge(rule: Condition | Number) -> bool:
    """Between moves, `(from)` can stand for where the last one began, and any other site for where it ended."""
    return free_registers(rule) <= _SITE_REGISTERS


def with_goals(rules: GameRules, goals: Sequence[Goal], surveyed: Sequence[Condition | Number]) -> Game:
    """The game, for `engine.agents.climbs`. Its survey is a hash of the values of `surveyed`."""
    return Game(
        compiled(rules, True, lambda code: goal_distance.fit(code, partial(_measure, code, goals, surveyed)))
    )


def _measure(
    code: Code, goals: Sequence[Goal], surveyed: Sequence[Condition | Number], asked: Value, player: Value
) -> Value:
    rivals = (rival for goal in goals for rival in goal.rivals)
    for rule in (*(wish.condition for goal in goals for wish in goal.wishes), *rivals, *surveyed):
        for part in walk(rule):
            if isinstance(part, Rule) and part not in code.symbols.ludemes:
                part.prepare(code)
    reading = code.variable(0)

    def survey() -> None:
        for rule in surveyed:
            reading.set(code.let(rule.emit(code)) + reading * _MIXER)

    def approach(goal: Goal) -> None:
        # The goal is one player's, so that the others' moves can serve it too.
        with _moving(code, player):
            reading.set(_total([_gap(code, *wish) for wish in goal.wishes]) + MET)
        with code.when(code.over & (player != code.mover)):
            reading.set(_FAR)
        with code.when((reading == MET) & (player == code.mover)):
            reading.set(code.any_of(partial(rival.emit, code) for rival in goal.rivals))

    start, end = code[LAST_FROM].value, code[LAST_TO].value
    with code.bind(from_=start, to=end, between=end, site=end):
        cases = {number: partial(approach, goal) for number, goal in enumerate(goals, 1)}
        code.switch(asked, {goal_distance.SURVEY: survey, **cases})
    return reading


def _moving(code: Code, player: Value) -> AbstractContextManager[None]:
    as_it_is = code.let(player == code.mover)
    following = choose(as_it_is, code.next, player % code.setup.players + 1)
    return code.pretending(player, following, choose(as_it_is, code.prev, code.mover))


def _gap(code: Code, condition: Condition, holds: bool) -> Value:
    """0 if the condition is as wished, and otherwise more the further it is from that."""
    match condition:
        case Not():
            return _gap(code, condition.condition, not holds)
        case Both() | AllOf() | Either() | AnyOf():
            gaps = [_gap(code, part, holds) for part in children(condition) if isinstance(part, Condition)]
            needs_all = isinstance(condition, Both | AllOf) == holds
            return _total(gaps) if needs_all else code.let(reduce(minimum, gaps, as_value(_FAR)))
        case Equal() | Less() | NoMore() | Greater() | NoLess():
            return _comparison_gap(code, condition, holds)
        case IsLine(length=Integer(value=length)) if holds:
            missing = code.variable(_SHORTER_LINES)
            for shorter in range(max(length - _SHORTER_LINES + 1, 2), length + 1):
                with code.when(with_fields(condition, length=Integer(value=shorter)).emit(code)):
                    missing.set(length - shorter)
            return code.let(missing)
        case NoMoves() if holds:
            with _moving(code, code.let(player_number(code, condition.who))):
                return _count(code, code.rules.generate)
        case CanMove() if not holds:
            return _count(code, partial(condition.moves.generate, code))
    found = condition.emit(code)
    return code.let(~found if holds else found)


def _comparison_gap(code: Code, test: Equal | Less | NoMore | Greater | NoLess, holds: bool) -> Value:
    left = code.let(test.left.emit(code))
    excess = code.let(left - player_number(code, test.right))
    gap: Int
    if isinstance(test, Equal):
        gap = maximum(excess, -excess) if holds != isinstance(test, Unequal) else excess == 0
    else:
        is_strict = isinstance(test, Less | Greater) == holds
        gap = (excess if isinstance(test, Less | NoMore) == holds else -excess) + is_strict
    return code.let(minimum(maximum(code.let(gap), 0), _FAR))


def _count(code: Code, generate: Generator) -> Value:
    count = code.variable(0)
    generate(lambda _: count.add())
    return code.let(count)


def _total(gaps: Sequence[Value]) -> Value:
    return reduce(add, gaps, as_value(0))

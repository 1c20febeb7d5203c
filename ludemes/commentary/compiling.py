"""Compiles a game so that it can be asked which ending and which remarks apply."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from engine import Game
from engine.hosting import REMARKS, recompiled
from engine.machine import memory_map
from engine.wasm import Value
from ludemes.commentary.endings import Ending, endings_of, with_goals_apart
from ludemes.commentary.remarks import Remark, remarks
from ludemes.library.base import Condition
from ludemes.library.code import Code
from ludemes.library.game import GameRules
from ludemes.library.rules.phase_dispatch import Dispatcher
from ludemes.loading import compiled

_MOST_REMARKS = 31
"""The bits of the answer."""


class Commented(NamedTuple):
    game: Game
    """It plays as the original does, and its module exports `REMARKS`."""
    endings: list[Ending]
    """For each of its own `Game.endings`."""
    remarks: list[Remark]


def commented(game: Game, rules: GameRules) -> Commented:
    """`game` was loaded from these rules, and gives the appearance."""
    found = [] if rules.is_simultaneous else remarks(rules)[:_MOST_REMARKS]

    def export(code: Code) -> None:
        code.module.exports[REMARKS] = code.function("remarks", partial(_applying, code, found), returns=True)

    apart = with_goals_apart(rules)
    asked = recompiled(game, compiled(apart, True, export))
    return Commented(asked, endings_of(apart, asked.endings), found)


def _applying(code: Code, found: Sequence[Remark]) -> Value:
    def is_met(condition: Condition, holds: bool) -> Value:
        return condition.emit(code) if holds else ~condition.emit(code)

    assert isinstance(code.rules, Dispatcher)
    code.steps.top.set(memory_map.ARENA)
    bits = code.variable(0)
    # What only a remark reads must not count as a difference between positions.
    with code.reads.after_the_move():
        for bit, remark in enumerate(found):
            tests = [partial(is_met, *guard) for guard in remark.guards]
            if remark.phase is not None:
                tests.insert(0, partial(code.rules.is_in_phase, remark.phase))
            with code.when(code.all_of(tests)):
                bits.add(1 << bit)
    return code.let(bits)

"""A place in the state through which a search asks how near a move has come to a goal. Only gauged games have it."""

from __future__ import annotations

from engine.machine import CodeGen, Event, Field, Shape
from engine.machine.play.moves import ChosenMove
from engine.wasm import I32
from engine.wasm.builder import Body

GOAL, PLAYER, READING = range(3)
"""The search sets the first two before a move, and finds the third after it."""
SURVEY = 0
"""In place of a goal: asks for a hash of all that the rules test. Goals count from 1."""


def fit(code: CodeGen, measure: Body) -> None:
    """`measure` takes a goal and a player, and gives the reading. Whatever it changes is undone."""
    code.need(GAUGE)
    code.function(GAUGE.name, measure, 2, returns=True)


def _read(code: CodeGen, _: ChosenMove) -> None:
    gauge, measure = code[GAUGE], code.function(GAUGE.name, lambda *_: 0, 2, returns=True)
    with code.trial():
        reading = code.result_of(measure, gauge[GOAL], gauge[PLAYER])
    gauge[READING] = reading


GAUGE: Field = Field("gauge", lambda _: Shape(I32, [SURVEY, 1, 0]), {Event.JUDGED: _read})

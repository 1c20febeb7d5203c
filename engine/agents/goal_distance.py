"""A place in the state through which a search asks how near a move has come to a goal. Few games have it."""

from __future__ import annotations

from engine.machine import CodeGen, Event, Field, FieldShape
from engine.machine.play.moves import ChosenMove
from engine.wasm import I32
from engine.wasm.builder import Body

GOAL, PLAYER, ANSWER = range(3)
"""The search sets the first two before a move, and finds the third after it."""
SURVEY = 0
"""In place of a goal: asks for a hash of all that the rules test. Goals count from 1."""


def fit(code: CodeGen, measure: Body) -> None:
    """`measure` takes a goal and a player, and gives the answer. Whatever it changes is undone."""
    code.need(QUERY)
    code.function(QUERY.name, measure, 2, returns=True)


def _answer(code: CodeGen, _: ChosenMove) -> None:
    query, measure = code[QUERY], code.function(QUERY.name, lambda *_: 0, 2, returns=True)
    with code.trial():
        answer = code.result_of(measure, query[GOAL], query[PLAYER])
    query[ANSWER] = answer


QUERY: Field = Field("goal query", lambda _: FieldShape(I32, [SURVEY, 1, 0]), {Event.JUDGED: _answer})

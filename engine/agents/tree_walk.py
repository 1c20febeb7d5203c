"""Walks all the lines from a position, to count them or the positions that they reach. It can pause."""

from __future__ import annotations

from enum import IntEnum, auto

from engine.agents.agent_code import AgentCode
from engine.agents.position_key import position_key
from engine.machine import WORD, memory_map
from engine.machine.state.fields import ENDING, MOVES
from engine.wasm import U16, Int, Label, Long, Value, minimum

PAUSED, DONE, FULL = range(3)
KEY_SIZE = 8


class Walk(IntEnum):
    """The words of a request. Each position on its stack is followed by its size and by its plies to go."""

    COUNT = 0
    """It takes two words."""
    SEEN = 2
    """A hash set of keys, or 0 to count lines."""
    SLOTS = auto()
    MOST = auto()
    MOST_MOVES = auto()
    TURNS_AT = auto()
    """The count of moves is held down to the first, and the counter at the second is kept at 0."""
    BOTTOM = auto()
    TOP = auto()
    END = auto()
    SPARE = auto()


def walk(code: AgentCode, at: Value, steps: Value) -> Value:
    words, answer = code.at(at), code.variable(PAUSED)
    top = code.variable(words[Walk.TOP])

    def count(amount: Int) -> None:
        code.store_wide(at, Walk.COUNT, Long.load(at, Walk.COUNT) + amount)

    def stop_if(condition: Value, reason: int) -> None:
        with code.when(condition):
            answer.set(reason)
            stop.go()

    def meet(known: Label) -> None:
        with code.when(words[Walk.SEEN]):
            _add_key(code, words[Walk.SEEN], words[Walk.SLOTS], known)
            count(1)
            stop_if(words[Walk.COUNT] > words[Walk.MOST], FULL)

    with code.block() as stop, code.range(steps), code.block() as step:
        stop_if(top == words[Walk.BOTTOM], DONE)
        size, plies = (code.let(code.at(top - 2 * WORD)[index]) for index in range(2))
        top.set(top - 2 * WORD - size)
        code.rules("load", top)
        with code.when(words[Walk.COUNT] == 0), code.block() as known:
            meet(known)
        width = code.list_moves()
        with code.when(plies == 1):
            count(width)
            step.go()
        # The position and its moves go to the far end, since its successors take its place.
        records = code.let(words[Walk.END] - code.moves_size())
        parent = code.let(records - size)
        stop_if(parent < top + size, FULL)
        code.copy(parent, top, size)
        code.copy(records, memory_map.ARENA, code.moves_size())
        move = code.variable(records)
        with code.range(width), code.block() as known:
            code.rules("load", parent)
            code.at(words[Walk.TURNS_AT], element=U16).set(0)
            code.rules("play", move)
            code[MOVES].set(minimum(code[MOVES].value, words[Walk.MOST_MOVES]))
            move.add(code.record_size(move))
            meet(known)
            known.go_if(code[ENDING].value >= 0)
            own = code.position_size()
            stop_if(top + own + 2 * WORD > parent, FULL)
            code.rules("save", top)
            code.at(top + own)[0], code.at(top + own)[1] = own, plies - 1
            top.add(own + 2 * WORD)
    words[Walk.TOP] = top
    return answer


def _add_key(code: AgentCode, seen: Value, slots: Value, known: Label) -> None:
    """The number of slots is a power of two, and some are free."""
    key = position_key(code)
    slot = code.variable(key.low_half())
    with code.loop() as done:
        address = code.let(seen + (slot & slots - 1) * KEY_SIZE)
        known.go_if(Long.load(address).equals(key))
        done.go_if(Long.load(address).is_zero())
        slot.add()
    code.store_wide(address, 0, key)

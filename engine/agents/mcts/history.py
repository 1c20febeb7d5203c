"""How each move has fared wherever it was played (MAST). It guides playouts, and gives new nodes their priors."""

from __future__ import annotations

from engine.agents.agent_code import AgentCode
from engine.agents.mcts.brain import Brain
from engine.machine import WORD, record
from engine.machine.play import guide
from engine.machine.state.fields import MOVER, SEAT
from engine.wasm import I16, VECTOR_BYTES, Float, Value, choose
from engine.wasm.vectors import Floats

STAMP, DECISIVE = 2 * WORD, 3 * WORD
"""The rest of an entry: one more than the last iteration that played the move, and how lately it has ended a game."""
_LAST_STAMP = 1 << 23
"""A float could not count much further."""
_MEMORY, _DECISIVE_MEMORY, _USUAL_RATE = 0.98, 0.8, 0.05
"""How much of its record a move keeps each time that it is played, and how fast a player's usual reward moves."""
_DRAWS, _ITERATIONS_TO_GUIDE = 3, 150
"""In a smaller search the records are too noisy to pay for drawing again."""


def guide_playouts(code: AgentCode, brain: Brain, iterations: Value) -> None:
    code.at(guide.TABLE).set(brain.history)
    code.at(guide.REFUSALS).set(0)
    code.at(guide.DRAWS).set(choose(~brain.rates.value & (iterations >= _ITERATIONS_TO_GUIDE), _DRAWS, 1))


def entry_of(code: AgentCode, move: Value) -> Value:
    """For a record among the present position's moves."""
    source, target = (code.at(move, end, I16).value for end in (record.SOURCE, record.TARGET))
    return guide.entry_of(code, code[MOVER].value, source, target)


def note_ending(code: AgentCode) -> None:
    """The trace's last move has ended the game."""
    entry = code.let(code.at(code.at(guide.TRACE).value - WORD).value & -VECTOR_BYTES)
    code.real(entry, DECISIVE).add(1.0)


def credit(code: AgentCode, brain: Brain) -> None:
    """Gives each traced move what its player's reward exceeds the usual by, and a new stamp."""
    with code.when(brain.stamp.value == _LAST_STAMP):
        code.zero(brain.history, guide.ENTRIES * VECTOR_BYTES)
        brain.stamp.set(0)
    brain.stamp.add()
    gains = code.let(brain.gains)
    with code.range(code.players) as index:
        usual = code.real(code.let(brain.usual + index * WORD))
        gain = code.let_wide(Float.load(brain.rewards + code[SEAT][index + 1] * WORD) - usual.value)
        code.real(gains + index * WORD).set(gain)
        usual.add(gain * _USUAL_RATE)
    place, start = code.variable(code.at(guide.TRACE).value), code.let(brain.trace)
    stamp = code.let_wide(Floats.each(0, 1, Float.of(brain.stamp.value + 1), 0))
    kept = Floats.each(_MEMORY, _MEMORY, 0, _DECISIVE_MEMORY)
    with code.loop() as done:
        done.go_if(place == start)
        place.add(-WORD)
        word = code.let(code.at(place).value)
        entry = code.let(word & -VECTOR_BYTES)
        added = stamp + Floats.each(Float.load(gains + (word - entry) * WORD), 0, 0, 0)
        code.store_wide(entry, 0, Floats.load(entry) * kept + added)

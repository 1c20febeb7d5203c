"""Guided playouts, which trace their moves and draw again when a move has a poor record.

Listing every move to weigh it would cost several times as much. The search that asks for them keeps the table.
"""

from __future__ import annotations

from engine.machine.state import memory_map
from engine.wasm import U8, VECTOR_BYTES, Builder, Float, Int, Label, Value

TRACE, TABLE, DRAWS, REFUSALS = range(memory_map.GUIDE, memory_map.GUIDE + 16, 4)
"""The words that say where the trace ends, where the table is, the most draws for a ply, and those refused so far."""
ENTRIES = 1 << 12
GAIN, PLAYED = 0, 4
"""An entry is one vector. It starts with two floats: what its move has gained, and how often it was played."""
_PRIOR_PLAYS, _LOWEST_BAR, _HIGHEST_BAR = 4.0, -0.1, 0.1
_SOURCE_STEP, _PLAYER_STEP = 1266, 1565
"""They spread moves over the table. Those of a player that have one site never collide."""


def entry_of(code: Builder, player: Int, source: Value, target: Value) -> Value:
    place = (source - target) * _SOURCE_STEP + target + player * _PLAYER_STEP & ENTRIES - 1
    return code.let(code.at(TABLE).value + place * VECTOR_BYTES)


def trace(code: Builder, entry: Value, player: Value) -> None:
    """Adds a word: the entry's address, with the player less one in the bits that alignment leaves free."""
    end = code.let(code.at(TRACE).value)
    code.at(end).set(entry + player - 1)
    code.at(TRACE).set(end + 4)


def vet(code: Builder, player: Value, source: Value, target: Value, cheap: Value, refused: Label) -> None:
    """Traces a move that has been drawn. If it is poor and another draw is `cheap`, it may go to `refused` instead."""
    entry, refusals = entry_of(code, player, source, target), code.at(REFUSALS)
    with code.when(cheap & (refusals.value + 1 < code.at(DRAWS).value)), code.when(~_clears_bar(code, entry)):
        refusals.add()
        refused.go()
    refusals.set(0)
    trace(code, entry, player)


def _clears_bar(code: Builder, entry: Value) -> Value:
    """Whether a move's mean gain is above a random bar."""
    # The draw used the generator's highest bits, so these are still unseen.
    byte = code.at(memory_map.RANDOM + 4, 0, U8).value
    bar = Float.of(byte) * ((_HIGHEST_BAR - _LOWEST_BAR) / 256) + _LOWEST_BAR
    return Float.load(entry, GAIN) > (Float.load(entry, PLAYED) + _PRIOR_PLAYS) * bar

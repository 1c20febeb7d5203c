"""Guided playouts, which trace their moves and draw again when a move has a poor record.

Listing every move to weigh it would cost several times as much. The search that asks for them keeps the table.
"""

from __future__ import annotations

from engine.machine.state import memory_map
from engine.wasm import U8, VECTOR_BYTES, Builder, Float, Int, Value

TRACE, TABLE, DRAWS = range(memory_map.GUIDE, memory_map.GUIDE + 12, 4)
"""The addresses of three words: where the trace ends, where the table is, and the most draws for one ply."""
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


def clears_bar(code: Builder, entry: Value) -> Value:
    """Whether a move's mean gain is above a random bar."""
    # The draw used the generator's highest bits, so these are still unseen.
    byte = code.at(memory_map.RANDOM + 4, 0, U8).value
    bar = Float.of(byte) * ((_HIGHEST_BAR - _LOWEST_BAR) / 256) + _LOWEST_BAR
    return Float.load(entry, GAIN) > (Float.load(entry, PLAYED) + _PRIOR_PLAYS) * bar

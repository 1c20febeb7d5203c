"""Chance within the rules. Its generator is part of the state, so a state and a move fix the next state."""

from __future__ import annotations

from engine.machine.core.codegen import CodeGen
from engine.machine.core.random import random_below, scramble
from engine.machine.state import Event, Field, Shape, memory_map
from engine.wasm import I32, Int, Value, load_long


def _stir(code: CodeGen, *_: object) -> None:
    """Listing moves may draw numbers without keeping the state, and play must not draw the same ones."""
    address = code[CHANCE].offset
    code.store_wide(address, 0, scramble(code, load_long(address) + 1))


CHANCE: Field = Field("chance", lambda _: Shape(I32, [0, 0]), {Event.PLY_STARTS: _stir})


def chance_below(code: CodeGen, bound: Int) -> Value:
    """The bound must be positive."""
    return random_below(code, code[CHANCE].offset, bound)


def reseed(code: CodeGen) -> None:
    """Takes chance's future from the generator that chooses moves."""
    if code.uses(CHANCE):
        random_below(code, memory_map.RANDOM, 1)
        code.store_wide(code[CHANCE].offset, 0, scramble(code, load_long(memory_map.RANDOM)))
        code.notify(Event.RESEEDED)

"""Chance within the rules. Its generator is part of the state, so a state and a move fix the next state."""

from __future__ import annotations

from engine.machine import memory_map
from engine.machine.code import Code
from engine.machine.events import Event
from engine.machine.layout import Field, Shape
from engine.machine.random import random_below, scramble
from engine.wasm import I32, Int, Value
from engine.wasm.wide import load_long


def _stir(code: Code, *_: object) -> None:
    """Listing moves may draw numbers without keeping the state, and play must not draw the same ones."""
    address = code[CHANCE].offset
    code.store_wide(address, 0, scramble(code, load_long(address) + 1))


CHANCE: Field = Field("chance", lambda _: Shape(I32, [0, 0]), {Event.PLY_STARTS: _stir})


def chance_below(code: Code, bound: Int) -> Value:
    """The bound must be positive."""
    return random_below(code, code[CHANCE].offset, bound)


def reseed(code: Code) -> None:
    """Takes chance's future from the generator that chooses moves."""
    if code.uses(CHANCE):
        random_below(code, memory_map.RANDOM, 1)
        code.store_wide(code[CHANCE].offset, 0, scramble(code, load_long(memory_map.RANDOM)))
        code.notify(Event.RESEEDED)

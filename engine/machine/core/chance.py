"""Random numbers inside a module: a 64-bit linear congruential generator, of which only the top half is used.

One generator chooses moves. That of chance within the rules is in the state, so a state and a move fix the next state.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from engine.machine.core.codegen import CodeGen
from engine.machine.state import Event, Field, FieldShape, Liveness, memory_map
from engine.wasm import I32, U8, VECTOR_BYTES, Builder, Int, Long, Value, as_value, round_up

MOST_SHUFFLED = 256
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407


def random_below(code: Builder, generator: int, bound: Int) -> Value:
    """Advances the generator at an address. The bound must be positive."""
    bound = as_value(bound)
    following = code.let_wide(Long.load(generator) * _MULTIPLIER + _INCREMENT)
    code.store_wide(generator, 0, following)
    return code.let(((following >> 32) * bound >> 32).low_half()).assume(0, bound.high - 1)


@contextmanager
def shuffled(code: CodeGen, generator: int, count: Value) -> Iterator[Value]:
    """Each number below a count of at most `MOST_SHUFFLED`, in a random order."""
    room = round_up(max(min(count.high, MOST_SHUFFLED), 1), VECTOR_BYTES)
    untried = code.scratch(U8, room, (0, max(min(count.high, room) - 1, 0)))
    code.copy(untried.address, code.module.place(bytes(range(room))), room)
    with code.range(count) as tried:
        place = random_below(code, generator, code.let(count - tried).assume(1, room))
        number = code.let(untried[place])
        untried[place] = untried[count - tried - 1]
        yield number


def scramble(code: Builder, number: Long) -> Long:
    """SplitMix64's finish, which makes neighbouring seeds unrelated."""
    for shift, multiplier in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        number = code.let_wide(number)
        number = (number ^ (number >> shift)) * multiplier
    return code.let_wide(number)


def _stir(code: CodeGen, *_: object) -> None:
    """Listing moves may draw numbers without keeping the state, and play must not draw the same ones."""
    address = code[CHANCE].offset
    code.store_wide(address, 0, scramble(code, Long.load(address) + 1))


CHANCE: Field = Field(
    "chance", lambda _: FieldShape(I32, [0, 0]), {Event.PLY_STARTS: _stir}, liveness=Liveness.NEVER
)


def chance_below(code: CodeGen, bound: Int) -> Value:
    """The bound must be positive."""
    return random_below(code, code[CHANCE].offset, bound)


def reseed(code: CodeGen) -> None:
    """Takes chance's future from the generator that chooses moves."""
    if code.uses(CHANCE):
        random_below(code, memory_map.RANDOM, 1)
        code.store_wide(code[CHANCE].offset, 0, scramble(code, Long.load(memory_map.RANDOM)))
        code.notify(Event.RESEEDED)

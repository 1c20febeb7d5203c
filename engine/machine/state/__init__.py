"""What a position is made of, and where it lies in memory. Nothing here writes code.

`setup` is what is fixed before any rule compiles. `memory_map` places the state, and `layout` gives a field room in
it when it is first asked for. `fields` has the machine's own, and `events` keep others up. `limits` are the numbers
that Ludii's storage holds.
"""

from engine.machine.state.events import Event
from engine.machine.state.fields import ATTRIBUTES, COUNT, PIECE_STATE, WHAT, WHO
from engine.machine.state.layout import (
    Field,
    FieldShape,
    Growth,
    Liveness,
    growing,
    per_owner,
    per_slot,
    single,
)
from engine.machine.state.setup import MAX_PLAYERS, MAX_SITE, NEUTRAL, OFF, Setup, Trait

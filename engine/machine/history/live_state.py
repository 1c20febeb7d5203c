"""The parts of the state that can affect the rest of the game, as a table that agents read."""

from __future__ import annotations

import struct
from collections.abc import Hashable

from engine.machine.core import CodeGen, stacks
from engine.machine.state import Field, Liveness, Trait, fields, memory_map
from engine.wasm import I32

WORD = struct.Struct("<iQ")
"""The address of eight bytes of the block, and a mask of those that are live."""
AREA = struct.Struct("<iii")
"""A growing field's address, the address of its length, and the size of an entry."""
WORDS_END, AREAS_END, POOLS_END, TOPS, TOPS_END, BELOW, HEADER = range(7)
"""The table's first words. The ends count from its start. `WORD`s follow, then `AREA`s, then those of stacks."""


def live_fields(code: CodeGen) -> list[Field]:
    """Call once all the code is written."""
    before_a_move = code.reads.reached_from(code.module.exports[name].index for name in ("moves", "play"))
    read: dict[Liveness, set[Hashable] | set[Field]] = {
        Liveness.LAST_MOVE: before_a_move,
        Liveness.COUNTER: code.reads.anywhere,
        Liveness.NEVER: set(),
    }
    return [
        field
        for field in code.layout.fields
        if field.liveness is Liveness.ALWAYS or field in read[field.liveness]
    ]


def table(code: CodeGen, live: list[Field]) -> bytes:
    """Stacks are read from the top down, since the numbers of their nodes depend on the order of the moves."""
    layout, setup = code.layout, code.setup
    walked = setup.stacks and Trait.LARGE_STACKS not in setup.traits and stacks.BELOW in live
    pooled = set(stacks.POOLED.values()) if walked else set()
    flat = [field for field in live if not (walked and field in stacks.NUMBERING) and field not in pooled]
    flat += [fields.MOVES] * (fields.EARLY_MOVES in live)
    mask = bytearray(layout.block_size)
    for field in flat:
        if not field.growth:
            offset, shape = layout.place(field)
            length = setup.shared if field in (fields.RANK, fields.SEAT) else len(shape.initial)
            size = length * shape.element.size
            mask[offset : offset + size] = b"\xff" * size
    numbered = enumerate(struct.unpack(f"<{len(mask) // 8}Q", mask))
    words = b"".join(WORD.pack(memory_map.STATE + 8 * number, bits) for number, bits in numbered if bits)
    areas, pools = (
        b"".join(
            AREA.pack(area.address, memory_map.STATE + area.length_offset, area.entry_size)
            for area in layout.areas
            if area.field in chosen
        )
        for chosen in (flat, pooled)
    )
    ends = [HEADER * I32.size + len(part) for part in (words, words + areas, words + areas + pools)]
    tops = layout.address(stacks.TOP)
    stacked = [tops, tops + I32.size * setup.nowhere * walked, layout.address(stacks.BELOW)]
    return I32.pack(ends + stacked) + words + areas + pools

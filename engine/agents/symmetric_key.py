"""One key for a position and for all its images under the symmetries of the rules."""

from __future__ import annotations

from collections.abc import Sequence

from engine.agents.agent_code import AgentCode, HeapImage
from engine.agents.position_key import position_key
from engine.machine.state import WHAT, WHO
from engine.wasm import U8, Long, Value

_SITES, _COUNT, _WHAT, _WHO, _COPY, _HEADER = range(6)


def lay_out(image: HeapImage, symmetries: Sequence[Sequence[int]]) -> int:
    """The address of a table of permutations of the sites, or 0 if there are none."""
    if not symmetries:
        return 0
    sites, layout = len(symmetries[0]), image.program.layout
    header = [sites, len(symmetries), layout.address(WHAT), layout.address(WHO), image.add([0] * sites)]
    return image.add([*header, *(site for images in symmetries for site in images)])


def symmetric_key(code: AgentCode, table: Value) -> Long:
    """The least of their keys. With no table, it is the position's own."""
    least, table = position_key(code), code.let(table)
    with code.when(table):
        header = code.at(table)
        sites, copy = code.let(header[_SITES]), code.at(code.let(header[_COPY]))
        what, who = (code.at(code.let(header[at]), element=U8) for at in (_WHAT, _WHO))

        def put(site: Value, contents: Value) -> None:
            what[site], who[site] = contents, contents >> 8

        with code.range(sites) as site:
            copy[site] = what[site] | who[site] << 8
        with code.range(header[_COUNT]) as number:
            images = header.shifted(_HEADER + number * sites)
            with code.range(sites) as site:
                put(code.let(images[site]), code.let(copy[site]))
            key = position_key(code)
            code.set_wide(least, key.if_else((key >> 32).low_half() < (least >> 32).low_half(), least))
        with code.range(sites) as site:
            put(site, code.let(copy[site]))
    return least

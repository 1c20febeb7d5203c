"""Numbers the pairs of an origin and a target, for moves whose targets are the same from every origin."""

from __future__ import annotations

from collections.abc import Callable

from engine.machine import OFF, Candidates, Sink
from engine.machine.sites import NumberedBits
from engine.wasm import Row, Value
from ludemes.library.arguments import holds, involves_chance
from ludemes.library.base import Region
from ludemes.library.clauses import From, To
from ludemes.library.code import Code


def number_pairs(
    code: Code,
    start: From,
    to: To,
    offer: Callable[[Value, Value, Sink], None],
    can_leave: Callable[[Value], Value],
    names: tuple[str, ...] = ("from",),
) -> Candidates | None:
    """`can_leave` comes before the origin's own condition. `names` are the registers that hold the origin."""
    if involves_chance(start) or involves_chance(to):
        return None

    def is_usable(origin: Value) -> Value:
        with code.bind(**dict.fromkeys(names, origin)):
            return code.all_of([lambda: can_leave(origin), lambda: holds(code, start.if_)])

    if not isinstance(start.where, Region):
        if "from" in code.registers and not _is_quickly_listed(to):
            return None  # The targets would be listed again at every try of the piece.
        origin = start.site(code)
        with code.bind(**dict.fromkeys(names, origin)):
            length, targets = _targets_if(code, is_usable(origin), to)
        return Candidates(length, lambda index, sink: offer(origin, code.let(targets[index]), sink))
    if "from" in code.registers or _reads(code, to, names):
        return None
    origins = start.sites(code).where(is_usable).listed()
    count = code.let(origins.length)
    with code.bind(**dict.fromkeys(names, OFF)):
        length, targets = _targets_if(code, count != 0, to)

    def offer_pair(index: Value, sink: Sink) -> None:
        divisor = count.assume(1, count.high)
        offer(code.let(origins[index % divisor]), code.let(targets[code.let(index // divisor)]), sink)

    return Candidates(count * length, offer_pair)


def _is_quickly_listed(to: To) -> bool:
    return isinstance(to.where, Region) and to.where.form == "sites Empty"


def _targets_if(code: Code, wanted: Value, to: To) -> tuple[Value, Row | NumberedBits]:
    """How many, and which. With no origin they are never worked out, and they might fail if they were."""
    length = code.variable(0, low=0)
    with code.when(wanted):
        targets = to.sites(code).numbered()
        length.set(targets.length)
    return code.let(length).assume(0, targets.length.high), targets


def _reads(code: Code, to: To, names: tuple[str, ...]) -> bool:
    """Whether the code for the targets reads these registers. A false alarm only forgoes the fast path."""
    with code.aside():
        origin = code.let(code.variable())
    with code.aside() as written, code.bind(**dict.fromkeys(names, origin)), to.sites(code).each() as site:
        code.let(site + 1)
    return origin.code in written

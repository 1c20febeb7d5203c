"""Lists of the board's empty sites and of each owner's sites, kept up as pieces come and go.

They are in no order, so they serve only to count and to draw at random.
"""

from __future__ import annotations

from engine.machine.core import CodeGen, SlotContents, owner_of
from engine.machine.state import Event, Field, FieldShape, Liveness, Setup
from engine.wasm import Array, Element, Int, Row, Value


def _numbers(setup: Setup, initial: list[int], high: int) -> FieldShape:
    return FieldShape(Element.holding(0, len(setup.board)), initial, (0, high))


def _each_site(setup: Setup) -> FieldShape:
    return _numbers(setup, list(range(len(setup.board))), len(setup.board) - 1)


_EMPTY_SITES = Field("empty sites", _each_site, liveness=Liveness.NEVER)
_EMPTY_TOTAL = Field(
    "empty total",
    lambda setup: _numbers(setup, [len(setup.board)], len(setup.board)),
    liveness=Liveness.NEVER,
)
_OWNED_SITES = Field(
    "owned sites",
    lambda setup: _numbers(setup, [0] * len(setup.board) * setup.players, len(setup.board) - 1),
    liveness=Liveness.NEVER,
)
_OWNED_TOTAL = Field(
    "owned totals",
    lambda setup: _numbers(setup, [0] * setup.players, len(setup.board)),
    liveness=Liveness.NEVER,
)
FIELDS = (_EMPTY_SITES, _OWNED_SITES)


def _relist(code: CodeGen, slot: Value, before: SlotContents, after: SlotContents) -> None:
    place = code[_PLACE]

    def strike_off(sites: Array, total: Array) -> None:
        left, gap = code.let(total.value - 1), code.let(place[slot])
        last = code.let(sites[left])
        total.set(left)
        sites[gap], place[last] = last, gap

    def enrol(sites: Array, total: Array) -> None:
        end = code.let(total.value)
        sites[end], place[slot] = slot, end
        total.set(end + 1)

    with code.when(slot < len(code.setup.board)):
        for contents, change in ((before, strike_off), (after, enrol)):
            if code.uses(_EMPTY_SITES):
                with code.when(~contents.filled):
                    change(code[_EMPTY_SITES], code[_EMPTY_TOTAL])
            if code.uses(_OWNED_SITES):
                owner = code.let(owner_of(code, contents.what))
                with code.when(contents.filled & (owner - 1).indexes(code.setup.players)):
                    change(*_owned(code, owner))


_PLACE = Field("place in its list", _each_site, {Event.SLOT_CHANGED: _relist}, liveness=Liveness.NEVER)


def empty_sites(code: CodeGen) -> Row:
    code.need(_PLACE)
    return Row(code[_EMPTY_SITES], code[_EMPTY_TOTAL].value)


def owned_sites(code: CodeGen, player: Value) -> Row:
    """For a real player: not Neutral or Shared."""
    code.need(_PLACE)
    sites, total = _owned(code, player)
    return Row(sites, total.value)


def _owned(code: CodeGen, player: Int) -> tuple[Array, Array]:
    index = code.let(player - 1)
    return code[_OWNED_SITES].shifted(index * len(code.setup.board)), code[_OWNED_TOTAL].shifted(index)

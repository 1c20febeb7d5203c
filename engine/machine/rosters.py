"""Lists of the board's empty sites and of each owner's sites, kept up as pieces come and go.

They are in no order, so they serve only to count and to draw at random.
"""

from __future__ import annotations

from engine.machine.code import Code
from engine.machine.fields import WHAT
from engine.machine.layout import Field, Shape
from engine.machine.setup import Setup
from engine.machine.surface import count_in, owner_of
from engine.wasm import Array, Element, Int, Row, Value


def _numbers(setup: Setup, initial: list[int], high: int) -> Shape:
    return Shape(Element.holding(0, len(setup.board)), initial, (0, high))


def _each_site(setup: Setup) -> Shape:
    return _numbers(setup, list(range(len(setup.board))), len(setup.board) - 1)


_EMPTY_SITES = Field("empty sites", _each_site)
_EMPTY_TOTAL = Field("empty total", lambda setup: _numbers(setup, [len(setup.board)], len(setup.board)))
_OWNED_SITES = Field(
    "owned sites", lambda setup: _numbers(setup, [0] * len(setup.board) * setup.players, len(setup.board) - 1)
)
_OWNED_TOTAL = Field("owned totals", lambda setup: _numbers(setup, [0] * setup.players, len(setup.board)))
_PLACE = Field("place in its roster", _each_site)


def empty_sites(code: Code) -> Row:
    code.layout.place(_PLACE)
    return Row(code[_EMPTY_SITES], code[_EMPTY_TOTAL].value)


def owned_sites(code: Code, player: Value) -> Row:
    """For a real player: not Neutral or Shared."""
    code.layout.place(_PLACE)
    sites, total = _owned(code, player)
    return Row(sites, total.value)


def strike_off(code: Code, slot: Value) -> None:
    """Call before a slot changes."""
    _update(code, slot, joining=False)


def enrol(code: Code, slot: Value) -> None:
    """Call after a slot has changed."""
    _update(code, slot, joining=True)


def _owned(code: Code, player: Int) -> tuple[Array, Array]:
    index = code.let(player - 1)
    return code[_OWNED_SITES].shifted(index * len(code.setup.board)), code[_OWNED_TOTAL].shifted(index)


def _update(code: Code, slot: Value, joining: bool) -> None:
    if not code.uses(_PLACE):
        return
    place = code[_PLACE]

    def change(sites: Array, total: Array) -> None:
        if joining:
            sites[total.value] = slot
            place[slot] = total.value
            total.set(total.value + 1)
        else:
            total.set(total.value - 1)
            last = code.let(sites[total.value])
            sites[place[slot]] = last
            place[last] = place[slot]

    with code.when(slot < len(code.setup.board)):
        with code.when(~count_in(code, slot)):
            if code.uses(_EMPTY_SITES):
                change(code[_EMPTY_SITES], code[_EMPTY_TOTAL])
        with code.otherwise():
            if code.uses(_OWNED_SITES):
                owner = code.let(owner_of(code, code[WHAT][slot]))
                with code.when((owner - 1).indexes(code.setup.players)):
                    change(*_owned(code, owner))

"""Going through the pieces of a stack."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from engine.machine import stacks
from engine.machine.fields import WHAT
from engine.machine.site_view import SiteView
from engine.wasm import Value


@contextmanager
def each_stacked_piece(view: SiteView, site: Value) -> Iterator[tuple[Value, Value]]:
    """Each level and its piece, from the top down, in a game with stacks."""
    code = view.code
    height = code.let(view.count(site))
    node = code.variable(code[stacks.TOP][view.slot(site)], 0, stacks.MOST_PIECES)
    with code.range(height) as depth:
        what = code.let(code[stacks.POOLED[WHAT]][node])
        node.set(code[stacks.BELOW][node])
        yield code.let(height - 1 - depth), what

"""Finding the groups next to a site that touch no empty site."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.machine.core import SiteView
from engine.machine.geometry.flood import PaddedSteps
from engine.wasm import U8, Element, Row, Value, choose


@contextmanager
def each_without_liberties(
    view: SiteView, steps: PaddedSteps, origin: Value, is_prey: Callable[[Value], Value]
) -> Iterator[Row]:
    """Gives each group's sites, nearest first. `is_prey` must only read the site.

    A search that finds no empty site has covered its whole group, so any trail that a later one meets leads to one.
    """
    code = view.code
    search_of = code.zeroed(U8, view.size)
    queue = code.scratch(Element.holding(0, view.size), view.size + 1, (0, view.size - 1))
    around = steps.row(code, origin)
    with code.range(steps.width + 1, 1) as search, code.block() as safe:
        first = code.let(around[search - 1])
        safe.go_unless(is_prey(first) & ~search_of[first] & (first != origin))
        search_of[first], queue[0] = search, first
        head, tail = code.variable(0, low=0), code.variable(1, 0, view.size)
        with code.loop() as covered:
            breathes = code.flag(0)
            for step in steps.from_(code, queue[head]):
                site = code.let(step)
                prey, seen_by = code.let(is_prey(site)), code.let(search_of[site])
                is_new = code.let(prey & ~seen_by)
                breathes.set(breathes | choose(prey, ~is_new & (seen_by != search), ~view.what(site)))
                search_of[site], queue[tail] = choose(is_new, search, seen_by), site
                tail.add(is_new)
            safe.go_if(breathes)
            head.add()
            covered.go_if(head == tail)
        yield Row(queue, code.let(tail))

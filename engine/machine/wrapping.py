"""On a wrapped board, two straight routes can lead to one site."""

from __future__ import annotations

from engine.machine.moves import Draft, Sink
from engine.machine.sites import SiteSet
from engine.machine.surface import Surface


def once_a_target(surface: Surface, sink: Sink) -> Sink:
    """Passes on only the first move to each site from here on. A flat board's moves all pass."""
    if not surface.board.wrap:
        return sink
    code, reached = surface.code, SiteSet(surface.code)

    def unless_reached(draft: Draft) -> None:
        with code.when(~reached.contains(draft.target)):
            reached.add(draft.target)
            sink(draft)

    return unless_reached

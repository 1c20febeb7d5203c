"""On a wrapped board, two straight routes can lead to one site."""

from __future__ import annotations

from engine.machine.core import SiteView
from engine.machine.play.moves import MoveDraft, Sink
from engine.machine.sites import SiteSet


def once_a_target(view: SiteView, sink: Sink) -> Sink:
    """Passes on only the first move to each site from here on. A flat board's moves all pass."""
    if not view.board.wrap:
        return sink
    code, reached = view.code, SiteSet(view.code)

    def unless_reached(draft: MoveDraft) -> None:
        with code.when(~reached.contains(draft.target)):
            reached.add(draft.target)
            sink(draft)

    return unless_reached

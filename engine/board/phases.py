"""Colours for sites, such that joined sites differ: the two of a chessboard, the three of a hex grid."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence

LAST_PHASE = 4
"""Taken, even by neighbours, when every lower phase is."""


def colour(neighbours: Sequence[Sequence[int]]) -> list[int]:
    """Spreads out from the first site, giving each the lowest free phase, the most hemmed in first.

    The order is Ludii's. None of networkx's greedy strategies gives the same phases on a hex board.
    """
    phases: dict[int, int] = {}
    taken: list[set[int]] = [set() for _ in neighbours]
    for seed in range(len(neighbours)):
        waiting = deque([seed])
        while waiting:
            site = waiting.popleft()
            if site in phases:
                continue
            phases[site] = next((free for free in range(LAST_PHASE) if free not in taken[site]), LAST_PHASE)
            for other in neighbours[site]:
                taken[other].add(phases[site])
                if len(taken[other]) > 1:
                    waiting.appendleft(other)
                else:
                    waiting.append(other)
    return [phases[site] for site in range(len(neighbours))]

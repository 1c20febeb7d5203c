"""Leaving out the moves that a difference does not need."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import combinations

from engine import PlayError
from ludemes.play_diff.difference import Luck
from ludemes.play_diff.lockstep import Divergence, Lockstep, Ply


def shorten(lockstep: Lockstep, divergence: Divergence, budget: int) -> Divergence:
    """Stops when no run of moves, nor any two, can go; or after comparing `budget` more positions."""
    stop, length = lockstep.compared + budget, None
    while length != (length := len(divergence.node.plies)):
        for dropped in _omissions(length):
            plies = divergence.node.plies
            if lockstep.compared >= stop:
                return divergence
            if dropped[-1] < len(plies):
                while shorter := _without(lockstep, divergence, dropped):
                    divergence = shorter
    return divergence


def _omissions(length: int) -> Iterator[Sequence[int]]:
    """Long runs first, since each try costs a whole replay."""
    size = 1 << max(length.bit_length() - 1, 0)
    while size:
        yield from (range(at, at + size) for at in reversed(range(0, length - size + 1, max(size // 2, 1))))
        size //= 2
    yield from combinations(range(length), 2)


def _without(lockstep: Lockstep, divergence: Divergence, dropped: Sequence[int]) -> Divergence | None:
    """Each player keeps the order of their own moves, and skips those that are no longer legal."""
    plies = divergence.node.plies
    if dropped[-1] >= len(plies):
        return None
    waiting: dict[int, deque[Ply]] = defaultdict(deque)
    for number, ply in enumerate(plies):
        if number not in dropped:
            waiting[ply.mover].append(ply)
    try:
        nodes, outcome = lockstep.start(divergence.node.seed), 0
        while nodes and (node := nodes[outcome % len(nodes)]).mover is not None:
            own, nodes = waiting[node.mover], []
            if not own:
                lockstep.moves(node, divergence.luck or Luck(0, 0))
            while own and not nodes:
                ply = own.popleft()
                ready, moves = lockstep.moves(node, ply.luck)
                if ply.move in moves:
                    nodes, outcome = lockstep.play(ready, ply.move, ply.luck), ply.outcome
    except Divergence as shorter:
        return shorter
    except PlayError:
        return None
    return None

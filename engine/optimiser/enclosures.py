"""Whether each kind of piece has ever shut a site off from the rim. Until one has, it can form no ring.

A piece that is put down shuts nothing off if its open neighbours can still reach one another close by, which a
table tells from the pattern around it. Only the other patterns need a search.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import accumulate

from engine.board import Board, Direction
from engine.machine.core import CodeGen, SiteView, SlotContents
from engine.machine.geometry.direction_tables import DirectionTable
from engine.machine.geometry.flood import PaddedSteps, two_way_steps
from engine.machine.state import WHAT, Event, Field, FieldShape, Liveness
from engine.optimiser.rim_search import RimSearch, rim_distances
from engine.wasm import FALSE, TRUE, U8, Packed, Value

_MOST_NEAR = 8
_MOST_PATTERNS = 4096


@dataclass(frozen=True)
class _Vicinity:
    """The sites near one site. Each number has a bit for each of them."""

    links: tuple[int, ...]
    """Those that each is a step from."""
    neighbours: int
    rim: int
    on_rim: bool


@dataclass(frozen=True, eq=False)
class Enclosures:
    size: int
    near: PaddedSteps
    """The sites near each site."""
    first_pattern: Packed
    suspects: Packed
    """For each pattern of like pieces near a site, those of the sites that a piece there might shut off."""

    @staticmethod
    def of(view: SiteView) -> Enclosures | None:
        """None where a step cannot be retraced, a site has no way to the rim, or there are too many patterns."""
        if view.kind is not view.code.setup.board.kind:
            return None
        return view.derived(_tabulate)

    def may_exist(self, code: CodeGen, what: Value) -> Value:
        """A site counts as shut off, too, if it and all its neighbours hold this piece."""
        return code[self._field][what]

    @cached_property
    def _field(self) -> Field:
        upkeep = {Event.SLOT_CHANGED: self._keep_up}
        return Field(
            "enclosures",
            lambda setup: FieldShape(U8, [0] * len(setup.pieces), (0, 1)),
            upkeep,
            liveness=Liveness.NEVER,
        )

    def _keep_up(self, code: CodeGen, slot: Value, before: SlotContents, after: SlotContents) -> None:
        flags = code[self._field]
        with code.when((slot < self.size) & (before.what != after.what)):
            flags[before.what] = 1  # The gap that it leaves may be shut off.
            with code.when(~flags[after.what] & (after.what != 0)):
                pattern = FALSE
                for place, site in enumerate(self.near.from_(code, slot)):
                    pattern |= (code[WHAT][site] == after.what) << place
                suspects = code.let(code.table(self.suspects)[code.table(self.first_pattern)[slot] + pattern])
                with code.when(suspects):
                    code.outline(self, partial(self._search, code), slot, after.what, suspects)

    def _search(self, code: CodeGen, site: Value, what: Value, suspects: Value) -> None:
        view = SiteView(code)
        escapes, near, left = RimSearch(view, what), self.near.row(code, site), code.variable(suspects)
        is_shut_off = code.flag(0)
        with code.loop() as done:
            suspect = code.let(near[left.lowest_bit()])
            with code.when(view.what(suspect) != what):
                is_shut_off.set(~escapes(suspect))
            with code.otherwise():
                is_shut_off.set(TRUE)
                with DirectionTable.fixed(view, Direction.Orthogonal).steps(suspect).each() as neighbour:
                    is_shut_off.set(is_shut_off & (view.what(neighbour) == what))
            left.set(left & left - 1)
            done.go_if(is_shut_off | ~left)
        code[self._field][what] = is_shut_off


def _tabulate(board: Board) -> Enclosures | None:
    sites, rim = range(len(board)), set(board.region("Outer"))
    steps = two_way_steps(board, Direction.Orthogonal)
    if steps is None or any(site in steps[site] for site in sites) or len(rim_distances(board)) < len(board):
        return None
    near = [_near_sites(board, site, steps) for site in sites]
    width = max(map(len, near))
    if not 0 < width <= _MOST_NEAR:
        return None

    def bits(site: int, members: set[int]) -> int:
        return sum(1 << place for place, other in enumerate(near[site]) if other in members)

    vicinities = [
        _Vicinity(tuple(bits(s, steps[to]) for to in near[s]), bits(s, steps[s]), bits(s, rim), s in rim)
        for s in sites
    ]
    distinct = list(dict.fromkeys(vicinities))
    if sum(1 << len(vicinity.links) for vicinity in distinct) > _MOST_PATTERNS:
        return None
    # The padding always matches the piece, so it adds the same to every pattern of a site.
    firsts = dict(zip(distinct, accumulate((1 << len(v.links) for v in distinct), initial=0), strict=False))
    return Enclosures(
        len(board),
        PaddedSteps.padding(near),
        Packed(firsts[v] - (1 << width) + (1 << len(v.links)) for v in vicinities),
        Packed(entry for vicinity in distinct for entry in _suspects(vicinity)),
    )


def _near_sites(board: Board, site: int, steps: Sequence[set[int]]) -> list[int]:
    """Its neighbours, and the corners that link them where they do not touch."""
    neighbours = steps[site]
    if any(steps[neighbour] & neighbours for neighbour in neighbours):
        return sorted(neighbours)
    corners = (to for to in board.steps(site, Direction.Diagonal) if len(steps[to] & neighbours) > 1)
    return sorted(neighbours.union(corners) - {site})


@cache
def _suspects(vicinity: _Vicinity) -> list[int]:
    links, inner = vicinity.links, vicinity.neighbours & ~vicinity.rim
    linked = [0]
    for link in links:
        linked += [reach | link for reach in linked]

    def among(wall: int) -> int:
        buried = sum(1 << at for at, link in enumerate(links) if not link & ~wall) & wall & inner
        areas, has_way_out = [], vicinity.on_rim
        waiting = vicinity.neighbours & ~wall
        while waiting:
            first = area = waiting & -waiting
            while linked[area] & ~wall & ~area:
                area |= linked[area] & ~wall
            waiting &= ~area
            if area & vicinity.rim:
                has_way_out = True
            else:
                areas.append(first)
        # A lone area had a way out that did not pass through this site.
        return buried | (sum(areas) if has_way_out or len(areas) > 1 else 0)

    return [among(wall) for wall in range(len(linked))]

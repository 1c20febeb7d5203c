"""Groups of sites: their sizes and liberties, the regions that they join, and what they wall in."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from engine.board import Direction
from engine.ir.node import Compiler, Expr, Node
from engine.machine import DirectionTable, FixedSites, Flood, Sites, SiteView
from engine.machine.geometry.groups import each_group
from engine.wasm import Row, Value

FIRST_OF_GROUP = "first of group"


@dataclass(frozen=True, eq=False)
class Linkage:
    """How the sites of a group hold together."""

    view: SiteView
    neighbours: Callable[[Value], Row]
    direction: Direction | None
    """What gives the neighbours, if it is one plain direction."""


class GroupSizes(Node[[], AbstractContextManager[Value]]):
    """The size of each group. The tests see a site in the register `name`, and the first in `FIRST_OF_GROUP`."""

    linkage: Linkage
    name: str
    starts: Expr
    joins: Expr
    firsts: Callable[[], AbstractContextManager[Value]] | None = None
    """Goes through the sites that may start a group, where their order shows."""

    @contextmanager
    def write(self, code: Compiler, /) -> Iterator[Value]:
        def ask(test: Expr, first: Value, site: Value) -> Value:
            with code.bind(**{FIRST_OF_GROUP: first, self.name: site}):
                return test(code)

        with each_group(
            self.linkage.view,
            lambda site: ask(self.starts, site, site),
            self.linkage.neighbours,
            lambda first, site: ask(self.joins, first, site),
            self.firsts() if self.firsts else None,
        ) as (_, group):
            yield group.sites.length


class GroupCount(Expr):
    sizes: GroupSizes
    least_size: Expr
    enough: int | None = None
    """It stops counting here."""

    def write(self, code: Compiler, /) -> Value:
        least, total = code.let(self.least_size(code)), code.variable(0, 0, self.sizes.linkage.view.size)
        with code.block() as done, self.sizes(code) as size:
            total.add(size >= least)
            if self.enough is not None:
                done.go_if(total >= self.enough)
        return code.let(total)


class Liberties(Expr):
    """How many empty sites touch a group."""

    linkage: Linkage
    origin: Expr
    gather: Callable[[Value, Flood], None]
    check: Callable[[Value], None] | None
    """Is given where the group is just the like pieces that are joined to the origin: all else that `gather` does."""

    def write(self, code: Compiler, /) -> Value:
        view = self.linkage.view
        reached = Flood(view)
        self.gather(code.let(self.origin(code)), reached)
        members = reached.sites
        with members.each() as site, self.linkage.neighbours(site).each() as neighbour:
            reached.add(neighbour, when=view.what(neighbour) == 0)
        return (reached.sites.length - members.length).assume(0, view.size)


@dataclass(frozen=True, eq=False)
class Targets:
    """The regions to join: one of several lists of them, chosen as the game runs."""

    view: SiteView
    choice: Value
    """The chain's owner, if there are several lists."""
    total: Value
    fixed_bits: Sequence[int]
    """For each list and each site, a bit for each fixed region that the site is in."""
    changing: Sequence[tuple[int, int, Sites]]
    """The other regions, each after its list and its bit."""

    def touches(self, site: Value) -> Value:
        """A bit for each region that a site is in."""
        code = self.view.code
        bits = code.table(self.fixed_bits)[self.choice * self.view.size + site]
        for index, bit, region in self.changing:
            bits |= code.let(region.contains(site) & (self.choice == index)) << bit
        return bits


class Joins(Expr):
    """Whether the chain of a player's pieces through a site touches as many regions as are needed, which is some."""

    linkage: Linkage
    origin: Value
    owner: Value
    targets: Targets
    needed: Value

    def write(self, code: Compiler, /) -> Value:
        view = self.linkage.view
        chain, touched = Flood(view), code.variable(0)
        chain.add(self.origin)
        with code.block() as done, chain.each() as site:
            touched.set(touched | self.targets.touches(site))
            done.go_if(touched.bit_count() >= self.needed)
            with self.linkage.neighbours(site).each() as neighbour:
                chain.add(neighbour, when=view.who(neighbour) == self.owner)
        return code.let(touched.bit_count() >= self.needed)


class Pockets(Node[[], AbstractContextManager[Value]]):
    """The sites next to the origin that are not on the rim, the last first."""

    view: SiteView
    origin: Value
    wall: Value | None
    """With a piece's number, any may be left out from which the rim can be reached without crossing such a piece."""

    @contextmanager
    def write(self, code: Compiler, /) -> Iterator[Value]:
        rim = FixedSites(code, self.view.board.region("Outer"))
        around = DirectionTable.fixed(self.view, Direction.Adjacent).steps(self.origin)
        with around.each_backwards() as site, code.when(~rim.contains(site)):
            yield site

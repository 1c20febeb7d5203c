"""Captures of whole groups."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Annotated

from engine.board import Direction
from engine.machine import DirectionTable, Flood, Sink, SiteView
from engine.machine.fast.liberties import each_without_liberties
from engine.machine.geometry.flood import PaddedSteps
from engine.wasm import U8, Label, Row, Value, choose
from ludemes.catalogue.declaration import Fixed, Interest, Kept, Ludeme, Named, Typical, ludeme
from ludemes.catalogue.tags import CaptureTag
from ludemes.catalogue.trees import children
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted, plural
from ludemes.library.base import Kind, Number, Region, Then, number_or
from ludemes.library.clauses import Between, From
from ludemes.library.code import Code
from ludemes.library.groups.single import Linking, neighbours_by
from ludemes.library.moves.captures import Capture
from ludemes.library.numbers.history import LastTo
from ludemes.library.regions.masks import mask_of

_HOLDERS = frozenset({"is Empty", "is Friend", "is Enemy"})


@ludeme("enclose", CaptureTag.ENCLOSE)
class Enclose(Capture):
    """Takes each group next to the piece just moved that touches no empty site, or at most `numException`.

    Where `between` asks about empty sites, so that they can be enclosed too, the wall must be one chain.
    """

    kind: Kind = None
    from_: Fixed[From | None] = None
    direction: Linking = None
    between: Kept[Between | None] = None
    num_exception: Named[Annotated[Annotated[Number, Typical(1, 2)] | None, Interest(0.3)]] = None
    then: Fixed[Then | None] = None

    weight = 2
    idioms = (
        "(enclose (from (last To)) Orthogonal (between if:(is Enemy (who at:(between)))"
        " (apply (remove (between)))))",
    )

    def offer(self, code: Code, sink: Sink) -> None:
        start = self.from_ or From(where=LastTo())
        start.warn_unused_except(code, self, "where")
        if isinstance(start.where, Region):
            self.warn(
                code, "(enclose ...) makes no use of a region in its (from ...), and starts at (last To)"
            )
        (self.between or Between()).warn_unused_except(code, self, "if_", "apply")
        view = code.on(self.kind)
        origin = code.let(LastTo().emit(code)) if isinstance(start.where, Region) else start.site(code)
        took = code.flag(0)
        with (
            code.when(view.on_board(origin) & (view.what(origin) != 0)),
            self._each_caught(code, view, view.narrow(origin)) as group,
        ):
            with group.each() as site:
                self.take(code, site, self.noting(took, sink))
            self.expect_taken(code, took)

    def _each_caught(self, code: Code, view: SiteView, origin: Value) -> AbstractContextManager[Row]:
        test, direction = self.between.if_ if self.between else None, self.direction or Direction.Adjacent
        plain = self.num_exception is None and not self._takes_empty_sites()
        # A test that has a mask reads nothing but the site, so it may be made in any order.
        plain = plain and code.optimise and test is not None and mask_of(code, test, ["between"]) is not None
        if plain and isinstance(direction, Direction) and (steps := view.derived(PaddedSteps.of, direction)):
            return each_without_liberties(view, steps, origin, partial(self.is_prey, code))
        return self._each_enclosed(code, view, origin)

    @contextmanager
    def _each_enclosed(self, code: Code, view: SiteView, origin: Value) -> Iterator[Row]:
        neighbours = neighbours_by(code, view, self.direction)
        allowed = number_or(code, self.num_exception, 0)
        explored, group = code.zeroed(U8, view.size, (0, 1)), Flood(view)
        with neighbours(origin).each() as first, code.block() as safe:
            is_gap = code.let((allowed > 0) & (view.what(first) == 0))
            safe.go_if(explored[first])
            safe.go_unless(self.is_prey(code, first) | is_gap)
            spare = code.variable(allowed - is_gap)
            group.clear()
            group.add(first)
            with group.each() as site:
                with neighbours(site).each() as neighbour, code.when(~group.has(neighbour)):
                    is_prey = code.let(self.is_prey(code, neighbour))
                    is_free = code.let(~is_prey & (view.what(neighbour) == 0))
                    safe.go_if(is_free & (spare <= 0))
                    spare.add(-is_free)
                    group.add(neighbour, when=is_prey | is_free)
                explored[site] = 1
            if self._takes_empty_sites():
                _follow_wall(view, group, neighbours, safe)
            yield group.sites

    def _takes_empty_sites(self) -> bool:
        test = self.between.if_ if self.between else None
        return test is not None and "is Empty" in _holders_admitted(test)

    def in_english(self, say: Narrator) -> str:
        origin, joining = (self.from_ or From(where=LastTo())).origin(say), say.linked(self.direction)
        free = "no" if self.num_exception is None else f"at most {say.number(self.num_exception)}"
        group = f"a group of {plural(self.prey(say))} next to {origin}"
        only = (
            joining and f" (going {say.ways(self.direction)}, both for the group and for what is next to it)"
        )
        return self.capture(say, f"{group} has {counted(free, f'empty {say.head}')} next to it{only}")


def _holders_admitted(test: Ludeme) -> frozenset[str]:
    """Which of empty, friendly and enemy sites a test seems to admit, judged by its words as Ludii judges."""
    admitted = frozenset({test.form} & _HOLDERS).union(*map(_holders_admitted, children(test)))
    if test.form == "not":
        for denied in ("is Friend", "is Enemy", "is Empty"):
            if denied in admitted:
                return _HOLDERS - {denied}
    return admitted


def _follow_wall(view: SiteView, group: Flood, neighbours: Callable[[Value], Row], broken: Label) -> None:
    """Goes to `broken` unless always stepping to the first unvisited piece of the wall visits all of it."""
    code, wall, passed = view.code, Flood(view), Flood(view)
    with group.sites.each() as site, neighbours(site).each() as neighbour:
        wall.add(neighbour, when=~group.has(neighbour))
    pieces = wall.sites
    code.quirk_if(pieces.length == 0, "Ludii fails when (enclose ...) takes in the whole board")
    broken.go_if(pieces.length == 0)
    here = code.variable(pieces[0], 0, view.size - 1)
    with code.range(pieces.length - 1):
        passed.add(here)
        with DirectionTable.fixed(view, Direction.All).steps(code.let(here)).each_backwards() as step:
            here.set(choose(wall.has(step) & ~passed.has(step), step, here))
        broken.go_if(passed.has(here))

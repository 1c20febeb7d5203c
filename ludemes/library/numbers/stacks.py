"""Measuring stacks. Any of these makes every site of a game a stack."""

from __future__ import annotations

from enum import auto

from engine.machine import OFF, Trait
from engine.wasm import Value, choose, maximum
from ludemes.catalogue.declaration import Feature, Fixed, Kept, Named, Symbol, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted
from ludemes.library.arguments import holds, sites_of, total_over
from ludemes.library.base import Condition, Kind, Number, Region, Site
from ludemes.library.code import Code
from ludemes.library.quirks.stray_sites import expect_at_least, expect_site


class StackMeasure(Number):
    """Its presence makes the game one of stacks."""

    wants = (Feature.STACKS,)
    weight = 0.0
    only_looks = True

    def traits(self) -> Trait:
        return Trait.STACKS


@ludeme("size Stack")
class SizeStack(StackMeasure):
    """The height of the stack on a site, or the total for a region. With neither, where the last move ended."""

    kind: Kind = None
    in_: Named[Kept[Region | None]] = None
    at: Named[Kept[Site | None]] = None

    exclusive = (("in_", "at"),)
    weight = 0.5
    idioms = ("(size Stack at:(last To))",)

    def emit(self, code: Code) -> Value:
        view = code.on(self.kind)
        if self.at is not None:
            site = code.let(self.at.emit(code))
            expect_site(self, view, site, least=None)
            return view.count(site)
        return total_over(code, self.in_, view.count)

    def in_english(self, say: Narrator) -> str:
        if self.in_ is None:
            return f"the height of the stack on {say.site(self.at)}"
        return f"the total height of the stacks on {say(self.in_)}"

    def amount_clause(self, say: Narrator, amount: str) -> str | None:
        return None if self.in_ else f"{say.site(self.at)} holds {counted(amount, 'piece')}"


@ludeme("topLevel")
class TopLevel(StackMeasure):
    """The level of the top piece on a site, from 0. It is 0 for an empty site too."""

    kind: Kind = None
    at: Named[Site]

    english = "the level of the top piece on {at}"

    def emit(self, code: Code) -> Value:
        view, site = code.on(self.kind), code.let(self.at.emit(code))
        expect_at_least(self, view, site)
        return choose(view.exists(site) | (site < 0), maximum(code.let(view.count(site) - 1), 0), OFF)


class StackDirection(Symbol):
    FromBottom = auto()
    FromTop = auto()


@ludeme("count Stack")
class CountStack(StackMeasure):
    """How many pieces in a stack, or in a region's stacks, meet a condition before one meets `stop`.

    Each piece's site is `(to)` and its level is `(level)`.
    """

    direction: Fixed[StackDirection | None] = None
    kind: Kind = None
    at: Named[Kept[Site | None]] = None
    to: Named[Kept[Region | None]] = None
    if_: Named[Condition | None] = None
    stop: Named[Condition | None] = None

    one_of = (("at", "to"),)
    binds = {"if_": ("to", "level"), "stop": ("to", "level")}
    english = (
        "the number of pieces stacked on [{at}][{to}][, counting {direction}][, for which {if_}][, "
        "stopping at the first for which {stop}]"
    )

    def emit(self, code: Code) -> Value:
        view, total = code.on(self.kind), code.variable(0, low=0)
        with sites_of(code, self.to or self.at).each() as site, code.block() as stopped:
            expect_site(self, view, site)
            height = code.let(view.count(site))
            with code.range(height) as passed:
                level = height - 1 - passed if self.direction is StackDirection.FromTop else passed
                with code.bind(to=site, level=level):
                    stopped.go_if(holds(code, self.stop, default=False))
                    total.add(holds(code, self.if_))
        return code.let(total)

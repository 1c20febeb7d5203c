"""Distances in steps: along a relation of the board, or by a rule for stepping."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from engine.board import Board, Relation
from engine.machine import FixedSites, Flood, Sites, SiteSet, SiteView
from engine.machine.geometry.facings import Orientation
from engine.machine.state.fields import ROTATION
from engine.wasm import I16, Array, Value, choose, maximum, minimum
from ludemes.catalogue.declaration import Fixed, Named, ludeme, shared_fields
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an, counted
from ludemes.library.arguments import holds, sites_of
from ludemes.library.base import Kind, Number, Region, Rule, Site
from ludemes.library.code import Code, code_of
from ludemes.library.directions import directions_from, pieces_rotate
from ludemes.library.literals import INFINITY
from ludemes.library.moves.step_and_leap import Step
from ludemes.library.quirks.stray_sites import expect_board_site
from ludemes.library.ranges import Range

MAX_MEASURED_SITES = 2_500
"""The table has an entry for every pair."""
_PRECEDENCE = (Relation.Adjacent, Relation.All, Relation.OffDiagonal, Relation.Diagonal, Relation.Orthogonal)


@shared_fields
class StepCounting(Rule):
    """Counts steps from a site."""

    kind: Kind = None
    relation: Relation | None = None
    step: Fixed[Step | None] = None
    new_rotation: Named[Fixed[Number | None]] = None

    binds = {"step": ("from",), "new_rotation": ("value",)}

    def prepare(self, code: Code) -> None:
        if self.step is None:
            self.warn_unused(code, "new_rotation", when="with no (step ...)")

    def shared_relation(self, code: Code) -> Relation:
        """Ludii builds one table of distances a game, for just one of the relations that its rules ask for."""
        rules = (
            node for node in code.symbols.ludemes if isinstance(node, StepCounting) and node.step is None
        )
        own = self.relation or Relation.Adjacent  # An analysis may measure in a game that does not.
        asked_for = (rule.relation or Relation.Adjacent for rule in rules)
        relation = min(asked_for, key=_PRECEDENCE.index, default=own)
        if relation is not own:
            self.warn(code, f"a game measures all its distances one way, which here is {relation}")
        return relation

    def distances(self, code: Code, view: SiteView) -> Array:
        """From each site to each other, a row for each."""
        if len(view.board) > MAX_MEASURED_SITES:
            message = f"distances are measured only on boards of up to {MAX_MEASURED_SITES:,} sites"
            raise self.error(message, "make the board smaller")
        relation = self.shared_relation(code)
        return view.table(("distances", relation), lambda: view.board.distances(relation).ravel().tolist())

    @contextmanager
    def each_reached(self, code: Code, step: Step, origin: Value) -> Iterator[tuple[Value, Value]]:
        """The sites that the step rule leads to and their distances, nearest first, from the origin itself on."""
        view = code.on(self.kind)
        flood, depths = Flood(view), code.scratch(I16, view.size, (0, view.size))
        rotates = self.new_rotation is not None or pieces_rotate(code)
        rotation = code.variable(view.read(ROTATION, origin)) if rotates else None
        walker = code.let(view.what(origin))
        flood.add(origin)
        depths[origin] = 0
        with flood.each() as site:
            depth = code.let(depths[site])
            yield site, depth
            if rotation is not None and self.new_rotation is not None:
                with code.when(depth > 0), code.bind(value=rotation):
                    rotation.set(self.new_rotation.emit(code))
            facing = Orientation(piece=choose(walker, walker, view.what(site)), rotation=rotation)
            with code.bind(from_=site):
                with directions_from(code, step.direction, view, site, facing).steps(site).each() as to:
                    with code.when(~flood.has(to)), code.bind(to=to), code.when(holds(code, step.to.if_)):
                        flood.add(to)
                        depths[to] = depth + 1

    def away(self, say: Narrator, amount: str, origin: Number) -> str:
        return f"{counted(amount, 'step')} from {say.site(origin)} by the shortest way{self.stepping(say)}"

    def stepping(self, say: Narrator) -> str:
        if self.step is None:
            relation = self.shared_relation(code_of(say))
            return "" if say.is_adjacent(relation) else f", stepping {say.ways(relation)}"
        inner = say.naming(from_=f"the {say.noun} stepped from")
        onto = an(inner.such(say.head, self.step.to.if_, "to"))
        turning = say.afresh().fill(self, "[, and turning from rotation N to {new_rotation}]")
        return f", each step going {inner.ways(self.step.direction)} to {onto}{turning}"


@ludeme("count Steps")
class CountSteps(StepCounting, Number):
    """The fewest steps from a site to another, or to the nearest of a region.

    Where there is no way it is 0, or `Infinity` with a `(step ...)` rule.
    """

    origin: Site
    target: Site | Region

    weight = 0.2

    def emit(self, code: Code) -> Value:
        view, origin = code.on(self.kind), code.let(self.origin.emit(code))
        targets, nearest = sites_of(code, self.target), code.variable(INFINITY, 0, INFINITY)
        if self.step is None:
            distances = self.distances(code, view)
            with targets.each() as target, code.when(origin >= 0):
                for end in (origin, target):
                    expect_board_site(self, view, end, least=None)
                with code.when(view.on_board(origin) & view.on_board(target)):
                    nearest.set(minimum(nearest, code.let(distances[origin * view.size + target])))
            return code.let(choose(nearest == INFINITY, 0, nearest))
        targets = targets.frozen()
        pointless = code.let((origin < 0) | (targets.count() == 0))
        with code.block() as done, code.when(view.on_board(origin) & ~pointless):
            with self.each_reached(code, self.step, view.narrow(origin)) as (site, depth):
                with code.when(targets.contains(site)):
                    nearest.set(depth)
                    done.go()
        return code.let(choose(pointless, 0, nearest))

    def in_english(self, say: Narrator) -> str:
        if say.reads(self, "(count Steps (last From) (last To))") and not self.stepping(say):
            return "the length of the last move"
        return f"the fewest steps from {say.site(self.origin)} to {say.any(self.target)}{self.stepping(say)}"

    def amount_clause(self, say: Narrator, amount: str) -> str | None:
        if isinstance(self.target, Region):
            return None
        return f"{say.site(self.target)} is {self.away(say, amount, self.origin)}"


@ludeme("sites Distance")
class SitesAtDistance(StepCounting, Region):
    """The sites whose fewest steps from a site are within the range."""

    from_: Named[Site]
    range: Range

    weight = 0.1
    idioms = ("(sites Distance from:(last To) (exact 2))",)

    def sites(self, code: Code) -> Sites:
        view, given = code.on(self.kind), code.let(self.from_.emit(code))
        least, most = self.range.bounds(code)
        if least.high < 0:
            self.warn(code, "(sites Distance ...) is empty unless its range has a least distance")
        wanted, origin = code.let(view.on_board(given) & (least >= 0)), view.narrow(given)
        if self.step is None:
            return self._by_table(code, wanted, code.let(choose(wanted, origin, 0)), least, most)
        found = SiteSet(code)
        with code.block() as done, code.when(wanted):
            with self.each_reached(code, self.step, origin) as (site, depth):
                done.go_if(depth > maximum(most, 1))
                with code.when(depth >= maximum(least, 1)):
                    found.add(site)
        return found

    def _by_table(self, code: Code, wanted: Value, origin: Value, least: Value, most: Value) -> Sites:
        view, relation = code.on(self.kind), self.shared_relation(code)
        distances = self.distances(code, view)
        horizons = view.table(("horizons", relation), partial(_horizons, view.board, relation))

        def within(site: Value) -> Value:
            distance = code.let(distances[origin * view.size + site])
            is_reached = (distance > 0) | (site == origin)
            fits = code.let(wanted & (least <= distance) & (distance <= most) & is_reached)
            seen = distance <= horizons[origin]
            code.quirk_if(fits & ~seen, "(sites Distance ...) misses some of the farthest sites")
            return fits & seen

        return FixedSites(code, range(view.size)).where(lambda site: within(view.narrow(site)))

    def in_english(self, say: Narrator) -> str:
        return f"{say.head} {self.away(say, say(self.range), self.from_)}"


def _horizons(board: Board, relation: Relation) -> Iterator[int]:
    """What Ludii takes for each site's greatest distance: a tally that each greater one raises by only one."""
    for distances in board.distances(relation).tolist():
        horizon = 0
        for distance in distances:
            horizon += distance > horizon
        yield horizon

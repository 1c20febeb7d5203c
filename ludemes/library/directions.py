"""Directions: absolute ones, ones relative to a piece or to the last move, and combinations of them."""

from __future__ import annotations

from functools import partial
from operator import add
from typing import TypeAlias

from engine import ir
from engine.board import Direction, Relation, Relative, SiteKind
from engine.machine import DirectionTable, SiteView, chance_below
from engine.machine.geometry.direction_sets import First, Merged, Picked, Turned, Without
from engine.machine.geometry.facings import Orientation, directions_toward, facings
from engine.machine.state.fields import LAST_FROM, LAST_TO
from engine.wasm import Value, minimum
from ludemes.catalogue.declaration import Feature, Fixed, Kept, Ludeme, Named, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import as_tuple
from ludemes.library.base import Condition, Number, Rule, Site
from ludemes.library.code import Code

OF_LAST_MOVE = (Relative.SameDirection, Relative.OppositeDirection)
_OWN_ORIENTATION = Orientation()
_MOST_TO_PICK_FROM = 12


class DirectionRule(Rule):
    """Says which ways to go from a site."""

    def table(self, code: Code, view: SiteView, site: Value, orientation: Orientation) -> DirectionTable:
        raise NotImplementedError


Heading: TypeAlias = Direction | Relative | DirectionRule


def directions_from(
    code: Code,
    heading: Heading | None,
    view: SiteView,
    site: Value,
    orientation: Orientation = _OWN_ORIENTATION,
) -> DirectionTable:
    """With no heading, all adjacent directions."""
    if isinstance(heading, Relative):
        heading = RelativeDirections(directions=heading)
    if isinstance(heading, DirectionRule):
        return heading.table(code, view, site, orientation)
    return DirectionTable.fixed(view, heading or Direction.Adjacent)


def pieces_rotate(code: Code) -> bool:
    """Whether any rule can give a piece a rotation."""
    return code.has_any(_rotates)


def _rotates(node: Ludeme) -> bool:
    return node.form.endswith(("Rotation", "rotations")) or getattr(node, "rotation", None) is not None


def lowered_ways(code: Code, heading: Heading | None, view: SiteView) -> ir.Ways:
    if isinstance(heading, IfDirections):
        halves = (lowered_ways(code, half, view) for half in (heading.then, heading.otherwise))
        return ir.EitherWay(heading.condition.lowered(code), *halves)
    return ir.Headings(
        partial(directions_from, code, heading, view), partial(has_same_directions, code, heading)
    )


def has_same_directions(code: Code, heading: Heading | None, face_alike: bool) -> bool:
    """Whether it is the same choice of directions for each of some pieces, wherever they stand."""
    if isinstance(heading, Relative | RelativeDirections):
        given = heading.directions if isinstance(heading, RelativeDirections) else heading
        return face_alike and not set(as_tuple(given)) & set(OF_LAST_MOVE) and not pieces_rotate(code)
    if isinstance(heading, DirectionUnion):
        return all(has_same_directions(code, part, face_alike) for part in (heading.first, heading.second))
    if isinstance(heading, DirectionDifference):
        return all(
            has_same_directions(code, part, face_alike) for part in (heading.directions, heading.without)
        )
    return isinstance(heading, AbsoluteDirections) or not isinstance(heading, DirectionRule)


@ludeme("directions")
class AbsoluteDirections(DirectionRule):
    """These directions, whichever way the piece faces."""

    directions: Direction | tuple[Direction, ...]

    weight = 0
    english = "{directions:ways}"

    def table(self, code: Code, view: SiteView, site: Value, orientation: Orientation) -> DirectionTable:
        return DirectionTable.fixed(view, *as_tuple(self.directions))


@ludeme("directions")
class RelativeDirections(DirectionRule):
    """Directions turned from the way the piece faces, among those of the relation `of`.

    `SameDirection` and `OppositeDirection` are relative to the last move instead.
    """

    directions: Kept[Relative | tuple[Relative, ...] | None] = None
    of: Named[Fixed[Relation | None]] = None
    by_site: Named[Fixed[bool | None]] = None

    idioms = (
        ("(directions {FL FR})", Feature.FACING),
        ("(directions {Forward Leftward Rightward})", Feature.FACING),
    )
    english = (
        "{directions:ways|straight forward}[, counting only steps made {of:ways}][{by_site?}, among the "
        "directions that its $site has]"
    )

    def table(self, code: Code, view: SiteView, site: Value, orientation: Orientation) -> DirectionTable:
        relatives = as_tuple(Relative.Forward if self.directions is None else self.directions)
        relation, by_site = self.of or Relation.Adjacent, bool(self.by_site)
        turns = [way for way in relatives if way not in OF_LAST_MOVE]
        table = DirectionTable.fixed(view)
        if turns:
            possible, facing = facings(view, site, orientation, relation, by_site, pieces_rotate(code))
            sets = (tuple(Turned(way, each, relation, by_site) for way in turns) for each in possible)
            table = DirectionTable(view, tuple(sets), facing)
        for way in (way for way in relatives if way in OF_LAST_MOVE):
            ends = code[LAST_FROM].value, code[LAST_TO].value
            origin, target = ends if way is Relative.SameDirection else ends[::-1]
            along = directions_toward(view, origin, target, relation)
            table = table.combined(along.changed(lambda parts: (First(parts),)), add)
        return table


@ludeme("directions")
class DirectionsBetween(DirectionRule):
    """The directions in which a straight line leads from one site through another."""

    kind: Fixed[SiteKind]
    from_: Named[Site]
    to: Named[Site]

    weight = 0

    def table(self, code: Code, view: SiteView, site: Value, orientation: Orientation) -> DirectionTable:
        found = directions_toward(code.on(self.kind), code.let(self.from_.emit(code)), self.to.emit(code))
        return DirectionTable(view, found.sets, found.choice)

    def in_english(self, say: Narrator) -> str:
        if say.reads(self.from_, "(last From)") and say.reads(self.to, "(last To)"):
            return "in the direction of the last move"
        return f"in the direction from {say.site(self.from_)} to {say.site(self.to)}"


@ludeme("directions Random")
class RandomDirections(DirectionRule):
    """`num` of the directions, drawn afresh each time."""

    among: Heading
    num: Named[Number]

    by_chance = True
    weight = 0
    english = "{among:ways} (only {num} of those directions, drawn at random)"

    def table(self, code: Code, view: SiteView, site: Value, orientation: Orientation) -> DirectionTable:
        wanted = code.let(self.num.emit(code))
        among = directions_from(code, self.among, view, site, orientation)
        board, sites = view.board, range(view.size)
        counts = [len(Merged(parts, ()).resolve(board, at)) for parts in among.sets for at in sites]
        most = max(counts, default=0)
        if most > _MOST_TO_PICK_FROM:
            raise self.unsupported(f"a choice among more than {_MOST_TO_PICK_FROM} directions")
        subsets = [bits for bits in range(1 << most) if bits.bit_count() <= max(wanted.high, 0)]
        count = code.let(code.table(counts)[among.choice * view.size + site])
        picked = code.variable(0, low=0)
        with code.loop() as done:
            done.go_unless(picked.bit_count() < minimum(wanted, count))
            picked.set(picked | 1 << chance_below(code, count))
        places = {bits: place for place, bits in enumerate(subsets)}
        place = code.let(code.table(places.get(bits, 0) for bits in range(subsets[-1] + 1))[picked])
        sets = tuple((Picked(parts, bits),) for parts in among.sets for bits in subsets)
        return DirectionTable(view, sets, among.choice * len(subsets) + place)


@ludeme("if")
class IfDirections(DirectionRule):
    """The first directions if the condition holds, and otherwise the second."""

    condition: Condition
    then: Heading
    otherwise: Heading

    weight = 0

    def in_english(self, say: Narrator) -> str:
        if say.facts.setup.players == 2 and say.reads(self.condition, "(is Mover P1)"):
            return say.fill(self, "({then:ways} for Player 1; {otherwise:ways} for Player 2)")
        return say.fill(self, "{otherwise:ways} (or, if {condition}, {then:ways} instead)")

    def table(self, code: Code, view: SiteView, site: Value, orientation: Orientation) -> DirectionTable:
        return lowered_ways(code, self, view)(code, site, orientation)


@ludeme("union")
class DirectionUnion(DirectionRule):
    """The directions in either list."""

    first: Heading
    second: Heading

    weight = 0
    english = "{first:ways} or {second:ways}"

    def table(self, code: Code, view: SiteView, site: Value, orientation: Orientation) -> DirectionTable:
        first = directions_from(code, self.first, view, site, orientation)
        second = directions_from(code, self.second, view, site, orientation)
        return first.combined(second, lambda one, other: (Merged(one, other),))


@ludeme("difference")
class DirectionDifference(DirectionRule):
    """The first directions without the second."""

    directions: Heading
    without: Heading

    weight = 0
    english = "{directions:ways} but not {without:ways}"

    def table(self, code: Code, view: SiteView, site: Value, orientation: Orientation) -> DirectionTable:
        kept = directions_from(code, self.directions, view, site, orientation)
        dropped = directions_from(code, self.without, view, site, orientation)
        return kept.combined(dropped, lambda one, other: (Without(one, other),))

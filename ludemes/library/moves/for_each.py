"""The same moves for each of several sites, numbers, players, levels or directions."""

from __future__ import annotations

from functools import partial

from engine import ir
from engine.machine import Sink, flagging
from engine.machine.geometry.facings import Orientation, facing_of_step
from engine.machine.play.results import each_player
from engine.wasm import Value, Variable, minimum
from ludemes.catalogue.declaration import Fixed, Kept, Named, ludeme
from ludemes.catalogue.tags import PlayTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted, plural, sentences, under
from ludemes.library.arguments import holds, values_of
from ludemes.library.base import (
    Condition,
    Effect,
    Kind,
    Moves,
    Number,
    NumbersGiven,
    Region,
    Site,
    Then,
)
from ludemes.library.clauses import Apply, Between, From, To
from ludemes.library.code import Code
from ludemes.library.directions import Heading, directions_from
from ludemes.library.numbers.stacks import StackDirection
from ludemes.library.quirks.stray_sites import levels_to_visit
from ludemes.library.roles import read_register


@ludeme("forEach Site")
class ForEachSite(Effect):
    """The moves for each site of a region, which they see as both `(site)` and `(to)`.

    If there are none, the moves of `noMoveYet`, without the `then`.
    """

    region: Region
    moves: Moves
    no_move_yet: Named[Fixed[Moves | None]] = None
    then: Then | None = None

    binds = {"moves": ("site", "to")}
    weight = 0.2

    def lower(self, code: Code) -> ir.Moves:
        return ir.ForSites(self.moves.lowered(code), ("site", "to"), self.region.lowered(code))

    def followed(self, code: Code, moves: ir.Moves) -> ir.Moves:
        if (fallback := self.no_move_yet) is None:
            return super().followed(code, moves)
        body = super().followed(code, self.moves.lowered(code))

        def offer(sink: Sink) -> None:
            offered = code.flag(0)
            last_site, last_to = code.variable(code.register("site")), code.variable(code.register("to"))
            with self.region.sites(code).each() as site, code.bind(site=site, to=site):
                last_site.set(site)
                last_to.set(site)
                body(code, flagging(offered, sink))
            with code.when(~offered), code.bind(site=last_site, to=last_to):
                fallback.generate(code, sink)

        return ir.Generate("(forEach Site)", offer, is_direct=False)

    def in_english(self, say: Narrator) -> str:
        loop = say.touring(say.description(self.region), self.moves, "site", "to")
        fallback = "" if self.no_move_yet is None else under("if that gives no move", say(self.no_move_yet))
        return sentences(loop, fallback)


@ludeme("value")
class CurrentValue(Number):
    """The number that a loop over numbers has reached."""

    sort = None
    reads = ("value",)
    weight = 0

    def emit(self, code: Code) -> Value:
        return read_register(code, "value", "(value)")

    def in_english(self, say: Narrator) -> str:
        return say.register("value")


@ludeme("forEach Value")
class ForEachValue(Effect):
    """The moves for each number of a list, which they see as `(value)`."""

    values: NumbersGiven
    moves: Moves
    then: Then | None = None

    binds = {"moves": ("value",)}
    weight = 0

    def lower(self, code: Code) -> ir.Moves:
        values = ir.Primitive("values", partial(values_of, code, self.values), source=self)
        return ir.ForNumbers(self.moves.lowered(code), ("value",), values)

    def in_english(self, say: Narrator) -> str:
        name, inner = say.counting()
        return say.looping(f"number {name} among {say(self.values)}", inner(self.moves))


@ludeme("forEach Value")
class ForEachValueBetween(Effect):
    """The moves for each number from `min` to `max`, which they see as `(value)`."""

    min: Named[Number]
    max: Named[Number]
    moves: Moves
    then: Then | None = None

    binds = {"moves": ("value",)}
    weight = 0

    def lower(self, code: Code) -> ir.Moves:
        def values() -> ir.Span:
            return ir.Span(code, code.let(self.min.emit(code)), code.let(self.max.emit(code) + 1))

        return ir.ForNumbers(
            self.moves.lowered(code), ("value",), ir.Primitive("values", values, source=self)
        )

    def in_english(self, say: Narrator) -> str:
        name, inner = say.counting()
        return say.looping(f"number {name} {say.fill(self, 'from {min} to {max}')}", inner(self.moves))


@ludeme("forEach Player")
class ForEachPlayer(Effect):
    """The moves for each player, which they see as `(player)`."""

    moves: Moves
    then: Fixed[Then | None] = None

    drops_then = True
    binds = {"moves": ("player",)}
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        with each_player(code) as player, code.bind(player=player):
            self.moves.generate(code, sink)

    def in_english(self, say: Narrator) -> str:
        return say.looping("player", say(self.moves))


@ludeme("forEach")
class ForEachListedPlayer(Effect):
    """The moves for each player in a list, which they see as `(player)`."""

    players: NumbersGiven
    moves: Moves
    then: Fixed[Then | None] = None

    drops_then = True
    binds = {"moves": ("player",)}
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        with values_of(code, self.players).each() as player, code.when(player.indexes(code.setup.shared + 1)):
            with code.bind(player=player):
                self.moves.generate(code, sink)

    def in_english(self, say: Narrator) -> str:
        return say.looping(f"player among {say.player(self.players)}", say(self.moves))


@ludeme("forEach Level")
class MovesForEachLevel(Effect):
    """Some moves for each `(level)` of the stack on a site, from the top down unless it says otherwise.

    As in Ludii, it leaves the `(level)` of a rule around it at the last level that it reached.
    """

    kind: Kind = None
    site: Site
    order: Fixed[StackDirection | None] = None
    moves: Moves
    then: Then | None = None

    side_effects = ir.Effects.FAULTS | ir.Effects.SETS_REGISTER
    binds = {"moves": ("level",)}
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        view, site = code.on(self.kind), code.let(self.site.emit(code))
        height = levels_to_visit(self, view, site)
        outer = code.registers.get("level")
        if outer is None:
            code.level_outlasts_rule = True
            code.check_unset_level()
        with code.range(height) as turn:
            with code.bind(level=turn if self.order is StackDirection.FromBottom else height - 1 - turn):
                if isinstance(outer, Variable):  # Ludii never restores it.
                    outer.set(code.register("level"))
                self.moves.generate(code, sink)

    def in_english(self, say: Narrator) -> str:
        order = ", from the bottom up" if self.order is StackDirection.FromBottom else ""
        return say.looping(f"level of the stack on {say.site(self.site)}{order}", say(self.moves))


@ludeme("forEach Direction", PlayTag.STEP)
class ForEachDirection(Effect):
    """Some moves for each site, as `(to)`, that is in range along the directions: one step away by default.

    A line ends at the first site that `to` does not allow. Inside another such loop, relative directions start
    from the way that the outer one went.
    """

    from_: Fixed[From | None] = None
    direction: Heading | None = None
    between: Kept[Between | None] = None
    body: To | Moves
    then: Then | None = None

    binds = {"body": ("to",)}
    reads = ("from",)
    uses = {"from_": ("kind", "where"), "between": ("range", "if_")}
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        start, between = self.from_ or From(), self.between or Between()
        if isinstance(self.body, To):
            self.warn_unused_in(code, self.body, ("if_", "apply"))
            self.warn_unused_in(code, self.body.apply, ("effect",))
        test, moves = self._test_and_moves()
        if moves is None:
            self.warn(code, "(forEach Direction ...) has no moves to give")
            return
        view, origin = code.on(start.kind), start.site(code)
        with code.when(view.on_board(origin)):
            origin, (least, most) = view.narrow(origin), between.bounds(code, 1, 1)
            came_from = code.register("from")
            facing = facing_of_step(view, came_from, code.register("to")) if "to" in code.registers else None
            directions = directions_from(
                code, self.direction, view, origin, Orientation(view.what(came_from), facing)
            )
            with directions.rays(origin).each() as ray, code.block() as stopped:
                with code.range(minimum(ray.length, most)) as place:
                    site, near = code.let(ray[place]), code.let(place + 1 < least)
                    with code.when(near), code.bind(between=site):
                        stopped.go_unless(holds(code, between.if_))
                    with code.bind(to=site):
                        stopped.go_unless(holds(code, test))
                        with code.when(~near):
                            moves.generate(code, sink)

    def _test_and_moves(self) -> tuple[Condition | None, Moves | None]:
        if isinstance(self.body, Moves):
            return None, self.body
        return self.body.if_, (self.body.apply or Apply()).effect

    def in_english(self, say: Narrator) -> str:
        between, (test, moves) = self.between or Between(), self._test_and_moves()
        steps = counted("1" if between.range is None else say(between.range), "step")
        noun = f"{say.head} {steps} {say.line(self.direction)} from {(self.from_ or From()).subject(say)}"
        if between.if_ is not None:
            noun += f" (passing only over {plural(say.such(say.head, between.if_, 'between'))})"
        noun = say.such(noun, test, "to")
        return say.touring(noun, moves, "to") if moves else "do nothing"

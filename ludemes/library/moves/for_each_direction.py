"""Moves for each site in some directions."""

from __future__ import annotations

from engine.machine import Sink
from engine.machine.geometry.facings import Orientation, facing_of_step
from engine.wasm import minimum
from ludemes.catalogue.declaration import Fixed, Kept, ludeme
from ludemes.catalogue.tags import PlayTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import counted, plural
from ludemes.library.base import Condition, Effect, Moves, Then, holds
from ludemes.library.clauses import Apply, Between, From, To
from ludemes.library.code import Code
from ludemes.library.directions import Heading, directions_from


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

"""Putting pieces down along a line of sight."""

from __future__ import annotations

from engine.board import Direction
from engine.machine import OFF, Candidates, DirectionTable, Landing, MoveDraft, Sink
from engine.machine.fast.ray_masks import RayMasks, first_sites
from engine.machine.pieces.actions import add_piece
from engine.machine.play.last_move import kind_flags
from engine.machine.play.moves import once_a_target
from engine.wasm import Row, Value, as_value
from ludemes.catalogue.declaration import Fixed, Kept, ludeme
from ludemes.catalogue.tags import PlayTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import plural
from ludemes.library.arguments import holds
from ludemes.library.base import NonDecision, Then
from ludemes.library.clauses import Between, From, FromOneSite, PieceChoice, To, checked_piece
from ludemes.library.code import Code
from ludemes.library.moves.piece_move import places_from, report_move, site_before, write_passage
from ludemes.library.optimiser.condition_masks import ConditionMask, MaskCache, can_mask
from ludemes.library.optimiser.landing import landing_to_check, needs_vacancy


@ludeme("move Shoot", PlayTag.SHOOT)
class MoveShoot(FromOneSite):
    """Puts a piece anywhere along a clear straight line from where the last move ended."""

    piece: PieceChoice
    from_: Fixed[From | None] = None
    direction: Direction | None = None
    between: Fixed[Between | None] = None
    to: Kept[To | None] = None
    then: Then | None = None

    uses = {**FromOneSite.uses, "between": (), "to": ("if_",), "piece": ("pieces",)}
    weight = 0.1
    idioms = ('(move Shoot (piece "Dot0"))',)
    unspoken = ("between",)

    @property
    def _landing(self) -> Landing:
        return Landing.EMPTY if self.to is None or needs_vacancy(self.to.if_) else Landing.ANY

    def offer(self, code: Code, sink: Sink) -> None:
        origin, directions, what = self._aim(code)
        sink = once_a_target(directions.view, sink)
        with code.when(self._can_shoot(origin, directions, what)), directions.rays(origin).each() as ray:
            self._follow(code, ray, what, as_value(0), sink)

    def propose(self, code: Code) -> Candidates | None:
        if code.setup.board.wrap:
            return None  # A site with two routes would be drawn twice as often.
        origin, directions, what = self._aim(code)
        able = code.let(self._can_shoot(origin, directions, what))
        lines = RayMasks.of(
            directions, code.let(directions.view.narrow(origin * able)), range(directions.view.size)
        )
        clear = self._clear(code) if can_mask(code) and lines.can_be_masked else None
        obstacles = None if clear is None or clear.rules_out_none else (~clear).surely.settled()
        checked = clear is not None and clear.exact

        def offer(index: Value, sink: Sink) -> None:
            with lines.reach(index, obstacles, with_end=True) as (ray, place):
                self._follow(code, Row(ray.items, place + 1), what, place, sink, checked)

        return Candidates(lines.count * able, offer)

    def probe(self, code: Code, sink: Sink) -> None:
        clear = self._clear(code) if can_mask(code) and code.any_move_will_do else None
        if clear is None or not clear.exact:
            super().probe(code, sink)
            return
        origin, directions, what = self._aim(code)
        with code.when(self._can_shoot(origin, directions, what)):
            nearest = first_sites(directions, directions.view.narrow(origin))
            report_move(code, nearest & clear.surely, sink)

    def _clear(self, code: Code) -> ConditionMask:
        masks = MaskCache(code)
        return masks.emptiness() if self.to is None else masks.where(self.to.if_, "to")

    def _aim(self, code: Code) -> tuple[Value, DirectionTable, Value]:
        if self.to is not None and self.to.if_ is None:
            remedy = "or leave it out, to shoot over empty sites"
            raise self.to.error("a shot's (to ...) needs an `if:`", remedy)
        view, origin = self.origin(code)
        directions = DirectionTable.fixed(view, self.direction or Direction.Adjacent)
        return origin, directions, self.piece.number(code)

    def _can_shoot(self, origin: Value, directions: DirectionTable, what: Value) -> Value:
        return directions.view.on_board(origin) & (what >= 0)

    def _follow(
        self, code: Code, ray: Row, what: Value, nearest: Value, sink: Sink, checked: bool = False
    ) -> None:
        """Offers the shots along a ray, from the place `nearest` on. `(between)` is the site before `(to)`."""
        last, landing = nearest if checked else None, landing_to_check(code, self, self._landing)
        view, behind = self.view(code), code.variable(site_before(code, ray, last))
        with code.block() as blocked, places_from(code, ray, last) as place:
            site = code.let(ray[place])
            with code.bind(to=site, between=behind):
                blocked.go_unless(view.is_empty(site) if self.to is None else holds(code, self.to.if_))
            behind.set(site)

            def actions() -> None:
                write_passage(code, self, Row(ray.items, place))
                add_piece(code, view.slot(site), checked_piece(code, what), 1, OFF, landing=landing)

            with code.when(place >= nearest):
                sink(MoveDraft(actions, site, site, kind_flags(view, view)))

    def in_english(self, say: Narrator) -> str:
        origin = self.start.subject(say)
        clear = f"empty {say.head}" if self.to is None else self.to.landing(say)
        if self._landing is Landing.ANY:
            say.placing_rule()
        line = f"{say.line(self.direction)} from {origin}"
        where = "anywhere" if say.choosing else "everywhere"
        return f"place {say(self.piece)} {where} {line}, over and onto {plural(clear)}"


@ludeme("shoot")
class Shoot(MoveShoot, NonDecision):
    """Puts a piece on every site along clear straight lines."""

    weight = 0

"""Putting pieces down along a line of sight."""

from __future__ import annotations

from functools import partial

from engine import ir
from engine.board import Direction
from engine.machine import OFF, Landing, MoveDraft
from engine.machine.pieces.actions import add_piece
from engine.machine.play.last_move import kind_flags
from engine.wasm import Row, Value
from ludemes.catalogue.declaration import Fixed, Kept, ludeme
from ludemes.catalogue.tags import PlayTag
from ludemes.english.narrator import Narrator
from ludemes.english.prose import plural
from ludemes.library.base import NonDecision, Then
from ludemes.library.clauses import Between, From, FromOneSite, PieceChoice, To, checked_piece
from ludemes.library.code import Code
from ludemes.library.conditions.sites import IsEmpty
from ludemes.library.directions import lowered_ways
from ludemes.library.literals import INFINITY
from ludemes.library.moves.piece_move import write_passage
from ludemes.library.numbers.registers import ToSite
from ludemes.library.quirks.landing import landing_to_check, needs_vacancy

_ORIGIN, _PIECE = "origin of the shot", "piece to shoot"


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

    def lower(self, code: Code) -> ir.Moves:
        view, clear = (
            self.view(code),
            IsEmpty(kind=self.start.kind, site=ToSite()) if self.to is None else self.to.if_,
        )
        if clear is None:
            remedy = "or leave it out, to shoot over empty sites"
            raise (self.to or self).error("a shot's (to ...) needs an `if:`", remedy)

        def can_shoot() -> Value:
            self.check_origin(view, code.register(_ORIGIN))
            return view.on_board(code.register(_ORIGIN)) & (code.register(_PIECE) >= 0)

        lines = view, ir.Register(_ORIGIN), lowered_ways(code, self.direction, view)
        anywhere = Between().lowered_bounds(code, 0, INFINITY)
        shots = ir.Slides(*lines, anywhere, clear.lowered(code), partial(self._shot, code), lags=True)
        values = {_ORIGIN: self.start.lowered_site(code), _PIECE: self.piece.lowered_one(code)}
        return ir.Let(ir.When(shots, ir.Primitive("can shoot", can_shoot)), values)

    def _shot(self, code: Code, ends: ir.Ends, passed: Row) -> MoveDraft:
        view, site, what = self.view(code), ends[1], code.register(_PIECE)

        def actions() -> None:
            write_passage(code, self, passed)
            landing = landing_to_check(code, self, self._landing)
            add_piece(code, view.slot(site), checked_piece(code, what), 1, OFF, landing=landing)

        return MoveDraft(actions, site, site, kind_flags(view, view))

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

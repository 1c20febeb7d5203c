"""What the moves that take a piece across the board have in common."""

from __future__ import annotations

from functools import partial

from engine import ir
from engine.machine import OFF, Landing, MoveDraft, Trait
from engine.machine.pieces.actions import move_piece, move_stack
from engine.machine.play.last_move import both_levels, kind_flags, note_passed
from engine.wasm import Emit, Row, Value, as_value
from ludemes.catalogue.declaration import Feature
from ludemes.english.narrator import Narrator
from ludemes.library.arguments import lowered_if, number_or
from ludemes.library.base import Effect, Moves, Region
from ludemes.library.clauses import FromCurrentSite, To
from ludemes.library.code import Code
from ludemes.library.numbers.registers import FromSite
from ludemes.library.quirks.landing import landing_to_check, needs_vacancy
from ludemes.library.regions.of_moves import LastBetween, SitesPassed


class PieceMove(FromCurrentSite):
    """A move of the piece on one site."""

    binds = {"to": ("from",)}
    uses = {"from_": ("kind", "where", "if_"), "to": ("if_", "apply")}
    offers = (Feature.MOVEMENT,)

    def lower(self, code: Code) -> ir.Moves:
        view, moves = self.view(code), ir.when(lowered_if(code, self.start.if_), self.lower_paths(code))
        return ir.Leaving(moves, view, self.start.lowered_site(code), partial(self.check_origin, view))

    def lower_paths(self, code: Code) -> ir.Moves:
        """The moves from the site in "from", which is on the board."""
        raise NotImplementedError

    def draft(
        self, code: Code, ends: tuple[Value, Value], before: Emit, passed: Row | None = None
    ) -> MoveDraft:
        """The piece moves, after some other actions."""
        view = self.view(code)
        slots, level = [view.slot(site) for site in ends], self.level(code, ends[0])

        def actions() -> None:
            before()
            if passed is not None:
                write_passage(code, self, passed)
            if self.whole_stack:
                move_stack(code, *slots)
            else:
                move_piece(code, *slots, level, landing=landing_to_check(code, self, self.landing))

        return MoveDraft(actions, *ends, kind_flags(view, view), levels=both_levels(code, level))

    @property
    def landing(self) -> Landing:
        return Landing.ANY

    @property
    def whole_stack(self) -> bool:
        return bool(getattr(self, "stack", None))

    def traits(self) -> Trait:
        return Trait.STACKS if self.whole_stack else Trait.NONE

    def level(self, code: Code, origin: Value) -> Value:
        """The level that the piece leaves. With `OFF` it is the top, and in a stack it loses its attributes."""
        is_read = "level" in self.uses["from_"] and code.setup.stacks and not self.whole_stack
        return number_or(code, self.start.level, OFF) if is_read else as_value(OFF)

    def moving_piece(self, say: Narrator) -> tuple[Narrator, str]:
        """How to word the rest of the move, and the English of the piece that makes it."""
        start, say = self.start, say.on(self.start.kind)
        to = getattr(self, "to", None)
        if to is None or not to.clears(say):
            say.landing_rule(self.landing)
        where = FromSite() if start.where is None or isinstance(start.where, Region) else start.where
        site, piece = say.site(where), say.piece_on(where)
        inner = say.naming(from_=site)
        piece = f"the whole stack on {site}" if self.whole_stack else "it" if piece == "the piece" else piece
        piece += say.fill(start, "[ (at level {level})]")
        return inner, piece if start.if_ is None else f"{piece} (only if {inner(start.if_)})"


def write_passage(code: Code, move: Moves, passed: Row) -> None:
    """Notes the sites that a move passes over, if any rule asks."""
    asked_of_last_move = code.symbols.of_type(LastBetween)
    if code.symbols.of_type(SitesPassed) or (asked_of_last_move and not isinstance(move, Effect)):
        with passed.each() as site:
            note_passed(code, site)


class ShortMove(PieceMove):
    """A move straight to one of a few sites that depend on the origin."""

    to: To

    @property
    def landing(self) -> Landing:
        return Landing.EMPTY if needs_vacancy(self.to.if_) else Landing.ANY

    def arrival(self, code: Code, ends: ir.Ends) -> MoveDraft:
        return self.draft(code, ends, partial(self.to.write, code))

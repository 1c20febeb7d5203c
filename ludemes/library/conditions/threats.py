"""Whether another player could move onto a piece."""

from __future__ import annotations

from functools import partial

from engine import ir
from engine.machine import FixedSites, Sites, one_site, owner_of
from engine.machine.play.results import each_player
from engine.machine.state.fields import MOVER, WHAT, WHO
from engine.wasm import FALSE, Value
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.catalogue.tags import WinTag
from ludemes.english.narrator import Narrator
from ludemes.library.base import Condition, Kind, Moves, PieceNumber, Region, Site
from ludemes.library.code import Code
from ludemes.library.numbers.where import WherePiece
from ludemes.library.quirks.questions import as_threats
from ludemes.library.quirks.stray_sites import expect_site


@ludeme("is Threatened", WinTag.CHECKMATE)
class IsThreatened(Condition):
    """Another player has a move onto the piece: where it is, or if it stood on any of the sites given.

    With no piece, it asks about whatever is on the sites, or on the board. The others use `moves`, or else the
    play rule. While their moves are searched, nothing counts as threatened.
    """

    piece: PieceNumber | None = None
    kind: Kind = None
    at: Named[Site | None] = None
    in_: Named[Region | None] = None
    moves: Fixed[Moves | None] = None

    side_effects = ir.Effects.FAULTS | ir.Effects.FAKES_PIECE
    exclusive = (("at", "in_"),)
    weight = 0

    def emit(self, code: Code) -> Value:
        if ir.THREATENED in code.registers:
            return FALSE
        view, threatened = code.on(self.kind), code.flag(0)
        with code.block() as done:
            done.go_if(code.passing(ir.THREATENED))
            given = None if self.piece is None else code.let(self.piece.emit(code))
            if given is not None:
                done.go_if(given < 1)
            with self._sites(code).each() as site, code.when(site >= 0):
                expect_site(self, view, site)
                what = code.let(view.what(site)) if given is None else given
                with code.when(what != 0):
                    threatened.set(self._ask(code, site, what))
                    done.go_if(threatened)
        return code.let(threatened)

    def _sites(self, code: Code) -> Sites:
        if self.in_ is not None:
            return self.in_.sites(code)
        if self.at is not None:
            return one_site(code, self.at.emit(code))
        if self.piece is not None:
            return one_site(code, WherePiece(piece=self.piece, place=self.place).emit(code))
        return FixedSites(code, range(code.on(self.kind).size))

    def _ask(self, code: Code, site: Value, what: Value) -> Value:
        search = partial(self._search, code)
        if self.moves is not None:
            return search(site, what)
        shared = code.function((ir.THREATENED, self.kind, self.piece is None), search, 2, returns=True)
        return code.result_of(shared, site, what, low=0, high=1)

    def _search(self, code: Code, site: Value, what: Value) -> Value:
        message = "(is Threatened ...) names a piece that does not exist"
        what = code.checked(what, len(code.setup.pieces), message)
        slot, owner = code.let(code.on(self.kind).slot(site)), code.let(owner_of(code, what))
        unowned = ~(owner - 1).indexes(code.setup.players)
        code.quirk_if(unowned, "(is Threatened ...) asks about a piece that is no player's")
        searching, reached = code.passing(ir.THREATENED), code.flag(1)
        real_what, real_who = code.let(code[WHAT][slot]), code.let(code[WHO][slot])
        code[WHAT][slot], code[WHO][slot] = what, owner
        searching.set(1)
        with code.pretending(code.mover, owner if self.piece is None else code.next, owner):
            with code.block() as found, code.bind(**{ir.THREATENED: site}):
                with each_player(code) as enemy, code.when(enemy != owner):
                    code[MOVER].set(enemy)
                    if self.moves is None:
                        code.rules.reach(site, found)
                    else:
                        ir.SomeOnto(as_threats(code, self.moves), site)(code, lambda _: found.go())
                reached.set(0)
        searching.set(0)
        code[WHAT][slot], code[WHO][slot] = real_what, real_who
        return code.let(reached)

    def in_english(self, say: Narrator) -> str:
        piece = say.piece_on(self.at) if self.at else "any piece"
        if self.piece is not None:
            piece = say.piece(self.piece)
            if self.at is not None:
                standing = say.subject(self.at)
                alike = all(
                    getattr(self.at, key, 0) == getattr(self.piece, key, 1) for key in ("name", "who")
                )
                is_itself = standing != say.site(self.at) and alike
                piece = standing if is_itself else f"{piece} on {say.site(self.at)}"
        say.define("under attack", "another player, if it were their turn, could move a piece onto it")
        where = "" if self.in_ is None else f" on {say.any(self.in_)}"
        how = "" if self.moves is None else f" by a player who could {say.choice(self.moves)}"
        return f"{piece}{where} {say.yes('is', 'is not')} under attack{how}"

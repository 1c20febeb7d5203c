"""Pieces that change places, or sides."""

from __future__ import annotations

from engine.board import SiteKind
from engine.machine import FixedSites, MoveDraft, Sink, SiteView, owner_of
from engine.machine.pieces.actions import add_piece, move_piece, remove_piece
from engine.machine.pieces.piece_order import each_owned_site
from engine.machine.pieces.quirks import note_exchange
from engine.machine.state.fields import ATTRIBUTES
from engine.wasm import Value, as_value, choose
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.catalogue.tags import PlayTag
from ludemes.english.narrator import Narrator
from ludemes.library.base import Kind, Moves, NonDecision, PlayerNumber, Region, Site, Then, sites_of
from ludemes.library.code import Code
from ludemes.library.numbers.history import LastFrom, LastTo
from ludemes.library.optimiser.piece_order import order_shows
from ludemes.library.quirks.stray_sites import expect_site
from ludemes.library.roles import Role, player_number


@ludeme("move Swap Pieces", PlayTag.SWAP)
class MoveSwapPieces(Moves):
    """Exchanges the pieces on two cells, by default the ends of the last move."""

    first: Site | None = None
    second: Site | None = None
    then: Then | None = None

    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        if code.setup.board.kind is not SiteKind.Cell:
            raise self.unsupported("a board that is not played on its cells")
        cells = code.on()
        first, second = (
            code.let((self.first or LastFrom()).emit(code)),
            code.let((self.second or LastTo()).emit(code)),
        )

        for site in (first, second):
            expect_site(self, cells, site, least=0)

        def actions() -> None:
            note_exchange(code, cells.slot(first), cells.slot(second))
            move_piece(code, cells.slot(first), cells.slot(second))
            add_piece(code, cells.slot(first), cells.what(second), 1, landing=None)

        sink(MoveDraft(actions, first, second))

    def in_english(self, say: Narrator) -> str:
        return f"exchange {say.piece_on(self.first or LastFrom())} with {say.piece_on(self.second)}"


@ludeme("swap Pieces")
class SwapPieces(MoveSwapPieces, NonDecision):
    """Exchanges the pieces on two cells, as part of another rule."""


@ludeme("take Control")
class TakeControl(NonDecision):
    """Turns one player's pieces, everywhere or on some sites, into another's pieces of the same kinds."""

    of: Named[Role | PlayerNumber]
    by: Named[Role | PlayerNumber]
    at: Named[Fixed[Site | None]] = None
    to: Named[Fixed[Region | None]] = None
    kind: Kind = None
    then: Then | None = None

    exclusive = (("at", "to"),)
    weight = 0
    english = "turn {of:whose} pieces[ on {at}][ on {to}] into {by:whose} pieces of the same kinds"

    def offer(self, code: Code, sink: Sink) -> None:
        if not isinstance(self.of, Role):
            self.warn(code, "Ludii fails on (take Control ...) unless `of:` is a role")
        view, where = code.on(self.kind), self.at or self.to
        taker, owner = code.let(player_number(code, self.by)), code.let(player_number(code, self.of))
        everywhere = FixedSites(code, [*range(view.size), *code.setup.hand_sites])
        sites = everywhere if where is None else sites_of(code, where)

        def owned(holder: Value) -> Value:
            return (holder == owner) | (self.of is Role.All)

        def take(site: Value) -> None:
            what = code.let(_counterpart(code, view.what(site), taker))
            with code.when(what):
                sink(MoveDraft(lambda: _replace(view, site, what), site, site))

        if order_shows(code, self):
            with each_owned_site(code, owned) as site, code.when(sites.contains(site)):
                take(site)
            return
        with sites.each() as site, code.range(view.height(site)) as level:
            held = code.let(view.what(site, level))
            with code.when((held != 0) & owned(owner_of(code, held))):
                take(site)


def _counterpart(code: Code, what: Value, player: Value) -> Value:
    """The player's piece of the same kind, or 0."""
    pieces, owners = code.setup.pieces, code.setup.shared + 1
    numbers = {(piece.kind, piece.owner): number for number, piece in reversed(list(enumerate(pieces)))}
    table = code.table(numbers.get((piece.kind, owner), 0) for piece in pieces for owner in range(owners + 1))
    return table[what * (owners + 1) + choose(player.indexes(owners), player, owners)]


def _replace(view: SiteView, site: Value, what: Value) -> None:
    code = view.code
    count = as_value(1) if code.setup.stacks else view.count(site)
    remove_piece(code, view.slot(site))
    add_piece(code, view.slot(site), what, count, *(view.read(field, site) for field in ATTRIBUTES))

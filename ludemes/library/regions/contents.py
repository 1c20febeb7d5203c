"""Sites picked out by what is on them, or by what was when the game began."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from engine.board import SiteKind
from engine.machine import (
    OFF,
    CodeGen,
    Event,
    Field,
    FieldShape,
    FixedSites,
    Sites,
    SiteView,
    indexed_sites,
    owner_of,
)
from engine.machine.core.site_view import each_stacked_piece
from engine.machine.pieces.large_pieces import with_covered
from engine.machine.pieces.owned_list import each_entry, is_stale
from engine.machine.sites import EmptySites
from engine.machine.sites.bitboards import Among, pieces_among
from engine.machine.state.fields import PIECE_STATE, WHAT, WHO
from engine.wasm import TRUE, U8, Array, Element, Value, as_value, choose
from ludemes.catalogue.declaration import Feature, Fixed, Named, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an, inflected, plain, series
from ludemes.library.arguments import as_tuple
from ludemes.library.base import Kind, Number, PieceKind, PieceNumber, Region
from ludemes.library.clauses import PieceChoice
from ludemes.library.code import Code
from ludemes.library.containers import BOARD, container_number, container_sites
from ludemes.library.quirks.piece_order import list_may_go_stale
from ludemes.library.roles import Player, Role, includes, owned_by, player_number

_THERE, _GONE = 1, 2


@ludeme("sites Empty")
class SitesEmpty(Region):
    """The sites with nothing on them: of the board, or of the hand with this number, counting from 1."""

    kind: Kind = None
    container: Fixed[Number | None] = None

    weight = 0
    english = "empty @[ of {container:container}]"

    def sites(self, code: Code) -> Sites:
        view = code.on(self.kind)
        number = as_value(BOARD) if self.container is None else container_number(code, self.container, self)
        if number.constant == BOARD:
            return EmptySites(view)
        holder = code.on() if number.low > BOARD else view
        return container_sites(view, number).where(holder.is_empty)


def _listed_slots(code: Code, fits: Callable[[Value, Value], Value]) -> Array:
    """For each slot, whether Ludii's list has such a piece there: `_THERE` if it is, and `_GONE` if it has left."""
    flags = code.zeroed(U8, code.setup.wall, (0, _THERE | _GONE))
    with each_entry(code) as (what, slot, level), code.when(fits(what, owner_of(code, what))):
        flags[slot] |= choose(is_stale(code, what, slot, level), _GONE, _THERE)
    return flags


@ludeme("sites Occupied")
class SitesOccupied(Region):
    """The sites with a piece of this owner, and of these kinds. Hands count on a board played on cells.

    In a stack the piece may be at any level, but the top one must be the owner's too, unless `top:False`.
    With `container:"Board"`, a large piece occupies all that it covers.
    """

    by: Named[Player | Role]
    container: Named[Fixed[Number | str | None]] = None
    component: Named[Fixed[PieceKind | PieceNumber | None]] = None
    components: Named[Fixed[tuple[PieceKind, ...] | None]] = None
    top: Named[Fixed[bool | None]] = None
    on: Named[Kind] = None

    exclusive = (("component", "components"),)
    weight = 0.3

    def sites(self, code: Code) -> Sites:
        container = self._container(code)
        view, places = self._places(code, container)
        piece = code.let(self.component.emit(code)) if isinstance(self.component, Number) else None
        kinds = (self.component,) if isinstance(self.component, str) else as_tuple(self.components)
        # With kinds of piece, Ludii takes any other role for one player's number.
        several = self.by in (Role.All, Role.Enemy, Role.NonMover) if kinds else isinstance(self.by, Role)
        player = None if several else code.let(player_number(code, self.by))
        named = [False, *(not kinds or each.kind in kinds for each in code.setup.pieces[1:])]
        if kinds and isinstance(self.by, Player):
            self.warn(code, "Ludii fails on (sites Occupied ...) of a kind of piece unless `by:` is a role")
        if not any(named):
            self.warn(code, f"there is no piece of the kind {' or '.join(kinds)}")
        by_piece = code.symbols.lays_out_unowned

        def owned(owner: Value) -> Value:
            return includes(code, self.by, code.let(owner)) if player is None else owner == player

        def fits(what: Value, owner: Value) -> Value:
            return code.table(named)[what] & (TRUE if piece is None else what == piece) & owned(owner)

        heeds_top, stale = code.setup.stacks and self.top is not False, list_may_go_stale(code)
        by_top = not (code.setup.stacks or stale) or (heeds_top and not kinds and piece is None)
        listed = None if by_top or not stale else _listed_slots(code, fits)

        def occupied(site: Value) -> Value:
            if by_top:
                what = code.let(view.what(site))
                return fits(what, owner_of(code, what) if by_piece else view.who(site))
            found = code.flag(0)
            if listed is not None:
                flags = code.let(listed[view.slot(site)])
                code.quirk_if(flags == _GONE, "(sites Occupied ...) finds a piece that has left its place")
                found.set(flags != 0)
            else:
                with each_stacked_piece(view, site) as (_, what):
                    found.set(fits(what, owner_of(code, what)) | found)
            return code.let(found & (owned(view.who(site)) if heeds_top else TRUE))

        owners = owned_by(code, WHO, self.by) if player is None else Among(WHO, (player,))
        if by_piece and owners is not None:
            owners = replace(owners, field=WHAT, of_owner=True)
        exactly = [] if piece is None else [Among(WHAT, (piece,))]
        found = places.holding(view, occupied, pieces_among(named), owners if by_top else None, *exactly)
        return with_covered(code, found) if container.constant == BOARD else found

    def _container(self, code: Code) -> Value:
        """-1 stands for all of them."""
        if self.container is None:
            return as_value(OFF)
        return container_number(code, self.container, self, self.by if isinstance(self.by, Role) else None)

    def _places(self, code: Code, container: Value) -> tuple[SiteView, Sites]:
        view = code.on(self.on)
        anywhere = [*range(view.size), *(code.setup.hand_sites if view.kind is SiteKind.Cell else ())]
        choices = [anywhere, range(view.size), *(hand.sites for hand in code.setup.hands)]
        places = indexed_sites(code, choices, container + 1)
        in_hand = container.low > BOARD or (isinstance(self.container, str) and self.container != "Board")
        return code.on() if in_hand else view, places

    def in_english(self, say: Narrator) -> str:
        kinds = (self.component,) if isinstance(self.component, str) else as_tuple(self.components)
        piece = an(say.owned(plain(series(kinds, "or")) if kinds else "piece", self.by))
        if isinstance(self.component, Number):
            piece += f", namely {say.piece(self.component)}"
        if say.facts.setup.stacks or self.top is False:
            piece += " at any level" if self.top is False else " on top"
        if self.container is None and say.kind is SiteKind.Cell and say.facts.has("hand"):
            piece += " (hands included)"
        where = "" if self.container is None else f" of {say.container(self.container)}"
        return f"{say.head}{where} that {inflected('holds', 'hold')} {piece}"


@ludeme("sites State")
class SitesInState(Region):
    """The sites of the board that have this state."""

    kind: Kind = None
    state: Number

    wants = (Feature.STATES,)
    weight = 0
    english = "@ in state {state}"

    def sites(self, code: Code) -> Sites:
        view, state = code.on(self.kind), code.let(self.state.emit(code))
        # Whatever the kind of site, Ludii looks at as many as the board has of its own kind.
        sites = range(min(view.size, len(code.setup.board)))
        return FixedSites(code, sites).holding(
            view, lambda site: view.state(site) == state, Among(PIECE_STATE, (state,))
        )


def _note_start(code: CodeGen) -> None:
    with code.range(len(code.setup.board)) as site:
        code[_AT_START][site] = code[WHAT][site]


_AT_START: Field = Field(
    "opening pieces",
    lambda setup: FieldShape(Element.holding(0, len(setup.pieces)), [0] * len(setup.board)),
    {Event.SET_UP: _note_start},
)


@ludeme("sites Start")
class SitesStart(Region):
    """The sites of the board on which this piece stood, or was on top, when the game began."""

    piece: Fixed[PieceChoice]

    wants = (Feature.PIECES,)
    uses = {"piece": ("pieces",)}
    weight = 0
    english = "@ where {piece} stood at the start"

    def sites(self, code: Code) -> Sites:
        if isinstance(self.piece.pieces, tuple):
            self.warn(code, "(sites Start ...) is empty for a list of pieces")
            return FixedSites(code, ())
        what, start = code.let(self.piece.number(code)), code[_AT_START]
        if what.constant in range(1, len(code.setup.pieces)) and not isinstance(self.piece.pieces, str):
            self.warn(code, "Ludii cannot load (sites Start ...) of a fixed number: give the piece's name")
        view = code.on()
        board = FixedSites(code, range(view.size))
        return board.where(lambda site: (what > 0) & (start[view.narrow(site)] == what))

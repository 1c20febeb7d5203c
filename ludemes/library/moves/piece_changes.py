"""Changing one piece for another: promote, flip, swap Pieces and take Control."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.board import SiteKind
from engine.machine import OFF, FixedSites, MoveDraft, Sink, SiteView
from engine.machine.pieces.actions import add_piece, move_piece, promote_piece, remove_piece, set_attribute
from engine.machine.pieces.piece_order import each_owned_site
from engine.machine.pieces.quirks import note_exchange
from engine.machine.play.last_move import kind_flags
from engine.machine.state.fields import ATTRIBUTES, PIECE_STATE, PIECE_VALUE, ROTATION
from engine.machine.state.setup import PieceType
from engine.wasm import Label, Value, as_value, choose
from ludemes.catalogue.declaration import Fixed, Named, ludeme
from ludemes.catalogue.tags import CaptureTag, ConceptTag, PlayTag, Tag, Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an, series
from ludemes.library.arguments import as_tuple, row_of, sites_of
from ludemes.library.base import Kind, Moves, NonDecision, Number, PlayerNumber, Region, Site, Then
from ludemes.library.clauses import PieceChoice, checked_piece
from ludemes.library.code import Code
from ludemes.library.numbers.last_move import LastFrom, LastTo
from ludemes.library.numbers.registers import ToSite
from ludemes.library.quirks.stray_sites import expect_board_site, expect_site
from ludemes.library.roles import Player, Role, player_number


class Conversion(Moves):
    """Changes the piece on a site, which is `(to)` by default."""

    site: Site | None

    def needs(self) -> tuple[str, ...]:
        return ("to",) if self.site is None else ()

    def refined(self, tag: Tag) -> Tag | None:
        """What is done to the piece that moves is no capture."""
        is_own = self.site is not None and Topic.MOVED_PIECE in self.site.tags
        return None if is_own and tag is CaptureTag.CONVERT else tag


@ludeme("move Promote", PlayTag.PROMOTE)
class MovePromote(Conversion):
    """Changes the piece on a site, `(to)` by default, into any of these.

    With an owner, a name stands for that player's first piece that has it in its own name.
    """

    kind: Kind = None
    site: Fixed[Site | None] = None
    piece: Fixed[PieceChoice]
    owner: Fixed[Player | Role | None] = None
    then: Then | None = None

    uses = {"piece": ("pieces",)}
    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        view, site = code.on(self.kind), code.let((self.site or ToSite()).emit(code))
        expect = expect_site if view.kind is SiteKind.Cell else expect_board_site
        expect(self, view, site, least=None)
        with code.when(site >= 0), code.block() as done:
            given: tuple[str | Number, ...] = as_tuple(self.piece.pieces)
            numbers = [code.let(self._number(code, piece, done)) for piece in given]
            with row_of(code, numbers).each() as what:
                actions = partial(promote_piece, code, view.slot(site), checked_piece(code, what))
                sink(MoveDraft(actions, site, site, kind_flags(view, view)))

    def _number(self, code: Code, piece: str | Number, done: Label) -> Value:
        names = [known.name for known in code.setup.pieces]
        if isinstance(piece, str):
            if self.owner is not None:
                return self._owned(code, self.owner, [piece], as_value(0))
            return as_value(names.index(piece) if piece in names else OFF)
        number = code.let(piece.emit(code))
        if isinstance(self.piece.pieces, tuple):
            return number
        done.go_if(number < 1)
        if self.owner is None:
            return number
        return self._owned(code, self.owner, names, checked_piece(code, number))

    def _owned(self, code: Code, owner: Player | Role, names: list[str], index: Value) -> Value:
        player = code.let(player_number(code, owner))
        return _owners_piece(code, player, names, index, lambda piece, name: name in piece.name)

    def in_english(self, say: Narrator) -> str:
        given: tuple[str | Number, ...] = as_tuple(self.piece.pieces)
        names = [say.first_kind(each) for each in given if isinstance(each, str)]
        into = say.piece(self.piece.pieces)
        if self.owner is not None and len(names) == len(given):
            into = an(say.owned(series(names, "or"), self.owner))
        elif self.owner is not None:
            into += f", in {say.whose(self.owner)} colour"
        return f"turn {say.piece_on(self.site or ToSite())} into {into}"


@ludeme("promote", CaptureTag.CONVERT, ConceptTag.PromotionEffect)
class Promote(MovePromote, NonDecision):
    """Changes the piece on a site into another."""


@ludeme("flip", CaptureTag.CONVERT)
class Flip(Conversion, NonDecision):
    """Changes the state of the piece on a site, `(to)` by default, as its `flips` say. A stack is turned over."""

    kind: Kind = None
    site: Site | None = None
    then: Then | None = None

    weight = 0

    def offer(self, code: Code, sink: Sink) -> None:
        view, site = code.on(self.kind), code.let((self.site or ToSite()).emit(code))
        expect_site(self, view, site)
        height = code.let(view.height(site))
        can_flip = code.table(piece.flips is not None for piece in code.setup.pieces)[view.what(site)]

        def actions() -> None:
            with code.when(height > 1):
                _turn_over(code, view, site, height)
            with code.otherwise():
                state = _flipped(code, view.what(site), view.state(site))
                set_attribute(code, view.slot(site), OFF, state, field=PIECE_STATE)

        with code.when((height > 1) | can_flip):
            sink(MoveDraft(actions, site, site))

    def in_english(self, say: Narrator) -> str:
        return f"flip {say.piece_on(self.site or ToSite())}"


def _flipped(code: Code, what: Value, state: Value) -> Value:
    what, state = code.let(what), code.let(state)
    pairs = [piece.flips or (0, 0) for piece in code.setup.pieces]
    one, other = (code.table(states)[what] for states in zip(*pairs, strict=True))
    return choose(state == one, other, choose(state == other, one, state))


def _turn_over(code: Code, view: SiteView, site: Value, height: Value) -> None:
    if not code.setup.stacks:
        return
    with code.range(height):
        remove_piece(code, view.slot(site))
    with code.range(height) as depth:
        level = code.let(height - 1 - depth)
        what = code.let(view.what(site, level))
        state = code.let(_flipped(code, what, view.state(site, level)))
        kept = (code.let(view.read(field, site, level)) for field in (ROTATION, PIECE_VALUE))
        add_piece(code, view.slot(site), what, 1, state, *kept)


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
        first = code.let((self.first or LastFrom()).emit(code))
        second = code.let((self.second or LastTo()).emit(code))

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

        with each_owned_site(code, owned) as site, code.when(sites.contains(site)):
            what = code.let(_counterpart(code, view.what(site), taker))
            with code.when(what):
                sink(MoveDraft(lambda: _replace(view, site, what), site, site))


def _counterpart(code: Code, what: Value, player: Value) -> Value:
    """The player's piece of the same kind, or 0."""
    kinds = [piece.kind for piece in code.setup.pieces]
    return _owners_piece(code, player, kinds, what, lambda piece, kind: piece.kind == kind)


def _owners_piece(
    code: Code, player: Value, names: list[str], index: Value, fits: Callable[[PieceType, str], bool]
) -> Value:
    """The player's first piece that fits one of some names, or 0 if they have none."""
    pieces, owners = list(enumerate(code.setup.pieces))[1:], code.setup.shared + 1
    table = code.table(
        next((number for number, piece in pieces if fits(piece, name) and piece.owner == owner), 0)
        for name in names
        for owner in range(owners + 1)
    )
    return table[index * (owners + 1) + choose(player.indexes(owners), player, owners)]


def _replace(view: SiteView, site: Value, what: Value) -> None:
    code = view.code
    count = as_value(1) if code.setup.stacks else view.count(site)
    remove_piece(code, view.slot(site))
    add_piece(code, view.slot(site), what, count, *(view.read(field, site) for field in ATTRIBUTES))

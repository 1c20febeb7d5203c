"""Changing one piece into another."""

from __future__ import annotations

from functools import partial

from engine.board import SiteKind
from engine.machine import OFF, MoveDraft, Sink
from engine.machine.pieces.actions import promote_piece
from engine.machine.play.last_move import kind_flags
from engine.wasm import Label, Value, as_value, choose
from ludemes.catalogue.declaration import Fixed, ludeme
from ludemes.catalogue.tags import CaptureTag, ConceptTag, PlayTag, Tag, Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an, series
from ludemes.library.base import Kind, Moves, NonDecision, Number, Site, Then, as_tuple
from ludemes.library.clauses import PieceChoice, real_piece, row_of
from ludemes.library.code import Code
from ludemes.library.numbers.registers import ToSite
from ludemes.library.quirks.stray_sites import expect_board_site, expect_site
from ludemes.library.roles import Player, Role, player_number


@ludeme("move Promote", PlayTag.PROMOTE)
class MovePromote(Moves):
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

    def needs(self) -> tuple[str, ...]:
        return ("to",) if self.site is None else ()

    def offer(self, code: Code, sink: Sink) -> None:
        view, site = code.on(self.kind), code.let((self.site or ToSite()).emit(code))
        expect = expect_site if view.kind is SiteKind.Cell else expect_board_site
        expect(self, view, site, least=None)
        with code.when(site >= 0), code.block() as done:
            given: tuple[str | Number, ...] = as_tuple(self.piece.pieces)
            numbers = [code.let(self._number(code, piece, done)) for piece in given]
            with row_of(code, numbers).each() as what:
                actions = partial(promote_piece, code, view.slot(site), real_piece(code, what))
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
        return (
            number if self.owner is None else self._owned(code, self.owner, names, real_piece(code, number))
        )

    def _owned(self, code: Code, owner: Player | Role, names: list[str], index: Value) -> Value:
        """The owner's piece for one of some names, or 0 if they have none."""
        pieces, owners = list(enumerate(code.setup.pieces))[1:], code.setup.shared + 1
        table = code.table(
            next((number for number, piece in pieces if name in piece.name and piece.owner == player), 0)
            for name in names
            for player in range(owners + 1)
        )
        player = code.let(player_number(code, owner))
        return table[index * (owners + 1) + choose(player.indexes(owners), player, owners)]

    def in_english(self, say: Narrator) -> str:
        given: tuple[str | Number, ...] = as_tuple(self.piece.pieces)
        names = [say.first_kind(each) for each in given if isinstance(each, str)]
        into = say.piece(self.piece.pieces)
        if self.owner is not None:
            owned = len(names) == len(given)
            into = (
                an(say.owned(series(names, "or"), self.owner))
                if owned
                else f"{into}, in {say.whose(self.owner)} colour"
            )
        return f"turn {say.piece_on(self.site or ToSite())} into {into}"


@ludeme("promote", CaptureTag.CONVERT, ConceptTag.PromotionEffect)
class Promote(MovePromote, NonDecision):
    """Changes the piece on a site into another."""

    def refined(self, tag: Tag) -> Tag | None:
        """What is done to the piece that moves is no capture."""
        is_own = self.site is not None and Topic.MOVED_PIECE in self.site.tags
        return None if is_own and tag is CaptureTag.CONVERT else tag

"""The piece on a site: its owner, number, state, rotation and value. `(id ...)` numbers a piece by its name."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine import ir
from engine.board import SiteKind
from engine.machine import OFF, Field, SiteView
from engine.machine.state.fields import PIECE_STATE, PIECE_VALUE, ROTATION, WHAT, WHO
from engine.wasm import Value, as_value, choose
from ludemes.catalogue.declaration import Fixed, Ludeme, Named, Sort, ludeme, shared_fields
from ludemes.catalogue.tags import Topic
from ludemes.english.narrator import Narrator
from ludemes.english.prose import an
from ludemes.library.arguments import number_or
from ludemes.library.base import Kind, Number, PieceKind, PieceName, Rule, Site
from ludemes.library.code import Code
from ludemes.library.containers import container_names
from ludemes.library.quirks.stray_sites import expect_site
from ludemes.library.roles import Role, first_owned, player_number


@shared_fields
class PieceQuery(Number):
    """Reads something about the piece on a site."""

    kind: Kind = None
    at: Named[Site]
    level: Named[Fixed[Number | None]] = None

    only_looks = True

    def reading(self, code: Code, read: Callable[[SiteView, Value], Value], field: Field | None) -> ir.Read:
        """`field` has the answer for the top piece, on the board's own kind of site."""
        view = code.on(self.kind)
        is_plain = view.kind is code.setup.board.kind and self.level is None
        return ir.Read(self.at.lowered(code), partial(read, view), field if is_plain else None)


@ludeme("who")
class WhoAt(PieceQuery):
    """The owner of the piece on a site, or 0. In a stack, of the top piece unless a level is given.

    Hands are cells, so on a board of other sites `(who Cell ...)` is needed to see them.
    """

    sort = Sort.PLAYER

    def prepare(self, code: Code) -> None:
        if code.symbols.lays_out_unowned:
            self.warn(code, "the pieces that (set Count ...) lays out have no owner until they are moved")

    def lower(self, code: Code) -> ir.Expr:
        read = self.reading(code, partial(self._owner, code), WHO)
        return replace(read, sees_hands=code.on(self.kind).kind is SiteKind.Cell)

    def _owner(self, code: Code, view: SiteView, site: Value) -> Value:
        level = number_or(code, self.level, OFF)
        if self.level is not None or view.kind is SiteKind.Cell:
            expect_site(self, view, site, least=None if self.level is None else OFF)
        if view.kind is not SiteKind.Cell and level.constant == OFF and code.setup.hands:
            return view.who(code.let(choose(view.on_board(site), site, OFF)))
        return view.who(site, level)

    def in_english(self, say: Narrator) -> str:
        return f"the owner of {say.piece_on(self.at)}{say.fill(self, '[ at level {level}]')}"

    def equality_clause(self, say: Narrator, other: Ludeme | str) -> str | None:
        if say.reads(other, "0", "Neutral"):
            held = say.yes("holds no player's piece", "holds a player's piece")
        else:
            held = f"{say.yes('holds', 'does not hold')} {an(say.owned('piece', other))}"
        is_top = say.facts.setup.stacks and self.level is None
        where = " on top" if is_top else say.afresh().fill(self, "[ at level {level}]")
        return f"{say.site(self.at)} {held}{where}"


@ludeme("what")
class WhatAt(PieceQuery):
    """The number of the piece on a site, or 0. In a stack, of the bottom piece unless a level is given."""

    sort = Sort.PIECE

    def lower(self, code: Code) -> ir.Expr:
        def read(view: SiteView, site: Value) -> Value:
            expect_site(self, view, site)
            return view.what(site, number_or(code, self.level, 0))

        return self.reading(code, read, None if code.setup.stacks else WHAT)

    def in_english(self, say: Narrator) -> str:
        return f"a piece like {say.piece_on(self.at)}{self._level(say)}"

    def equality_clause(self, say: Narrator, other: Ludeme | str) -> str | None:
        site, subject = say.site(self.at), say.subject(self.at)
        if say.reads(other, "0") and self.level is None:
            return f"{site} {say.yes('is', 'is not')} empty"
        verb = say.yes("holds", "does not hold") if subject == site else say.yes("is", "is not")
        return f"{subject} {verb} {say.piece(other)}{self._level(say)}"

    def _level(self, say: Narrator) -> str:
        if self.level is None:
            return " at the bottom" * say.facts.setup.stacks
        if self.level.form == "topLevel" and getattr(self.level, "at", None) == self.at:
            return " on top"
        return f" at level {say.number(self.level)}"


class Attribute(PieceQuery):
    """Something that travels with a piece: of the top one in a stack, unless a level is given."""

    weight = 0

    def attribute(self, code: Code, field: Field, levels_in_hands: bool = False) -> ir.Expr:
        def read(view: SiteView, site: Value) -> Value:
            expect_site(self, view, site)
            level = number_or(code, self.level, OFF)
            return view.read(
                field, site, level if levels_in_hands else choose(view.in_hand(site), OFF, level)
            )

        return self.reading(code, read, field)


@ludeme("state")
class StateAt(Attribute):
    """The state of the piece on a site. In a hand, the level counts for nothing."""

    def lower(self, code: Code) -> ir.Expr:
        return self.attribute(code, PIECE_STATE)

    def in_english(self, say: Narrator) -> str:
        say.define("state", "a number that a piece carries with it; 0 unless a rule sets it")
        return say.fill(self, "the state of {at:piece_on}[ at level {level}]")


@ludeme("rotation")
class RotationAt(Attribute):
    """How far the piece on a site has been turned. In a hand, the level counts for nothing."""

    english = "the rotation of {at:piece_on}[ at level {level}]"

    def lower(self, code: Code) -> ir.Expr:
        return self.attribute(code, ROTATION)


@ludeme("value Piece", Topic.PIECE_VALUE)
class ValueAt(Attribute):
    """The value that a site's piece carries."""

    english = "the value of {at:piece_on}[ at level {level}]"

    def lower(self, code: Code) -> ir.Expr:
        return self.attribute(code, PIECE_VALUE, levels_in_hands=True)


@ludeme("id")
class PieceId(Number):
    """The number of the piece, or of the hand, with this name."""

    name: PieceName

    side_effects = ir.Effects.NONE
    sort = Sort.PIECE
    english = "{name}"

    def emit(self, code: Code) -> Value:
        for names in (container_names(code), [piece.name for piece in code.setup.pieces]):
            if self.name in names:
                return as_value(names.index(self.name))
        self.warn(code, f'there is no piece called "{self.name}", so its number is -1')
        return as_value(OFF)


@ludeme("id")
class OwnedId(Number):
    """The number of a player; or of their first piece with this in its name."""

    name: PieceKind | None = None
    who: Role

    side_effects = ir.Effects.NONE
    sort = None
    weight = 0
    words_any_sort = True

    def emit(self, code: Code) -> Value:
        player = code.let(player_number(code, self.who))
        if self.name is not None and self.who is Role.Player:
            self.warn(code, f'(id "{self.name}" Player) is the number of the player, not of a piece')
            return player
        return player if self.name is None else owned_piece(code, self, self.name, player)

    def in_english(self, say: Narrator) -> str:
        if self.name is not None:
            return an(say.owned(say.first_kind(self.name), self.who))
        if say.wanted in (None, Sort.PLAYER):
            return say.player(self.who)
        return say.numbered(f"{say.whose(self.who)} player number")


def owned_piece(code: Code, user: Rule, name: str, player: Value) -> Value:
    """The number of a player's first piece with this in its name, or `OFF`."""
    named = [(piece.owner, at) for at, piece in enumerate(code.setup.pieces[1:], 1) if name in piece.name]
    if not named:
        user.warn(code, f'no piece has "{name}" in its name, so its number is -1')
    return first_owned(code, named, player)


def attribute_given(code: Code, field: Field, amount: Number | None) -> Value:
    """A state, rotation or value to give to a piece, or `OFF` for none."""
    if amount is None:
        return as_value(OFF)
    code.need(field)
    return code.let(amount.emit(code))

"""What stands on a site, and what players have scored."""

from __future__ import annotations

from engine.machine.fields import PIECE_STATE, SCORE
from engine.machine.setup import OFF
from engine.wasm import Value, as_value, choose
from ludemes.catalogue.declaration import Feature, Fixed, Named, Sort, ludeme
from ludemes.library.code import Code
from ludemes.library.kinds import Kind, Number, PieceKind, PieceName, Site
from ludemes.library.roles import Player, Role, player_number


@ludeme("who")
class WhoAt(Number):
    """The owner of the piece on a site, or 0."""

    kind: Kind = None
    at: Named[Site]

    sort = Sort.PLAYER
    pending = ("level",)

    def emit(self, code: Code) -> Value:
        return code.on(self.kind).who(code.let(self.at.emit(code)))


@ludeme("what")
class WhatAt(Number):
    """The number of the piece on a site, or 0."""

    kind: Kind = None
    at: Named[Site]

    sort = Sort.PIECE
    pending = ("level",)

    def emit(self, code: Code) -> Value:
        return code.on(self.kind).what(code.let(self.at.emit(code)))


@ludeme("state")
class StateAt(Number):
    """The state of the piece on a site."""

    kind: Kind = None
    at: Named[Site]

    pending = ("level",)
    weight = 0

    def emit(self, code: Code) -> Value:
        return code.on(self.kind).state(code.let(self.at.emit(code)))


@ludeme("score")
class Score(Number):
    """A player's score."""

    who: Fixed[Player | Role]

    wants = (Feature.SCORES,)

    def emit(self, code: Code) -> Value:
        return code[SCORE][code.owner(player_number(code, self.who))]


@ludeme("id")
class PieceId(Number):
    """The number of the piece, or of the hand, with this name."""

    name: PieceName

    sort = Sort.PIECE

    def emit(self, code: Code) -> Value:
        containers = ["Board", *(hand.name for hand in code.setup.hands)]
        for names in (containers, [piece.name for piece in code.setup.pieces]):
            if self.name in names:
                return as_value(names.index(self.name))
        self.warn(code, f'there is no piece called "{self.name}", so its number is -1')
        return as_value(OFF)


@ludeme("id")
class OwnedId(Number):
    """The number of a player; or of their first piece with this in its name."""

    name: PieceKind | None = None
    who: Role

    sort = None
    weight = 0

    def emit(self, code: Code) -> Value:
        player = code.let(player_number(code, self.who))
        if self.name is None:
            return player
        numbers = [OFF] * (code.setup.shared + 2)
        for number, piece in reversed(list(enumerate(code.setup.pieces))[1:]):
            if self.name in piece.name:
                numbers[piece.owner] = number
        if set(numbers) == {OFF}:
            self.warn(code, f'no piece has "{self.name}" in its name, so its number is -1')
        last = len(numbers) - 1
        return code.table(numbers)[choose(player.indexes(last), player, last)]


def piece_state(code: Code, state: Number | None) -> Value:
    """A state to give to a piece, or `OFF` for none."""
    if state is None:
        return as_value(OFF)
    code.layout.place(PIECE_STATE)
    return code.let(state.emit(code))

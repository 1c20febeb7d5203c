"""The moves of each of a player's pieces."""

from __future__ import annotations

import re
from functools import partial
from typing import Annotated

from engine import ir
from engine.board import SiteKind
from engine.machine import Sites, Trait, indexed_sites
from engine.wasm import Value, as_value
from ludemes.catalogue import Ludeme, walk
from ludemes.catalogue.declaration import Feature, Fixed, Interest, Kept, Named, Offers, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import leading, plain, series, under
from ludemes.library.arguments import as_tuple, lowered_or
from ludemes.library.base import Condition, Effect, Kind, Moves, Number, PieceKind, Then
from ludemes.library.code import Code, code_of
from ludemes.library.containers import BOARD, container_number
from ludemes.library.quirks.piece_order import order_shows
from ludemes.library.roles import Player, Role, lowered_player


@ludeme("forEach Piece")
class ForEachPiece(Effect):
    """The moves of each of the mover's pieces on the board: their own, or those given here.

    Another player's pieces move as though that player were the mover. `container` names a hand to look in
    instead of the board. Every piece of a stack moves, unless `top` holds.
    """

    on: Named[Kind] = None
    kinds: Annotated[PieceKind | tuple[PieceKind, ...] | None, Interest(0.1, presence=0)] = None
    container: Named[Fixed[Number | None]] = None
    container_name: Fixed[str | None] = None
    moves: Kept[Moves | None] = None
    who: Fixed[Player | Role | None] = None
    top: Named[Annotated[Fixed[Condition | None], Offers(Feature.STACKS)]] = None
    then: Annotated[Then | None, Interest(0.7)] = None

    side_effects = ir.Effects.FAULTS | ir.Effects.TRAVEL
    binds = {"moves": ("from", "level")}
    exclusive = (("container", "container_name"),)
    wants = (Feature.PIECE_MOVES, Feature.PIECES)
    idioms = ("(forEach Piece)",)

    def traits(self) -> Trait:
        return Trait.NONE if self.top is None else Trait.STACKS

    def lower(self, code: Code) -> ir.Moves:
        guard = partial(code.symbols.expanding, self, "a piece's moves cannot be defined by its own moves")
        rule_of = self._rule_of(code)
        with guard():
            lowered = {rule: rule.lowered(code) for rule in dict.fromkeys(rule_of) if rule is not None}
        if not lowered:
            self.warn(code, "(forEach Piece ...) finds no piece that has moves")
        order = ir.Order.ARRIVAL if self.on is None else ir.Order.BACKWARDS
        return ir.ForPieces(
            tuple(lowered[rule] if rule else None for rule in rule_of),
            ir.Primitive("slots", partial(self._slots, code)),
            on_board=self.container is None and self.container_name is None,
            owner=None if self.who in (Role.All, Role.Each) else lowered_player(code, self.who or Role.Mover),
            of_mover=self.who in (None, Role.Mover),
            only_top=lowered_or(code, self.top, False),
            order=order if order_shows(code, self) else ir.Order.BY_SITE,
            guard=guard,
        )

    def _slots(self, code: Code) -> Sites:
        """Given no kind, Ludii takes pieces on every kind of site, up to the board's last number."""
        setup = code.setup
        size = code.on(self.on).size
        kinds = setup.slots if self.on is None else [self.on]
        board = [slot for kind in kinds for slot in setup.slots[kind][:size]]
        hands = [hand.sites if self.on in (None, SiteKind.Cell) else () for hand in setup.hands]
        return indexed_sites(code, [board, *hands], self._container(code))

    def _container(self, code: Code) -> Value:
        given = self.container or self.container_name
        return as_value(BOARD) if given is None else container_number(code, given, self)

    def _rule_of(self, code: Code) -> list[Moves | None]:
        """By piece number."""
        kinds = as_tuple(self.kinds)
        rules: list[Moves | None] = [None]
        for piece, own in zip(code.setup.pieces[1:], code.symbols.piece_moves[1:], strict=True):
            rule = (self.moves or own) if not kinds or piece.kind in kinds else None
            rules.append(rule if isinstance(rule, Moves) else None)
        return rules

    def in_english(self, say: Narrator) -> str:
        kinds = plain(series(as_tuple(self.kinds), "or")) + " pieces" if self.kinds else "pieces"
        owner = "the" if self.who in (Role.All, Role.Each) else say.whose(self.who)
        container = self.container or self.container_name
        where = "" if container is None else f" in {say.container(container)}"
        if container is None and any(not hand.name.startswith("Dice") for hand in say.facts.setup.hands):
            where = " on the board"
        pieces = f"{owner} {kinds}{where}{say.flagged(self.top, ' on top of a stack')}"
        if self.who not in (None, Role.Mover, Role.All, Role.Each, Role.Shared, Role.Neutral):
            pieces += ' (reading "you" as their owner)'
        moves = self.moves or sole_piece_move(code_of(say))
        if moves is None:
            return f"move {'one' if say.choosing else 'each'} of {pieces} (see How the pieces move)"
        body = say.naming(from_=f"the piece's {say.noun}")(moves)
        if say.choosing and (verb := re.match("(move|slide|jump|leap|advance) it ", body)):
            return f"{verb[1]} one of {pieces} {body[verb.end() :]}"
        if say.choosing:
            return leading(f"choose one of {pieces} and", body)
        return under(f"for each of {pieces}", body)


def sole_piece_move(code: Code) -> Ludeme | None:
    """The move of every player's pieces, if they have only one and only one rule calls for it."""
    callers = [node for node in code.symbols.of_type(ForEachPiece) if node.moves is None]
    if len(callers) != 1 or callers[0].who not in (None, Role.Mover):
        return None
    pieces = zip(code.setup.pieces, code.symbols.piece_moves, strict=True)
    found = {moves for piece, moves in pieces if 0 < piece.owner < code.setup.shared or moves is not None}
    move = found.pop() if len(found) == 1 else None
    return None if move is None or callers[0] in walk(move) else move

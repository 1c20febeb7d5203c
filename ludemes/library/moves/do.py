"""`(do ...)`: moves that depend on trying other moves first."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from engine import ir
from ludemes.catalogue.declaration import Fixed, Kept, Named, Usual, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import leading, sentences
from ludemes.library.base import Condition, Effect, Moves, Then
from ludemes.library.code import Code


@ludeme("do")
class Do(Effect):
    """Carries out all of `moves` and offers the moves of `next` from there; or, with no `next`, offers `moves`.

    With `ifAfterwards`, only those after which, with their own consequences, the condition holds. In a game with
    dice, a `next` that has no move gives a pass.
    """

    moves: Moves
    next: Named[Kept[Moves | None]] = None
    if_afterwards: Named[Annotated[Condition, Usual("(not (is Line 3))", "(not (is Line 4))")] | None] = None
    then: Fixed[Then | None] = None

    weight = 0.3

    def lower(self, code: Code) -> ir.Moves:
        if self.next is None and self.if_afterwards is None:
            self.warn(code, "with neither `next:` nor `ifAfterwards:`, (do ...) gives no move")
            return ir.Concat()
        moves = self.moves.lowered(code)
        if self.next is not None:
            borrows_ends = _is_decision(self.moves)
            if borrows_ends:
                self.warn(code, "(do ...) makes all its first moves at once, and is named after one of them")
            moves = ir.After(moves, self.next.lowered(code), borrows_ends, or_passes=bool(code.setup.dice))
        return moves if self.if_afterwards is None else ir.Allowed(moves, self.if_afterwards.lowered(code))

    def in_english(self, say: Narrator) -> str:
        if self.next is not None:
            first = replace(say, probing=False).effect(self.moves)
            text = sentences(first, leading("then", say(self.next)))
        elif self.if_afterwards is None:
            return "do nothing"
        else:
            text = replace(say, probing=False)(self.moves)
        if self.if_afterwards is None:
            return text
        after = replace(say, afterwards=True)(self.if_afterwards)
        return sentences(text, f"the move is legal only if, afterwards, {after}")


def _is_decision(moves: Moves) -> bool:
    """Whether the rule gives moves that are written `(move ...)`, as pieces' own moves are."""
    parts = moves.parts()
    if not isinstance(moves, Effect) or (moves.form == "forEach Piece" and not parts):
        return True
    return any(map(_is_decision, parts))

"""A position in words and signs: sites, pieces and dice."""

from __future__ import annotations

from functools import cached_property

from engine.drawing import initials
from engine.inspection import field_of, is_rolled, piles_of, setup_of
from engine.notation import move_name, slot_names
from engine.pieces import Piece
from engine.state import Move, State

_MARKS = "XOVZ"
"""For up to four players who each have one kind of piece."""


class Labels:
    def __init__(self, state: State) -> None:
        self.state, self.setup, self.piles = state, setup_of(state), piles_of(state)
        self._move_names: dict[Move, str] = {}

    @cached_property
    def names(self) -> dict[int, str]:
        return slot_names(self.setup)

    @cached_property
    def signs(self) -> dict[str, str]:
        """By piece name: capitals for the first player and small letters for the second, or else a number."""
        setup, dice = self.setup, {die.piece for die in self.setup.dice}
        piece_types = [piece for number, piece in enumerate(setup.pieces) if number and number not in dice]
        letters, signs = initials([piece.kind for piece in piece_types]), {}
        for piece in piece_types:
            letter, is_owned = letters.get(piece.kind, ""), 1 <= piece.owner <= setup.players
            if not letter and setup.players <= len(_MARKS):
                signs[piece.name] = _MARKS[piece.owner - 1] if is_owned else "#"
            elif is_owned and setup.players <= 2:
                signs[piece.name] = letter.upper() if piece.owner == 1 else letter.lower()
            else:
                signs[piece.name] = f"{letter or 'P'}{piece.owner if is_owned else '#'}"
        return signs

    def sign(self, slot: int) -> str:
        """A pile from the bottom up, with a number for several of a piece. Seeds are only a number."""
        runs: list[tuple[str, int]] = []
        for piece in self.piles.get(slot, ()):
            sign = self._sign(piece)
            before = runs.pop()[1] if runs and runs[-1][0] == sign else 0
            runs.append((sign, before + piece.count))
        return "/".join(f"{count if count > 1 or not sign else ''}{sign}" for sign, count in runs)

    def _sign(self, piece: Piece) -> str:
        piece_type = self.piles.type_of(piece)
        if self.piles.is_seed(piece):
            return ""
        if piece.state in (piece_type.flips or ()) and 0 < piece.state <= min(
            self.setup.players, len(_MARKS)
        ):
            return self.signs[piece.name].rstrip("#") + _MARKS[piece.state - 1]
        return self.signs.get(piece.name, "?") + (f":{piece.state}" if piece.state else "")

    def key(self) -> str:
        """What the signs now in view stand for."""
        shown = {piece.name for pile in self.piles.values() for piece in pile if self._sign(piece)}
        return ", ".join(f"{sign} {name}" for name, sign in self.signs.items() if name in shown)

    @cached_property
    def is_rolled(self) -> bool:
        return is_rolled(self.state)

    def dice(self) -> str:
        """One that has been used is in brackets."""
        shown, state = [], self.state
        for number, die in enumerate(self.setup.dice):
            face = (
                field_of(state, "pendingFaces")[number]
                if self.is_rolled
                else field_of(state, "state")[die.site]
            )
            pips = die.faces[face % len(die.faces)]
            used = pips and not self.is_rolled and not field_of(state, "usablePips")[number]
            shown.append(f"({pips})" if used else str(pips))
        return " ".join(shown)

    def changes(self, other: Labels) -> list[int]:
        return sorted(
            s for s in self.piles.keys() | other.piles.keys() if self.piles.get(s) != other.piles.get(s)
        )

    def name(self, move: Move) -> str:
        if move not in self._move_names:
            self._move_names[move] = move_name(self.state, move)
        return self._move_names[move]

    def effects(self, after: Labels) -> list[str]:
        found = []
        for slot in self.changes(after):
            top = after.piles[slot][-1].name if slot in after.piles else ""
            held = f"{after.sign(slot)} ({top})" if top else after.sign(slot)
            found.append(f"{held} at {self.names.get(slot)}" if held else f"clears {self.names.get(slot)}")
        for field, noun in (("scores", "scores"), ("amounts", "stakes"), ("usablePips", "dice left")):
            found.append(f"{noun} {' '.join(map(str, field_of(after.state, field)))}")
        return [*found, "ends the game" if after.state.over else f"player {after.state.mover} moves next"]

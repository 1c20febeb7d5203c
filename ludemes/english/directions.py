"""Words for directions, as they fall on this board."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from engine.board import Compass, Direction, Relative, SiteKind
from ludemes.catalogue import Ludeme, Value
from ludemes.english.prose import series
from ludemes.english.sites import SiteWords

_POINTS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_ADVERBS = {
    "Angled": "along a slanting edge", "Axial": "along a level or upright edge", "SameLayer": "within its layer",
    "Upward": "upwards", "Downward": "downwards", "Rotational": "round a ring or along a spoke",
    "Base": "within the base", "Support": "to or from a support", "CW": "clockwise", "CCW": "anticlockwise",
    "In": "inwards", "Out": "outwards", "U": "straight up", "D": "straight down",
    "Forward": "straight forward", "Backward": "straight backward", "Rightward": "to the right",
    "Leftward": "to the left", "Forwards": "forward (straight or slanting)",
    "Backwards": "backward (straight or slanting)", "Rightwards": "to the right (straight or slanting)",
    "Leftwards": "to the left (straight or slanting)", "SameDirection": "in the direction of the last move",
    "OppositeDirection": "against the direction of the last move",
}  # fmt: skip
_RELATIONS = {
    "Orthogonal": "orthogonally", "Diagonal": "diagonally", "OffDiagonal": "off-diagonally",
    "Adjacent": "orthogonally or diagonally", "All": "in any direction, diagonals included",
}  # fmt: skip
_MEANINGS = {
    (SiteKind.Cell, "Orthogonal"): "from a cell to one that shares a side with it",
    (
        SiteKind.Cell,
        "Diagonal",
    ): "through a corner of a cell, to the cell most directly opposite; where only three "
    "cells meet, along the side between the other two to the cell at its far end",
    (SiteKind.Cell, "OffDiagonal"): "to a cell that shares only a corner, and is not directly opposite",
    (SiteKind.Vertex, "Orthogonal"): "along a line of the board",
    (SiteKind.Vertex, "Diagonal"): "across a space of the board, to its opposite corner",
}
ANY_WAY = "in any direction"
_LINES = {
    ANY_WAY: "a straight",
    "orthogonally": "an orthogonal",
    "diagonally": "a diagonal",
    "orthogonally or diagonally": "an orthogonal or diagonal",
}


class DirectionWords(SiteWords):
    def same_steps(self, one: str, other: str) -> bool:
        return self.coordinates.steps(one) == self.coordinates.steps(other)

    @property
    def is_grid(self) -> bool:
        """Whether orthogonal and diagonal mean what they do in chess."""
        board = self.coordinates.board
        return len(board.supported("Orthogonal")) <= 4 and len(board.supported("All")) <= 8

    def ways(self, heading: Value | None) -> str:
        """An adverb: "orthogonally", "north or east". By default, to adjacent sites."""
        if isinstance(heading, tuple):
            text = series(map(self.ways, heading), "or")
            return text.replace("diagonally forward-left or diagonally forward-right", "diagonally forward")
        if isinstance(heading, Ludeme):
            return self.value(heading)
        word = str(heading or Direction.Adjacent)
        if word in _RELATIONS:
            return self._relation(word)
        is_chessboard = self.is_grid and not self.same_steps("Adjacent", "Orthogonal")
        if (
            word in _ADVERBS
            and word in Relative.__members__
            and "Direction" not in word
            and not is_chessboard
        ):
            return self._bearings(word, _ADVERBS[word])
        if word in _ADVERBS:
            return _ADVERBS[word]
        if word[0] in "FB":
            slant = f"{'forward' if word[0] == 'F' else 'backward'}-{'left' if word[1] == 'L' else 'right'}"
            return f"diagonally {slant}" if is_chessboard else self._bearings(word, slant)
        if word[0] in "UD":
            return f"{'up' if word[0] == 'U' else 'down'} to the {self.compass(word[1:])}"
        return self.compass(word)

    def _relation(self, word: str) -> str:
        if self.same_steps(word, "Adjacent"):
            word = "Adjacent"
            if self.same_steps(word, "Orthogonal"):
                return ANY_WAY
        if self.same_steps(word, "Adjacent") and not self.is_grid:
            return ANY_WAY
        if (not self.is_grid or self.kind is SiteKind.Vertex) and (self.kind, word) in _MEANINGS:
            self.define(_RELATIONS[word], _MEANINGS[self.kind, word])
        elif word == "All":
            self._relation("Diagonal")
        return _RELATIONS[word]

    def is_adjacent(self, heading: Value | None) -> bool:
        return heading is None or (heading in _RELATIONS and self.same_steps(str(heading), "Adjacent"))

    def near(self, heading: Value | None) -> str:
        """A preposition: "adjacent to", "one step north from"."""
        if self.is_adjacent(heading):
            return "adjacent to"
        ways = self.ways(heading)
        return f"{ways} adjacent to" if ways in ("orthogonally", "diagonally") else f"one step {ways} from"

    def along(self, heading: Value | None) -> str:
        """An adverb with a space before it, or nothing where any direction will do."""
        ways = self.ways(heading)
        return "" if ways == ANY_WAY else f" {ways}"

    def line(self, heading: Value | None) -> str:
        """An adverb for going straight on: "in a diagonal line"."""
        ways = self.ways(heading)
        if ways in _LINES:
            return f"in {_LINES[ways]} line"
        is_plain = ways.startswith(("straight", "round", "clockwise", "anticlockwise", "in the direction"))
        return ways if is_plain else f"in a straight line {ways}"

    def linked(self, heading: Value | None) -> str:
        """How the pieces of a group hold together, if not just by being adjacent."""
        self.define(
            "group",
            "all the pieces of the sort named that are joined up as neighbours; a lone piece is one too",
        )
        return "" if self.is_adjacent(heading) else f" (joined {self.ways(heading)})"

    def _bearings(self, word: str, name: str) -> str:
        """Defines a direction that depends on facing by the compass, on a board where it is not obvious."""
        board, pieces = self.coordinates.board, self.facts.setup.pieces[1:]
        facings = dict.fromkeys(piece.facing or Compass.N for piece in pieces if piece.owner)
        found = {facing: board.resolve(word, facing, "Adjacent") for facing in facings}
        meanings = (
            f"{series(map(self.ways, ways), 'or') if ways else 'no direction'} when forward is {self.compass(facing)}"
            for facing, ways in found.items()
        )
        self.define(name, "; ".join(meanings))
        return name

    @staticmethod
    def compass(point: Compass | str) -> str:
        return "-".join(_POINTS[letter] for letter in point)

    def walks(self, walks: Iterable[Iterable[str]]) -> str:
        texts = [self.walk(walk) for walk in walks]
        knights = [
            {f"{a} ahead, turn {side}, {b} ahead" for side in ("left", "right")} for a, b in ("21", "12")
        ]
        if set(texts) in knights and self.is_grid:
            return "a knight's move (two steps in a straight line, then one to the side)"
        return f"the path {series((f'({text})' for text in texts), 'or')}"

    @staticmethod
    def walk(walk: Iterable[str]) -> str:
        stages = []
        for turn, run in groupby(walk):
            count = len(list(run))
            side = f"turn {'left' if turn == 'L' else 'right'}{f' {count} times' * (count > 1)}"
            stages.append(f"{count} ahead" if turn == "F" else side)
        return ", ".join(stages) or "no step"

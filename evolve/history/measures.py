"""Ludii's concepts, as measured here: on a game's ludemes and its start position, without playing it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from engine import Game
from engine.board import Direction, Relative, SiteKind
from engine.inspection import Setup, Trait, setup_of
from evolve.novelty.tiling import tiling
from evolve.search.mechanisms import Mechanisms, mechanisms
from ludemes.catalogue import Ludeme, paths, to_syntax, walk
from ludemes.rules import BoardItem, GameRules
from ludemes.syntax import Call

_ADJACENT_UNLESS_TOLD = ("move Step", "step", "move Hop", "hop", "move Slide", "slide", "is Line")
_PLAIN_SHAPES = ("square", "rectangle", "hex", "tri", "regular")


@dataclass(frozen=True)
class Specimen:
    rules: GameRules
    game: Game

    def measure(self, concept: str) -> float:
        return float(TRAITS[concept](self) if concept in TRAITS else AMOUNTS[concept](self))

    @cached_property
    def ludemes(self) -> list[Ludeme]:
        return list(walk(self.rules))

    @cached_property
    def mechanisms(self) -> Mechanisms:
        return mechanisms(self.rules)

    @cached_property
    def setup(self) -> Setup:
        return setup_of(self.game.start())

    @cached_property
    def board(self) -> BoardItem:
        return next(node for node in self.ludemes if isinstance(node, BoardItem))

    @property
    def rows(self) -> int:
        return len(set(map(self.game.board.row, range(len(self.game.board)))))

    @property
    def columns(self) -> int:
        return len(set(map(self.game.board.column, range(len(self.game.board)))))

    @property
    def is_grid(self) -> bool:
        return self.rows * self.columns == len(self.game.board)

    @property
    def owners(self) -> list[int]:
        """That of each kind of piece, without the dice."""
        dice = {die.piece for die in self.setup.dice}
        return [
            piece.owner for number, piece in enumerate(self.setup.pieces) if number and number not in dice
        ]

    def pieces(self, *, in_hand: bool | None = None) -> int:
        """How many stand at the start: anywhere, or in hands, or on the board."""
        return sum(
            piece.count
            for piece in self.game.start().pieces()
            if in_hand in (None, piece.kind is SiteKind.Cell and piece.site in self.setup.hand_sites)
        )


Test = Callable[[Specimen], bool]


def _uses(*forms: str) -> Test:
    return lambda game: any(node.form in forms for node in game.ludemes)


def _by(mechanism: str, word: str) -> Test:
    return lambda game: word in getattr(game.mechanisms, mechanism).split(" + ")


def _tiled(pattern: str) -> Test:
    def test(game: Specimen) -> bool:
        board = to_syntax(game.board)
        return isinstance(board, Call) and tiling(board) in (
            pattern,
            f"{pattern} vertices",
            f"{pattern} edges",
        )

    return test


def _played_on(kind: SiteKind) -> Test:
    return lambda game: game.game.board.kind is kind


def _die_of(faces: int) -> Test:
    return lambda game: any(len(die.faces) == faces for die in game.setup.dice)


def _goes(direction: Direction) -> Test:
    return lambda game: any(value is direction for _, value in paths(game.rules))


def _goes_adjacent(game: Specimen) -> bool:
    movers = (node for node in game.ludemes if node.form in _ADJACENT_UNLESS_TOLD)
    return _goes(Direction.Adjacent)(game) or any(vars(node)["direction"] is None for node in movers)


def _harvests(game: Specimen) -> bool:
    """Sowing games often capture in a consequence or a later move, and not within `sow` itself."""
    takes = (node.form in ("fromTo", "remove", "move Remove") for node in walk(game.rules.rules))
    return _uses("sow")(game) and (_by("capture", "sow")(game) or any(takes))


def _has_piece_values(game: Specimen) -> bool:
    valued = (node for node in game.ludemes if node.form.startswith("place"))
    return _uses("value Piece")(game) or any(getattr(node, "value", None) is not None for node in valued)


_WRITTEN = {
    "AddDecision": ("move Add",),
    "StepDecision": ("move Step",),
    "HopDecision": ("move Hop",),
    "SlideDecision": ("move Slide",),
    "LeapDecision": ("move Leap",),
    "Hop": ("move Hop", "hop"),
    "Slide": ("move Slide", "slide"),
    "Sow": ("sow",),
    "Roll": ("roll",),
    "PromotionEffect": ("promote",),
    "Line": ("is Line",),
    "Scoring": ("addScore", "set Score", "byScore"),
    "Phase": ("nextPhase",),
    "Dice": ("dice",),
    "Hand": ("hand",),
    "Track": ("track",),
}
SIGNS: dict[str, tuple[str, ...]] = {
    **_WRITTEN,
    **dict.fromkeys(("DiceD2", "DiceD4", "DiceD6"), _WRITTEN["Dice"]),
    "CustodialCapture": ("custodial",),
    "EncloseCapture": ("enclose",),
    "HopCapture": _WRITTEN["Hop"],
    "InterveneCapture": ("intervene",),
    "SowCapture": _WRITTEN["Sow"],
    "SurroundCapture": ("surround",),
    "Checkmate": ("is Threatened",),
}
"""Ludemes of which a game with the trait has one, so that such games can be found by their text."""
TRAITS: dict[str, Test] = {
    **{name: _uses(*forms) for name, forms in _WRITTEN.items()},
    "PlayersWithDirections": lambda game: any(game.rules.players.facings()),
    "Capture": lambda game: game.mechanisms.capture != "none" or _harvests(game),
    "CustodialCapture": _by("capture", "flank"),
    "EncloseCapture": _by("capture", "enclose"),
    "HopCapture": _by("capture", "hop"),
    "InterveneCapture": _by("capture", "intervene"),
    "ReplacementCapture": _by("capture", "replace"),
    "SowCapture": _harvests,
    "SurroundCapture": _by("capture", "surround"),
    "Checkmate": _by("win", "checkmate"),
    "EliminatePiecesEnd": _by("win", "capture"),
    "NoOwnPiecesWin": _by("win", "shedding"),
    "DiceD2": _die_of(2),
    "DiceD4": _die_of(4),
    "DiceD6": _die_of(6),
    "Cell": _played_on(SiteKind.Cell),
    "Vertex": _played_on(SiteKind.Vertex),
    "Edge": _played_on(SiteKind.Edge),
    "SquareTiling": _tiled("square"),
    "HexTiling": _tiled("hex"),
    "TriangleTiling": _tiled("tri"),
    "RectangleShape": lambda game: game.is_grid,
    "SquareShape": lambda game: game.is_grid and game.rows == game.columns,
    "RegularShape": lambda game: getattr(getattr(game.board, "graph", None), "form", "") in _PLAIN_SHAPES,
    "Stack": lambda game: game.setup.stacks,
    "StackState": lambda game: game.setup.stacks,
    "PieceCount": lambda game: Trait.COUNTS in game.setup.traits,
    "PieceDirection": lambda game: any(piece.facing for piece in game.setup.pieces),
    "PieceValue": _has_piece_values,
    "AdjacentDirection": _goes_adjacent,
    "OrthogonalDirection": _goes(Direction.Orthogonal),
    "DiagonalDirection": _goes(Direction.Diagonal),
    "RelativeDirection": lambda game: any(isinstance(value, Relative) for _, value in paths(game.rules)),
}
AMOUNTS: dict[str, Callable[[Specimen], float]] = {
    "NumPlayers": lambda game: game.game.players,
    "NumRows": lambda game: game.rows,
    "NumColumns": lambda game: game.columns,
    "NumDice": lambda game: len(game.setup.dice),
    "NumStartComponents": Specimen.pieces,
    "NumStartComponentsBoard": lambda game: game.pieces(in_hand=False),
    "NumStartComponentsHand": lambda game: game.pieces(in_hand=True),
    "NumStartComponentsPerPlayer": lambda game: game.pieces() / game.game.players,
    "NumComponentsType": lambda game: len(game.owners),
    "NumComponentsTypePerPlayer": lambda game: (
        sum(1 <= owner <= game.game.players for owner in game.owners) / game.game.players
    ),
}
PIECE_TOTALS = ("NumStartComponents", "NumStartComponentsBoard", "NumStartComponentsHand")

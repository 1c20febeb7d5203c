"""Ludii's concepts, as measured here: on a game's ludemes and its start position, without playing it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

from engine import Game
from engine.board import Direction, Relative, SiteKind
from engine.inspection import Setup, Trait, setup_of
from ludemes.analysis import Mechanisms, mechanisms, tiling
from ludemes.catalogue import (
    BoardTag,
    CaptureTag,
    ConceptTag,
    Feature,
    Ludeme,
    PlayTag,
    Tag,
    Topic,
    WinTag,
    children,
    library,
    paths,
    walk,
)
from ludemes.rules import BoardItem, GameRules


@dataclass(frozen=True)
class MeasuredGame:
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


Test = Callable[[MeasuredGame], bool]


def _has(tag: Tag) -> Test:
    return lambda game: any(tag in node.tags for node in game.ludemes)


def _captures_by(tag: CaptureTag) -> Test:
    return lambda game: tag.value in game.mechanisms.capture.split(" + ")


def _wins_by(tag: WinTag) -> Test:
    return lambda game: tag.value in game.mechanisms.win.split(" + ")


def _tiled(pattern: str) -> Test:
    return lambda game: tiling(game.board) in (pattern, f"{pattern} vertices", f"{pattern} edges")


def _played_on(kind: SiteKind) -> Test:
    return lambda game: game.game.board.kind is kind


def _die_of(faces: int) -> Test:
    return lambda game: any(len(die.faces) == faces for die in game.setup.dice)


def _goes(direction: Direction) -> Test:
    return lambda game: any(value is direction for _, value in paths(game.rules))


def _goes_adjacent(game: MeasuredGame) -> bool:
    movers = (node for node in game.ludemes if Topic.ADJACENCY in node.tags)
    return _goes(Direction.Adjacent)(game) or any(vars(node)["direction"] is None for node in movers)


def _harvests(game: MeasuredGame) -> bool:
    """Sowing games often capture in a consequence or a later move, and not within `sow` itself."""
    takes = any(Topic.TAKING in node.tags for node in walk(game.rules.rules))
    return _has(PlayTag.SOW)(game) and (takes or _captures_by(CaptureTag.SOW)(game))


def _has_piece_values(game: MeasuredGame) -> bool:
    placings = (node for node in game.ludemes if Feature.PIECES in node.tags)
    return _has(Topic.PIECE_VALUE)(game) or any(getattr(node, "value", None) for node in placings)


def _has_plain_shape(game: MeasuredGame) -> bool:
    return any(BoardTag.PLAIN_SHAPE in graph.tags for graph in children(game.board))


_TAGGED: dict[str, Tag] = {
    **{tag.name: tag for tag in ConceptTag},
    "Sow": PlayTag.SOW,
    "Roll": PlayTag.ROLL,
    "Line": WinTag.LINE,
    "Dice": Feature.DICE,
    "Hand": Feature.HANDS,
    "Track": Feature.TRACKS,
}
_CAPTURES = {
    "CustodialCapture": CaptureTag.FLANK,
    "EncloseCapture": CaptureTag.ENCLOSE,
    "HopCapture": CaptureTag.HOP,
    "InterveneCapture": CaptureTag.INTERVENE,
    "ReplacementCapture": CaptureTag.REPLACE,
    "SurroundCapture": CaptureTag.SURROUND,
}
_SIGNS: dict[str, Tag] = {
    **_TAGGED,
    **_CAPTURES,
    **dict.fromkeys(("DiceD2", "DiceD4", "DiceD6"), Feature.DICE),
    "HopCapture": ConceptTag.Hop,
    "SowCapture": CaptureTag.SOW,
    "Checkmate": WinTag.CHECKMATE,
}


@cache
def signs(trait: str) -> set[str]:
    """Ludemes of which a game with the trait has one, so that such games can be found by their text."""
    return {each.ludeme.form for each in library().signatures if _SIGNS.get(trait) in each.ludeme.tags}


TRAITS: dict[str, Test] = {
    **{name: _has(tag) for name, tag in _TAGGED.items()},
    **{name: _captures_by(tag) for name, tag in _CAPTURES.items()},
    "Capture": lambda game: game.mechanisms.capture != "none" or _harvests(game),
    "SowCapture": _harvests,
    "Checkmate": _wins_by(WinTag.CHECKMATE),
    "EliminatePiecesEnd": _wins_by(WinTag.CAPTURE),
    "NoOwnPiecesWin": _wins_by(WinTag.SHEDDING),
    "PlayersWithDirections": lambda game: any(game.rules.players.facings()),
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
    "RegularShape": _has_plain_shape,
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
AMOUNTS: dict[str, Callable[[MeasuredGame], float]] = {
    "NumPlayers": lambda game: game.game.players,
    "NumRows": lambda game: game.rows,
    "NumColumns": lambda game: game.columns,
    "NumDice": lambda game: len(game.setup.dice),
    "NumStartComponents": MeasuredGame.pieces,
    "NumStartComponentsBoard": lambda game: game.pieces(in_hand=False),
    "NumStartComponentsHand": lambda game: game.pieces(in_hand=True),
    "NumStartComponentsPerPlayer": lambda game: game.pieces() / game.game.players,
    "NumComponentsType": lambda game: len(game.owners),
    "NumComponentsTypePerPlayer": lambda game: (
        sum(1 <= owner <= game.game.players for owner in game.owners) / game.game.players
    ),
}
PIECE_TOTALS = ("NumStartComponents", "NumStartComponentsBoard", "NumStartComponentsHand")

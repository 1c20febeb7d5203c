"""The weights by which alpha-beta rates a position."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields

from engine.errors import InvalidValue

MAX_WEIGHT = 10


def check_weight(name: str, weight: object) -> None:
    if not isinstance(weight, int | float) or not abs(weight) <= MAX_WEIGHT:
        raise InvalidValue(f"{name} must be a number from -{MAX_WEIGHT} to {MAX_WEIGHT}, not {weight!r}")


@dataclass(frozen=True)
class Tables:
    """What tuning has learnt about one game, as 32-bit ratings."""

    shape: tuple[int, ...]
    sites: bytes = field(repr=False)
    """A table as in `piece_square`."""
    runs: bytes = field(repr=False)
    """An entry for each way to fill a straight run of sites, or nothing."""


@dataclass(frozen=True, kw_only=True)
class Advisors:
    """The weights by which `AlphaBeta` rates a position, each from -10 to 10.

    A weight is what a lead of one adds to the log-odds of winning. One that is left out is 0, and costs nothing.

    Attributes:
        material: Sites that hold the player's piece. Of a stack, only the top counts.
        reserve: Counted pieces in the player's hands.
        mobility: Legal moves when the player was last to move.
        lines: Straight runs of four sites that hold only the player's pieces: 1 if one is missing, and a quarter as
            much for each more.
        connection: The size of the largest group, less the number of groups.
        crossing: On a board of four sides, how few empty sites would join two opposite ones. The players have
            different pairs.
        transverse: The same, with the pairs exchanged.
        centre: Pieces near the middle.
        corners: Pieces on corners.
        advance: The square of each piece's progress, north for the first player and south for the second.
        score: The score.
        stores: Where nobody owns the pieces, those in a lone site at the right end less those at the left.
        seeds: There too, the others in the lower half less those in the upper.
        pieces: What each piece of a name or kind adds for its owner, as in `{"Queen": 9, "King2": 2}`. Pieces in a
            hand or a heap count too, and a stack counts as that many of its top piece. It is kept as sorted pairs.
        tables: What `tune_advisors` has learnt of each kind of piece on each site, by its count or state, and of
            straight runs. They fit only the game that they were learnt for.

    Raises:
        ValueError: A weight is out of range, or an argument is malformed.

    Examples:
        >>> import engine
        >>> engine.AlphaBeta(1000, engine.Advisors(material=1, advance=0.5)).advisors.mobility
        0
    """

    material: float = 0
    reserve: float = 0
    mobility: float = 0
    lines: float = 0
    connection: float = 0
    crossing: float = 0
    transverse: float = 0
    centre: float = 0
    corners: float = 0
    advance: float = 0
    score: float = 0
    stores: float = 0
    seeds: float = 0
    pieces: Mapping[str, float] | tuple[tuple[str, float], ...] = ()
    tables: Tables | None = None

    def __post_init__(self) -> None:
        try:
            object.__setattr__(self, "pieces", tuple(sorted(dict(self.pieces).items())))
        except (TypeError, ValueError):
            raise InvalidValue(f'pieces must be such as {{"King": 3}}, not {self.pieces!r}') from None
        for name, weight in self._weights():
            check_weight(name, weight)
        if not isinstance(self.tables, Tables | None):
            raise InvalidValue(f"tables must be None or come from tune_advisors, not {self.tables!r}")

    def __str__(self) -> str:
        parts = [f"{name} {weight:g}" for name, weight in self._weights() if weight]
        return ", ".join(parts + ["learnt tables"] * bool(self.tables)) or "none"

    def _weights(self) -> list[tuple[str, float]]:
        general = (each.name for each in fields(self) if each.name not in ("pieces", "tables"))
        return [*((name, getattr(self, name)) for name in general), *dict(self.pieces).items()]


UNTUNED = Advisors(material=1, reserve=1, mobility=0.1, lines=0.5, connection=0.1, score=1, stores=0.5)

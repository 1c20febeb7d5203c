"""What a series of games came to."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Transcript:
    """One game. Each array has an entry for each ply."""

    seats: NDArray[np.int32]
    """The starting seat, from 1, of whoever moved."""
    choices: NDArray[np.int32]
    """The move's place in `State.moves()`."""
    options: NDArray[np.int32]
    """How many legal moves there were."""
    sources: NDArray[np.int32]
    """A site, or a negative number for none."""
    targets: NDArray[np.int32]
    values: NDArray[np.float32]
    """How the mover's search rated the position before the move, from -1 to 1, or NaN if none was made."""

    def __len__(self) -> int:
        return len(self.seats)


@dataclass(frozen=True, eq=False)
class Results:
    """Each array has an entry, or a row, for each game."""

    plies: NDArray[np.int32]
    finished: NDArray[np.bool_]
    """False for a game that was cut short, by `max_plies` or by Ludii's own limit. It ranks as a draw."""
    ranks: NDArray[np.float64]
    """A column for each colour, as in `State.ranks`."""
    seat_ranks: NDArray[np.float64]
    """A column for each starting seat, and so for each agent. It differs from `ranks` after a swap."""
    endings: NDArray[np.int32]
    """An index into `Game.endings`, or -1 for a game cut short by `max_plies`."""
    decisions: NDArray[np.int32]
    """Plies with more than one legal move. Only `match` counts them; `playouts` never lists the moves."""
    options: NDArray[np.int64]
    """The sum over the plies of the number of legal moves, likewise."""
    fuel: int
    """Roughly, the instructions that the whole series took."""
    transcripts: tuple[Transcript, ...] = ()
    """One for each game, if `match` was asked to record them."""

    def __len__(self) -> int:
        return len(self.plies)

"""What a series of games came to."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Transcript:
    """The plies of one game. Each array has an entry for each ply, and `len` counts them.

    Attributes:
        seats: The starting seat, from 1, of whoever moved.
        choices: The move's place in `State.moves()`.
        options: How many legal moves there were.
        sources: The site that the move started from, or a negative number for none.
        targets: The site that it ended on, likewise.
        values: The search's mean or expected reward for the mover, from -1 to 1, or NaN where no search was made.
        seed: One number: that with which `Game.start` begins this game.

    Examples:
        >>> import engine, ludemes
        >>> game = ludemes.load("seeds/yavalath.lud")
        >>> (transcript,) = game.match([engine.RandomAgent()] * 2, games=1, record=True).transcripts
        >>> transcript.options[:3].tolist()
        [61, 61, 60]
    """

    seats: NDArray[np.int32]
    choices: NDArray[np.int32]
    options: NDArray[np.int32]
    sources: NDArray[np.int32]
    targets: NDArray[np.int32]
    values: NDArray[np.float32]
    seed: int = 0

    def __len__(self) -> int:
        return len(self.seats)


@dataclass(frozen=True, eq=False)
class Results:
    """What a series of games came to. Each array has an entry or a row for each game, and `len` counts them.

    Attributes:
        plies: The game's length.
        finished: False if `max_plies` or Ludii's limit (1,250 turns a player, 10,000 moves) cut the game short. It
            then ranks as a draw.
        ranks: A column for each colour, as in `State.ranks`.
        seat_ranks: A column for each starting seat, and so for each agent. It differs from `ranks` after a swap.
        endings: An index into `Game.endings`, or -1 for a game cut short by `max_plies`.
        decisions: The plies with more than one legal move. Only `Game.match` counts them.
        options: The sum over the plies of the number of legal moves, likewise.
        fuel: One number: roughly, the instructions that the whole call took.
        transcripts: A `Transcript` for each game, after `Game.match(..., record=True)`.

    Examples:
        >>> import ludemes
        >>> game = ludemes.load("seeds/yavalath.lud")
        >>> results = game.playouts(10)
        >>> results.ranks.shape, bool(results.finished.all())
        ((10, 2), True)
    """

    plies: NDArray[np.int32]
    finished: NDArray[np.bool_]
    ranks: NDArray[np.float64]
    seat_ranks: NDArray[np.float64]
    endings: NDArray[np.int32]
    decisions: NDArray[np.int32]
    options: NDArray[np.int64]
    fuel: int
    transcripts: tuple[Transcript, ...] = ()

    def __len__(self) -> int:
        return len(self.plies)

"""A compiled game, ready to play."""

from __future__ import annotations

import operator
from collections.abc import Sequence, Sized
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine.agents import Agent
from engine.board import Board
from engine.errors import InvalidType, InvalidValue
from engine.machine.play.turn import MOVE_LIMIT, TOO_LONG
from engine.machine.program import Program
from engine.records import Results, Transcript
from engine.runner import Runner
from engine.state import State


class Game:
    """Get one from `ludemes.load`. Close it, or use `with`, to free its memory promptly."""

    def __init__(self, program: Program) -> None:
        self._program, self._runner = program, Runner(program)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Game {self.name}: {self.players} players on {len(self.board)} sites>"

    def close(self) -> None:
        self._runner.close()

    @property
    def name(self) -> str:
        return self._program.setup.name

    @property
    def players(self) -> int:
        return self._program.setup.players

    @property
    def board(self) -> Board:
        return self._program.setup.board

    @property
    def endings(self) -> tuple[str, ...]:
        """Each way in which the game can end."""
        return self._program.endings

    @property
    def warnings(self) -> tuple[str, ...]:
        """Parts of the rules that do not do what they appear to."""
        return self._program.warnings

    @property
    def quirks(self) -> tuple[str, ...]:
        """The accidents of Ludii's that any play of this game has met so far."""
        return self._runner.quirks_met()

    def start(self, seed: int = 0) -> State:
        """The start position. The seed matters only to rules that involve chance."""
        return State(self._runner, self._runner.start(operator.index(seed)))

    def playouts(
        self, games: int, seed: int = 0, max_plies: int | None = None, fuel: int | None = None
    ) -> Results:
        """Plays uniformly random games. Raises `OutOfFuel` if together they need more than `fuel`."""
        return self._series((), games, seed, max_plies, fuel)

    def match(
        self,
        agents: Sequence[Agent],
        games: int,
        seed: int = 0,
        max_plies: int | None = None,
        fuel: int | None = None,
        *,
        record: bool = False,
    ) -> Results:
        """Plays games between agents, one for each seat. Their searches also stop at `max_plies`.

        With `record`, the results have `transcripts`.
        """
        if not isinstance(agents, Sized):
            raise InvalidType(f"expected a list of agents, one for each seat, not {type(agents).__name__}")
        if len(agents) != self.players or not all(isinstance(agent, Agent) for agent in agents):
            raise InvalidValue(
                f"{self.name} needs {self.players} agents such as Uct(100), not {list(agents)!r}"
            )
        return self._series(agents, games, seed, max_plies, fuel, [] if record else None)

    def _series(
        self,
        agents: Sequence[Agent],
        games: int,
        seed: int,
        max_plies: int | None,
        fuel: int | None,
        transcripts: list[Transcript] | None = None,
    ) -> Results:
        max_plies = None if max_plies is None else _amount("max_plies", max_plies)
        fuel = None if fuel is None else _amount("fuel", fuel)
        games, seed = _amount("games", games), operator.index(seed)
        rows, used = self._rows(agents, games, seed, max_plies, fuel, transcripts)
        columns = slice(1, self.players + 1)
        ranks, endings = rows["ranks"][:, columns] / 2, rows["ending"].copy()
        return Results(
            plies=rows["plies"].copy(),
            finished=(endings >= 0) & (endings != self.endings.index(TOO_LONG)),
            ranks=ranks,
            seat_ranks=np.take_along_axis(ranks, rows["seats"][:, columns].argsort(axis=1), axis=1),
            endings=endings,
            decisions=rows["decisions"].copy(),
            options=rows["options"].copy(),
            fuel=used,
            transcripts=tuple(transcripts or ()),
        )

    def _rows(
        self,
        agents: Sequence[Agent],
        games: int,
        seed: int,
        max_plies: int | None,
        fuel: int | None,
        transcripts: list[Transcript] | None,
    ) -> tuple[NDArray[np.void], int]:
        limit = MOVE_LIMIT if max_plies is None else min(max_plies, MOVE_LIMIT)
        return self._runner.series(agents, games, seed, limit, fuel, transcripts)


def _amount(name: str, given: int) -> int:
    """As a plain integer, since NumPy's overflow, and wasmtime refuses some."""
    amount = operator.index(given)
    if amount < 0:
        raise InvalidValue(f"{name} cannot be negative, and {amount} is")
    return amount

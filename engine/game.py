"""A compiled game, ready to play."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence, Sized
from typing import Self

from engine.agents import Agent
from engine.appearance import Appearance
from engine.board import Board
from engine.errors import InvalidType, InvalidValue
from engine.machine.program import Program
from engine.records import Results
from engine.runner import UNLIMITED, Runner
from engine.series import Series
from engine.state import State


class Game:
    """Get one from `ludemes.load`. Close it, or use `with`, to free its memory promptly."""

    def __init__(self, program: Program, appearance: Callable[[], Appearance] = Appearance) -> None:
        # Most games are never drawn, so the appearance is worked out on demand.
        self._program, self._runner = program, Runner(program, appearance)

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
        return self._play(_series((), games, seed, max_plies, fuel))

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
        return self._play(_series(agents, games, seed, max_plies, fuel, record))

    def _play(self, series: Series) -> Results:
        return series.play(self._runner)


def _series(
    agents: Sequence[Agent],
    games: int,
    seed: int,
    max_plies: int | None,
    fuel: int | None,
    record: bool = False,
) -> Series:
    max_plies = UNLIMITED if max_plies is None else _amount("max_plies", max_plies)
    fuel = UNLIMITED if fuel is None else _amount("fuel", fuel)
    return Series(agents, _amount("games", games), operator.index(seed), max_plies, fuel, record)


def _amount(name: str, given: int) -> int:
    """As a plain integer, since NumPy's overflow, and wasmtime refuses some."""
    amount = operator.index(given)
    if amount < 0:
        raise InvalidValue(f"{name} cannot be negative, and {amount} is")
    return amount

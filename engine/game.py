"""A compiled game, ready to play."""

from __future__ import annotations

import copy
import operator
from collections.abc import Callable, Sequence, Sized
from dataclasses import replace
from typing import Any, Self

from engine.agents import Agent, Chooser, is_compiled
from engine.appearance import Appearance
from engine.environment.batch import Batch
from engine.environment.encoding import Encoding, encoding_of
from engine.errors import InvalidType, InvalidValue
from engine.machine.play.turn import MOVE_LIMIT
from engine.machine.program import Program
from engine.python_series import PythonSeries, require_agent
from engine.recipes import Recipe
from engine.records import Results
from engine.runner import UNLIMITED, Runner
from engine.series import Series
from engine.state import State


class Game:
    """A compiled game. Get one from `ludemes.load`, and close it, or use `with`, to free its memory promptly.

    It can be pickled for a pool of workers, and so can its states. Each process compiles it once.

    A `(match ...)` loads as a `Game` too. Its states have the scores, ranks and plies of the whole match, and the
    moves and pieces of the present game. A row of its `Results` is a whole match, which is drawn if it reaches
    1,000 games. Its agents search within the present game.

    Attributes:
        name (str): The name that its description gives.
        players (int): The number of players.
        board (Board): Its board. That of a match is the first subgame's.
        has_chance (bool): Whether dice, or anything else that the player to move cannot know, play a part.
        endings (tuple[str, ...]): Each way in which the game can end, as text.
        warnings (tuple[str, ...]): Parts of the rules that do not do what they appear to.

    Examples:
        >>> import ludemes
        >>> with ludemes.load("seeds/yavalath.lud") as game:
        ...     print(game.name, game.players, len(game.board), len(game.playouts(10)))
        Yavalath 2 61 10
    """

    def __init__(self, program: Program, appearance: Callable[[], Appearance] = Appearance) -> None:
        # Most games are never drawn, so the appearance is worked out on demand.
        self._program, self._runner = program, Runner(program, appearance)
        self._runners = [self._runner]
        """One for each subgame of a match."""
        self.name, self.players, self.board = program.setup.name, program.setup.players, program.setup.board
        self.endings, self.warnings = program.endings, program.warnings
        self.has_chance = bool(program.has_chance)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Game {self.name}: {self.players} players on {len(self.board)} sites>"

    def __reduce__(self) -> tuple[Any, ...]:
        return copy.copy, (self._runner.checked_recipe(),)

    def __copy__(self) -> Self:
        """It has instances of its own, so that either game can be closed."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._runners = [runner.twin() for runner in self._runners]
        twin._runner = twin._runners[0]
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return copy.copy(self)

    def _pickle_as(self, compile: Callable[[], Game]) -> None:
        recipe = Recipe(compile, self._program.fingerprint)
        for number, runner in enumerate(self._runners):
            runner.recipe, runner.subgame = recipe, number

    def close(self) -> None:
        """Frees the game's memory. After that, playing it or its states raises a `ValueError`."""
        for runner in self._runners:
            runner.close()

    @property
    def quirks(self) -> tuple[str, ...]:
        """The accidents of Ludii's that any play of this game has met so far. They are reproduced."""
        return tuple(dict.fromkeys(text for runner in self._runners for text in runner.quirks_met()))

    def start(self, seed: int = 0) -> State:
        """Returns the start position.

        Args:
            seed: Fixes all chance in the game, so that a state and a move always give the same next state.

        Raises:
            PlayError: A start rule fails.
        """
        return State(self._runner, self._runner.start(operator.index(seed)))

    def playouts(
        self, games: int, seed: int = 0, max_plies: int | None = None, fuel: int | None = None
    ) -> Results:
        """Returns the results of games of uniformly random moves.

        Args:
            games: How many to play.
            seed: Game i depends only on this and on i.
            max_plies: Cuts each game short after this many plies.
            fuel: The most instructions that the whole call may take.

        Raises:
            OutOfFuel: The games need more than `fuel`.
            RuleFault: A rule has no meaning, or passes a limit.
            ValueError: An amount is negative.
        """
        return self._play(_series((), games, seed, max_plies, fuel))

    def match(
        self,
        agents: Sequence[Chooser],
        games: int,
        seed: int = 0,
        max_plies: int | None = None,
        fuel: int | None = None,
        *,
        record: bool = False,
        opening: Sequence[int] = (),
        random_plies: int = 0,
        progress: Callable[[int], object] | None = None,
    ) -> Results:
        """Returns the results of games between agents.

        Args:
            agents: For each seat, an `Agent`, or any object whose `choose(state, seed=)` gives one of `state.moves()`.
                With such an object, the games run from Python, and each search starts afresh.
            games: How many to play.
            seed: Game i depends only on this and on i.
            max_plies: Cuts each game short after this many plies. The agents' searches stop there too.
            fuel: The most instructions that the whole call may take.
            record: Whether to keep a `Transcript` of each game. A match of several games has none.
            opening: Moves with which every game starts, as places in `State.moves()`, unless it ends sooner.
            random_plies: How many random moves follow those, before the agents take over.
            progress: Called a few times a second with the number of games that have ended. It may not play this game.

        Raises:
            OutOfFuel: The games need more than `fuel`.
            RuleFault: A rule has no meaning, or passes a limit.
            IllegalMove: A place in `opening` is beyond the legal moves, or an agent chooses another move.
            ValueError: The agents do not fit the game, an amount is negative, or a match has `record` or an opening.
            TypeError: `agents` or `opening` is not a list, or `progress` cannot be called.
        """
        if not isinstance(agents, Sized):
            raise InvalidType(f"expected a list of agents, one for each seat, not {type(agents).__name__}")
        if len(agents) != self.players or not all(hasattr(agent, "choose") for agent in agents):
            raise InvalidValue(
                f"{self.name} needs {self.players} agents such as Uct(100), "
                f"or objects with choose(state, seed=), not {list(agents)!r}"
            )
        for agent in agents:
            require_agent(agent)
        if not isinstance(opening, Sized):
            raise InvalidType(f"opening must be a list of places in State.moves(), not {opening!r}")
        if progress is not None and not callable(progress):
            raise InvalidType(f"progress must be a function of the number of games, not {progress!r}")
        series = replace(
            _series([*filter(is_compiled, agents)], games, seed, max_plies, fuel),
            record=record,
            opening=[_amount("a place in the opening", place) for place in opening],
            random_plies=_amount("random_plies", random_plies),
            progress=progress,
        )
        self._require_suited(series)
        if len(series.agents) < len(agents):
            return self._in_python(agents, series.seed, series.max_plies).results(series)
        return self._play(series)

    def encoding(self, *, graph: bool = False, spare: int | None = None) -> Encoding:
        """Returns the game's moves as numbers, and its positions as arrays. It is the same in every process.

        Args:
            graph: Whether to give features for each site even where the board could have planes.
            spare: The fewest actions to keep for moves that share their sites with very many others.

        Raises:
            ValueError: The game is a match of several games.
        """
        with self._runner._open():
            return encoding_of(self._runner, graph, spare)

    def batch(
        self,
        size: int,
        seed: int = 0,
        *,
        max_plies: int | None = None,
        encoding: Encoding | None = None,
        threads: int | None = None,
    ) -> Batch:
        """Returns many games, to be stepped together with arrays of actions.

        Args:
            size: How many.
            seed: Chance in game i depends only on this, on i, and on how often that game has started again.
            max_plies: Cuts each game short after this many plies, as a draw.
            encoding: One of this game's. By default, `encoding()`.
            threads: By default, as many as there are cores and work for.

        Raises:
            ValueError: An amount is below 1, the batch is too large, or the game is a match of several games.
        """
        threads = None if threads is None else _amount("threads", threads, 1)
        return Batch(
            self._runner, self._own(encoding), operator.index(size), seed, ply_limit(max_plies), threads
        )

    def _own(self, encoding: Encoding | None) -> Encoding:
        if encoding is None:
            return self.encoding()
        if not isinstance(encoding, Encoding):
            raise InvalidType(f"expected an encoding from game.encoding(), not {type(encoding).__name__}")
        if encoding._program.fingerprint != self._program.fingerprint:
            raise InvalidValue(f"{encoding!r} was made for another game")
        return encoding

    def _require_suited(self, series: Series) -> None:
        """Raises if the game cannot be played as the series asks."""

    def _in_python(self, agents: Sequence[Chooser], seed: int, max_plies: int) -> PythonSeries:
        return PythonSeries(self.start, self.endings, self._runners, agents, seed, max_plies)

    def _play(self, series: Series) -> Results:
        return series.play(self._runner)


def ply_limit(max_plies: int | None) -> int:
    return MOVE_LIMIT if max_plies is None else min(_amount("max_plies", max_plies, 1), MOVE_LIMIT)


def _series(
    agents: Sequence[Agent], games: int, seed: int, max_plies: int | None, fuel: int | None
) -> Series:
    max_plies = UNLIMITED if max_plies is None else _amount("max_plies", max_plies)
    fuel = UNLIMITED if fuel is None else _amount("fuel", fuel)
    return Series(agents, _amount("games", games), operator.index(seed), max_plies, fuel)


def _amount(name: str, given: int, least: int = 0) -> int:
    """As a plain integer, since NumPy's overflow, and wasmtime refuses some."""
    amount = operator.index(given)
    if amount < least:
        raise InvalidValue(f"{name} cannot be {f'below {least}' if least else 'negative'}, and {amount} is")
    return amount

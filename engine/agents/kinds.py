"""The agents that can take a seat. Their budgets are counts, never times, so that a seed fixes their play."""

from __future__ import annotations

import operator
import re
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, ClassVar, Literal, Protocol, Self, TypeGuard, TypeVar, runtime_checkable

from engine.agents.weights import UNTUNED, Advisors, check_weight
from engine.board import Compass
from engine.errors import InvalidType, InvalidValue

MAX_ITERATIONS = 10_000_000
MAX_WALKS, MAX_COUNT = 5, 15
CONTENTS = ("empty", "friend", "enemy", "other")
"""What a pattern can find at the end of a walk. "other" is nobody's piece, or no site at all."""
_TEST = re.compile(rf"(here|[FBLR]*F)=({'|'.join(CONTENTS)})")


def check_count(name: str, count: object, least: int = 1) -> None:
    if not isinstance(count, Integral) or not least <= int(count) <= MAX_ITERATIONS:
        raise InvalidValue(f"{name} must be a whole number from {least} to {MAX_ITERATIONS:,}, not {count!r}")


_Move = TypeVar("_Move", covariant=True)


@runtime_checkable
class _State(Protocol[_Move]):
    """A `State`, which lies above the agents because it runs their code."""

    def _choice_of(self, agent: Agent, seed: int) -> _Move: ...


@dataclass(frozen=True)
class Agent:
    """What the engine's agents share. Any of them can take a seat in `Game.match`, or be asked for one move.

    An agent of your own need not derive from this. Any object with `choose(state, seed=)` will do.

    Examples:
        >>> import engine, ludemes
        >>> state = ludemes.load("seeds/yavalath.lud").start()
        >>> agent = engine.Uct(100).with_budget(200)
        >>> agent.budget, agent.choose(state) in state.moves()
        (200, True)
    """

    _BUDGET: ClassVar[str | None] = None
    """The field that holds the budget."""

    @property
    def budget(self) -> int:
        """Its iterations or nodes for a move, or 0 if it does not search."""
        return getattr(self, self._BUDGET) if self._BUDGET else 0

    def with_budget(self, budget: int) -> Self:
        """Returns the same agent with another budget.

        Args:
            budget: Its iterations or nodes for a move.

        Raises:
            ValueError: The budget is out of range, or the agent does not search.
        """
        if not self._BUDGET:
            raise InvalidValue(f"{type(self).__name__} does not search, and so has no budget")
        return replace(self, **{self._BUDGET: budget})

    def choose(self, state: _State[_Move], seed: int = 0) -> _Move:
        """Returns one of `state.moves()`, by a fresh search that looks at most 1,000 plies ahead.

        It sees the roll with which the moves are made, but no later chance and no sealed choice.

        Args:
            state: A `State` that is not over.
            seed: With the state, this fixes the move. One seed can serve a whole game.

        Raises:
            ValueError: The game is over, or the agent does not fit it.
            TypeError: `state` is not a `State`.
            PlayError: A rule fails, or the search takes over 500 billion fuel, which is a minute or two.
        """
        if not isinstance(state, _State):
            raise InvalidType(f"choose needs a State, such as game.start(), not {type(state).__name__}")
        return state._choice_of(self, operator.index(seed))


class Chooser(Protocol):
    """Anything that can take a seat."""

    def choose(self, state: Any, seed: int = ...) -> Any: ...


def is_compiled(agent: object) -> TypeGuard[Agent]:
    """Whether it plays inside WebAssembly."""
    return isinstance(agent, Agent) and type(agent).choose is Agent.choose


@dataclass(frozen=True)
class RandomAgent(Agent):
    """Plays a uniformly random legal move.

    Examples:
        >>> import engine, ludemes
        >>> game = ludemes.load("seeds/yavalath.lud")
        >>> len(game.match([engine.RandomAgent(), engine.RandomAgent()], games=3))
        3
    """


@dataclass(frozen=True)
class Uct(Agent):
    """Monte Carlo tree search with random playouts. In a game without chance, it keeps its tree between moves.

    Attributes:
        iterations: How many new playouts it makes for a move, from 1 to 10,000,000.
        solver: Whether it proves wins, draws and losses, and stops once it has. That works only without chance, for
            one or two players.

    Raises:
        ValueError: An argument is out of range.

    Examples:
        >>> import engine, ludemes
        >>> game = ludemes.load("seeds/yavalath.lud")
        >>> game.match([engine.Uct(500), engine.RandomAgent()], games=2).seat_ranks[:, 0].tolist()
        [1.0, 1.0]
    """

    iterations: int
    solver: bool = True
    _BUDGET = "iterations"

    def __post_init__(self) -> None:
        check_count("iterations", self.iterations)
        if not isinstance(self.solver, bool):
            raise InvalidValue(f"solver must be True or False, not {self.solver!r}")


@dataclass(frozen=True)
class Mcts(Agent):
    """The strongest general search, for any number of players and with chance. It learns only within a game.

    It adds RAVE, learnt playouts, decisive moves and a learnt rating of positions to `Uct`, and plays the swap rule.

    Attributes:
        iterations: How many new playouts it makes for a move, from 1 to 10,000,000. It stops sooner if it proves
            the result.

    Raises:
        ValueError: An argument is out of range.

    Examples:
        >>> import engine, ludemes
        >>> game = ludemes.load("seeds/yavalath.lud")
        >>> game.match([engine.Mcts(200), engine.RandomAgent()], games=2).seat_ranks[:, 0].tolist()
        [1.0, 1.0]
    """

    iterations: int
    _BUDGET = "iterations"

    def __post_init__(self) -> None:
        check_count("iterations", self.iterations)


@dataclass(frozen=True)
class AlphaBeta(Agent):
    """Alpha-beta search for two players, one ply deeper each time. Under chance it averages eight futures.

    Attributes:
        nodes: How many moves it tries for a move, from 1 to 10,000,000. It stops sooner if it proves the result.
        advisors: How it rates a position. `tune_advisors` fits them to a game. By default `material`, `reserve` and
            `score` weigh 1, `lines` and `stores` 0.5, and `mobility` and `connection` 0.1.

    Raises:
        ValueError: An argument is out of range.

    Examples:
        >>> import engine, ludemes
        >>> game = ludemes.load("seeds/yavalath.lud")
        >>> game.match([engine.AlphaBeta(500), engine.RandomAgent()], games=2).seat_ranks[:, 0].tolist()
        [1.0, 1.0]
    """

    nodes: int
    advisors: Advisors = UNTUNED
    _BUDGET = "nodes"

    def __post_init__(self) -> None:
        check_count("nodes", self.nodes)
        if not isinstance(self.advisors, Advisors):
            raise InvalidValue(f"advisors must be such as Advisors(material=1), not {self.advisors!r}")


@dataclass(frozen=True)
class Pattern:
    """What stands at the ends of some walks from one end of a move.

    A walk steps forward (`F`), turns left or right to the board's next direction (`L`, `R`), or turns back (`B`),
    so one pattern fits any tiling.

    Attributes:
        walks: Up to five tests. Each is a walk or `here`, then `=`, and then `empty`, `friend`, `enemy` or `other`
            (nobody's piece, or off the board).
        weight: What each match adds to the move's log-odds, from -10 to 10.
        at: The end of the move that the walks start from. A placement has only a target.
        heading: The one compass direction to start in, or None for all.
        player: The one player that it is for, or None for both.
        piece: The name or kind of the piece that must stand `here`. This and the next two need `walks` to be just a
            test of `here`.
        count: How many pieces must be there, from 0 to 15. That of 15 also matches more.
        site: The one site that it is for.

    Raises:
        ValueError: An argument is malformed or out of range.

    Examples:
        >>> import engine
        >>> bridge = engine.Pattern("LF=friend F=enemy RF=friend", weight=3)
        >>> bridge.at
        'target'
        >>> engine.Pattern("here=enemy", weight=2, piece="Queen").looks_closely
        True
    """

    walks: str
    weight: float
    at: Literal["target", "source"] = "target"
    heading: str | None = None
    player: int | None = None
    piece: str | None = None
    count: int | None = None
    site: int | None = None

    @property
    def looks_closely(self) -> bool:
        """Whether it has a `piece`, a `count` or a `site`."""
        return (self.piece, self.count, self.site) != (None, None, None)

    def __post_init__(self) -> None:
        tests = self.walks.split() if isinstance(self.walks, str) else []
        if not 1 <= len(tests) <= MAX_WALKS or not all(map(_TEST.fullmatch, tests)):
            raise InvalidValue(
                f'walks must be 1 to {MAX_WALKS} tests such as "here=empty FRF=friend", not {self.walks!r}: '
                f"a walk is made of F, B, L and R, ends in F, and finds one of {', '.join(CONTENTS)}"
            )
        check_weight("weight", self.weight)
        for name, allowed in (
            ("at", ("target", "source")),
            ("heading", (None, *map(str, Compass))),
            ("player", (None, 1, 2)),
            ("count", (None, *range(MAX_COUNT + 1))),
        ):
            if getattr(self, name) not in allowed:
                raise InvalidValue(f"{name} must be one of {allowed}, not {getattr(self, name)!r}")
        if self.looks_closely and (len(tests) > 1 or not tests[0].startswith("here")):
            raise InvalidValue(f'piece, count and site need walks such as "here=enemy", not {self.walks!r}')


@dataclass(frozen=True)
class PatternUct(Agent):
    """UCT with its solver, for two players. Patterns give its tree's priors, and bias its playouts.

    Attributes:
        iterations: How many new playouts it makes for a move, from 1 to 10,000,000.
        patterns: A tuple of `Pattern`, such as `learn_patterns` gives.
        plies: How many moves of each playout the patterns choose. The rest are uniform, which costs far less.

    Raises:
        ValueError: An argument is out of range.

    Examples:
        >>> import engine
        >>> engine.PatternUct(100, (engine.Pattern("F=friend", 1),))
        PatternUct(100, <1 patterns>, plies=4)
    """

    iterations: int
    patterns: tuple[Pattern, ...]
    plies: int = 4
    _BUDGET = "iterations"

    def __post_init__(self) -> None:
        check_count("iterations", self.iterations)
        check_count("plies", self.plies, least=0)
        if not isinstance(self.patterns, tuple) or not all(isinstance(p, Pattern) for p in self.patterns):
            raise InvalidValue("patterns must be a tuple of Pattern, such as learn_patterns gives")

    def __repr__(self) -> str:
        return f"PatternUct({self.iterations}, <{len(self.patterns)} patterns>, plies={self.plies})"

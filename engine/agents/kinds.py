"""The agents that can take a seat. Their budgets are counts, never times, so that a seed fixes their play."""

from __future__ import annotations

import re
from dataclasses import dataclass, fields
from typing import Literal, TypeAlias

from engine.board import Compass
from engine.errors import InvalidValue

MAX_ITERATIONS = 10_000_000
MAX_WEIGHT = 10
MAX_WALKS = 5
CONTENTS = ("empty", "friend", "enemy", "other")
"""What a pattern can find at the end of a walk. "other" is nobody's piece, or no site at all."""
_TEST = re.compile(rf"(here|[FBLR]*F)=({'|'.join(CONTENTS)})")


def _check_count(name: str, count: object, least: int = 1) -> None:
    if not isinstance(count, int) or not least <= count <= MAX_ITERATIONS:
        raise InvalidValue(f"{name} must be a whole number from {least} to {MAX_ITERATIONS:,}, not {count!r}")


def _check_weight(name: str, weight: object) -> None:
    if not isinstance(weight, int | float) or not abs(weight) <= MAX_WEIGHT:
        raise InvalidValue(f"{name} must be a number from -{MAX_WEIGHT} to {MAX_WEIGHT}, not {weight!r}")


@dataclass(frozen=True)
class RandomAgent:
    """Plays a uniformly random legal move."""


@dataclass(frozen=True)
class Uct:
    """Monte Carlo tree search, with `iterations` new random playouts a move. Without chance, it keeps its tree."""

    iterations: int
    solver: bool = True
    """Proves wins, draws and losses, and stops once it has. Only without chance, for one or two players."""

    def __post_init__(self) -> None:
        _check_count("iterations", self.iterations)
        if not isinstance(self.solver, bool):
            raise InvalidValue(f"solver must be True or False, not {self.solver!r}")


@dataclass(frozen=True, kw_only=True)
class Advisors:
    """What a lead of one under each advisor adds to the log-odds of winning. One weighted 0 is not consulted."""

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

    def __post_init__(self) -> None:
        for advisor in fields(self):
            _check_weight(advisor.name, getattr(self, advisor.name))


UNTUNED = Advisors(material=1, reserve=1, mobility=0.1, lines=0.5, connection=0.1, score=1, stores=0.5)


@dataclass(frozen=True)
class AlphaBeta:
    """Alpha-beta search for two players, one ply deeper each time until it has tried `nodes` moves."""

    nodes: int
    advisors: Advisors = UNTUNED

    def __post_init__(self) -> None:
        _check_count("nodes", self.nodes)
        if not isinstance(self.advisors, Advisors):
            raise InvalidValue(f"advisors must be such as Advisors(material=1), not {self.advisors!r}")


@dataclass(frozen=True)
class Pattern:
    """Pieces around one end of a move, as in "LF=friend F=enemy RF=friend". A match adds `weight` to its log-odds.

    A walk steps Forward, and turns Left or Right to the board's next direction, or Back. It is tried facing
    each way, and for both players, unless `heading` or `player` names one.
    """

    walks: str
    weight: float
    at: Literal["target", "source"] = "target"
    heading: str | None = None
    player: int | None = None

    def __post_init__(self) -> None:
        tests = self.walks.split() if isinstance(self.walks, str) else []
        if not 1 <= len(tests) <= MAX_WALKS or not all(map(_TEST.fullmatch, tests)):
            raise InvalidValue(
                f'walks must be 1 to {MAX_WALKS} tests such as "here=empty FRF=friend", not {self.walks!r}: '
                f"a walk is made of F, B, L and R, ends in F, and finds one of {', '.join(CONTENTS)}"
            )
        _check_weight("weight", self.weight)
        for name, allowed in (
            ("at", ("target", "source")),
            ("heading", (None, *map(str, Compass))),
            ("player", (None, 1, 2)),
        ):
            if getattr(self, name) not in allowed:
                raise InvalidValue(f"{name} must be one of {allowed}, not {getattr(self, name)!r}")


@dataclass(frozen=True)
class PatternUct:
    """UCT with its solver, for two players. Patterns bias the first `plies` of each playout, and its tree."""

    iterations: int
    patterns: tuple[Pattern, ...]
    plies: int = 4

    def __post_init__(self) -> None:
        _check_count("iterations", self.iterations)
        _check_count("plies", self.plies, least=0)
        if not isinstance(self.patterns, tuple) or not all(isinstance(p, Pattern) for p in self.patterns):
            raise InvalidValue("patterns must be a tuple of Pattern, such as learn_patterns gives")

    def __repr__(self) -> str:
        return f"PatternUct({self.iterations}, <{len(self.patterns)} patterns>, plies={self.plies})"


Agent: TypeAlias = RandomAgent | Uct | AlphaBeta | PatternUct

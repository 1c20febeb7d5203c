"""Two agents against each other, with seats alternated and the cost of each counted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.agents import Agent, Chooser, is_compiled
from engine.agents.kinds import MAX_ITERATIONS
from engine.errors import InvalidType, InvalidValue
from engine.game import Game
from engine.machine.play.turn import MOVE_LIMIT, TOO_LONG
from engine.match import Match
from engine.runner import Runner
from engine.series import SteppedSeries

__all__ = ["HeadToHead", "budget_for_fuel", "head_to_head", "runner_for_two"]


@dataclass(frozen=True, eq=False)
class HeadToHead:
    outcomes: NDArray[np.int64]
    """1, 0 or -1 for the first agent, who has the first seat in games 0, 2, 4 and so on."""
    unfinished: int
    """Games that were cut short, and count as draws."""
    capped: int
    """Those of them that `max_plies` ended, and not Ludii's limit."""
    distinct: int
    fuel: tuple[float, float]
    """What each agent spent on a move in which it had a choice."""

    @property
    def score(self) -> float:
        """The first agent's, with a draw as half a win."""
        return float(self.outcomes.mean() + 1) / 2


def runner_for_two(game: Game, purpose: str) -> Runner:
    if not isinstance(game, Game):
        raise InvalidType(f"{purpose} needs a Game from ludemes.load, not {type(game).__name__}")
    if isinstance(game, Match):
        raise InvalidValue(f"{purpose} needs a single game, and {game.name} is a match: use its subgames")
    if game.players != 2:
        raise InvalidValue(f"{purpose} needs two players, and {game.name} has {game.players}")
    return game._runner


def head_to_head(
    game: Game,
    first: Chooser,
    second: Chooser,
    games: int,
    seed: int,
    max_plies: int | None = None,
    opening: int = 0,
    progress: Callable[[Counter[int]], object] = lambda _: None,
) -> HeadToHead:
    """The first `opening` plies of each game are random. After each, `progress` gets a count of the outcomes."""
    runner, limit = runner_for_two(game, "a duel"), MOVE_LIMIT if max_plies is None else max_plies
    seatings = [
        SteppedSeries(runner, (one, other), seed, limit)
        if is_compiled(one) and is_compiled(other)
        else game._in_python((one, other), seed, limit)
        for one, other in ((first, second), (second, first))
    ]
    outcomes, lines, tally, unfinished, capped = [], set(), Counter[int](), 0, 0
    spent, moves = np.zeros(2), np.zeros(2)
    for number in range(games):
        played, seat = seatings[number % 2].play(number, opening=opening), number % 2 + 1
        transcript, ending = played.transcript, int(played.row["ending"][0])
        outcomes.append(played.outcome(seat))
        lines.add(hash((seat, *transcript.choices.tolist(), *transcript.targets.tolist())))
        unfinished += ending < 0 or game.endings[ending] == TOO_LONG
        capped += ending < 0
        chose = (transcript.options > 1) & (np.arange(len(transcript)) >= opening)
        agents = (transcript.seats[chose] != seat).astype(int)
        spent += np.bincount(agents, played.costs[chose], 2)
        moves += np.bincount(agents, minlength=2)
        tally[outcomes[-1]] += 1
        progress(tally)
    one, other = spent / np.maximum(moves, 1)
    return HeadToHead(np.array(outcomes), unfinished, capped, len(lines), (float(one), float(other)))


def budget_for_fuel(
    game: Game, make: Callable[[int], Agent], fuel: float, seed: int, max_plies: int, games: int = 2
) -> int:
    """Roughly the budget with which an agent spends this much fuel a move, when it plays itself."""
    budget = 4
    for _ in range(3):
        spent = sum(head_to_head(game, make(budget), make(budget), games, seed, max_plies).fuel) / 2
        budget = min(max(round(budget * min(fuel / max(spent, 1), 32)), 1), MAX_ITERATIONS)
    return budget

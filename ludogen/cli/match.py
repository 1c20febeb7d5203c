"""`ludogen match`."""

from __future__ import annotations

import re
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import cached_property

import ludemes
from engine import (
    Advisors,
    Agent,
    AlphaBeta,
    Game,
    Pattern,
    PatternUct,
    PlayError,
    RandomAgent,
    Uct,
    learn_patterns,
    tune_advisors,
)
from engine.agents import MAX_ITERATIONS
from engine.head_to_head import HeadToHead, head_to_head, runner_for_two
from evolve.errors import RunError, naming
from evolve.judge.estimates import Estimate
from ludemes.errors import did_you_mean
from ludogen.cli.games import read_tree
from ludogen.terminal.streams import complain, printable


class Lessons:
    """What agents learn about one game, learnt once and only if wanted."""

    def __init__(self, game: Game, seed: int) -> None:
        self._game, self._seed = game, seed

    @cached_property
    def advisors(self) -> Advisors:
        advisors = tune_advisors(self._game, self._seed)
        weights = (f"{name} {weight:g}" for name, weight in asdict(advisors).items() if weight)
        print(f"Tuned advisors: {', '.join(weights)}", flush=True)
        return advisors

    @cached_property
    def patterns(self) -> tuple[Pattern, ...]:
        patterns = learn_patterns(self._game, self._seed)
        print(f"Learnt {len(patterns):,} patterns", flush=True)
        return patterns


Maker = Callable[[Lessons], Agent]
_SEARCHERS: dict[str, Callable[[int, Lessons], Agent]] = {
    "uct": lambda budget, _: Uct(budget),
    "uct-plain": lambda budget, _: Uct(budget, solver=False),
    "alphabeta": lambda budget, lessons: AlphaBeta(budget, lessons.advisors),
    "alphabeta-untuned": lambda budget, _: AlphaBeta(budget),
    "patterns": lambda budget, lessons: PatternUct(budget, lessons.patterns),
}


def main(arguments: Namespace) -> int:
    names, games = (arguments.first, arguments.second), arguments.games
    try:
        makers = [_read_agent(name) for name in names]
        if games < 2 or games % 2:
            raise RunError(f"--games must be even and at least 2, so that seats alternate: {games} is not")
    except RunError as error:
        complain(error)
        return 2
    try:
        with ludemes.load(read_tree(arguments.file, arguments), defines=arguments.defines) as game:
            runner_for_two(game, "ludogen match")
            print(printable(f"{game.name}: {names[0]} against {names[1]}, {games:,} games"), flush=True)
            lessons = Lessons(game, arguments.seed)
            first, second = (make(lessons) for make in makers)
            print(_describe(names, head_to_head(game, first, second, games, arguments.seed)))
    except (ludemes.LudemeError, PlayError, ValueError) as error:
        complain(naming(arguments.file, error))
        return 1
    return 0


def _read_agent(text: str) -> Maker:
    kind, _, budget = text.partition(":")
    if text == "random":
        return lambda _: RandomAgent()
    if kind not in _SEARCHERS:
        known = f"use random, {', '.join(f'{name}:N' for name in _SEARCHERS)}"
        guess = did_you_mean(kind, ["random", *_SEARCHERS])
        raise RunError(f"{text!r} is not an agent: {known}" + f"\n{guess}" * bool(guess))
    if not re.fullmatch("[0-9]{1,9}", budget) or not 1 <= int(budget) <= MAX_ITERATIONS:
        raise RunError(f"{text!r} needs a budget from 1 to {MAX_ITERATIONS}, as in {kind}:400")
    return lambda lessons: _SEARCHERS[kind](int(budget), lessons)


def _describe(names: Sequence[str], result: HeadToHead) -> str:
    rows = [["", "wins", "draws", "losses", "win rate (95%)", "score (95%)", "fuel a move"]]
    for agent, name in enumerate(names):
        outcomes = (result.outcomes * (-1) ** agent).tolist()
        rows.append([name, *_tally(outcomes), f"{result.fuel[agent]:,.0f}"])
        rows.append(["  first seat", *_tally(outcomes[agent::2]), ""])
        rows.append(["  second seat", *_tally(outcomes[1 - agent :: 2]), ""])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "",
        *("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows),
    ]
    if result.unfinished:
        lines.append(f"{result.unfinished:,} games reached the move limit, and count as draws.")
    if result.distinct < 0.9 * len(result.outcomes):
        lines.append(f"Only {result.distinct:,} of the games differ.")
    return "\n".join(line.rstrip() for line in lines)


def _tally(outcomes: list[int]) -> list[str]:
    wins, draws, losses = map(outcomes.count, (1, 0, -1))
    shares = (Estimate.share(count, len(outcomes)) for count in (wins, wins + draws / 2))
    rates = [f"{share.value:.0%} ({share.low:.0%} to {share.high:.0%})" for share in shares if share]
    return [str(wins), str(draws), str(losses), *rates]

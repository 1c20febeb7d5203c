"""Plays each stronger agent against the weaker at equal fuel a move, and prints the results as tables.

python benchmarks/agents.py [GAME...] [--games N] [--seed N]

Fuel counts instructions, so the results do not depend on the machine or its load. Only the seconds do.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import ludemes
from engine import Agent, AlphaBeta, Game, PatternUct, RandomAgent, Uct, learn_patterns, tune_advisors
from engine.head_to_head import HeadToHead, budget_for_fuel, head_to_head
from evolve.judge.estimates import Estimate

SEEDS = Path(__file__).parents[1] / "seeds"
GAMES = ("yavalath", "connect-four", "hex", "breakthrough", "amazons", "reversi", "kalah", "ur")
FUEL_A_MOVE, MAX_PLIES = 2_000_000, 400
PAIRS = (
    ("uct", "random"),
    ("uct", "uct-plain"),
    ("alphabeta", "uct"),
    ("alphabeta", "alphabeta-untuned"),
    ("patterns", "uct"),
    ("patterns", "tree-only"),
)
_TRIAL_GAMES = 6
Maker = Callable[[int], Agent]


def equal_duel(game: Game, makers: list[Maker], budgets: list[int], games: int, seed: int) -> HeadToHead:
    """An agent's cost depends on its opponent, so a few other games against this one correct the budgets."""

    def play(count: int, seed: int) -> HeadToHead:
        first, second = (make(budget) for make, budget in zip(makers, budgets, strict=True))
        return head_to_head(game, first, second, count, seed, MAX_PLIES)

    spent = play(_TRIAL_GAMES, seed + 1).fuel
    budgets = [
        max(round(budget * FUEL_A_MOVE / fuel), 1) for budget, fuel in zip(budgets, spent, strict=True)
    ]
    return play(games, seed)


def describe(result: HeadToHead, with_cost: bool) -> str:
    games = len(result.outcomes)
    share = Estimate.share(result.score * games, games)
    assert share is not None
    score = f"**{share.value * 100:.0f}**" if share.low > 0.5 else f"{share.value * 100:.0f}"
    cost = f" x{result.fuel[0] / result.fuel[1]:.2f}" if with_cost else ""
    repeats = f", {result.distinct} differ" if result.distinct < 0.9 * games else ""
    return f"{score} ({share.low * 100:.0f}-{share.high * 100:.0f}){cost}{repeats}"


def measure(game: Game, games: int, seed: int) -> tuple[list[str], list[str]]:
    """A row of scores, and a row about budgets and learning."""
    start = time.process_time()
    advisors, tuned = tune_advisors(game, seed), time.process_time()
    patterns, learnt = learn_patterns(game, seed), time.process_time()
    makers: dict[str, Maker] = {
        "uct": Uct,
        "uct-plain": partial(Uct, solver=False),
        "alphabeta": partial(AlphaBeta, advisors=advisors),
        "alphabeta-untuned": AlphaBeta,
        "patterns": partial(PatternUct, patterns=patterns),
        "tree-only": partial(PatternUct, patterns=patterns, plies=0),
    }
    budgets = {
        name: budget_for_fuel(game, make, FUEL_A_MOVE, seed, MAX_PLIES) for name, make in makers.items()
    }
    about = [str(budgets[name]) for name in ("uct", "alphabeta", "patterns")]
    about += [f"{tuned - start:.1f}", f"{learnt - tuned:.1f}"]
    about.append(str(advisors))
    makers["random"], budgets["random"] = lambda _: RandomAgent(), 1
    scores = []
    for pair in PAIRS:
        # These games are not the ones that were learnt from.
        result = equal_duel(game, [makers[n] for n in pair], [budgets[n] for n in pair], games, seed + 1000)
        scores.append(describe(result, with_cost="random" not in pair))
    return scores, about


def print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_head(*titles: str) -> None:
    print_row(titles)
    print("|---" * len(titles) + "|")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="*", type=Path, default=[SEEDS / f"{name}.lud" for name in GAMES])
    parser.add_argument("--games", type=int, default=150)
    parser.add_argument("--seed", type=int, default=0)
    arguments, rows = parser.parse_args(), []
    print_head("Game", *(" v ".join(pair) for pair in PAIRS))
    for file in arguments.files:
        with ludemes.load(file) as game:
            scores, about = measure(game, arguments.games, arguments.seed)
            print_row([game.name, *scores])
            rows.append([game.name, *about])
    print()
    print_head("Game", "uct", "alphabeta", "patterns", "Tuning, s", "Learning, s", "Tuned advisors")
    for row in rows:
        print_row(row)
    print(f"\n{time.process_time():.0f} CPU-seconds")


if __name__ == "__main__":
    main()

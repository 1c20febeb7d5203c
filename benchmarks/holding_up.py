"""Do a run's games hold up against much stronger players?

python benchmarks/holding_up.py RUN_FOLDER [--games N] [--seed N]

Each written game is attacked by copying. Then `Mcts` plays itself with twenty times the iterations of the run's final,
and so does the winner of a fresh contest at that strength, if it is another. Exits with 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from statistics import fmean

import ludemes
from engine import Agent, Game, Mcts, choose_player
from evolve.config import load_judging
from evolve.judge import attacks
from evolve.judge.budget import Budget
from evolve.judge.evidence import Played, played

EFFORT = 20
ONE_SIDED, DRAWN, VERY_SHORT = 0.85, 0.5, 10
"""One seat's share of the wins, the share of games with no winner, and the mean number of plies."""
FEWEST_GAMES, MOST_BROKEN = 10, 0.05
ATTACK_FUEL = 30_000_000_000


def faults(games: list[Played]) -> list[str]:
    wins = [sum(game.outcome == side for game in games) for side in (1, -1)]
    found = {
        "one-sided": max(wins) > ONE_SIDED * sum(wins),
        "drawn": sum(wins) < (1 - DRAWN) * len(games),
        "very short": fmean(game.plies for game in games) < VERY_SHORT,
    }
    return [fault for fault, is_found in found.items() if is_found]


def holds_up(game: Game, budget: Budget, games: int, seed: int) -> bool:
    iterations = round(budget.iterations * budget.final_effort)
    copied = attacks.copying(attacks.Target(game, Mcts(iterations), seed, budget.max_plies, ATTACK_FUEL))
    found = ["falls to copying"] if copied else []
    print(f"{game.name:14}", end="")

    def self_play(agent: Agent) -> float:
        """Gives the fuel of a move."""
        results = game.match([agent, agent], games, seed, budget.max_plies)
        series = played(results)
        score = "-".join(str(sum(each.outcome == side for each in series)) for side in (1, 0, -1))
        print(f"{type(agent).__name__:>10} {score:9}{results.plies.mean():4.0f} plies", end="")
        found.extend(faults(series))
        return results.fuel / float(results.plies.sum())

    move_fuel = self_play(Mcts(EFFORT * iterations))
    rival = choose_player(game, move_fuel, seed=seed, max_plies=budget.max_plies).at(move_fuel)
    if not isinstance(rival, Mcts):
        self_play(rival)
    print(" ", ", ".join(dict.fromkeys(found)), flush=True)
    return not found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=24)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    budget = load_judging(arguments.folder / "config.toml", ()).playtest
    files, broken = sorted((arguments.folder / "games").glob("*.lud")), 0
    for file in files:
        with ludemes.load(file) as game:
            broken += not holds_up(game, budget, arguments.games, arguments.seed)
    print(
        f"{broken} of {len(files)} games are broken (targets: {FEWEST_GAMES} games, and {MOST_BROKEN:.0%} at most)"
    )
    return int(len(files) < FEWEST_GAMES or broken > MOST_BROKEN * len(files))


if __name__ == "__main__":
    sys.exit(main())

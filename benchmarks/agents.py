"""Plays the player that the contest chooses, and plain Mcts, against Uct at equal measured fuel a move.

python benchmarks/agents.py [GAME...] [--games N] [--seed N]

The chosen player should score at least 75% in four games of five, and under 45% in none. If not, the exit code is 1.
Fuel counts instructions, so the results do not depend on the machine or its load. Only the seconds do.
"""

from __future__ import annotations

import argparse
import sys
import time
from collections.abc import Iterable
from pathlib import Path

import ludemes
from engine import Agent, Game, Mcts, Uct, choose_player
from engine.head_to_head import HeadToHead, budget_for_fuel, head_to_head
from evolve.judge.estimates import Estimate

SEEDS = Path(__file__).parents[1] / "seeds"
GAMES = (
    *("capture-go", "reversi"),  # placement
    *("hex", "havannah"),  # connection
    *("yavalath", "connect-four", "pente", "nine-mens-morris"),  # lines
    *("breakthrough", "amazons", "lines-of-action"),  # movement
    *("clobber", "draughts", "ataxx"),  # capture
    *("kalah", "oware"),  # sowing
    *("tablut", "fox-and-geese", "bagh-chal"),  # hunts
    "ur",  # dice
)
FUEL_A_MOVE, CONTEST_FUEL, MAX_PLIES = 2_000_000, 10_000_000_000, 400
GOOD, GOOD_SHARE, WORST = 0.75, 0.8, 0.45
_TRIALS = (2, 8)


def equal_duel(game: Game, agents: list[Agent], games: int, seed: int) -> HeadToHead:
    """An agent's cost depends on its opponent, so a few other games against this one correct the budgets."""
    for trial in _TRIALS:
        spent = head_to_head(game, agents[0], agents[1], trial, seed + trial, MAX_PLIES).fuel
        agents = [
            agent.with_budget(max(round(agent.budget * FUEL_A_MOVE / max(fuel, 1)), 1))
            for agent, fuel in zip(agents, spent, strict=True)
        ]
    return head_to_head(game, agents[0], agents[1], games, seed, MAX_PLIES)


def cells(result: HeadToHead) -> list[str]:
    games = len(result.outcomes)
    share = Estimate.share(result.score * games, games)
    assert share is not None
    score = f"{share.value * 100:.0f} ({share.low * 100:.0f}-{share.high * 100:.0f})"
    return [score, " : ".join(f"{fuel / 1e6:.2f}" for fuel in result.fuel)]


def measure(game: Game, games: int, seed: int) -> float:
    """Prints a row, and gives the chosen player's score."""
    start = time.process_time()
    player = choose_player(game, FUEL_A_MOVE, CONTEST_FUEL, seed, MAX_PLIES)
    seconds = time.process_time() - start
    uct = Uct(budget_for_fuel(game, Uct, FUEL_A_MOVE, seed, MAX_PLIES, games=1))
    # These games are not the ones that were learnt from.
    chosen, plain = (
        equal_duel(game, [agent, uct], games, seed + 1_000_000)
        for agent in (player.at(FUEL_A_MOVE), Mcts(uct.budget // 2 + 1))
    )
    print_row([game.name, player.name, f"{seconds:.1f}", *cells(chosen), *cells(plain)])
    return chosen.score


def print_row(row: Iterable[str]) -> None:
    print(f"| {' | '.join(row)} |", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="*", type=Path, default=[SEEDS / f"{name}.lud" for name in GAMES])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    arguments, scores = parser.parse_args(), []
    titles = [
        "Game",
        "Chosen",
        "Choosing, s",
        "Score, %",
        "Fuel : Uct's, M",
        "Mcts's score, %",
        "Fuel : Uct's, M",
    ]
    print_row(titles)
    print("|---" * len(titles) + "|")
    for file in arguments.files:
        with ludemes.load(file) as game:
            scores.append(measure(game, arguments.games, arguments.seed))
    good, bad = sum(score >= GOOD for score in scores), sum(score < WORST for score in scores)
    met = good >= GOOD_SHARE * len(scores) and not bad
    print(f"\nAt least {GOOD:.0%} in {good} of {len(scores)}, and under {WORST:.0%} in {bad}")
    print(f"The line is {'met' if met else 'missed'}, after {time.process_time():.0f} CPU-seconds")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())

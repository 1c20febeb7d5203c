"""An agent of your own, in matches on several workers and as the judge's player."""

import multiprocessing
from functools import partial
from random import Random

import engine
import evolve
import ludemes


class Greedy:
    """Takes a win if there is one, and avoids a move that loses at once. It breaks ties at random."""

    def choose(self, state: engine.State, seed: int = 0) -> engine.Move:
        own, rng = state.mover - 1, Random(seed)

        def worth(move: engine.Move) -> tuple[float, float]:
            after = state.play(move)
            return 1.5 - after.ranks[own] if after.over else 0, rng.random()

        return max(state.moves(), key=worth)


if __name__ == "__main__":
    game = ludemes.load("seeds/yavalath.lud")
    ten_games = partial(game.match, [Greedy(), engine.RandomAgent()], 10)
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        wins = sum((results.seat_ranks[:, 0] == 1).sum() for results in pool.map(ten_games, range(4)))
    print(f"Greedy wins {wins} of 40 games against a random player.")

    verdict = evolve.measure("seeds/yavalath.lud", "examples/small.toml", agent=Greedy())
    print(f"As played by {verdict.player}, its skill is {verdict.metrics['skill']:.2f}.")

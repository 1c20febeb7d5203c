"""Learns an evolved game by self-play, with a linear policy and REINFORCE, and then plays a random agent."""

import sys

import numpy as np
from numpy.typing import NDArray

import engine
import ludemes


class Policy:
    def __init__(self, encoding: engine.Encoding) -> None:
        self.encoding = encoding
        self.weights = np.zeros((np.prod(encoding.shape) + 1, encoding.actions), np.float32)

    def inputs(self, observations: NDArray[np.integer]) -> NDArray[np.float32]:
        flat = np.tanh(observations.reshape(len(observations), -1), dtype=np.float32)
        return np.pad(flat, ((0, 0), (0, 1)), constant_values=1)

    def choose(self, state: engine.State, seed: int = 0) -> engine.Move:
        (logits,) = self.inputs(self.encoding.observe(state)[None]) @ self.weights
        return state.moves()[int(logits[self.encoding.actions_of(state)].argmax())]


def train(game: engine.Game, rounds: int, size: int = 256, plies: int = 64) -> Policy:
    policy, rng, games = Policy(game.encoding()), np.random.default_rng(0), np.arange(size)
    with game.batch(size) as batch:
        for _ in range(rounds):
            steps = []
            for _ in range(plies):
                inputs, seats = policy.inputs(batch.observations), batch.movers - 1
                logits = np.where(batch.legal, inputs @ policy.weights, -np.inf)
                odds = np.exp(logits - logits.max(axis=1, keepdims=True))
                totals = odds.cumsum(axis=1)
                actions = (totals > rng.random((size, 1)) * totals[:, -1:]).argmax(axis=1)
                surprise = -odds / totals[:, -1:]
                surprise[games, actions] += 1
                steps.append((inputs, surprise, seats, *batch.step(actions)))
            # Each move is credited with what its seat got at the end of that game.
            returns, gradient = np.zeros((size, game.players), np.float32), np.zeros_like(policy.weights)
            for inputs, surprise, seats, rewards, done in reversed(steps):
                returns[done] = rewards[done]
                gradient += inputs.T @ (surprise * returns[games, seats, None])
            # The decay keeps play varied. Without it, the policy learns only the few games that it plays itself.
            policy.weights += 0.02 * (gradient / (gradient.std() + 1e-9) - policy.weights)
    return policy


if __name__ == "__main__":
    game = ludemes.load(sys.argv[1] if sys.argv[1:] else "docs/evolved/Rakovan.lud")
    policy, chance = train(game, rounds=int(sys.argv[2]) if sys.argv[2:] else 100), engine.RandomAgent()
    first = game.match([policy, chance], 200).seat_ranks[:, 0]
    second = game.match([chance, policy], 200).seat_ranks[:, 1]
    print(f"It takes {2 - np.mean([first, second]):.1%} of the points from a random player in {game.name}.")

"""Steps a second of a batch of games under random play, beside pgx, Ludax and OpenSpiel on the CPU.

python benchmarks/batches.py [--size 1024] [--seconds 3]

The peers need the `bench` extra. Every engine gives observations and legal moves at each step, and starts a finished
game again. Compiling and a first second of play are not timed. The engines take turns, and each has its best of three.
pgx and Ludax are timed twice: with actions from numpy as ours are, and with the choice inside their compiled step.
OpenSpiel has no batch, so a loop steps each game. Exits with 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import os
import random
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import ludemes
from ludemes.syntax import parse

SEEDS = Path(__file__).parents[1] / "seeds"
GAMES = {
    "Connect Four": ((SEEDS / "connect-four.lud").read_text(encoding="utf-8"), "connect_four"),
    "Hex 11x11": ((SEEDS / "hex.lud").read_text(encoding="utf-8").replace("Diamond 6", "Diamond 11"), "hex"),
}
"""Our text, and the name that all three peers use."""
TARGET_RATE, TARGET_LEAD = 1_000_000, 3
Step = Callable[[], object]
_RNG = np.random.default_rng(0)


def random_actions(legal: NDArray[np.bool_]) -> NDArray[np.intp]:
    found = np.flatnonzero(legal)
    starts = found.searchsorted(np.arange(0, legal.size + 1, legal.shape[1]))
    chosen = found[starts[:-1] + (_RNG.random(len(legal)) * np.diff(starts)).astype(np.intp)]
    actions: NDArray[np.intp] = chosen % legal.shape[1]
    return actions


def ours(text: str, size: int, threads: int | None) -> Step:
    batch = ludemes.load(parse(text)).batch(size, threads=threads)
    return lambda: (batch.step(random_actions(batch.legal)), batch.observations)


def jax_steps(
    start: Callable[[Any], Any], play: Callable[[Any, Any], Any], observe: Callable[[Any], Any], size: int
) -> Iterator[tuple[str, Step]]:
    import jax
    import jax.numpy as jnp

    keys = jax.random.split(jax.random.PRNGKey(0), size)
    first = jax.jit(jax.vmap(start))(keys)

    def step(states: Any, actions: Any) -> Any:
        after = jax.vmap(play)(states, actions)
        done = after.terminated | after.truncated

        def restarted(fresh: Any, old: Any) -> Any:
            return jnp.where(done.reshape(-1, *[1] * (old.ndim - 1)), fresh, old)

        states = jax.tree.map(restarted, first, after)
        return states, jax.vmap(observe)(states), after.rewards

    def step_at_random(states: Any, key: Any) -> Any:
        key, own = jax.random.split(key)
        legal = states.legal_action_mask.astype(bool)
        return step(states, ((jax.random.bits(own, legal.shape, jnp.uint16) | 1) * legal).argmax(axis=1)), key

    compiled, compiled_at_random = jax.jit(step), jax.jit(step_at_random)
    one, other, key = first, first, keys[0]

    def from_numpy() -> None:
        nonlocal one
        one, seen, _ = compiled(one, random_actions(np.asarray(one.legal_action_mask, bool)).astype(np.int32))
        seen.block_until_ready()

    def from_jax() -> None:
        nonlocal other, key
        (other, seen, _), key = compiled_at_random(other, key)
        seen.block_until_ready()

    yield "actions from numpy", from_numpy
    yield "actions from JAX", from_jax


def openspiel(name: str, size: int) -> Step:
    import pyspiel

    game = pyspiel.load_game(name)
    states = [game.new_initial_state() for _ in range(size)]

    def step() -> None:
        for at, state in enumerate(states):
            state.observation_tensor()
            state.apply_action(random.choice(state.legal_actions()))
            if state.is_terminal():
                states[at] = game.new_initial_state()

    return step


def peers(name: str, size: int) -> dict[str, Step]:
    os.environ["JAX_PLATFORMS"] = "cpu"
    import ludax
    import ludax.games
    import pgx

    theirs, described = pgx.make(name), ludax.LudaxEnvironment(game_str=getattr(ludax.games, name))
    found = {
        "pgx": jax_steps(theirs.init, theirs.step, lambda state: state.observation, size),
        "Ludax": jax_steps(
            described.init, described.step, lambda state: described.observe(state, state.current_player), size
        ),
    }
    steps = {f"{peer}, {way}": step for peer, ways in found.items() for way, step in ways}
    return steps | {"OpenSpiel": openspiel(name, size)}


def calls_a_second(step: Step, seconds: float) -> float:
    step()
    start, calls = time.perf_counter(), 0
    while (spent := time.perf_counter() - start) < seconds:
        step()
        calls += 1
    return calls / spent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--size", type=int, default=1024)
    parser.add_argument("--seconds", type=float, default=3)
    given, missed = parser.parse_args(), False
    for title, (text, name) in GAMES.items():
        rivals = peers(name, given.size)
        steps = {
            "ludogen": ours(text, given.size, None),
            "ludogen, one thread": ours(text, given.size, 1),
        } | rivals
        rounds = [
            {engine: given.size * calls_a_second(step, seconds) for engine, step in steps.items()}
            for seconds in (1, *[given.seconds] * 3)
        ]
        rates = {engine: max(each[engine] for each in rounds[1:]) for engine in steps}
        lead = rates["ludogen"] / max(rates[rival] for rival in rivals)
        print(title, *(f"  {engine:28}{rate:12,.0f}" for engine, rate in rates.items()), sep="\n")
        print(f"  {lead:.1f} times the fastest peer", flush=True)
        missed |= rates["ludogen"] < TARGET_RATE or lead < TARGET_LEAD
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

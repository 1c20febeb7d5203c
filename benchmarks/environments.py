"""Runs PettingZoo's and OpenSpiel's own tests on games, and checks a batch of each against its states.

python benchmarks/environments.py GAME_OR_FOLDER... [--openspiel N] [--defines FOLDER]

OpenSpiel's test is run on N of the games, evenly spaced. Exits with 1 if any check fails.
"""

from __future__ import annotations

import argparse
import io
import sys
import warnings
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
import pyspiel
from pettingzoo.test import api_test, seed_test

import engine
import ludemes


def pettingzoo(game: engine.Game) -> None:
    api_test(engine.pettingzoo_env(game))
    seed_test(lambda: engine.pettingzoo_env(game))


def openspiel(game: engine.Game) -> None:
    pyspiel.random_sim_test(engine.openspiel_game(game), 2, serialize=True, verbose=False)


def batch(game: engine.Game) -> None:
    """Many games, to meet positions that the encoding's survey did not. One is compared move by move."""
    rng = np.random.default_rng(0)
    with game.batch(32, seed=1) as games:
        for _ in range(150):
            state, places = games.state(0), rng.integers(games.legal.sum(axis=1))
            actions = np.array([row.nonzero()[0][at] for row, at in zip(games.legal, places, strict=True)])
            assert games.legal[0].sum() == len(state.moves())
            assert (games.observations[0] == games.encoding.observe(state)).all()
            after = state.play(games.encoding.move(state, actions[0]))
            assert after.over if games.step(actions)[1][0] else games.state(0) == after


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", type=Path, nargs="+")
    parser.add_argument("--openspiel", type=int, default=10, metavar="N")
    parser.add_argument("--defines", type=Path, action="append", default=[])
    given = parser.parse_args()
    files = [
        file for path in given.games for file in (sorted(path.rglob("*.lud")) if path.is_dir() else [path])
    ]
    sample = set(np.linspace(0, len(files) - 1, given.openspiel).round().tolist())
    tried, passed = Counter[str](), Counter[str]()
    warnings.simplefilter("ignore")
    for number, file in enumerate(files):
        with ludemes.load(file, defines=given.defines) as game:
            for check in (batch, pettingzoo, *[openspiel] * (number in sample)):
                tried[check.__name__] += 1
                try:
                    with redirect_stdout(io.StringIO()):
                        check(game)
                    passed[check.__name__] += 1
                except Exception as error:
                    print(f"{file}: {check.__name__}: {error!r}", flush=True)
    print(*(f"{name}: {passed[name]} of {count}" for name, count in tried.items()), sep="\n")
    return int(passed != tried)


if __name__ == "__main__":
    sys.exit(main())

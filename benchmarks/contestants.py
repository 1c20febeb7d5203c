"""Four engines, each measured in the same way: random games from the start, then one search from the start."""

from __future__ import annotations

import json
import os
import random
import re
import select
import statistics
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from subprocess import DEVNULL, PIPE

import ludemes
from engine.agents import Uct, one_move
from engine.agents.kinds import MAX_ITERATIONS

SEARCH_PLIES = 210
"""Ludii's UCT stops a playout 200 plies after its leaf. Ours counts from the start, so it gets a few more."""
_FUEL_A_GAME = 20_000_000_000
_PATIENCE_SECONDS, _WARM_UP_SECONDS = 20, 2
_OPEN_SPIEL_NAMES = {
    "Tic-Tac-Toe": "tic_tac_toe",
    "Gomoku": "gomoku(size=15)",
    "Hex": "hex(board_size=11)",
    "Havannah": "havannah(board_size=8)",
    "Connect Four": "connect_four",
    "Breakthrough": "breakthrough",
    "Amazons": "amazons",
    "Reversi": "othello",
    "English Draughts": "checkers",
    "Oware": "oware",
    "Chess": "chess",
}


@dataclass(frozen=True)
class Figures:
    """None for what was not measured."""

    plies_a_second: float | None = None
    mean_plies: float | None = None
    iterations_a_second: float | None = None
    load_ms: float | None = None


class Meter:
    """Finds how much work fills some seconds. The smaller amounts tried on the way are the warm-up."""

    def __init__(self, work: Callable[[int], float], most: int = 1 << 30) -> None:
        self._work, self._amount, self._most = work, 1, most

    def rate(self, seconds: float) -> float:
        """What `work` returns, for each second that it takes."""
        while True:
            began = time.perf_counter()
            done = self._work(self._amount)
            elapsed = time.perf_counter() - began
            if elapsed > 0.7 * seconds or self._amount == self._most:
                return done / elapsed
            self._amount = min(int(self._amount * min(seconds / elapsed, 8)) + 1, self._most)


class Ludogen:
    def __init__(self, path: Path, defines: Path) -> None:
        self._path, self._defines = path, defines
        began = time.perf_counter()
        self.game = ludemes.load(path, defines=defines)
        self.game.start()
        self.first_load_ms = 1000 * (time.perf_counter() - began)
        self._games = self._plies = 0
        self._playouts, self._searches = Meter(self._play), Meter(self._search, MAX_ITERATIONS)

    def play(self, seconds: float) -> Figures:
        return Figures(self._playouts.rate(seconds), self._plies / self._games)

    def measure(self, seconds: float, search_seconds: float) -> Figures:
        began = time.perf_counter()
        with ludemes.load(self._path, defines=self._defines) as again:
            again.start()
            load_ms = 1000 * (time.perf_counter() - began)
        return replace(
            self.play(seconds), iterations_a_second=self._searches.rate(search_seconds), load_ms=load_ms
        )

    def _play(self, games: int) -> int:
        plies = int(self.game.playouts(games, seed=self._games, fuel=games * _FUEL_A_GAME).plies.sum())
        self._games, self._plies = self._games + games, self._plies + plies
        return plies

    def _search(self, iterations: int) -> int:
        start = self.game.start(self._games)
        request = one_move.request(
            self.game._program, Uct(iterations, solver=False), self._games, SEARCH_PLIES
        )
        self.game._runner.advise(start._data, request)
        return iterations


class OpenSpiel:
    """Its search bot plays the random games too, so that no Python is in the loop."""

    def __init__(self, name: str) -> None:
        import pyspiel

        self._pyspiel, self._game = pyspiel, pyspiel.load_game(_OPEN_SPIEL_NAMES[name])
        chance, lengths = random.Random(0), list[int]()
        while len(lengths) < 300 or sum(lengths) < 20_000:
            lengths.append(self._random_length(chance))
        self._actions = statistics.mean(lengths)
        # Its Amazons has three actions a turn, where Ludii's has two.
        self._plies_an_action = 2 / 3 if name == "Amazons" else 1
        self._playouts = Meter(self._play)

    @staticmethod
    def has(name: str) -> bool:
        return name in _OPEN_SPIEL_NAMES

    def measure(self, seconds: float) -> Figures:
        return Figures(self._playouts.rate(seconds), self._actions * self._plies_an_action)

    def _play(self, rollouts: int) -> float:
        """Two simulations: one evaluates the start, and one a position an action later."""
        evaluator = self._pyspiel.RandomRolloutEvaluator(rollouts, 0)
        bot = self._pyspiel.MCTSBot(self._game, evaluator, 2.0, 2, 1000, False, 0, False)
        bot.step(self._game.new_initial_state())
        return rollouts * (2 * self._actions - 1) * self._plies_an_action

    def _random_length(self, chance: random.Random) -> int:
        state = self._game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
        return len(state.history())


class Rbg:
    """One game, as `rbg2cpp` builds it with its own `simulation` program. That program times itself."""

    def __init__(self, program: Path) -> None:
        self._program, self._games = program, 16

    def measure(self, seconds: float) -> Figures:
        while True:
            command = [str(self._program), str(self._games)]
            said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
            milliseconds, plies = map(
                int, re.findall(r"^(?:time|number of states): (\d+)", said, re.MULTILINE)
            )
            if milliseconds > 700 * seconds:
                return Figures(1000 * plies / milliseconds, plies / self._games)
            self._games *= 2


class LudiiFailed(Exception):
    pass


class Ludii:
    """One long-lived process, so that its code is warm. Only Java's compiler may use the `spare_cores`."""

    def __init__(self, classpath: str, peer: Path, warm_up: Path, spare_cores: set[int]) -> None:
        self._command = ["java", "-XX:-UseDynamicNumberOfCompilerThreads", "-cp", classpath, str(peer)]
        self._warm_up, self._spare_cores = warm_up, spare_cores
        self._start()

    def close(self) -> None:
        with self._process:
            self._process.kill()

    def measure(self, path: Path, seconds: float) -> Figures:
        """It plays for `seconds` and searches for half as long, each after a warm-up of the same length."""
        try:
            return self._ask(path, seconds)
        except LudiiFailed:
            # An exception can leave Ludii's global flags set, and spoil later games.
            self.close()
            self._start()
            raise

    def _start(self) -> None:
        self._process = subprocess.Popen(self._command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, bufsize=0)
        try:
            self._ask(self._warm_up, 0.1)
            self._free_compiler()
            self._ask(self._warm_up, _WARM_UP_SECONDS)
        except LudiiFailed as failure:
            self.close()
            raise SystemExit(f"Ludii did not start ({failure}): check the class path") from None

    def _free_compiler(self) -> None:
        """On the measured core, compiling would count against Ludii's play."""
        for thread in Path(f"/proc/{self._process.pid}/task").glob("*") if self._spare_cores else ():
            with suppress(FileNotFoundError, ProcessLookupError):
                if "Compiler" in (thread / "comm").read_text(encoding="utf-8"):
                    os.sched_setaffinity(int(thread.name), self._spare_cores)

    def _ask(self, path: Path, seconds: float) -> Figures:
        jobs, answers = self._process.stdin, self._process.stdout
        assert jobs is not None and answers is not None
        with suppress(BrokenPipeError):
            jobs.write(f"bench\t{path}\t{seconds}\n".encode())
        ready, _, _ = select.select([answers], [], [], 3 * seconds + _PATIENCE_SECONDS)
        answer = json.loads((ready and answers.readline()) or '{"ok": false, "error": "no answer"}')
        if not answer["ok"]:
            raise LudiiFailed(" ".join(answer["error"].split())[:100])
        return Figures(*map(answer.get, ("plies_per_s", "mean_plies", "uct_iterations_per_s", "compile_ms")))

"""Many games that are stepped together."""

from __future__ import annotations

import operator
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.cores import core_count
from engine.environment.encoding import Encoding
from engine.environment.shard import OUTPUTS, Shard, rows_of, size_of
from engine.environment.stepping import RESTART
from engine.errors import IllegalMove, InvalidType, InvalidValue
from engine.runner import Runner
from engine.state import State

_MOST_BYTES = 1 << 30
_FUEL_A_THREAD, _FUEL_A_LANE = 1_000_000, 1000
"""A thread pays for itself with this much work a step. A lane costs about this much besides its rules."""


class Batch:
    """Many games that are stepped together. Get one from `Game.batch`, and close it, or use `with`, when done.

    Every step makes new arrays, so they can be kept without copying.

    Attributes:
        encoding (Encoding): What the actions and the observations mean.
        legal (numpy.ndarray): For each game and action, whether it is legal. It is read-only.
        observations (numpy.ndarray): Each game's position as its mover sees it, in the encoding's `shape`.
        movers (numpy.ndarray): For each game, the starting seat, from 1, of the player to move.
        truncated (numpy.ndarray): For each game, whether the last step ended it only by a limit on its length.
        threads (int): How many threads step the games. It makes no difference to them.

    Examples:
        >>> import ludemes
        >>> with ludemes.load("seeds/connect-four.lud").batch(1024) as batch:
        ...     rewards, done = batch.step(batch.legal.argmax(axis=1))
        ...     batch.observations.shape, batch.legal.shape, rewards.shape, done.shape
        ((1024, 3, 6, 7), (1024, 48), (1024, 2), (1024,))
    """

    def __init__(
        self, runner: Runner, encoding: Encoding, size: int, seed: int, max_plies: int, threads: int | None
    ) -> None:
        program = runner.program
        rows = rows_of(encoding)
        each = sum(map(size_of, rows.values())) + program.layout.block_size
        if not 1 <= size <= _MOST_BYTES // each:
            raise InvalidValue(
                f"a batch of {program.setup.name} holds from 1 to {_MOST_BYTES // each:,} games, not {size:,}"
            )
        work = size * (encoding._survey.fuel_a_ply + _FUEL_A_LANE)
        self.encoding, self.threads = (
            encoding,
            min(threads or min(int(work / _FUEL_A_THREAD), core_count()) or 1, size),
        )
        self._runner, self._size, self._max_plies = runner, size, max_plies
        self._outputs = {array: ((size, *rows[array][1]), rows[array][0]) for array in OUTPUTS}
        self._offsets = np.arange(size) * encoding.actions
        self._pool: ThreadPoolExecutor | None = ThreadPoolExecutor(self.threads)
        self._process = os.getpid()
        self._lock = threading.RLock()
        self._shards: list[Shard] = []
        self.reset(seed)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"<Batch of {self._size} games of {self._runner.program.setup.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        raise InvalidType("a batch cannot be pickled or copied: pickle its game, and make a batch from that")

    def close(self) -> None:
        """Frees its threads and memory."""
        with self._lock:
            if self._pool:
                self._open_pool().shutdown()
            self._pool = None
            self._close_shards()

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Plays one move in each game. A game that ends starts again at once.

        Args:
            actions: A legal action for each game.

        Returns:
            The rewards, with a column for each starting seat, and whether each game ended. Until its end a game
            pays 0, and then from 1 for the first place to -1 for the last.

        Raises:
            IllegalMove: An action is not legal. No game has moved.
            ValueError: There is not one action for each game.
            TypeError: They are not whole numbers.
            PlayError: A rule fails. The batch must then be `reset`.
        """
        with self._lock:
            self._sound_shards()
            return self._advance(self._checked(actions))

    def reset(self, seed: int = 0) -> None:
        """Starts every game again.

        Args:
            seed: As for `Game.batch`.

        Raises:
            ValueError: The batch has been closed.
        """
        with self._lock:
            self._open_pool()
            seed, bounds = operator.index(seed), np.linspace(0, self._size, self.threads + 1).astype(int)
            self._close_shards()
            self._shards = [
                Shard(self.encoding, range(*lanes), seed, self._max_plies)
                for lanes in pairwise(bounds.tolist())
            ]
            self._advance(np.full(self._size, RESTART))

    def state(self, game: int) -> State:
        """Returns the position of one game, to draw it, search from it or ask an agent.

        Args:
            game: Its place in the batch, from 0.

        Raises:
            ValueError: There is no such game.
        """
        with self._lock:
            if not 0 <= operator.index(game) < self._size:
                raise InvalidValue(
                    f"the games of this batch go from 0 to {self._size - 1}, and {game} does not"
                )
            shard = next(shard for shard in self._sound_shards() if game < shard.lanes.stop)
            return State(self._runner, shard.position(game))

    def _advance(self, actions: NDArray[np.integer]) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        outputs = {array: np.empty(*kind) for array, kind in self._outputs.items()}
        self._is_sound = False
        first, *rest = self._shards
        others = [self._open_pool().submit(shard.step, actions, outputs) for shard in rest]
        first.step(actions, outputs)
        for other in others:
            other.result()
        rewards, done, self.truncated, self.movers, legal, planes = outputs.values()
        legal.flags.writeable = False  # The check of the next actions relies on it.
        self._legal, self.legal, self.observations = (
            legal.ravel(),
            legal.view(),
            self.encoding._shaped(planes),
        )
        self._is_sound = True
        return rewards, done

    def _checked(self, given: ArrayLike) -> NDArray[np.integer]:
        actions = np.asarray(given)
        if actions.shape != (self._size,):
            raise InvalidValue(
                f"expected {self._size} actions, one for each game, not the shape {actions.shape}"
            )
        if actions.dtype.kind not in "iu":
            raise InvalidType(f"actions are whole numbers, not {actions.dtype}")
        actions = actions.astype(np.int64)
        exists = actions.view(np.uint64) < self.encoding.actions
        if not (is_legal := exists & self._legal.take(self._offsets + actions, mode="clip")).all():
            game = int(is_legal.argmin())
            name = self.encoding.name(int(actions[game])) if exists[game] else "there is no such action"
            raise IllegalMove(f"action {actions[game]} ({name}) is not legal in game {game} of the batch")
        return actions

    def _open_pool(self) -> ThreadPoolExecutor:
        if self._pool is None:
            raise InvalidValue("the batch has been closed: make another to play on")
        if self._process != os.getpid():  # Threads do not survive a fork.
            self._pool, self._process = ThreadPoolExecutor(self.threads), os.getpid()
        return self._pool

    def _sound_shards(self) -> list[Shard]:
        self._open_pool()
        if not self._is_sound:
            raise InvalidValue("the batch's last step did not finish: reset it to play on")
        return self._shards

    def _close_shards(self) -> None:
        self._is_sound = False
        while self._shards:
            self._shards.pop().close()

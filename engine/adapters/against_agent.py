"""A game against an agent, as a Gymnasium environment."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
from gymnasium import Env
from numpy.typing import NDArray

from engine.adapters.episode import RENDER_MODES, Episode
from engine.agents import Chooser
from engine.environment.rewards import is_cut_short, seat_rewards
from engine.errors import IllegalMove, InvalidValue
from engine.python_series import choice_of, require_agent

_TRIES = 100


class GymnasiumEnv(Env[dict[str, Any], Any]):
    """See `gymnasium_env`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}

    def __init__(self, episode: Episode, opponent: Chooser, seat: int | None) -> None:
        require_agent(opponent)
        if seat is not None and not 1 <= operator.index(seat) <= episode.game.players:
            raise InvalidValue(f"seat must be from 1 to {episode.game.players}, not {seat}")
        self._episode, self.opponent, self._wanted_seat = episode, opponent, seat
        self.encoding, self.render_mode = episode.encoding, episode.render_mode
        self.observation_space, self.action_space = episode.spaces()
        self.position, self.seat, self._seed, self._is_playing = episode.game.start(), seat or 1, 0, False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        super().reset(seed=seed)
        game = self._episode.game
        for _ in range(_TRIES):
            self._seed = int(self.np_random.integers(1 << 63))
            self.seat = self._wanted_seat or int(self.np_random.integers(game.players)) + 1
            self.position = game.start(self._seed)
            self._await_turn()
            if self._is_playing:
                return self._observation(), {"seat": self.seat}
        raise InvalidValue(f"{_TRIES} games of {game.name} each ended before the learner had a move")

    def step(self, action: Any) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise InvalidValue("no game is being played: reset the environment")
        try:
            move = self.encoding.move(self.position, action)
        except IllegalMove:
            self._is_playing = False
            return self._observation(), -1.0, True, False, {"seat": self.seat, "illegal": True}
        self.position = self.position.play(move)
        self._await_turn()
        if self._is_playing:
            return self._observation(), 0.0, False, False, {"seat": self.seat}
        reward, truncated = float(seat_rewards(self.position)[self.seat - 1]), is_cut_short(self.position)
        return self._observation(), reward, not truncated, truncated, {"seat": self.seat}

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that maskable learners look for."""
        return self.encoding.legal(self.position)

    def render(self) -> Any:
        return self._episode.render(self.position)

    def _await_turn(self) -> None:
        while not self._episode.is_stopped(self.position) and self.position.seat != self.seat:
            self.position = self.position.play(choice_of(self.opponent, self.position, self._seed))
        self._is_playing = not self._episode.is_stopped(self.position)
        self._episode.show_if_watched(self.position)

    def _observation(self) -> dict[str, Any]:
        return self._episode.observation(self.position, self.seat)

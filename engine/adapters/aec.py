"""A game as a PettingZoo environment."""

from __future__ import annotations

import operator
from random import Random
from typing import Any

from pettingzoo import AECEnv

from engine.adapters.episode import RENDER_MODES, Episode
from engine.environment.rewards import is_cut_short, seat_rewards
from engine.errors import InvalidValue
from engine.state import State


class PettingZooEnv(AECEnv):  # type: ignore[misc]
    """See `pettingzoo_env`. It starts as after `reset(seed=0)`."""

    position: State
    agents: list[str]
    agent_selection: str
    terminations: dict[str, bool]
    truncations: dict[str, bool]

    def __init__(self, episode: Episode) -> None:
        super().__init__()
        self._episode, self.encoding, self.render_mode = episode, episode.encoding, episode.render_mode
        self.metadata = {
            "name": episode.game.name,
            "render_modes": RENDER_MODES,
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(episode.game.players)]
        spaces = {agent: episode.spaces() for agent in self.possible_agents}
        self.observation_spaces = {agent: seen for agent, (seen, _) in spaces.items()}
        self.action_spaces = {agent: actions for agent, (_, actions) in spaces.items()}
        self._seeds = Random(0)
        self._start(0)

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With a seed, the game is that of `Game.start(seed)`. Without one, it is the next after that."""
        if seed is not None:
            self._seeds = Random(operator.index(seed))
        self._start(self._seeds.getrandbits(64) if seed is None else seed)
        self._episode.show_if_watched(self.position)

    def observe(self, agent: str) -> dict[str, Any]:
        return self._episode.observation(self.position, self.possible_agents.index(agent) + 1)

    def step(self, action: Any) -> None:
        if not self.agents:
            raise InvalidValue("the game is over, and every agent has left it: reset the environment")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.position = position = self.position.play(self.encoding.move(self.position, action))
        self.agent_selection = self.possible_agents[position.seat - 1]
        if self._episode.is_stopped(position):
            self.rewards = dict(zip(self.agents, seat_rewards(position).tolist(), strict=True))
            self.truncations = dict.fromkeys(self.agents, is_cut_short(position))
            self.terminations = dict.fromkeys(self.agents, not is_cut_short(position))
            self._accumulate_rewards()
        self._episode.show_if_watched(position)

    def render(self) -> Any:
        return self._episode.render(self.position)

    def close(self) -> None:
        """The game stays open, since it is the caller's."""

    def _start(self, seed: int) -> None:
        self.position = self._episode.game.start(seed)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self.position.seat - 1]
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

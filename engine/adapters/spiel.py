"""A game as one of OpenSpiel's."""

from __future__ import annotations

import copy
import math
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

from engine.adapters.episode import Episode, as_text
from engine.environment.rewards import seat_rewards
from engine.errors import InvalidValue
from engine.machine.play.simultaneous import SEALED
from engine.state import State
from engine.unknowns import is_rolled, sampled_outcome, with_other_faces

_SEEDS, _MOST_ROLLS = 256, 100_000
_EPISODES: dict[str, Episode] = {}
"""By the name under which each is registered. OpenSpiel loads a game by name to restore a state."""


def registered(episode: Episode) -> SpielGame:
    program = episode.game._program
    if SEALED in program.layout.fields:
        raise InvalidValue(f"{episode.game.name} has simultaneous moves, which the OpenSpiel adapter lacks")
    if _chance_outcomes(episode) > _MOST_ROLLS:
        raise InvalidValue(f"the dice of {episode.game.name} have more than {_MOST_ROLLS:,} rolls")
    encoding = episode.encoding
    name = f"ludogen_{program.fingerprint:x}_{episode.max_plies}_{encoding.actions}_{len(encoding.shape)}"
    if name not in _EPISODES:
        episode.game = copy.copy(episode.game)  # The name outlives the caller's game.
        _EPISODES[name] = episode
        pyspiel.register_game(_game_type(name, episode), type("SpielGame", (SpielGame,), {"_name": name}))
    game: SpielGame = pyspiel.load_game(name)
    return game


def _faces(episode: Episode) -> list[int]:
    return [len(die.faces) for die in episode.game._program.setup.dice]


def _chance_outcomes(episode: Episode) -> int:
    return math.prod(_faces(episode) or [_SEEDS]) if episode.game.has_chance else 0


def _game_type(name: str, episode: Episode) -> Any:
    kind, game = pyspiel.GameType, episode.game
    return kind(
        short_name=name,
        long_name=game.name,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC if game.has_chance else kind.ChanceMode.DETERMINISTIC,
        information=kind.Information.PERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM if game.players == 2 else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=game.players,
        min_num_players=game.players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={},
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    _name: str

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        episode = _EPISODES[self._name]
        info = pyspiel.GameInfo(
            num_distinct_actions=episode.encoding.actions,
            max_chance_outcomes=_chance_outcomes(episode),
            num_players=episode.game.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if episode.game.players == 2 else None,
            max_game_length=episode.max_plies,
        )
        super().__init__(_game_type(self._name, episode), info, params or {})

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        episode = _EPISODES[self._name]
        return (episode.max_plies + 1) * episode.game.has_chance

    def make_py_observer(self, iig_obs_type: Any = None, params: dict[str, Any] | None = None) -> Any:
        if iig_obs_type and (iig_obs_type.perfect_recall or not iig_obs_type.public_info):
            return IIGObserverForPublicInfoGame(iig_obs_type, params)
        if params:
            raise InvalidValue(f"an observation takes no parameters, and was given {params}")
        return _Observer(_EPISODES[self._name])


class SpielState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel copies and pickles its attributes, so it holds only the name of its episode."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._name = game._name
        self._chosen: int | None = None
        """An action whose outcome waits for chance."""
        self.position: State = self._episode.game.start()
        self._awaits_chance = is_rolled(self.position) if self._has_dice else self._episode.game.has_chance

    @property
    def _episode(self) -> Episode:
        return _EPISODES[self._name]

    @property
    def _has_dice(self) -> bool:
        return bool(_faces(self._episode))

    def current_player(self) -> Any:
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if self._awaits_chance else self.position.seat - 1

    def is_terminal(self) -> bool:
        return self._episode.is_stopped(self.position)

    def returns(self) -> list[float]:
        players = self._episode.game.players
        rewards = seat_rewards(self.position).astype(float) if self.is_terminal() else np.zeros(players)
        # Ludii can rank both players first, or both last.
        centred: list[float] = (rewards - rewards.mean() * (players == 2)).tolist()
        return centred

    def chance_outcomes(self) -> list[tuple[int, float]]:
        count = _chance_outcomes(self._episode)
        return [(outcome, 1 / count) for outcome in range(count)]

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._episode.encoding.actions_of(self.position))

    def _apply_action(self, action: int) -> None:
        if self._awaits_chance:
            self._apply_chance(action)
            return
        after = self._after(self.position, action)
        if self._waits_for_chance(action, after):
            self._chosen, self._awaits_chance = action, True
        else:
            self._arrive(after)

    def _waits_for_chance(self, action: int, after: State) -> bool:
        if not self._has_dice:
            return self._episode.game.has_chance
        return not is_rolled(self.position) and self._after(with_other_faces(self.position), action) != after

    def _apply_chance(self, outcome: int) -> None:
        action, self._chosen, self._awaits_chance = self._chosen, None, False
        if self._has_dice:
            self.position = self.position.with_dice(self._roll(outcome))
            if action is not None:
                self._arrive(self._after(self.position, action))
        elif action is None:
            self.position = self._episode.game.start(outcome)
        else:
            place = self._episode.encoding.actions_of(self.position).index(action)
            self.position = sampled_outcome(self.position, place, outcome)

    def _after(self, position: State, action: int) -> State:
        return position.play(self._episode.encoding.move(position, action))

    def _arrive(self, position: State) -> None:
        self.position, self._awaits_chance = position, is_rolled(position)

    def _roll(self, outcome: int) -> list[int]:
        return [int(face) for face in np.unravel_index(outcome, _faces(self._episode))]

    def _action_to_string(self, player: int, action: int) -> str:
        if player != pyspiel.PlayerId.CHANCE:
            return self._episode.encoding.name(action)
        return f"faces {self._roll(action)}" if self._has_dice else f"seed {action}"

    def __str__(self) -> str:
        return as_text(self.shown) + "\nChance is next" * self._awaits_chance

    @property
    def shown(self) -> State:
        """The position, with the first faces in place of a roll that has not been made."""
        is_unrolled = self._awaits_chance and self._has_dice
        return self.position.with_dice(self._roll(0)) if is_unrolled else self.position


class _Observer:
    def __init__(self, episode: Episode) -> None:
        self._encoding = episode.encoding
        self.tensor = np.zeros(math.prod(episode.encoding.shape), np.float32)
        self.dict = {"observation": self.tensor.reshape(episode.encoding.shape)}

    def set_from(self, state: SpielState, player: int) -> None:
        self.dict["observation"][:] = self._encoding.observe(
            state.shown, state.position.seats.index(player + 1) + 1
        )

    def string_from(self, state: SpielState, player: int) -> str:
        return str(state)

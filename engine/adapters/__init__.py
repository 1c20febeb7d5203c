"""A game in the shape that other libraries expect. Each of those is imported only when it is asked for."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from engine.adapters.episode import Episode
from engine.agents import Chooser, Mcts
from engine.environment.encoding import Encoding
from engine.errors import MissingExtra
from engine.game import Game

if TYPE_CHECKING:
    from engine.adapters.aec import PettingZooEnv
    from engine.adapters.against_agent import GymnasiumEnv

_USUAL_OPPONENT = Mcts(100)


def pettingzoo_env(
    game: Game,
    *,
    render_mode: str | None = None,
    max_plies: int | None = None,
    encoding: Encoding | None = None,
) -> PettingZooEnv:
    """Returns a PettingZoo `AECEnv`. It needs the `rl` extra.

    Its agents, `player_0` and so on, are the starting seats. An observation has the keys `observation` and
    `action_mask`, and an action that is not legal raises `IllegalMove`. Its `position` is the present `State`.

    Args:
        game: Any game but a match of several.
        render_mode: "ansi" for text, "human" to print that after each move, "svg", or "rgb_array" for pixels.
        max_plies: Truncates each game after this many plies, as a draw.
        encoding: One of this game's. By default, `game.encoding()`.

    Raises:
        ImportError: The extra is not installed.
        ValueError: An argument does not suit the game.

    Examples:
        >>> import engine, ludemes
        >>> env = engine.pettingzoo_env(ludemes.load("seeds/hex.lud"))
        >>> env.reset(seed=0)
        >>> env.step(14)
        >>> env.agent_selection, int(env.last()[0]["action_mask"].sum())
        ('player_1', 36)
    """
    with _from_extra("rl"):
        from engine.adapters.aec import PettingZooEnv

    return PettingZooEnv(Episode(game, encoding, max_plies, render_mode))


def gymnasium_env(
    game: Game,
    opponent: Chooser = _USUAL_OPPONENT,
    *,
    seat: int | None = None,
    render_mode: str | None = None,
    max_plies: int | None = None,
    encoding: Encoding | None = None,
) -> GymnasiumEnv:
    """Returns a Gymnasium `Env`, where the learner has one seat and an agent the others. It needs the `rl` extra.

    Observations are as for `pettingzoo_env`, and `action_masks()` gives the mask too. Many learners read no mask, so
    an action that is not legal loses the game, and sets `illegal` in the info.

    Args:
        game: Any game but a match of several.
        opponent: Any agent.
        seat: The learner's starting seat, from 1. By default, each game draws one.
        render_mode: As for `pettingzoo_env`.
        max_plies: As for `pettingzoo_env`.
        encoding: As for `pettingzoo_env`.

    Raises:
        ImportError: The extra is not installed.
        ValueError: An argument does not suit the game.

    Examples:
        >>> import engine, ludemes
        >>> env = engine.gymnasium_env(ludemes.load("seeds/hex.lud"), engine.Uct(50), seat=1)
        >>> observation, info = env.reset(seed=0)
        >>> observation, reward, terminated, truncated, info = env.step(14)
        >>> reward, env.position.plies
        (0.0, 2)
    """
    with _from_extra("rl"):
        from engine.adapters.against_agent import GymnasiumEnv

    return GymnasiumEnv(Episode(game, encoding, max_plies, render_mode), opponent, seat)


def openspiel_game(game: Game, *, max_plies: int | None = None, encoding: Encoding | None = None) -> Any:
    """Returns a `pyspiel.Game`, on which OpenSpiel's algorithms run. It needs the `openspiel` extra.

    Its players, from 0, are the starting seats. A roll of the dice is a chance node. In a game with other chance,
    a node after each move draws one of 256 seeds. A state's `position` is the present `State`.

    Args:
        game: Any game but a match of several, or one of simultaneous moves.
        max_plies: Ends each game after this many plies, as a draw.
        encoding: One of this game's. By default, `game.encoding()`.

    Raises:
        ImportError: The extra is not installed.
        ValueError: An argument does not suit the game.

    Examples:
        >>> import engine, ludemes
        >>> state = engine.openspiel_game(ludemes.load("seeds/connect-four.lud")).new_initial_state()
        >>> state.legal_actions(), state.action_to_string(3)
        ([0, 1, 2, 3, 4, 5, 6], 'D1')
    """
    with _from_extra("openspiel"):
        from engine.adapters.spiel import registered

    return registered(Episode(game, encoding, max_plies, None))


@contextmanager
def _from_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"this needs {error.name}, from the extra {extra}: in ludogen's folder, run pip install '.[{extra}]'"
        ) from error

import sys
from pathlib import Path

import numpy as np
import pytest

import engine
import ludemes
from tests.engine.environment.games import (
    DECLINABLE,
    FULL,
    LINE,
    LUCKY_SCORE,
    bidding,
    gamble,
    seed,
    swap_game,
)
from tests.playing import load

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::UserWarning")]
EVOLVED = sorted(Path("docs/evolved").glob("*.lud"))[:2]


class First:
    def choose(self, state, seed=0):
        return state.moves()[0]


@pytest.mark.parametrize(
    "path", [*(f"seeds/{name}.lud" for name in ("hex", "ur", "kalah")), *EVOLVED], ids=str
)
def test_pettingzoo_accepts_the_environment(path):
    from pettingzoo.test import api_test, seed_test

    game = ludemes.load(path)
    api_test(engine.pettingzoo_env(game), num_cycles=100)
    seed_test(lambda: engine.pettingzoo_env(game), num_cycles=30)


def test_an_agent_keeps_its_seat_through_a_swap():
    env = engine.pettingzoo_env(swap_game())
    env.reset()
    for action in (0, 26):
        env.step(action)
    assert env.agent_selection == "player_0"
    assert env.observe("player_1")["observation"][0, 0, 0] == 1
    assert not env.observe("player_1")["action_mask"].any()
    env.step(1)
    assert env.rewards == {"player_0": -1, "player_1": 1} and all(env.terminations.values())


def test_a_long_game_is_truncated_and_an_illegal_action_refused():
    env = engine.pettingzoo_env(load(), max_plies=2)
    env.step(0)
    with pytest.raises(engine.IllegalMove):
        env.step(0)
    env.step(1)
    assert all(env.truncations.values()) and not any(env.terminations.values())


def test_each_way_of_rendering_shows_the_move(capsys):
    shown = {}
    for mode in ("ansi", "svg", "rgb_array", "human"):
        env = engine.pettingzoo_env(load(), render_mode=mode)
        before = env.render()
        env.step(12)
        shown[mode] = before, env.render()
    assert "X" in shown["ansi"][1] and shown["ansi"][1] in capsys.readouterr().out
    assert shown["svg"][0] != shown["svg"][1]
    before, after = shown["rgb_array"]
    assert (after.shape[1:], after.dtype) == ((512, 3), np.uint8) and (before != after).any()
    with pytest.raises(ValueError, match="render_mode must be one of"):
        engine.pettingzoo_env(load(), render_mode="window")


def test_pixels_show_the_coordinates_below_the_board():
    env = engine.pettingzoo_env(load(), render_mode="rgb_array")
    has_ink = (env.render() < 160).any(axis=(1, 2))
    assert np.count_nonzero(np.diff(has_ink.astype(int)) == 1) >= 2


def test_gymnasium_accepts_the_environment():
    from gymnasium.utils.env_checker import check_env

    check_env(engine.gymnasium_env(load(LUCKY_SCORE, end=FULL), engine.Uct(5)), skip_render_check=True)


def test_the_learner_plays_its_seat_against_the_agent():
    env = engine.gymnasium_env(load(end=LINE), First(), seat=2)
    observation, _ = env.reset(seed=0)
    assert observation["observation"][1, 0, 0] == 1 and not env.action_masks()[0]
    assert env.step(20)[1:4] == (0, False, False)
    assert env.step(24)[1:4] == (-1, True, False)
    with pytest.raises(ValueError, match="reset"):
        env.step(10)
    env.reset()
    assert env.step(0)[1:] == (-1, True, False, {"seat": 2, "illegal": True})
    either = engine.gymnasium_env(load(), First())
    assert {either.reset(seed=seed)[1]["seat"] for seed in range(12)} == {1, 2}


@pytest.mark.parametrize(
    "game",
    [
        lambda: seed("hex"),
        lambda: seed("ur"),
        gamble,
        lambda: load(LUCKY_SCORE, board="(square 3)", end=FULL),
        lambda: load(players="3", board="(square 3)", end=LINE),
    ],
    ids=["swap", "dice before", "dice after", "other chance", "three players"],
)
def test_openspiel_accepts_the_game(game):
    import pyspiel

    pyspiel.random_sim_test(engine.openspiel_game(game(), max_plies=30), 1, serialize=True, verbose=False)


def test_openspiels_search_finds_a_win():
    from open_spiel.python.algorithms import minimax

    game = engine.openspiel_game(seed("tic-tac-toe"))
    state = game.new_initial_state()
    for action in (0, 3, 1, 8):
        state.apply_action(action)
    assert minimax.alpha_beta_search(game, state) == (1, 2)


@pytest.mark.parametrize("play", [(), (DECLINABLE,)], ids=["as a consequence", "as a move"])
def test_a_roll_comes_after_the_choice_to_roll(play):
    state = engine.openspiel_game(gamble(*play)).new_initial_state()
    assert not state.is_chance_node()
    state.apply_action(state.legal_actions()[0])
    assert state.is_chance_node()
    assert len({state.child(face).position for face, _ in state.chance_outcomes()}) == 6


def test_an_openspiel_game_outlives_the_game_that_it_was_made_from():
    with load(board="(rectangle 1 7)") as game:
        spiel = engine.openspiel_game(game)
    assert spiel.new_initial_state().legal_actions() == list(range(7))


def test_openspiel_refuses_sealed_choices():
    with pytest.raises(ValueError, match="simultaneous"):
        engine.openspiel_game(bidding())


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "engine.adapters.aec", raising=False)
    with pytest.raises(ImportError, match=r"pip install '.\[rl\]'"):
        engine.pettingzoo_env(load())

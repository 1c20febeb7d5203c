import copy
import multiprocessing
import os
import threading

import numpy as np
import pytest

from engine import IllegalMove, PlayError, RuleFault
from engine.environment.shard import Shard
from tests.engine.environment.games import (
    DECLINABLE,
    FULL,
    LINE,
    LUCKY_SCORE,
    bidding,
    gamble,
    random_actions,
    seed,
    swap_game,
)
from tests.playing import load

KINDS = ["hex", "chess", "ur", "hypergammon", "pig", "focus", "dots-and-boxes", "cram", "go", "kalah"]


def assert_steps_as_states_do(game, steps, size=3):
    rng, encoding = np.random.default_rng(0), game.encoding()
    with game.batch(size, 1, threads=2) as batch:
        for _ in range(steps):
            states, actions = [batch.state(lane) for lane in range(size)], random_actions(batch, rng)
            for lane, state in enumerate(states):
                assert batch.legal[lane].sum() == len(state.moves())
                assert (batch.legal[lane] == encoding.legal(state)).all()
                assert (batch.observations[lane] == encoding.observe(state)).all()
                assert batch.movers[lane] == state.seat
            rewards, done = batch.step(actions)
            for lane, state in enumerate(states):
                after = state.play(encoding.move(state, actions[lane]))
                assert done[lane] == after.over
                if after.over:
                    assert batch.state(lane).plies == 0
                    assert rewards[lane, after.seats[0] - 1] == 3 - 2 * after.ranks[0]
                else:
                    assert batch.state(lane) == after and not rewards[lane].any()


@pytest.mark.slow
@pytest.mark.parametrize("name", KINDS)
def test_a_batch_steps_as_states_do(name):
    assert_steps_as_states_do(seed(name), 60)


@pytest.mark.parametrize(
    "game", [bidding, gamble, lambda: gamble(DECLINABLE)], ids=["sealed", "roll", "or not"]
)
def test_so_does_one_that_keeps_something_from_the_mover(game):
    assert_steps_as_states_do(game(), 10)


def test_rewards_and_movers_follow_the_seat_through_a_swap():
    game = swap_game()
    swap = game.encoding().actions_of(after := game.start().play(game.start().moves()[0]))[-1]
    assert after.moves()[-1].is_swap
    with game.batch(2) as batch:
        batch.step([0, 0])
        batch.step([1, swap])
        assert batch.movers.tolist() == [1, 1]
        assert [batch.state(lane).mover for lane in range(2)] == [1, 2]
        rewards, done = batch.step([2, 2])
    assert rewards.tolist() == [[1, -1], [-1, 1]] and done.all()


def test_rewards_run_evenly_from_first_to_last():
    end = "(if (= (count Moves) 1) (result P3 Win)) (if (= (count Moves) 2) (result P1 Win))"
    with load(players="3", end=end).batch(1) as batch:
        assert not batch.step([0])[1].any()
        assert batch.step([1])[0].tolist() == [[0, -1, 1]]


def test_a_solitaire_pays_for_a_win_and_charges_for_a_loss():
    with load(players="1", end="(if (= (last To) 0) (result P1 Win)) (if True (result P1 Loss))").batch(
        2
    ) as batch:
        assert batch.step([0, 1])[0].tolist() == [[1], [-1]]


def test_a_game_that_is_cut_short_is_drawn_and_marked():
    with load(end="(if (= (last To) 9) (result Mover Win))").batch(2, max_plies=1) as batch:
        rewards, done = batch.step([0, 9])
        assert (rewards.tolist(), done.tolist()) == ([[0, 0], [1, -1]], [True, True])
        assert batch.truncated.tolist() == [True, False]


def test_chance_depends_on_the_seed_and_not_on_the_threads_or_the_size():
    game = load(LUCKY_SCORE, board="(square 2)", end=FULL)

    def scores(size, seed, threads):
        with game.batch(size, seed, threads=threads) as batch:
            found = []
            for _ in range(10):
                batch.step(batch.legal.argmax(axis=1))
                found.append([batch.state(lane).scores for lane in range(4)])
            return found

    first = scores(4, 7, 1)
    assert first == scores(9, 7, 3) != scores(4, 8, 1)
    assert len({*first[0], *first[4]}) == 8


def test_reset_starts_the_same_games_again():
    with load(LUCKY_SCORE, end=FULL).batch(2, 5) as batch:
        start = batch.state(1)
        batch.step([0, 0])
        batch.reset(5)
        assert batch.state(1) == start


def test_arrays_that_were_handed_out_never_change():
    with load(end=LINE).batch(2) as batch:
        legal, observations = batch.legal, batch.observations
        batch.step([0, 1])
        assert legal[:, :25].all() and not observations[:, :2].any() and batch.observations[:, 1].any()
        with pytest.raises(ValueError, match="read-only"):
            batch.legal[0, 0] = True
    assert legal[:, :25].all()


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        ([1, 0], IllegalMove, r"action 0 \(A1\) is not legal in game 1"),
        ([1, -1], IllegalMove, "no such action"),
        ([33, 1], IllegalMove, "no such action"),
        (np.array([1, 2**64 - 31], np.uint64), IllegalMove, "no such action"),
        ([1], ValueError, "expected 2 actions"),
        ([1.0, 2.0], TypeError, "whole numbers"),
    ],
)
def test_bad_actions_move_no_game(actions, error, words):
    with load(end=LINE).batch(2) as batch:
        batch.step([0, 0])
        with pytest.raises(error, match=words):
            batch.step(actions)
        batch.step([1, 1])
        assert [batch.state(lane).plies for lane in range(2)] == [2, 2]


def test_a_fault_names_its_game_and_the_batch_can_be_reset():
    game = load(end="(if (= (/ 9 (last To)) 99) (result Mover Win))")
    with game.batch(4, threads=2) as batch:
        with pytest.raises(RuleFault, match="in game 3 of the batch"):
            batch.step([1, 1, 1, 0])
        with pytest.raises(ValueError, match="reset it"):
            batch.step([2, 2, 2, 2])
        batch.reset()
        assert not batch.step([1, 1, 1, 1])[1].any()


@pytest.mark.slow
def test_a_position_that_random_play_never_meets_may_need_more_spare_actions():
    secret = "(and (= (count Moves) 4) (= 4 (count Sites in:(intersection (sites {0 1 2 3}) (sites Occupied by:All)))))"
    game = load(
        f"(if {secret} (move Bet Mover (range 1 50)) (move Add (to (sites Empty))))", board="(square 9)"
    )
    for encoding in (game.encoding(), game.encoding(spare=100)):
        with game.batch(1, encoding=encoding) as batch:
            for site in range(3):
                batch.step([site])
            if encoding is game.encoding():
                with pytest.raises(PlayError, match=r"game.encoding\(spare=100\)"):
                    batch.step([3])
            else:
                batch.step([3])
                assert batch.legal.sum() == 50 and (batch.legal[0] == encoding.legal(batch.state(0))).all()


def test_bad_arguments_are_named():
    game = load()
    for arguments, words in [
        ({"size": 0}, "from 1 to"),
        ({"size": 10**9}, "from 1 to"),
        ({"size": 1, "threads": 0}, "threads"),
        ({"size": 1, "max_plies": 0}, "max_plies"),
        ({"size": 1, "encoding": load(board="(square 2)").encoding()}, "another game"),
    ]:
        with pytest.raises(ValueError, match=words):
            game.batch(**arguments)
    with game.batch(1) as batch, pytest.raises(TypeError, match="cannot be pickled"):
        copy.deepcopy(batch)
    for use in (lambda: batch.step([0]), lambda: batch.state(0), batch.reset):
        with pytest.raises(ValueError, match="closed"):
            use()


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_batch_goes_on_in_a_forked_process():
    with load().batch(4, threads=2) as batch:
        child = multiprocessing.get_context("fork").Process(target=batch.step, args=([0] * 4,), daemon=True)
        child.start()
        child.join(120)
        assert child.exitcode == 0


def test_a_shard_is_not_freed_while_an_abandoned_step_uses_it(monkeypatch):
    entered, going_on, events, step = threading.Event(), threading.Event(), [], Shard._step

    def interrupted_or_slow(shard, *arguments):
        if not shard.lanes.start:
            entered.wait()
            raise KeyboardInterrupt
        entered.set()
        going_on.wait()
        step(shard, *arguments)
        events.append("stepped")

    with load().batch(2, threads=2) as batch:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(Shard, "_step", interrupted_or_slow)
            batch.step([0, 0])
        threading.Timer(0.05, going_on.set).start()
        batch.reset()
        assert events == ["stepped"] and not batch.step([0, 0])[1].any()

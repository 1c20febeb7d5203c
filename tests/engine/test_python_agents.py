import random

import numpy as np
import pytest

import engine
from engine import GuidedMcts, IllegalMove, OutOfFuel, RandomAgent, Uct
from engine.head_to_head import head_to_head
from engine.inspection import field_of
from tests.engine.environment.games import (
    DECLINABLE,
    FULL,
    LINE,
    LUCKY_SCORE,
    bidding,
    gamble,
    played,
    swap_game,
)
from tests.playing import load


class Last:
    def choose(self, state, seed=0):
        return state.moves()[-1]


class Dice:
    def choose(self, state, *, seed):
        return random.Random(seed).choice(state.moves())


class Peeker:
    """Takes the move that does best if it is played."""

    def choose(self, state, seed=0):
        def worth(move):
            after = state.play(move)
            return after.ranks[state.mover - 1] == 1

        return max(state.moves(), key=worth)


def uniform(observations, legal):
    return legal, np.zeros(len(legal))


def test_its_results_are_those_of_the_same_moves_inside_webassembly():
    game = load(LUCKY_SCORE, board="(square 3)", end=FULL)
    ours = game.match([Dice(), Uct(5)], 1, seed=3, record=True)
    theirs = game.match([Uct(5)] * 2, 1, seed=3, record=True, opening=ours.transcripts[0].choices)
    for name in ("plies", "finished", "ranks", "seat_ranks", "endings", "decisions", "options"):
        assert getattr(ours, name).tolist() == getattr(theirs, name).tolist()
    for name in ("seats", "options", "sources", "targets", "seed"):
        assert np.array_equal(getattr(ours.transcripts[0], name), getattr(theirs.transcripts[0], name))


def test_a_seed_fixes_the_games_and_each_differs():
    def lines(seed):
        results = load(end=LINE).match([Dice(), RandomAgent()], 4, seed, record=True)
        return [tuple(each.choices) for each in results.transcripts]

    assert lines(1) == lines(1) != lines(2) and len(set(lines(1))) == 4


def test_an_agent_follows_its_seat_through_a_swap():
    results = swap_game().match([Last(), Last()], 1, record=True)
    assert results.transcripts[0].seats.tolist() == [1, 2, 1]
    assert (results.ranks.tolist(), results.seat_ranks.tolist()) == ([[1, 2]], [[2, 1]])


def test_limits_openings_and_progress_hold():
    game, heard = load(), []
    results = game.match(
        [Last()] * 2, 2, 0, 4, opening=[3], random_plies=1, record=True, progress=heard.append
    )
    assert results.transcripts[0].choices[[0, 2, 3]].tolist() == [3, 22, 21] and heard == [1, 2]
    assert (results.finished.tolist(), results.ranks[0].tolist()) == ([False] * 2, [1.5] * 2)
    with pytest.raises(OutOfFuel):
        game.match([Last()] * 2, 1, fuel=100)
    with pytest.raises(IllegalMove, match="must be below 25"):
        game.match([Last()] * 2, 1, opening=[25])


def test_playing_ahead_reveals_no_sealed_choice():
    wins = (bidding().match([Dice(), Peeker()], 60).seat_ranks[:, 1] == 1).mean()
    assert 0.15 < wins < 0.55


LUCK_AS_LISTED = "(move Add (to (sites Empty) (apply (addScore Mover (value Random (range 1 1000))))))"


@pytest.mark.parametrize(
    "make",
    [
        lambda: load(LUCKY_SCORE, end=FULL),
        lambda: load(LUCK_AS_LISTED, end=FULL),
        gamble,
        lambda: gamble(DECLINABLE),
    ],
    ids=["drawn later", "drawn as moves are listed", "rolled later", "rolled by choice"],
)
def test_playing_ahead_reveals_no_chance_to_come(make):
    def luck(state):
        return state.scores, list(field_of(state, "usablePips"))

    class Prophet:
        def choose(self, state, seed=0):
            foreseen.append(luck(state.play(state.moves()[0])))
            return state.moves()[0]

    game, foreseen = make(), []
    results = game.match([Prophet()] * 2, 40, max_plies=1, record=True)
    real = [luck(engine.Record.of(game, each).replay(game)[1]) for each in results.transcripts]
    assert sum(one == other for one, other in zip(foreseen, real, strict=True)) < 16


def test_a_bad_agent_is_named():
    class Lost:
        def choose(self, state, seed=0):
            return 3

    game = load()
    with pytest.raises(IllegalMove, match=r"Lost\.choose gave 3 after 0 plies"):
        game.match([Lost(), Uct(1)], 1)
    with pytest.raises(TypeError, match="Lost is a class"):
        game.match([Lost, Uct(1)], 1)


def test_it_can_duel():
    assert head_to_head(load(end=LINE), Peeker(), RandomAgent(), 20, 0).score > 0.7


def test_guided_search_blocks_a_line_and_sends_positions_together():
    sizes, game = [], load(board="(square 3)", end=LINE)

    def evaluate(observations, legal):
        sizes.append(len(legal))
        assert observations.shape == (len(legal), *game.encoding().shape)
        return uniform(observations, legal)

    state = played(game, "A1 B2 B1")
    assert state.notation(GuidedMcts(300, evaluate, batch_size=8).choose(state)) == "C1"
    assert 1 < max(sizes) <= 8


def test_priors_lead_guided_search():
    def evaluate(observations, legal):
        return np.where(np.arange(legal.shape[1]) == 17, 50.0, 1.0) * legal, np.zeros(len(legal))

    assert GuidedMcts(20, evaluate).choose(load().start()).target == 17


def test_values_lead_guided_search_for_the_player_who_moved():
    def evaluate(observations, legal):
        return legal, observations[:, 0, 1, 2] - observations[:, 1, 1, 2]

    assert GuidedMcts(80, evaluate).choose(load(board="(square 3)").start()).target == 5


def test_values_for_three_players_go_round_from_the_mover():
    def evaluate(observations, legal):
        return legal, observations[:, :3, 1, 2]

    game = load(board="(square 3)", players="3")
    assert GuidedMcts(80, evaluate).choose(played(game, "A1")).target == 5


def test_guided_search_swaps_when_that_wins():
    assert GuidedMcts(200, uniform).choose(played(swap_game(), "A1")).is_swap


def test_guided_search_keeps_its_own_sealed_choice_in_mind():
    game = bidding("(if (= (who at:1) 1) (result P1 Win)) (if True (result P2 Win))", (0, 1, 2), (0, 2))
    assert {GuidedMcts(np.uint8(60), uniform).choose(game.start(), seed).target for seed in range(6)} == {1}


@pytest.mark.parametrize("play", [(), (DECLINABLE,)])
def test_guided_search_does_not_see_the_dice_to_come(play):
    start, agent = gamble(*play).start(), GuidedMcts(30, uniform)
    assert (agent.visits([start.with_dice([0])]) == agent.visits([start.with_dice([5])])).all()


def test_searches_of_several_states_count_their_visits_by_action():
    game = load(board="(square 3)", end=LINE)
    states = [game.start(), played(game, "A1 A2 B1 B2")]
    visits = GuidedMcts(40, uniform, noise=0.25).visits(states, seed=1)
    assert visits.sum(axis=1).tolist() == [40, 40] and visits[1].argmax() == 2
    assert not visits[1, ~game.encoding().legal(states[1])].any()


@pytest.mark.parametrize(
    ("evaluate", "words"),
    [
        (lambda seen, legal: None, "two arrays"),
        (lambda seen, legal: (legal[:, :3], [0]), "priors of the shape"),
        (lambda seen, legal: (legal - 2.0, [0]), "logits"),
        (lambda seen, legal: (legal, [0, 0, 0]), "values of the shape"),
        (lambda seen, legal: (legal, [np.nan]), "not from -1 to 1"),
    ],
)
def test_a_bad_answer_is_explained(evaluate, words):
    with pytest.raises(ValueError, match=words):
        GuidedMcts(1, evaluate).choose(load().start())

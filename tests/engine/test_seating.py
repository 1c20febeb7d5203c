"""Any agents in any seats, openings, and single moves."""

from functools import partial
from pathlib import Path

import numpy as np
import pytest

import ludemes
from engine import (
    Agent,
    AlphaBeta,
    IllegalMove,
    Mcts,
    OutOfFuel,
    Pattern,
    PatternUct,
    RandomAgent,
    Uct,
    series,
)
from engine.agents import seating
from engine.hosting import seed_of_game
from engine.machine.core.chance import CHANCE
from engine.series import SteppedSeries
from ludemes.syntax import parse
from tests.playing import describe, load

SEEDS = Path(__file__).parents[2] / "seeds"
THREE = {"board": "(square 3)", "end": "(if (is Line 3) (result Mover Win))"}
SEARCHERS = [Uct(60), Mcts(60), AlphaBeta(200), PatternUct(60, (Pattern("F=friend", 1),))]
AGENTS = [RandomAgent(), *SEARCHERS]


def each(agents):
    return pytest.mark.parametrize("agent", agents, ids=lambda agent: type(agent).__name__)


def lines(transcripts):
    return [(played.choices.tolist(), played.values.tobytes()) for played in transcripts]


@pytest.fixture(scope="module")
def game():
    return load(**THREE)


@pytest.fixture(scope="module")
def ur():
    return ludemes.load(SEEDS / "ur.lud")


def test_these_tests_cover_every_kind():
    assert {type(agent) for agent in AGENTS} == set(seating.SEARCHES)


@each(AGENTS)
def test_a_series_is_the_same_in_few_calls_or_a_ply_at_a_time(game, agent):
    agents = [agent, Uct(20)]
    stepped = SteppedSeries(game._runner, agents, 7, 100)
    whole = game.match(agents, 6, 7, record=True)
    assert lines(whole.transcripts) == lines(stepped.play(number).transcript for number in range(6))


def test_a_series_outlasts_the_room_of_one_call(game):
    results = game.match([RandomAgent()] * 2, 9000, record=True)
    assert [len(played) for played in results.transcripts] == results.plies.tolist()
    assert game.match([RandomAgent()] * 2, 9000, max_plies=0).plies.tolist() == [0] * 9000


def test_a_module_holds_only_the_kinds_that_are_seated(game):
    def searches(*agents):
        return seating.request(game._program, agents, 0, 9).searches

    assert searches(RandomAgent(), RandomAgent()) == ()
    assert searches(Uct(1), Uct(9)) == (seating.SEARCHES[Uct],)
    assert searches(Uct(1), AlphaBeta(1)) == searches(AlphaBeta(1), Uct(1))


def test_one_long_game_returns_to_python_often(monkeypatch):
    monkeypatch.setattr(series, "_FUEL_A_CALL", 1_000_000)
    heard, long = [], load(board="(square 9)", end="(if (is Full) (result P1 Win))")
    results = long.match([Uct(100)] * 2, 1, progress=heard.append)
    assert heard[-1] == 1 and heard.count(0) > results.fuel / 3_000_000 > 3


def test_progress_counts_games_and_changes_nothing(game):
    heard, agents = [], [Uct(30), AlphaBeta(30)]
    told, plain = (game.match(agents, 40, record=True, progress=tell) for tell in (heard.append, None))
    assert (lines(told.transcripts), told.fuel) == (lines(plain.transcripts), plain.fuel)
    assert heard == sorted(heard) and heard[-1] == 40 and len(heard) < 10


def test_progress_cannot_disturb_the_series(game):
    with pytest.raises(ValueError, match="its own progress callback"):
        game.match([Uct(5)] * 2, 2, progress=lambda _: game.start())
    assert len(game.start().moves()) == 9


def test_games_start_with_the_opening_and_then_the_random_plies(game):
    results = game.match([Uct(9), AlphaBeta(9)], 20, record=True, opening=[4, 7], random_plies=1)
    choices = np.array([played.choices[:3] for played in results.transcripts])
    assert (choices[:, :2] == [4, 7]).all() and len(set(choices[:, 2])) > 3
    for number, played in enumerate(results.transcripts):
        assert np.isnan(played.values[:4]).tolist() == [True, True, True, False]
        state = game.start(seed_of_game(0, number))
        for choice in played.choices:
            state = state.play(state.moves()[choice])
        assert state.ranks == tuple(results.ranks[number])


@pytest.mark.parametrize(
    ("given", "error", "complaint"),
    [
        ({"opening": [0, 8]}, IllegalMove, "move 2 of the opening is not legal in game 0: .* below 8"),
        ({"opening": [10**20]}, IllegalMove, "move 1 of the opening"),
        ({"opening": [-1]}, ValueError, "cannot be negative"),
        ({"opening": 3}, TypeError, "list of places"),
        ({"random_plies": -1}, ValueError, "random_plies cannot be negative"),
        ({"progress": True}, TypeError, "progress must be a function"),
    ],
)
def test_a_bad_argument_is_named(game, given, error, complaint):
    with pytest.raises(error, match=complaint):
        game.match([RandomAgent()] * 2, 1, **given)


@each(SEARCHERS)
def test_a_budget_is_read_and_changed_in_one_way(agent):
    assert agent.with_budget(7).budget == 7 and agent.with_budget(7).with_budget(agent.budget) == agent
    with pytest.raises(ValueError, match="from 1 to"):
        agent.with_budget(0)


def test_a_random_agent_has_no_budget():
    assert RandomAgent().budget == 0
    with pytest.raises(ValueError, match="RandomAgent does not search"):
        RandomAgent().with_budget(5)


@each(SEARCHERS)
def test_a_search_takes_a_win(agent):
    state = load(**THREE, Disc1="A1 B1", Disc2="A2 B2").start()
    assert {state.play(agent.choose(state, seed)).ranks for seed in range(5)} == {(1, 2)}


@each(AGENTS)
def test_a_choice_depends_only_on_the_state_and_the_seed(agent):
    wide = load(board="(square 4)", end=THREE["end"])
    chosen = [agent.choose(wide.start(), seed) for seed in range(12)]
    wide.match([agent] * 2, 1)
    assert chosen == [agent.choose(wide.start(), seed) for seed in range(12)] and len(set(chosen)) > 1


@each(AGENTS)
def test_a_choice_does_not_depend_on_the_dice_to_come(ur, agent):
    state, agent = ur.start(), agent.with_budget(12) if agent.budget else agent
    while state.plies < 30:
        other = state._with(ur._program.layout.written(state._data, CHANCE, [state.plies, 5]))
        assert other != state and agent.choose(other) == agent.choose(state)
        state = state.play(agent.choose(state))


@each(AGENTS)
def test_a_sealed_choice_is_not_seen(agent):
    pennies = describe(
        "(or (move (from (sites {0 1})) (to 2) P1) (move (from (sites {3 4})) (to 5) P2))",
        board="(rectangle 2 3)",
        end="(if (= (count at:0) (count at:3)) (result P1 Win)) (if True (result P2 Win))",
        Disc1="A1 B1",
        Disc2="A2 B2",
    )
    start = ludemes.load(parse(pennies.replace("(equipment", "(mode Simultaneous) (equipment"))).start()
    sealed = [start.play(move) for move in start.moves()]
    assert {state.play(state.moves()[0]).ranks for state in sealed} == {(1, 2), (2, 1)}
    assert all(agent.choose(sealed[0], seed) == agent.choose(sealed[1], seed) for seed in range(10))


def test_one_seed_gives_random_moves_throughout_a_game():
    state, shares = load(board="(square 9)").start(), []
    for _ in range(40):
        shares.append(state.moves().index(move := RandomAgent().choose(state)) / len(state.moves()))
        state = state.play(move)
    assert np.histogram(shares, 3, (0, 1))[0].min() > 5


@each(AGENTS)
def test_an_agent_plays_a_match_to_its_end_and_then_refuses(tmp_path, agent):
    (tmp_path / "Test.lud").write_text(describe(board="(square 3)", end="(if (is Full) (result P1 Win))"))
    end = "(if (= (+ (matchScore P1) (matchScore P2)) 2) (result P1 Win))"
    (tmp_path / "Two.lud").write_text(
        f'(match "Two" (players 2) (games (subgame "Test" next:0)) (end {end}))'
    )
    state = ludemes.load(tmp_path / "Two.lud").start()
    while not state.over:
        state = state.play(agent.choose(state))
    assert state.plies >= 18 and sum(state.scores) == 2
    with pytest.raises(ValueError, match="the game is over"):
        agent.choose(state)


def test_a_match_does_not_ignore_a_choose_of_your_own(game):
    class First(Uct):
        def choose(self, state, seed=0):
            return state.moves()[0]

    (played,) = game.match([First(5), Uct(5)], 1, record=True).transcripts
    assert not played.choices[played.seats == 1].any()


def test_a_search_that_runs_out_of_fuel_names_its_budget(monkeypatch):
    state = load().start()
    monkeypatch.setattr(state._runner, "advise", partial(state._runner.advise, fuel=10**6))
    with pytest.raises(OutOfFuel, match=r"budget of 10,000,000 .* too large"):
        Mcts(10_000_000).choose(state)
    assert Mcts(1).choose(state) in state.moves()


def test_choose_names_what_does_not_fit(game):
    with pytest.raises(TypeError, match=r"needs a State.*not Game"):
        Uct(5).choose(game)
    with pytest.raises(ValueError, match="AlphaBeta agents need two players, and Test has 3"):
        AlphaBeta(5).choose(load(players="3").start())
    with pytest.raises(ValueError, match="Agent is not one of the engine's kinds"):
        Agent().choose(game.start())

from pathlib import Path

import pytest

import ludemes
from engine import AlphaBeta, Mcts, RandomAgent, Uct, choose_player
from engine.head_to_head import head_to_head
from engine.learning.allowance import Allowance
from engine.learning.racing import Race
from engine.learning.survey import survey
from tests.engine.test_solver import LINE
from tests.playing import load

SEEDS = Path(__file__).parents[2] / "seeds"
STEPPING = '(piece "Disc" Each (move Step Orthogonal (to if:(is Empty (to)))))'


def race_of(game):
    return Race(game._runner, 0, 100, survey(game._runner, 0, 100, Allowance(1e8)))


@pytest.mark.slow
def test_the_chosen_player_beats_uct_and_spends_what_it_is_told():
    game = ludemes.load(SEEDS / "draughts.lud")
    player = choose_player(game, 500_000, 1e9)
    result = head_to_head(game, player.at(500_000), Uct(40), 12, seed=1)
    assert player.name == "alpha-beta" and 5e8 < player.fuel <= 1e9
    assert result.score > 0.8 and 350_000 < result.fuel[0] < 700_000
    assert player.at(1e6).budget == pytest.approx(2 * player.at(5e5).budget, rel=0.05)


@pytest.mark.slow
def test_a_seed_fixes_the_player_whatever_was_played_before():
    game = load(end=LINE)
    one = choose_player(game, 200_000, 6e8, seed=1)
    other = choose_player(game, 200_000, 6e8, seed=2)
    assert choose_player(game, 200_000, 6e8, seed=1) == one != other


@pytest.mark.slow
@pytest.mark.parametrize("most_fuel", [1, 100_000, 30_000_000])
def test_too_little_fuel_for_a_contest_is_no_error(most_fuel):
    game = ludemes.load(SEEDS / "hex.lud")
    player = choose_player(game, 50_000_000, most_fuel)
    assert isinstance(player.at(1e6), Mcts) and player.fuel <= most_fuel


@pytest.mark.slow
def test_a_move_too_cheap_for_one_playout_gets_alpha_beta():
    game = ludemes.load(SEEDS / "chess.lud")
    agent = choose_player(game, 1_000_000, 1e8).at(1_000_000)
    assert isinstance(agent, AlphaBeta) and agent.nodes > 30


@pytest.mark.slow
@pytest.mark.parametrize("players", ["1", "3"])
def test_a_game_that_is_not_for_two_gets_tree_search(players):
    assert isinstance(choose_player(load(players=players, end=LINE), 1e5, 1e8).at(1e5), Mcts)


@pytest.mark.slow
def test_a_race_that_random_play_never_ends_is_run():
    """Each side must fill two sites that are neither central nor straight ahead."""
    goals = '(regions P1 (sites {"H9" "I9"})) (regions P2 (sites {"A1" "B1"}))'
    game = load(
        "(forEach Piece)",
        board="(square 9)",
        equipment=f"{STEPPING} {goals}",
        end="(if (= 2 (count Sites in:(intersection (sites Mover) (sites Occupied by:Mover)))) (result Mover Win))",
        Disc1="A3 C1",
        Disc2="I7 G9",
    )
    agent = choose_player(game, 200_000, 1e8, max_plies=100).at(200_000)
    assert not game.playouts(20, max_plies=100).finished.any()
    assert game.match([agent, RandomAgent()], 4, max_plies=100).ranks[:, 0].tolist() == [1] * 4


@pytest.mark.slow
def test_a_clear_winner_costs_few_games():
    race, allowance = race_of(load(end=LINE)), Allowance(1e10)
    strong, weak = race.enter(AlphaBeta(1), 3000), race.enter(Uct(1), 1e9)
    weak.units = 10**9
    assert 2 < race.lead(strong, weak, 2e6, allowance) <= 8
    assert allowance.left > 9e9


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((0,), ValueError, "move_fuel must be positive"),
        ((1, float("nan")), ValueError, "most_fuel must be positive"),
        (("1e6",), TypeError, "move_fuel must be a number"),
        ((1, 1, 0, 0), ValueError, "max_plies must be positive"),
    ],
)
def test_bad_input_is_named(arguments, error, message):
    with pytest.raises(error, match=message):
        choose_player(load(), *arguments)

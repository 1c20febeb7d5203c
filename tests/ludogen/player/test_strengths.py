import pytest

import ludemes
from engine import AlphaBeta, PlayError, choose_player
from ludogen.player import strengths
from ludogen.player.strengths import STRENGTHS, Opponent, contest_fuels, opponent_for, playout_fuel
from tests.clicking import SEEDS
from tests.playing import load


def test_the_levels_are_the_contests_player_with_rising_budgets():
    game = ludemes.load(SEEDS / "yavalath.lud")
    cost, opponent = playout_fuel(game), opponent_for(game, 200_000_000)
    player, levels = choose_player(game, 1000 * cost, 200_000_000), opponent.levels()
    budgets = [agent.budget for agent in levels.values()]
    assert budgets == sorted(set(budgets)) and budgets[0] == 0
    assert (opponent.name, levels["strong"]) == (player.name, player.at(20_000 * cost))


@pytest.mark.parametrize(("nodes", "budgets"), [(1, [10] * 4), (10**6, [100, 5_000, 200_000, 10**6])])
def test_a_level_bounds_its_budget_however_much_its_fuel_buys(nodes, budgets):
    levels = Opponent("alpha-beta", lambda _: AlphaBeta(nodes), playout_fuel=1).levels()
    assert [levels[name].budget for name in STRENGTHS] == budgets


def test_a_game_for_three_gets_a_search_that_can_play_it():
    game = load(players="3", end="(if (is Line 3) (result Mover Win))", Disc1="A1 B1")
    move = opponent_for(game, 0).levels()["casual"].choose(game.start())
    assert game.board.label(move.target) == "C1"


def test_a_faulty_rule_leaves_the_game_with_an_opponent():
    game = load(end="(if (= (/ 1 (- (count Moves) 3)) 5) (result Mover Win))")
    with pytest.raises(PlayError):
        game.playouts(1)
    assert opponent_for(game).levels()["beginner"].budget > 0


@pytest.mark.parametrize("games", [0, 1, 40, 500])
def test_the_contests_of_a_page_share_a_fixed_amount(games):
    fuels = contest_fuels(games)
    assert len(fuels) == games and fuels == sorted(fuels, reverse=True)
    assert sum(fuels) == pytest.approx(min(games * 1e9, strengths._FUEL_OF_ALL_CONTESTS))

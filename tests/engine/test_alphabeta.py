from pathlib import Path

import numpy as np
import pytest

import ludemes
from engine import Advisors, AlphaBeta, OutOfFuel, PatternUct, RandomAgent, Uct, tune_advisors
from engine.head_to_head import head_to_head
from tests.engine.test_solver import LINE
from tests.playing import load

SEEDS = Path(__file__).parents[2] / "seeds"


def test_it_follows_its_advisors():
    game = load()
    for weights, sites in ((Advisors(centre=1), {12}), (Advisors(corners=1), {0, 4, 20, 24})):
        results = game.match([AlphaBeta(25, weights), RandomAgent()], 24, max_plies=3, record=True)
        assert {transcript.targets[0] for transcript in results.transcripts} == sites


def test_the_budget_bounds_the_cost():
    game = load()
    small, large = (game.match([AlphaBeta(nodes)] * 2, 1, max_plies=12).fuel for nodes in (100, 1000))
    assert 5 < large / small < 15
    with pytest.raises(OutOfFuel):
        game.match([AlphaBeta(100)] * 2, 1, max_plies=12, fuel=small - 1000)
    assert game.match([AlphaBeta(100)] * 2, 1, max_plies=12).fuel == small


def test_it_weighs_chance_and_cannot_see_it():
    """The first site wins three times in four, and the second once. Foresight would win 13 games in 16."""
    wins = "(< (value Random (range 0 3)) (if (= (last To) 0) 3 1))"
    game = load(board="(rectangle 1 2)", end=f"(if {wins} (result P1 Win)) (if True (result P2 Win))")
    results = game.match([AlphaBeta(100), RandomAgent()], 600, record=True)
    assert np.mean([transcript.targets[0] == 0 for transcript in results.transcripts]) > 0.95
    assert 0.69 < np.mean(results.ranks[:, 0] == 1) < 0.79


def test_a_seed_fixes_each_game():
    game, agents = ludemes.load(SEEDS / "ur.lud"), [AlphaBeta(40), RandomAgent()]
    few, more, other = (
        game.match(agents, games, seed).plies.tolist() for games, seed in ((2, 1), (3, 1), (2, 2))
    )
    assert few == more[:2] != other


@pytest.mark.parametrize("name", ["squava", "kalah"])
def test_a_duel_plays_the_games_of_a_match_and_divides_their_cost(name):
    game, agents = ludemes.load(SEEDS / f"{name}.lud"), [Uct(40), Uct(10, solver=False)]
    result = head_to_head(game, *agents, 6, seed=3, max_plies=200)
    ranks = [game.match(agents[::way], 6, 3, 200).seat_ranks for way in (1, -1)]
    assert result.outcomes.tolist() == [3 - 2 * ranks[n % 2][n, n % 2] for n in range(6)]
    assert 2.5 < result.fuel[0] / result.fuel[1] < 5.5


@pytest.mark.slow
def test_tuning_finds_that_corners_are_bad_when_they_lose():
    corners = "(count Sites in:(intersection (sites Corners) (sites Occupied by:{})))"
    scores = f"(byScore {{(score P1 {corners.format('P2')}) (score P2 {corners.format('P1')})}})"
    game = load(board="(rectangle 3 4)", end=f"(if (= (count Moves) 10) {scores})")
    weights = tune_advisors(game, fuel=150_000_000)
    assert weights.corners < 0
    assert weights == tune_advisors(game, fuel=150_000_000) != tune_advisors(game, 1, 150_000_000)
    assert head_to_head(game, AlphaBeta(12, weights), AlphaBeta(12), 60, 0).score > 0.65


@pytest.mark.slow
def test_tuning_learns_which_kind_of_piece_matters():
    """Each takes a piece in turn, and the crowns that are left decide."""
    crowns = '(count Sites in:(sites Occupied by:{} component:"Crown"))'
    scores = f"(byScore {{(score P1 {crowns.format('P1')}) (score P2 {crowns.format('P2')})}})"
    rows = {"Disc1": 0, "Crown1": 1, "Crown2": 3, "Disc2": 4}
    game = load(
        "(move Remove (union (sites Occupied by:P1) (sites Occupied by:P2)))",
        equipment='(piece "Disc" Each) (piece "Crown" Each)',
        start=" ".join(f'(place "{name}" (sites Row {row}))' for name, row in rows.items()),
        end=f"(if (= (count Moves) 7) {scores})",
    )
    weights = tune_advisors(game, fuel=1_000_000_000)
    assert dict(weights.pieces)["Crown"] > dict(weights.pieces)["Disc"] + 0.1
    results = game.match([AlphaBeta(20, weights), RandomAgent()], 20, max_plies=2, record=True)
    assert {game.board.row(int(transcript.targets[0])) for transcript in results.transcripts} == {3}
    with pytest.raises(ValueError, match="tables for another game"):
        load().match([AlphaBeta(20, Advisors(tables=weights.tables))] * 2, 1)


@pytest.mark.slow
def test_transpositions_let_it_prove_what_a_plain_tree_could_not():
    """The second player has 15 * 13 * ... * 3 = 2,027,025 ways to lose, but far fewer positions."""
    game = load(board="(rectangle 1 16)", end="(if (= (count Moves) 16) (result P1 Win))")
    (transcript,) = game.match([AlphaBeta(1_500_000, Advisors()), RandomAgent()], 1, record=True).transcripts
    assert transcript.values[0] == 1


def test_it_does_not_shuffle():
    """The centre is its best site, but it must move. Without a memory it would step to and fro for ever."""
    walking = '(piece "Disc" Each (move Step Orthogonal (to if:(is Empty (to)))))'
    game = load("(forEach Piece)", board="(rectangle 1 9)", equipment=walking, Disc1="E1", Disc2="")
    results = game.match([AlphaBeta(2, Advisors(centre=1)), RandomAgent()], 1, max_plies=120, record=True)
    assert {2, 6} & set(results.transcripts[0].targets.tolist())


def test_it_sees_the_end_of_a_long_turn():
    """Site 0 starts a turn of seven plies, which scores only with its last."""
    goes_on = "(if (= (what at:0) 0) (addScore P2 0) (if (< (count Moves) 7) (moveAgain) (addScore P1 1)))"
    game = load(f"(move Add (to (sites Empty)) (then {goes_on}))")
    results = game.match([AlphaBeta(40, Advisors(score=1)), RandomAgent()], 5, max_plies=9, record=True)
    assert [transcript.targets[0] for transcript in results.transcripts] == [0] * 5


def test_two_of_a_kind_play_varied_games():
    results = ludemes.load(SEEDS / "breakthrough.lud").match(
        [AlphaBeta(30)] * 2, 10, max_plies=8, record=True
    )
    assert len({tuple(transcript.choices) for transcript in results.transcripts}) == 10


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: AlphaBeta(0), "nodes must be"),
        (lambda: AlphaBeta(9, {"material": 1}), "advisors must be"),
        (lambda: Advisors(lines=float("nan")), "lines must be"),
        (lambda: Advisors(pieces=3), "pieces must be"),
        (lambda: Advisors(pieces={"King": 11}), "King must be"),
        (lambda: Advisors(tables=b"1"), "tables must be"),
        (lambda: load(players="3", end=LINE).match([AlphaBeta(9)] * 3, 1), "two players"),
        (lambda: load(players="1", end=LINE).match([PatternUct(9, ())], 1), "two players"),
        (lambda: tune_advisors(load(players="3")), "two players"),
        (lambda: tune_advisors(load(), fuel=0), "fuel must be"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize(("stones", "gap"), [("A1 B1 C1", "D1"), ("K11 J11 H11", "I11"), ("K3 J4 H6", "I5")])
def test_few_nodes_are_enough_to_block_a_threat_on_a_wide_board(stones, gap):
    """Its advisor is blind to lines, and refuting each of 118 moves in turn would take more nodes than it has."""
    game = load(board="(square 11)", end="(if (is Line 4) (result Mover Win))", Disc2=stones)
    agent = AlphaBeta(320, Advisors(centre=1))
    blocks = {agent.choose(game.start(), seed).target for seed in range(8)}
    assert blocks == {game.board.site_at(gap)}

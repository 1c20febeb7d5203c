import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

import ludemes
from engine import IllegalMove, OutOfFuel, RandomAgent, RuleFault, Uct
from tests.playing import Position, load
from tests.seed_games import seed_file, some_seeds

NOUGHTS = {"board": "(square 3)", "end": "(if (is Line 3) (result Mover Win))"}


def count_games(state, known):
    """How many complete games follow, by their ranks."""
    if state.over:
        return Counter([state.ranks])
    if state.pieces() not in known:
        known[state.pieces()] = sum(
            (count_games(state.play(move), known) for move in state.moves()), Counter()
        )
    return known[state.pieces()]


@pytest.mark.slow
def test_noughts_and_crosses_after_a_centre_opening_has_the_known_game_tree():
    totals = count_games(Position(**NOUGHTS).play("B2").state, {})
    assert totals == {(1, 2): 15648, (2, 1): 5616, (1.5, 1.5): 4608}


def test_states_are_values():
    start = load(**NOUGHTS).start()
    after = start.play(start.moves()[0])
    assert (start.pieces(), start.mover, start.plies) == ((), 1, 0)
    assert (len(after.pieces()), after.mover, after.plies) == (1, 2, 1)
    assert after == start.play(start.moves()[0]) != start


def test_a_move_from_another_position_is_refused():
    start = load(**NOUGHTS).start()
    move = start.moves()[0]
    with pytest.raises(IllegalMove, match="not legal here"):
        start.play(move).play(move)


def test_a_finished_game_says_why_and_has_no_moves():
    state = Position(**NOUGHTS).play("A1 A2 B1 B2 C1").state
    assert state.ending == "(if (is Line 3) (result Mover Win))"
    assert state.moves() == ()


def test_random_play_wins_noughts_and_crosses_as_often_as_theory_says():
    ranks = load(**NOUGHTS).playouts(20_000, seed=1).ranks[:, 0]
    counts = [np.sum(ranks == rank) for rank in (1, 2, 1.5)]
    assert chisquare(counts, np.array([737, 363, 160]) / 1260 * len(ranks)).pvalue > 0.001


def test_a_seed_fixes_each_game_however_many_are_played():
    game = load(**NOUGHTS)
    many, few = game.playouts(1000, seed=5), game.playouts(300, seed=5)
    assert many.plies[:300].tolist() == few.plies.tolist() != game.playouts(300, seed=6).plies.tolist()
    assert game.playouts(300, seed=5).fuel == few.fuel == load(**NOUGHTS).playouts(300, seed=5).fuel


EMPTY = "(to if:(is Empty (to)))"
DRAWN_RULES = [
    "(move Add (to (sites Empty) if:(is Even (to))))",
    f"(forEach Piece (or (move Step Orthogonal {EMPTY}) (move Leap {{{{F F R F}}}} {EMPTY})))",
    "(forEach Piece (move Slide (between (range 2 3)) (to if:(is Enemy (who at:(to))))))",
    f"(forEach Piece (if (is In (from) (sites Outer)) (move Slide Diagonal) (move Step {EMPTY})))",
    '(or (move Shoot (piece "Disc1") (from 12)) (move Pass))',
    "(do (forEach Piece (move Slide)) ifAfterwards:(is In (last To) (sites Outer)))",
]


@pytest.mark.parametrize("rule", DRAWN_RULES)
def test_playouts_draw_each_legal_move_equally_often(rule):
    ends = [f"(if (= (last To) {site}) (result Mover Win))" for site in range(-1, 25)]
    game = load(rule, Disc1="A1 C3 D3", Disc2="C5 A4 E5", end=" ".join(ends))
    start = game.start()
    listed = Counter(game.endings.index(start.play(move).ending) for move in start.moves())
    drawn = Counter(game.playouts(400 * listed.total()).endings.tolist())
    assert drawn.keys() == listed.keys()
    assert (
        chisquare([drawn[key] for key in listed], [400 * count for count in listed.values()]).pvalue > 0.001
    )


@pytest.mark.slow
@pytest.mark.parametrize("path", some_seeds(60, "general path"), ids=lambda path: path.stem)
def test_fast_and_general_paths_play_the_same_games(path):
    fast, general = (ludemes.load(path, optimise=optimise) for optimise in (True, False))
    agents = [RandomAgent()] * fast.players
    ours, theirs = (game.match(agents, 30, seed=3, max_plies=300) for game in (fast, general))
    for column in ("plies", "options", "ranks", "endings"):
        assert getattr(ours, column).tolist() == getattr(theirs, column).tolist()


def test_games_cut_short_are_unfinished_draws():
    results = load(**NOUGHTS).playouts(10, max_plies=4)
    assert results.plies.tolist() == [4] * 10
    assert not results.finished.any()
    assert set(results.ranks.flat) == {1.5}
    assert set(results.endings) == {-1}


def test_a_game_that_never_ends_is_drawn_at_ludiis_limit():
    game = load(f"(forEach Piece (move Step {EMPTY}))", Disc1="A1", Disc2="E5")
    results = game.playouts(1)
    assert (results.plies[0], results.finished[0], game.endings[results.endings[0]]) == (
        2500,
        False,
        "the move limit",
    )


def test_uct_draws_noughts_and_crosses_with_itself_and_never_loses_to_chance():
    game = load(**NOUGHTS)
    assert set(game.match([Uct(3000), Uct(3000)], 10).ranks.flat) == {1.5}
    second = game.match([RandomAgent(), Uct(3000)], 30).seat_ranks[:, 1]
    assert second.max() <= 1.5 and second.mean() < 1.3


def test_uct_swaps_into_a_won_position_and_its_seat_gets_the_credit():
    game = load(board="(square 2)", meta="(swap)", end="(if (is Full) (result P1 Win))")
    results = game.match([Uct(200), Uct(200)], 5)
    assert results.ranks.tolist() == [[1, 2]] * 5
    assert results.seat_ranks.tolist() == [[2, 1]] * 5


def test_a_match_counts_choices():
    results = load(board="(square 2)", end="(if (is Full) (result P1 Win))").match([RandomAgent()] * 2, 1)
    assert (results.decisions[0], results.options[0]) == (3, 4 + 3 + 2 + 1)


def test_a_game_plays_on_after_running_out_of_fuel():
    game = load(**NOUGHTS)
    before = game.playouts(50).plies.tolist()
    with pytest.raises(OutOfFuel):
        game.match([Uct(1000), Uct(1000)], 1, fuel=10_000)
    assert game.playouts(50).plies.tolist() == before


def test_a_fault_is_named_and_spoils_no_other_state():
    start = load("(move Add (to (sites Empty)) (then (addScore Mover (/ 1 (last To)))))").start()
    with pytest.raises(RuleFault, match="divides by zero"):
        start.play(start.moves()[0])
    assert start.play(start.moves()[1]).scores == (1, 0)


@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.playouts(-1),
        lambda game: game.match([Uct(5)], 1),
        lambda game: game.match(["uct", "uct"], 1),
        lambda game: Uct(0),
        lambda game: game.close() or game.start(),
    ],
)
def test_misuse_is_explained(call):
    with pytest.raises(ValueError, match=r"negative|needs 2 agents|iterations must|has been closed"):
        call(load())


def test_amounts_may_be_any_of_numpys_integers():
    game = load(**NOUGHTS)
    results = game.playouts(np.uint8(3), np.int8(1), np.uint64(6), np.uint64(10**9))
    assert results.plies.tolist() == game.playouts(3, 1, 6).plies.tolist()


def test_a_die_has_no_face_between_two():
    with ludemes.load(seed_file("ur")) as game, pytest.raises(ValueError, match="not faces"):
        game.start().with_dice([0.5] * 4)


@pytest.mark.parametrize("owner", ["P1", "Mover"])
def test_a_region_with_an_absurd_site_is_refused_before_it_fills_the_memory(owner):
    with pytest.raises(ludemes.Unsupported, match="has the site 2,000,000,000"):
        load(
            f"(move Add (to (sites Empty) if:(is In (to) (sites {owner}))))",
            equipment='(piece "Disc" Each) (regions P1 {0 2000000000})',
        )


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_games_load_under_an_address_space_limit_and_exit_quietly():
    script = f"""
import resource
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
import engine, ludemes
games = [ludemes.load({str(seed_file("amazons"))!r}) for _ in range(3)]
print(len(games[0].match([engine.Uct(20)] * 2, 2)))"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr) == ("2\n", "")

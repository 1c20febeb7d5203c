import pickle

import numpy as np
import pytest

import ludemes
from engine import IllegalMove
from engine.environment.grid import grid_of
from tests.engine.environment.games import DECLINABLE, EITHER_KIND, TWO_KINDS, gamble, played, seed, swap_game
from tests.playing import load

STEP = "(forEach Piece (move Step (to if:(is Empty (to)))))"


def features(encoding, state, colour=None):
    """By name, each as a value for every site of the board."""
    seen = encoding.observe(state, colour)
    if encoding.grid is None:
        return dict(zip(encoding.features, seen.T.tolist(), strict=True))
    order = np.argsort(encoding.grid.ravel())[np.count_nonzero(encoding.grid < 0) :]
    return dict(zip(encoding.features, seen.reshape(len(seen), -1)[:, order].tolist(), strict=True))


def test_a_placement_is_its_site_and_a_step_is_its_two_sites():
    placing, stepping = load(), load(STEP, Disc1="B1", Disc2="E5")
    assert placing.encoding().actions_of(placing.start()) == list(range(25))
    start, encoding = stepping.start(), stepping.encoding()
    assert encoding.actions_of(start) == [25 + 25 * move.source + move.target for move in start.moves()]
    assert {encoding.name(action) for action in encoding.actions_of(start)} == set(
        map(start.notation, start.moves())
    )
    assert (placing.encoding().actions, encoding.actions) == (32, 656)


def test_a_move_that_random_play_never_reaches_still_has_its_action():
    game = load(f"(if (= (count Moves) 9999) {STEP} (move Add (to (sites Empty))))")
    assert game.encoding().name(25 + 25 * 3 + 4) == "D1-E1"


def test_moves_with_the_same_site_take_layers():
    game = load(EITHER_KIND, equipment=TWO_KINDS)
    start, encoding = game.start(), game.encoding()
    assert sorted(encoding.actions_of(start)) == list(range(50))
    assert [start.notation(encoding.move(start, action)) for action in (3, 28)] == ["D1=Disc", "D1=Ring"]
    assert encoding.name(28) == "D1/2"


def test_a_pass_and_a_swap_have_actions_of_their_own():
    game = swap_game()
    assert [game.encoding().name(action) for action in (25, 26, 27)] == ["pass", "swap", "spare/1"]
    assert game.encoding().move(played(game, "A1"), 26).is_swap
    passing = load("(move Pass)")
    assert passing.encoding().actions_of(passing.start()) == [25]


def test_pieces_are_seen_from_one_side():
    game = load(board="(rectangle 2 3)")
    state, encoding = played(game, "C1 A2 B2"), game.encoding()
    mover, other = encoding.observe(state), encoding.observe(state, 1)
    assert mover[:2].tolist() == [[[0, 0, 0], [1, 0, 0]], [[0, 0, 1], [0, 1, 0]]] == other[1::-1].tolist()
    assert mover[-1].all() and not other[-1].any()


def test_any_board_has_site_features_and_an_adjacency_list():
    game = load(board="(rectangle 1 3)")
    encoding = game.encoding(graph=True)
    assert encoding.grid is None and encoding.sites == ("A1", "B1", "C1")
    assert list(map(sorted, encoding.adjacency)) == [[1], [0, 2], [1]]
    assert features(encoding, played(game, "B1"))["enemy Disc"] == [0, 1, 0]


@pytest.mark.slow
def test_sites_of_other_kinds_are_linked_to_those_that_they_touch():
    game = seed("dots-and-boxes")
    encoding = game.encoding()
    cells = [at for at, name in enumerate(encoding.sites) if not name.startswith("edge")]
    assert {
        sum(encoding.sites[other].startswith("edge") for other in encoding.adjacency[at]) for at in cells
    } == {4}
    (action, *_) = encoding.actions_of(game.start())
    assert encoding.sites[action] == game.start().notation(game.start().moves()[0])


@pytest.mark.parametrize(
    ("board", "shape"),
    [
        ("(rectangle 3 5)", (3, 5)),
        ("(rectangle 1 4)", (1, 4)),
        ("(hex Diamond 4)", (4, 4)),
        ("(hex 3)", (5, 5)),
        ("(tri 4)", None),
        ("(tiling T3464 2)", None),
        ("(square 1)", None),
    ],
)
def test_a_grid_keeps_neighbours_together(board, shape):
    board = ludemes.load_board(board)
    grid = grid_of(board)
    assert (grid if grid is None else grid.shape) == shape
    if shape:
        places = {site: np.array(place) for place, site in np.ndenumerate(grid)}
        for site in range(len(board)):
            assert all(
                abs(places[site] - places[other]).max() == 1 for other in board.neighbours(site, "Adjacent")
            )


def test_holes_in_the_grid_are_marked_and_hold_nothing():
    game = load(board="(hex 3)")
    seen = game.encoding().observe(played(game, "A1"))
    assert (seen[-1] == (game.encoding().grid >= 0)).all() and seen[:2].sum() == 1


def test_a_stack_is_seen_from_the_top_down():
    game = load("(move Add (to (sites Board)) stack:True)", board="(rectangle 1 2)")
    seen = features(game.encoding(), played(game, "A1 A1 B1"))
    assert (seen["own Disc"], seen["enemy Disc"], seen["count"]) == ([1, 0], [0, 1], [2, 1])
    assert (seen["own Disc, 1 down"], seen["enemy Disc, 1 down"]) == ([0, 0], [1, 0])


def test_scores_hands_and_variables_fill_their_planes():
    play = '(move (from (handSite Mover)) (to (sites Empty)) (then (and (addScore Mover 70000) (set Var "Luck" 7))))'
    start, equipment = '(place "Disc" "Hand" count:3)', '(piece "Disc" Each) (hand Each)'
    game = load(play, start=start, equipment=equipment, end='(if (= (var "Luck") 8) (byScore))')
    seen = {name: set(values) for name, values in features(game.encoding(), played(game, "hand1-A1")).items()}
    assert [seen[f"own hand: {name}"] for name in ("own Disc", "enemy Disc", "all")] == [{3}, {0}, {3}]
    assert seen["enemy hand: enemy Disc"] == {2}
    assert (seen["own score"], seen["enemy score"], seen['variable "Luck"']) == ({0}, {32767}, {7})


@pytest.mark.slow
def test_a_roll_is_seen_only_once_the_moves_are_made_with_it():
    ur = seed("ur")
    seen = features(ur.encoding(), ur.start().with_dice([1, 0, 1, 1]))
    assert [seen[f"die {number}"][0] for number in range(1, 5)] == [1, 0, 1, 1]
    for game in (gamble(), gamble(DECLINABLE)):
        one, other = (game.encoding().observe(game.start().with_dice([face])) for face in (0, 5))
        assert (one == other).all()


def test_it_can_be_pickled_and_refuses_what_is_not_its_own():
    game = load()
    encoding = pickle.loads(pickle.dumps(game.encoding(graph=True)))
    assert encoding.observe(game.start()).shape == game.encoding(graph=True).shape
    with pytest.raises(ValueError, match="not of the game"):
        encoding.legal(load(board="(square 2)").start())
    with pytest.raises(IllegalMove, match=r"action 0 \(A1\) is not legal"):
        encoding.move(played(game, "A1"), 0)
    with pytest.raises(ValueError, match="colour must be"):
        encoding.observe(game.start(), 3)


def test_every_piece_of_a_stack_in_a_hand_is_counted_by_its_owner():
    start = '(place Stack items:{"Disc1" "Disc1" "Ring2"} (handSite P1))'
    game = load(equipment=f"{TWO_KINDS} (hand Each)", start=start)
    seen = features(game.encoding(), game.start())
    held = {name: values[0] for name, values in seen.items() if "hand" in name and values[0]}
    assert held == {"own hand: own Disc": 2, "own hand: enemy Ring": 1, "own hand: all": 3}


@pytest.mark.parametrize("kinds", [1, 130], ids=["a byte a piece", "two bytes"])
@pytest.mark.parametrize("board", ["(hex Diamond 7)", "(hex 4)", "(tiling T3464 2)"])
def test_the_planes_show_just_what_stands_on_the_board(board, kinds):
    others = " ".join(
        f'(piece "{"".join(chr(65 + int(digit)) for digit in str(n))}" Each)' for n in range(1, kinds)
    )
    game = load(board=board, equipment=f'(piece "Disc" Each) {others}')
    state = game.start()
    for ply in range(20):
        state = state.play(state.moves()[ply * 7 % len(state.moves())])
    seen = features(game.encoding(), state)
    marked = {
        (name, site) for name in seen if name[:3] in ("own", "ene") for site in np.flatnonzero(seen[name])
    }
    assert marked == {
        ({"Disc1": "own Disc", "Disc2": "enemy Disc"}[each.name], each.site) for each in state.pieces()
    }

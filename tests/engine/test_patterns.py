import math
from collections import Counter

import numpy as np
import pytest

import ludemes
from engine import Pattern, PatternUct, RandomAgent, Uct, learn_patterns
from engine.agents.patterns import ends_of, headings
from engine.head_to_head import head_to_head
from tests.engine.test_solver import SMALL_GAMES, minimax
from tests.playing import load

BRIDGE = Pattern("LF=friend F=enemy RF=friend", 8)
STEP = '(piece "Disc" Each (move Step (to if:(is Empty (to)))))'


def first_moves(game, *patterns, end="targets"):
    """With one iteration, the move is the one that the patterns like best."""
    results = game.match([PatternUct(1, patterns), RandomAgent()], 30, max_plies=2, record=True)
    return Counter(game.board.label(int(getattr(transcript, end)[0])) for transcript in results.transcripts)


def test_a_walk_is_the_knights_move_on_squares_and_leaves_the_board_at_its_edge():
    board = ludemes.load_board("(square 5)")
    ends = ends_of(board, ("FRF",))[:, :, 0]
    assert {board.label(site) for site in ends[:, 12].tolist()} == {
        "A2",
        "A4",
        "B1",
        "B5",
        "D1",
        "D5",
        "E2",
        "E4",
    }
    assert ends[headings(board).index("S"), 0] == -1


@pytest.mark.parametrize("board", ["(hex 3)", "(square 5)"])
def test_one_pattern_completes_a_bridge_on_any_tiling(board):
    shape = ludemes.load_board(board)
    centre = len(shape) // 2
    left, ahead, right = map(shape.label, shape.neighbours(centre, "Adjacent")[:3])
    game = load(board=board, Disc1=f"{left} {right}", Disc2=ahead)
    chosen = set(first_moves(game, BRIDGE))
    assert shape.label(centre) in chosen and len(chosen) <= 2


def test_a_pattern_can_be_for_one_heading_player_or_end_of_a_move():
    game = load(Disc1="A1", Disc2="C3")
    assert set(first_moves(game, Pattern("F=enemy", 5, heading="E"))) == {"B3"}
    assert set(first_moves(game, Pattern("F=friend", 5, player=1))) == {"A2", "B1", "B2"}
    assert len(first_moves(game, Pattern("F=friend", 5, player=2))) > 10
    game = load("(forEach Piece)", equipment=STEP, Disc1="A1 C2 E5", Disc2="C3")
    assert set(first_moves(game, Pattern("F=enemy", 5, at="source"), end="sources")) == {"C2"}


@pytest.mark.slow
@pytest.mark.parametrize(("plies", "share"), [(0, 3 / 24), (1, 3 * math.e**2 / (3 * math.e**2 + 21))])
def test_playouts_draw_from_the_softmax_of_the_weights(plies, share):
    """After a first move in a corner, the second player wins by playing next to it. One playout rates that."""
    play = "(move Add (to (if (is Mover P1) (sites Corners) (sites Empty))))"
    near = "(is In (last To) (sites Around (sites Occupied by:P1)))"
    game = load(play, end=f"(if (is Mover P2) {{(if {near} (result P2 Win)) (if True (result P1 Win))}})")
    agent = PatternUct(1, (Pattern("F=enemy", 2),), plies)
    results = game.match([agent, RandomAgent()], 600, record=True)
    assert np.mean([t.values[0] == -1 for t in results.transcripts]) == pytest.approx(share, abs=0.06)


@pytest.mark.slow
@pytest.mark.parametrize("name", SMALL_GAMES)
def test_patterns_do_not_spoil_proofs(name):
    game, (value, _) = load(**SMALL_GAMES[name]), minimax(20)
    results = game.match([PatternUct(100_000, (Pattern("F=enemy", 1),))] * 2, 3, record=True)
    assert {transcript.values[0] for transcript in results.transcripts} == {value(game.start())}


def test_a_pattern_can_name_a_piece_a_count_or_a_site():
    game = load(
        "(move Remove (sites Occupied by:P2))",
        equipment='(piece "Disc" Each) (piece "King" Each)',
        start='(place "King2" 0) (place "Disc2" 1 count:3) (place "Disc2" 2 count:20) (place "Disc2" 3)',
    )
    for details, label in (
        ({"piece": "King"}, "A1"),
        ({"count": 3}, "B1"),
        ({"count": 15}, "C1"),
        ({"site": 3}, "D1"),
    ):
        assert set(first_moves(game, Pattern("here=enemy", 8, **details))) == {label}
    assert len(first_moves(game, Pattern("here=friend", 8, piece="King"))) == 4
    with pytest.raises(ValueError, match="lacks the piece"):
        first_moves(game, Pattern("here=enemy", 8, piece="Queen"))


@pytest.mark.slow
def test_learning_sees_counts():
    """Choosing the heap of three wins at once."""
    game = load(
        "(move Select (from (sites Occupied by:All)))",
        equipment='(piece "Disc" Each)',
        start='(place "Disc2" 6 count:2) (place "Disc2" 8 count:3) (place "Disc2" 16 count:2)',
        end="(if (= 3 (count at:(last To))) (result Mover Win))",
    )
    best = max(
        (each for each in learn_patterns(game, fuel=60_000_000) if each.looks_closely),
        key=lambda each: each.weight,
    )
    assert (best.site, best.count) == (8, 3)


@pytest.mark.slow
def test_learning_finds_the_winning_line():
    game = load(end="(if (is Line 4) (result Mover Win))")
    patterns = learn_patterns(game, fuel=600_000_000)
    assert {"F=friend FF=friend FFF=friend", "BF=friend F=friend FF=friend"} <= {
        pattern.walks for pattern in patterns[:12] if pattern.weight > 0
    }
    assert head_to_head(game, PatternUct(20, patterns), Uct(20), 40, 0).score > 0.75


@pytest.mark.slow
def test_a_seed_fixes_what_is_learnt():
    game = load(board="(square 3)", end="(if (is Line 3) (result Mover Win))")
    one, again, other = (learn_patterns(game, seed, 30_000_000) for seed in (1, 1, 2))
    assert one == again != other


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Pattern("F=foe", 1), "walks must be"),
        (lambda: Pattern("FR=enemy", 1), "ends in F"),
        (lambda: Pattern("F=enemy", 11), "weight must be"),
        (lambda: Pattern("F=enemy", 1, heading="Up"), "heading must be"),
        (lambda: Pattern("F=enemy", 1, piece="King"), "need walks such as"),
        (lambda: Pattern("here=enemy", 1, count=16), "count must be"),
        (lambda: PatternUct(9, ["F=enemy"]), "patterns must be"),
        (lambda: learn_patterns(load(players="1")), "two players"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()

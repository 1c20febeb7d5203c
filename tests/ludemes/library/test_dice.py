from collections import Counter

import pytest
from scipy.stats import chisquare

from engine import RandomAgent, Uct
from tests.playing import Position, load

TWO_DICE = '(piece "Disc" Each) (dice num:2)'
BY_TOTAL = "(do (roll) next:(move Add (to (count Pips) if:(is Empty (to)))))"
BY_EACH_DIE = """(do (if (not (is Prev Mover)) (roll))
    next:(forEach Die {} if:(!= (pips) 0) (move Add (to (pips))) (then (if (not (all DiceUsed)) (moveAgain)))))"""


def test_all_the_moves_of_a_ply_share_one_roll():
    position = Position(BY_TOTAL, equipment=TWO_DICE).roll(0, 2)
    assert position.moves == {"E1"}
    assert position.play("E1").pieces == {"E1": "Die1"}


def test_a_roll_with_no_move_gives_a_pass_that_ends_nothing():
    position = Position(BY_TOTAL, equipment=TWO_DICE, Disc1="E1")
    for _ in range(4):
        assert position.roll(1, 1).moves == {"pass"}
        position.play("pass")
    assert position.ranks is None


def test_each_die_is_used_once():
    position = Position(BY_EACH_DIE.format(""), equipment=TWO_DICE).roll(0, 2)
    assert position.moves == {"B1", "D1"}
    assert (position.play("D1").moves, position.mover) == ({"B1"}, 1)
    assert position.play("B1").mover == 2


def test_dice_can_be_used_together():
    position = Position(BY_EACH_DIE.format("combined:True"), equipment=TWO_DICE).roll(0, 2)
    assert position.moves == {"B1", "D1", "E1"}
    assert position.play("E1").mover == 2


def test_a_double_is_played_four_times():
    position = Position(BY_EACH_DIE.format("replayDouble:True"), equipment=TWO_DICE).roll(2, 2)
    assert position.play("D1 D1 D1").mover == 1
    assert position.play("D1").mover == 2


def test_dice_show_their_listed_faces():
    score = "(+ {(* 100 (face 25)) (* 10 (face 26)) (if (all DiceEqual) 1 0) (if (is AnyDie 7) 2 0)})"
    dice = '(piece "Disc" Each) (dice facesByDie:{{3 4} {0 7}} num:2)'
    position = Position(f"(move Pass (then (roll (then (set Score P1 {score})))))", equipment=dice)
    assert position.roll(1, 1).play("pass").scores[0] == 473
    assert position.roll(0, 1).play("pass").scores[0] == 372


def test_faces_that_the_dice_lack_are_refused():
    with pytest.raises(ValueError, match=r"have \[6, 6\] faces"):
        load(BY_TOTAL, equipment=TWO_DICE).start().with_dice([0, 6])


@pytest.mark.parametrize(
    ("number", "weights"),
    [("(count Pips)", [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]), ("(value Random (range 2 12))", [1] * 11)],
)
def test_chance_is_fair_and_fixed_by_the_seed(number, weights):
    ends = " ".join(f"(if (= (score P1) {total}) (result P1 Win))" for total in range(2, 13))
    game = load(f"(do (roll) next:(move Pass (then (set Score P1 {number}))))", equipment=TWO_DICE, end=ends)
    counts = Counter(game.playouts(sum(weights) * 300).endings.tolist())
    assert (
        chisquare([counts[ending] for ending in range(11)], [300 * weight for weight in weights]).pvalue
        > 0.001
    )
    starts = [game.start(seed) for seed in (*range(20), 0)]
    totals = [start.play(start.moves()[0]).scores[0] for start in starts]
    assert totals[0] == totals[-1] and len(set(totals)) > 4


def test_uct_cannot_see_a_roll_that_is_yet_to_come():
    """Guessing a coin wins half the time, however long the thought."""
    guess = "(move Add (to (sites {0 1})) (then (roll)))"
    end = "(if (= (last To) (count Pips)) (result P1 Win)) (if True (result P2 Win))"
    game = load(guess, equipment='(piece "Disc" Each) (dice d:2 from:0 num:1)', end=end)
    assert 0.4 < (game.match([Uct(50), RandomAgent()], 400).ranks[:, 0] == 1).mean() < 0.6


def test_uct_uses_the_roll_that_it_can_see():
    guess = "(do (roll) next:(move Add (to (sites {0 1}))))"
    end = "(if (= (last To) (count Pips)) (result P1 Win)) (if True (result P2 Win))"
    game = load(guess, equipment='(piece "Disc" Each) (dice d:2 from:0 num:1)', end=end)
    assert (game.match([Uct(50), RandomAgent()], 50).ranks[:, 0] == 1).all()


def test_do_next_generates_from_the_changed_position_and_keeps_the_change():
    play = "(do (remove 1 (then (add (piece 2) (to 2)))) next:(forEach Piece (move Slide E)))"
    position = Position(play, Disc1="A1", Disc2="B1")
    assert (position.moves, position.pieces) == ({"A1-B1"}, {"A1": "Disc1", "B1": "Disc2"})
    assert position.play("A1-B1").pieces == {"B1": "Disc1", "C1": "Disc2"}


def test_weights_for_dice_are_not_dropped_in_silence():
    assert "makes no use of `biased:`" in load(equipment="(dice d:2 num:1 biased:{1 9})").warnings[0]

import pytest

import ludemes
from evolve.genome import rules_of
from evolve.similarity.play import NEAR, WALKS, fingerprint, first_alike

WIN = "(if (is Line 4) (result Mover Win))"
ADD = "(move Add (to (sites Empty)))"
CAPTURE = "(move Add (to (sites Empty)) (then (remove (sites Around (last To) Enemy))))"


def play(text):
    with ludemes.load(rules_of(text)) as game:
        return fingerprint(game)


def alike(one, other):
    return first_alike(play(one), bytes.fromhex(play(other))) == 0


@pytest.mark.parametrize(
    "moves",
    [
        f"(or {ADD} {ADD})",
        f"(or (move Add (to (intersection (sites Empty) (sites Top)))) {ADD})",
        "(forEach Site (sites Empty) (move Add (to (site))))",
    ],
)
def test_the_order_and_duplication_of_moves_do_not_count(placement, moves):
    assert play(placement(WIN, play=moves)) == play(placement(WIN))


def test_moves_with_the_same_sites_are_told_apart_by_what_they_do(placement):
    both = play(placement(WIN, play=f"(or {ADD} {CAPTURE})"))
    assert both == play(placement(WIN, play=f"(or {{{CAPTURE} {ADD} {CAPTURE}}})"))
    assert both not in (play(placement(WIN)), play(placement(WIN, play=CAPTURE)))


def test_the_names_and_numbers_of_pieces_do_not_count(placement):
    text = placement(WIN, play='(move Add (piece (id "Disc" Mover)) (to (sites Empty)))')
    other = text.replace('(piece "Disc" Each)', '(piece "Dot" Neutral) (piece "Disc" Each)')
    assert play(other.replace("Disc", "Ball")) == play(text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "side", "turned", "turned_side"),
    [
        ("(square 5)", "Top", "(square 5)", "Left"),
        ("(rectangle 4 6)", "Top", "(rectangle 6 4)", "Right"),
        ("(hex 3)", "Side NE", "(hex 3)", "Side SW"),
        ("(square 5)", "Corners", "(rotate 30 (square 5))", "Corners"),
    ],
)
def test_a_turned_or_mirrored_game_is_the_same(placement, board, side, turned, turned_side):
    def game(board, side):
        return placement(f"(if (and (is Line 3) (is In (last To) (sites {side}))) (result Mover Win))", board)

    assert play(game(board, side)) == play(game(turned, turned_side))
    assert not alike(game(board, side), game(board, "Outer"))


@pytest.mark.parametrize(
    "change",
    [
        {"end": WIN.replace("Win", "Loss")},
        {"end": WIN.replace("4", "3")},
        {"board": "(hex Diamond 5)"},
        {"play": CAPTURE},
        {"play": "(move Add (to (sites Empty)) (then (if (is Line 2) (moveAgain))))"},
    ],
)
def test_other_results_moves_or_movers_count(placement, change):
    assert not alike(placement(**{"end": WIN} | change), placement(WIN))


def test_a_rule_that_seldom_fires_leaves_a_game_alike(placement):
    rare = placement(f"{{(if (and (is Line 5) (is In (last To) (sites Outer))) (result Mover Loss)) {WIN}}}")
    assert play(rare) != play(placement(WIN))
    assert alike(rare, placement(WIN))


def test_nearness_is_a_tenth_of_the_walks():
    def differing(walks):
        return b"\1\1" * walks + bytes(2 * (WALKS - walks))

    assert first_alike(differing(0).hex(), differing(NEAR + 1) + differing(NEAR)) == 1
    assert first_alike(differing(0).hex(), b"") is None

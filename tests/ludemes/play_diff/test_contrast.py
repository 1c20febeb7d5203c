from pathlib import Path

import pytest

import ludemes
from ludemes.syntax import parse
from tests.playing import describe, load

SEEDS = Path(__file__).parents[3] / "seeds"
NOUGHTS = {"board": "(square 3)", "end": "(if (is Line 3) (result Mover Win))"}


def then(effect):
    return f"(move Add (to (sites Empty)) (then {effect}))"


@pytest.mark.parametrize(
    ("change", "aspect", "plies"),
    [
        ({"players": "3"}, "players", 0),
        ({"Disc1": "A1"}, "pieces", 0),
        ({"play": "(move Add (to (sites Empty) if:(!= (to) 4)))"}, "moves", 0),
        ({"play": then("(moveAgain)")}, "mover", 1),
        ({"play": then("(addScore Mover 1)")}, "scores", 1),
        ({"end": "(if (is Line 3) (result Mover Loss))"}, "result", 5),
    ],
)
def test_each_aspect_is_found_by_a_shortest_line(change, aspect, plies):
    found = ludemes.contrast(load(**NOUGHTS), load(**NOUGHTS | change), budget=1000)
    assert (found.aspect, len(found.moves)) == (aspect, plies)
    assert found.first != found.second


@pytest.mark.slow
def test_a_difference_replays_and_a_seed_fixes_it():
    games = load(**NOUGHTS), load(**NOUGHTS | {"end": "(if (is Line 3 Orthogonal) (result Mover Win))"})
    found = ludemes.contrast(*games, budget=1000, seed=4)
    first, second = found.replay(*games)
    assert first.over and not second.over
    assert {games[0].board.label(piece.site) for piece in first.pieces()} == set(found.moves)
    assert found == ludemes.contrast(*games, budget=1000, seed=4)


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        {"equipment": '(piece "Cross" Each)'},
        {
            "play": "(or (move Add (to (intersection (sites Empty) (sites Top)))) (move Add (to (sites Empty))))"
        },
        {"end": "(if (is Line 3) (result Next Loss)) (if (> (count Moves) 20) (result Mover Win))"},
    ],
)
def test_other_words_for_one_game_make_no_difference(change):
    assert ludemes.contrast(load(**NOUGHTS), load(**NOUGHTS | change), budget=400) is None


@pytest.mark.slow
def test_dice_alone_do_not_part_two_games_but_their_rules_do():
    text = (SEEDS / "ur.lud").read_text(encoding="utf-8")
    assert ludemes.contrast(parse(text), parse(text), budget=200) is None
    found = ludemes.contrast(parse(text), parse(text.replace("{0 4 9 14 18}", "{4 9 18}")), budget=1000)
    assert found.aspect == "mover"
    assert "(dice " in found.moves[-1]


def test_bad_arguments_are_named():
    game = parse(describe())
    with pytest.raises(ValueError, match="at least 1"):
        ludemes.contrast(game, game, budget=0)
    with pytest.raises(TypeError, match="not int"):
        ludemes.contrast(game, 3)

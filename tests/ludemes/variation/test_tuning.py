import pytest

import ludemes
from ludemes.catalogue import bind, to_line
from ludemes.rules import GameRules
from ludemes.syntax import parse
from ludemes.variation import TuningKind, tunings

LINE = "(if (is Line 4) (result Mover Win))"


def rules_of(text):
    return bind(parse(text).game, GameRules)


def only(kind, rules):
    return {each.step: each.rules for each in tunings(rules) if each.kind is kind}


def test_a_game_has_a_tuning_for_each_size_and_number_either_way_and_the_swap_rule(placement):
    assert {each.rules for each in tunings(rules_of(placement(LINE)), range(20, 99))} == {
        rules_of(placement(LINE, "(square 6)")),
        rules_of(placement(LINE.replace("4", "3"))),
        rules_of(placement(LINE.replace("4", "5"))),
        rules_of(placement(LINE, before="(meta (swap))")),
    }


@pytest.mark.parametrize(
    ("without", "with_swap"), [("", "(meta (swap))"), ("(meta (no Repeat))", "(meta {(no Repeat) (swap)})")]
)
def test_the_swap_rule_comes_and_goes_and_other_meta_rules_stay(placement, without, with_swap):
    plain, swapped = (rules_of(placement(LINE, before=meta)) for meta in (without, with_swap))
    assert only(TuningKind.SWAP, plain) == {-1: swapped}
    assert only(TuningKind.SWAP, swapped) == {1: plain}


def test_unlike_armies_gain_or_lose_a_piece_and_are_not_given_the_swap_rule(placement):
    def pieces(rules):
        return sorted(piece.name for piece in ludemes.load(rules).start().pieces())

    start = '(start {(place "Disc1" {"A1" "B1"}) (place "Disc2" {"E5" %s})})'
    hunt, even = (rules_of(placement(LINE, before=start % more)) for more in ("", '"D5"'))
    found = {step: pieces(rules) for step, rules in only(TuningKind.ARMY, hunt).items()}
    assert found == {1: ["Disc1"] * 3 + ["Disc2"], -1: ["Disc1", "Disc2"]}
    assert not only(TuningKind.SWAP, hunt)
    assert only(TuningKind.SWAP, even)
    assert not only(TuningKind.ARMY, even)


def test_a_game_of_several_moves_a_turn_is_not_given_the_swap_rule(placement):
    twice = "(move Add (to (sites Empty)) (then (if (is Even (count Moves)) (moveAgain))))"
    assert not only(TuningKind.SWAP, rules_of(placement(LINE, play=twice)))


def test_arithmetic_on_sites_is_not_tuned(placement):
    assert not only(
        TuningKind.NUMBER, rules_of(placement("(if (is Empty (+ (last To) 5)) (result Mover Win))"))
    )


@pytest.mark.parametrize(
    "count",
    [
        "(byScore)",
        "(byScore misere:True)",
        "(byScore {(score P1 (count Pieces P1)) (score P2 (count Pieces P2))})",
        "(byScore {(score P1 9) (score Mover (count Pieces Mover)) (score Next (count Pieces Next))})",
    ],
)
def test_komi_decides_a_level_game_for_the_seat_that_it_favours(placement, count):
    level = rules_of(placement(f"(if (is Full) {count})", "(square 2)"))
    komis = only(TuningKind.KOMI, level)
    assert sorted(komis) == [-4, -2, -1, 1, 2, 4]
    for step, ranks in ((1, [1, 2]), (-2, [2, 1])):
        assert ludemes.load(rules_of(to_line(komis[step]))).playouts(1).ranks.tolist() == [ranks]
    assert only(TuningKind.KOMI, komis[2])[2] == komis[4]

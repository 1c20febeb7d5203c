from random import Random

import pytest

from ludemes.catalogue import bind, to_line
from ludemes.library.base import Condition
from ludemes.library.game import GameRules
from ludemes.syntax import parse_node
from ludemes.variation import Graft, Reason, Refused, graft, tidy
from ludemes.variation.points import mutation_points

ADD = "(move Add (to (sites Empty)))"
STEP = "(move Step (to if:(is Empty (to))))"
DISC = '(piece "Disc" Each)'


def game(board="(square 5)", items=DISC, start="", play=ADD, test="(is Line 4)", players="2", phases=""):
    moves = f"phases:{{{phases}}}" if phases else f"(play {play})"
    text = f"""(game "Test" (players {players}) (equipment {{(board {board}) {items}}})
        (rules {start and f"(start {{{start}}})"} {moves} (end (if {test} (result Mover Win)))))"""
    return bind(parse_node(text), GameRules)


def spot_of(rules, text):
    return next(
        point for point in mutation_points(rules) if point.value is not None and to_line(point.value) == text
    )


def crossed(mother, old, father, new, sites=None):
    edit = Graft(spot_of(mother, old), spot_of(father, new).value, father)
    return to_line(graft(mother, edit, Random(0), sites))


def refusal(*arguments):
    with pytest.raises(Refused) as caught:
        crossed(*arguments)
    return caught.value.reason


def walker(name="Pawn", moves=STEP, **others):
    start = f'(place "{name}1" (sites Bottom)) (place "{name}2" (sites Top))'
    return game(
        **{"items": f'(piece "{name}" Each {moves})', "start": start, "play": "(forEach Piece)"} | others
    )


def test_donated_piece_moves_come_with_a_start_under_the_mothers_names():
    child = crossed(game(), ADD, walker(), "(forEach Piece)")
    assert child == to_line(walker("Disc"))


def test_relative_directions_bring_the_players_facing():
    father = walker(moves="(move Step Forward (to if:(is Empty (to))))", players="{(player N) (player S)}")
    assert "(players {(player N) (player S)})" in crossed(game(), ADD, father, "(forEach Piece)")


def test_a_shot_brings_its_neutral_piece():
    shot = '(move Shoot (piece "Arrow0"))'
    father = game(items=f'{DISC} (piece "Arrow" Neutral)', play=shot)
    assert f'{DISC} (piece "Arrow" Neutral)' in crossed(game(), ADD, father, shot)
    mother = game(items=f'{DISC} (piece "Rock" Neutral)')
    assert '(move Shoot (piece "Rock0"))' in crossed(mother, ADD, father, shot)


def test_a_connection_brings_the_players_regions_turned_to_the_board():
    regions = "(regions P1 {(sites Side NW) (sites Side SE)}) (regions P2 {(sites Side NE) (sites Side SW)})"
    father = game("(hex Diamond 5)", f"{DISC} {regions}", test="(is Connected Mover)")
    child = crossed(game(), "(is Line 4)", father, "(is Connected Mover)")
    assert (
        "(regions P1 {(sites Side N) (sites Side S)}) (regions P2 {(sites Side E) (sites Side W)})" in child
    )
    assert "regions" not in crossed(father, "(is Connected Mover)", game(), "(is Line 4)")
    assert (
        refusal(father, "(hex Diamond 5)", game("(hex Triangle 6)"), "(hex Triangle 6)")
        is Reason.OFF_THE_BOARD
    )


def test_a_hand_comes_and_goes_with_its_contents():
    drop = "(move (from (sites Hand Shared)) (to (sites Empty)))"
    father = game(items=f"{DISC} (hand Shared)", start='(place "Disc1" (handSite Shared))', play=drop)
    assert crossed(game(), ADD, father, drop) == to_line(tidy(father))
    assert crossed(father, drop, game(), ADD) == to_line(game())


def test_a_named_region_is_brought():
    test = '(is In (last To) (sites "Goal"))'
    father = game(items=f'{DISC} (regions "Goal" (sites Centre))', test=test)
    assert crossed(game(), "(is Line 4)", father, test) == to_line(father)


def test_a_phase_name_becomes_the_mothers():
    def phased(first, second, moves):
        leave = f'(nextPhase (= (count Moves) {moves}) "{second}")'
        return game(
            phases=f'(phase "{first}" (play {ADD}) {leave}) (phase "{second}" (play (move Pass)))'
        ), leave

    child = crossed(*phased("Drop", "Rest", 4), *phased("One", "Two", 6))
    assert child == to_line(phased("Drop", "Rest", 6)[0])


def test_roles_past_the_player_count_wrap_round():
    father = game(players="4", test="(no Moves P4)")
    assert crossed(game(), "(is Line 4)", father, "(no Moves P4)") == to_line(game(test="(no Moves P2)"))


def test_sites_keep_their_place_when_the_board_changes():
    mother = game("(square 9)", start='(place "Disc1" {"A1" "E5"}) (place "Disc2" {80})')
    child = crossed(mother, "9", game(), "5")
    assert '(place "Disc1" {"A1" "C3"}) (place "Disc2" {24})' in child


def test_a_new_shape_is_sized_like_the_old_board_and_within_limits():
    assert "(hex 4)" in crossed(game("(square 6)"), "(square 6)", game("(hex 7)"), "(hex 7)")
    assert refusal(game(), "5", game("(square 9)"), "9", range(16, 50)) is Reason.BOARD_SIZE


def test_one_players_start_is_mirrored_for_the_other():
    father = game(start='(place "Disc1" (expand (sites Left)))')
    child = crossed(walker(), "(sites Bottom)", father, "(expand (sites Left))")
    assert '(place "Pawn1" (expand (sites Left))) (place "Pawn2" (expand (sites Right)))' in child


@pytest.mark.parametrize(
    ("mother", "old", "father", "new", "reason"),
    [
        (game(), "(is Line 4)", walker(), "(is Empty (to))", Reason.UNSET_REGISTER),
        (game(), ADD, walker(), STEP, Reason.UNSET_REGISTER),
        (walker(), "(is Empty (to))", game(), "(is Line 4)", Reason.POINTLESS),
        (game(), "(is Line 4)", game(), ADD, Reason.WRONG_KIND),
        (game(), ADD, game(play="(moveAgain)"), "(moveAgain)", Reason.WRONG_KIND),
        (game(), "(to (sites Empty))", walker(), "(to if:(is Empty (to)))", Reason.WRONG_KIND),
        (game(), "4", game(test="(= (last To) 3)"), "(last To)", Reason.WRONG_KIND),
        (game(), "(is Line 4)", game(test="(< 1 2)"), "(< 1 2)", Reason.POINTLESS),
        (game(), "(is Line 4)", game(test="(> (score P1) 2)"), "(> (score P1) 2)", Reason.MISSING_FEATURE),
    ],
)
def test_senseless_grafts_are_refused_by_name(mother, old, father, new, reason):
    assert refusal(mother, old, father, new) is reason


def test_a_test_is_not_joined_to_one_that_implies_it():
    mother = game()
    point = spot_of(mother, "(is Line 4)")
    joined = graft(mother, Graft(point, bind(parse_node("(is Loop)"), Condition), connective="or"), Random(0))
    assert joined == game(test="(or (is Line 4) (is Loop))")
    with pytest.raises(Refused, match=Reason.POINTLESS):
        graft(mother, Graft(point, bind(parse_node("(is Line 5)"), Condition), connective="or"), Random(0))


def test_an_argument_that_would_slip_into_another_slot_is_refused():
    mother = game(test="(is Connected 3 Sides)")
    slipping = bind(parse_node("(is Loop (mover))"), Condition)
    slipping = type(slipping)(start=slipping.owner)
    with pytest.raises(Refused) as caught:
        graft(mother, Graft(spot_of(mother, "(is Connected 3 Sides)"), slipping), Random(0))
    assert caught.value.reason is Reason.AMBIGUOUS


def test_a_single_end_rule_becomes_a_list():
    mother, father = game(), game(test="(is Loop)")
    gap = next(point for point in mutation_points(mother) if point.path == ("rules", "end", "rules", 1))
    child = graft(mother, Graft(gap, father.rules.end.rules, father), Random(0))
    assert child.rules.end.rules == (mother.rules.end.rules, father.rules.end.rules)


@pytest.mark.parametrize(
    ("untidy", "neat"),
    [
        ("(not (not (is Loop)))", "(is Loop)"),
        ("(or {(is Loop)})", "(is Loop)"),
        ("(and (is Loop) (is Loop))", "(is Loop)"),
        ("(or {(is Loop) (is Full) (is Loop)})", "(or (is Loop) (is Full))"),
        ("(or (is Loop) (or (is Full) (is Line 3)))", "(or {(is Loop) (is Full) (is Line 3)})"),
        ("(or (is Loop) (and (is Full) (is Line 3)))", "(or (is Loop) (and (is Full) (is Line 3)))"),
    ],
)
def test_tidying_tests(untidy, neat):
    assert tidy(game(test=untidy)) == game(test=neat)


def test_tidying_keeps_an_effect_that_happens_twice():
    twice = game(play="(move Add (to (sites Empty)) (then (and (addScore Mover 1) (addScore Mover 1))))")
    assert tidy(twice) == twice


def test_tidying_drops_only_equipment_that_cannot_matter():
    assert (
        tidy(game(items=f'(piece "Disc" Each {STEP}) (piece "Dot" Neutral) (regions P1 (sites Top))'))
        == game()
    )
    first_is_default = game(items=f'(piece "Dot" Neutral) {DISC}')
    assert tidy(first_is_default) == first_is_default
    by_number = game(items=f'{DISC} (piece "Dot" Neutral)', test="(= (what at:(last To)) 3)")
    assert tidy(by_number) == by_number

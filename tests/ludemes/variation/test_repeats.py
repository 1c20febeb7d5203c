from random import Random

import pytest

from evolve.variation import Variation, breed
from ludemes.catalogue import bind, to_line, to_text
from ludemes.library.base import Condition
from ludemes.library.game import GameRules
from ludemes.syntax import parse, parse_node
from ludemes.variation import Graft, graft, tidy
from ludemes.variation.points import mutation_points
from ludemes.variation.repeats import with_defines
from tests.playing import describe

STEP = "(move Step Orthogonal (to if:(is Empty (to))))"


def rules_of(text):
    return bind(parse(text).game, GameRules)


def game(first=STEP, second=STEP, name="Pawn"):
    pieces = f'(piece "{name}" Each {first}) (piece "King" Each {second})'
    end = "(if (no Moves Next) (result Mover Win))"
    placed = {f"{name}1": "A1", f"{name}2": "E5", "King1": "B1", "King2": "D5"}
    return tidy(rules_of(describe("(forEach Piece)", equipment=pieces, end=end, **placed)))


def spot_of(rules, text):
    return next(
        point for point in mutation_points(rules) if point.value is not None and to_line(point.value) == text
    )


def test_an_edit_inside_one_copy_reaches_the_other_unless_switched_off():
    edit = Graft(spot_of(game(), "Orthogonal"), None)
    free = STEP.replace(" Orthogonal", "")
    assert graft(game(), edit, Random(0)) == game(free, free)
    assert graft(game(), edit, Random(0), linked=False) == game(free, STEP)


def test_replacing_a_whole_copy_replaces_the_other():
    slide = "(move Slide)"
    edit = Graft(spot_of(game(), STEP), spot_of(game(slide), slide).value)
    assert graft(game(), edit, Random(0)) == game(slide, slide)


def test_dropping_a_copy_drops_each_that_can_go():
    rules = game(f"(or {{{STEP} (move Slide) {STEP} (move Pass)}})", f"(or (move Slide) {STEP})")
    child = graft(rules, Graft(spot_of(rules, STEP), None), Random(0))
    assert child == game("(or (move Slide) (move Pass))", f"(or (move Slide) {STEP})")


def test_short_phrases_are_not_linked():
    other = STEP.replace("Orthogonal", "Diagonal")
    rules, test = game(STEP, other), "(not (is Friend (who at:(to))))"
    edit = Graft(spot_of(rules, "(is Empty (to))"), bind(parse_node(test), Condition))
    assert graft(rules, edit, Random(0)) == game(STEP.replace("(is Empty (to))", test), other)
    assert with_defines(rules) == to_text(rules)


@pytest.mark.slow
def test_offspring_stay_symmetric_by_default():
    def lopsided(settings):
        children = (breed(game(), game(), seed, settings).rules for seed in range(20))
        items = (child.equipment.items for child in children if child)
        return sum(each[1].moves != each[2].moves for each in items if len(each) > 2)

    # These two are meant to make the sides differ.
    weights = {"other_means": 0, "cross_other_means": 0}
    assert (
        lopsided(Variation(weights=weights)) == 0 < lopsided(Variation(link_repeats=False, weights=weights))
    )


def test_a_repeated_rule_is_written_once_under_a_name():
    text = with_defines(game())
    assert text.startswith(f'(define "Step_Orthogonal_To" {STEP})\n\n(game')
    assert text.count('("Step_Orthogonal_To")') == 2
    assert rules_of(text) == game()


def test_a_name_avoids_those_of_pieces():
    rules = game(name="Step_Orthogonal_To")
    assert with_defines(rules).startswith('(define "Step_Orthogonal_To_Empty"')
    assert rules_of(with_defines(rules)) == rules


def test_a_part_of_a_named_rule_is_named_only_if_it_is_also_used_elsewhere():
    either = f"(or (move Slide) {STEP})"
    assert with_defines(game(either, either)).count("(define") == 1
    rules = game(either, f"(priority {{{either} {STEP}}})")
    assert with_defines(rules).count("(define") == 2
    assert rules_of(with_defines(rules)) == rules

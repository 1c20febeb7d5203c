from random import Random

import pytest

from ludemes.catalogue import bind, to_line
from ludemes.library.boards import BoardItem
from ludemes.library.boards.kinds import Graph
from ludemes.library.game import GameRules
from ludemes.syntax import parse_node
from ludemes.variation import Graft, Reason, Refused, game_parts, graft
from ludemes.variation.geometry import geometry_of
from ludemes.variation.points import mutation_points


def game(board="(square 7)", to="(sites Empty)", test="(is Line 3)", players="2"):
    text = f"""(game "Test" (players {players}) (equipment {{(board {board}) (piece "Disc" Each)}})
        (rules (play (move Add (to {to}))) (end (if {test} (result Mover Win)))))"""
    return bind(parse_node(text), GameRules)


def moved(rules, graph, sites=None):
    point = next(point for point in mutation_points(rules) if isinstance(point.value, Graph))
    return graft(rules, Graft(point, bind(parse_node(graph), Graph)), Random(0), sites)


def refusal(*arguments):
    with pytest.raises(Refused) as caught:
        moved(*arguments)
    return caught.value.reason


def test_the_range_of_sites_is_judged_by_the_real_board():
    assert len(game_parts.board(moved(game(), "(tiling T3464 4)", range(55, 65))).build()) == 61
    assert refusal(game(), "(tiling T3464 2)", range(35, 55)) is Reason.BOARD_SIZE


def test_resizing_leaves_an_operators_numbers_alone():
    assert "(subdivide (square 3) min:4)" in to_line(
        moved(game("(square 6)"), "(subdivide (square 8) min:4)")
    )


@pytest.mark.parametrize(
    ("graph", "reason"),
    [
        ("(union (square 5) (shift 30 0 (square 5)))", Reason.BAD_BOARD),
        ("(concentric {40})", Reason.BAD_BOARD),
        ("(dual (square 8))", Reason.POINTLESS),
        ("(dual (dual (hex 5)))", Reason.POINTLESS),
    ],
)
def test_degenerate_boards_are_refused(graph, reason):
    assert refusal(game(), graph) is reason


def test_a_line_must_fit_on_the_board():
    assert "(square 5)" in to_line(moved(game(test="(is Line 5)"), "(square 5)"))
    assert refusal(game(test="(is Line 5)"), "(square 4)") is Reason.POINTLESS
    # The edges of a honeycomb bend at every vertex.
    assert refusal(game("(square 7) use:Vertex"), "(hex 3)") is Reason.POINTLESS


@pytest.mark.parametrize(
    ("before", "graph", "after"),
    [
        ("(union (sites Row 1) (sites Row 5))", "(square 9)", "(union (sites Row 1) (sites Row 7))"),
        ("(sites Column 3)", "(square 5)", "(sites Column 2)"),
        ("(sites Top)", "(hex 4)", "(sites Top)"),
        ("(sites Top)", "(tiling T3636 3)", "(sites Side N)"),
        ("(sites Around (sites Centre) N)", "(hex 4)", "(sites Around (sites Centre) NNE)"),
        ("(sites Around (sites Centre) E)", "(hex 4)", "(sites Around (sites Centre) E)"),
    ],
)
def test_regions_follow_the_board(before, graph, after):
    assert after in to_line(moved(game(to=before), graph))


@pytest.mark.parametrize(
    ("rules", "graph"),
    [
        (game(to="(union (sites Row 2) (sites Row 3))"), "(square 5)"),
        (game(to="(sites Side N)"), "(wrap Torus (square 7))"),
        (game(to="(sites Corners)"), "(wrap Torus (square 7))"),
        (game("(hex 4)", to="(sites Phase 2)"), "(square 6)"),
        (game("(concentric {1 8 8 8})", to="(sites Around (sites Centre) Out)"), "(square 5)"),
    ],
)
def test_what_the_new_board_has_no_stand_in_for_is_refused(rules, graph):
    assert refusal(rules, graph) is Reason.OFF_THE_BOARD


def test_players_still_face_each_other():
    child = moved(game(players="{(player N) (player S)}"), "(hex 4)")
    assert to_line(child.players) == "(players {(player NNE) (player SSW)})"


def test_rules_follow_a_change_of_site_kind():
    mother, father = game(to="(sites Empty Cell)"), game("(square 4) use:Vertex")
    point, source = (
        next(s for s in mutation_points(each) if s.slot.name == "use") for each in (mother, father)
    )
    child = graft(mother, Graft(point, source.value, father), Random(0))
    assert child == game("(square 7) use:Vertex", to="(sites Empty Vertex)")


def test_equal_boards_are_surveyed_once():
    first, second = (bind(parse_node("(board (tiling T488 3))"), BoardItem) for _ in range(2))
    assert geometry_of(first) is geometry_of(second)

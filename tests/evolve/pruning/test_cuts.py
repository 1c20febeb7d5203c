import pytest

from evolve.pruning.cuts import prune
from ludemes.syntax import one_line, parse_node


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("(end {(if idle) (if live1) (if idle)})", "(end (if live1))"),
        ("(end {(if live1) (if idle) (if live2)})", "(end {(if live1) (if live2)})"),
        ("(end (if (or idle (and {live1 idle live2}))))", "(end (if (and {live1 live2})))"),
        (
            "(rules phases:{(phase (end (if idle)))} (end (if live1)))",
            "(rules phases:{(phase)} (end (if live1)))",
        ),
        ("(rules (play (or idle idle)) (end (if live1)))", "(rules (play idle) (end (if live1)))"),
        ("(move (to live1 (apply)) (then (and live2 idle)))", "(move (to live1) (then live2))"),
        (
            "{(board (rotate 38 live1)) (piece idle) (piece live2) (regions idle)}",
            "{(board live1) (piece live2)}",
        ),
        ("(board (wrap Torus (dual (scale 2 live1))) use:Vertex)", "(board (dual live1) use:Vertex)"),
        ("(game (players {(player N) (player S)}) live1)", "(game (players 2) live1)"),
        ("(move (to live1 if:(idle)) (then (if (idle) (live2))))", "(move (to live1) (then (live2)))"),
        ("(play (if (idle) (idle) (live1)))", "(play (live1))"),
        ("(play (if (idle) (live1) (idle) (then (live2))))", "(play (or {(live1)} (then (live2))))"),
        ("(or (live1) (idle) (then (live2)))", "(or {(live1)} (then (live2)))"),
        ("(play (do (live1) ifAfterwards:(idle)))", "(play (live1))"),
        ("(to live1 (apply (remove (to))))", "(to live1 (apply (remove (to))))"),
        ("(step (directions {idle live1 live2}))", "(step (directions {live1 live2}))"),
        ("(hop (between live1 (apply (remove (between)))))", "(hop (between live1))"),
        ("(custodial (between live1 (apply (remove (between)))))",) * 2,
        ("(board (union live1 idle))", "(board (union live1 idle))"),
    ],
)
def test_what_makes_no_difference_is_dropped(before, after):
    pruned = prune(parse_node(before), lambda node, _: one_line(node).count("live") == before.count("live"))
    assert one_line(pruned) == after


def test_one_cut_makes_way_for_another():
    before = parse_node("(to if:(and (idle) (is Empty (to))) (apply (remove (to))))")
    assert one_line(prune(before, lambda node, _: "Empty" in one_line(node))) == "(to if:(is Empty (to)))"

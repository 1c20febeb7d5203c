from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ludemes
from ludemes.syntax import one_line, parse_node
from ludemes.syntax.comparing import edited, edits
from ludemes.syntax.nodes import Braces, Call, Labelled, Text, Word

SEEDS = sorted((Path(__file__).parents[3] / "seeds").glob("*.lud"))


def compounds(children):
    parts = st.lists(children | st.builds(Labelled, st.sampled_from("xy"), children), max_size=4).map(tuple)
    return st.builds(Call, st.sampled_from("ab"), parts) | st.builds(Braces, parts)


ATOMS = st.sampled_from([Word("1"), Word("2"), Text("1")])
NODES = st.builds(
    Call, st.just("a"), st.lists(st.recursive(ATOMS, compounds, max_leaves=8), max_size=5).map(tuple)
)


def listed(first, second):
    found = edits(parse_node(first), parse_node(second))
    return [(e.kind, e.path, e.old and one_line(e.old), e.new and one_line(e.new)) for e in found]


@given(NODES, NODES)
def test_the_edits_turn_one_tree_into_the_other(first, second):
    assert edited(first, edits(first, second)) == second
    assert edits(first, first) == []


def test_the_edits_turn_each_seed_into_the_next_and_are_named_as_subtrees_are():
    named = total = 0
    for one, other in pairwise(SEEDS):
        first, second = ludemes.read(one), ludemes.read(other)
        found = edits(first.game, second.game)
        assert edited(first.game, found) == second.game
        assert edits(first.game, ludemes.read(one).game) == []
        subtrees = {(part.path, part.text) for part in ludemes.subtrees(first)}
        calls = [e for e in found if isinstance(e.old, Call) and "/" in e.path and "players" not in e.path]
        total += len(calls)
        named += sum((edit.path, one_line(edit.old)) in subtrees for edit in calls)
    assert named == total > 100


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (
            "(end {(if (is Line 4) W) (if (is Line 3) L)})",
            "(end {(if (is Line 4) W) (if (is Line 2) L)})",
            [("replaced", "if[2]/is/3", "3", "2")],
        ),
        (
            "(end {(if (is Line 4) W) (if (is Line 3) L)})",
            "(end {(if (is Full) D) (if (is Line 4) W) (if (is Line 3 Diagonal) L)})",
            [("added", "if[1]", None, "(if (is Full) D)"), ("added", "if[3]/is/Diagonal", None, "Diagonal")],
        ),
        ("(rules (meta) (play a))", "(rules (play a))", [("removed", "meta", "(meta)", None)]),
        ("(to if:(is Empty a))", "(to if:(is Enemy a))", [("replaced", "is/Empty", "Empty", "Enemy")]),
        ("(a k if:1)", "(a k at:1)", [("removed", "1", "if:1", None), ("added", "1", None, "at:1")]),
        (
            "(if (is Line 3) W)",
            "(if (is Connected Mover) W)",
            [("replaced", "is", "(is Line 3)", "(is Connected Mover)")],
        ),
        ("(a 1)", '(a "1")', [("replaced", "1", "1", '"1"')]),
        ('(game "A" (b))', '(game "B" (b))', [("replaced", "name", '"A"', '"B"')]),
        ("(game 1)", "(match 1)", [("replaced", "game", "(game 1)", "(match 1)")]),
        ("(sites {0..999})", "(sites {0..499 501..999})", [("removed", "list/500", "500", None)]),
    ],
)
def test_only_the_smallest_subtrees_are_listed(first, second, expected):
    assert listed(first, second) == expected


def test_long_lists_with_nothing_in_common():
    first, second = parse_node("(a {0..199 7})"), parse_node("(a {300..599 7})")
    assert edited(first, edits(first, second)) == second

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ludemes
from ludemes.syntax import one_line, parse_node, parts_of
from ludemes.syntax.nodes import Braces, Call, Labelled, Text, Word
from ludemes.tree_diff import changes
from tests.seed_games import some_seeds


def compounds(children):
    parts = st.lists(children | st.builds(Labelled, st.sampled_from("xy"), children), max_size=4).map(tuple)
    return st.builds(Call, st.sampled_from("ab"), parts) | st.builds(Braces, parts)


ATOMS = st.sampled_from([Word("1"), Word("2"), Text("1")])
NODES = st.builds(
    Call, st.just("a"), st.lists(st.recursive(ATOMS, compounds, max_leaves=8), max_size=5).map(tuple)
)


def are_bridged(first, second):
    """Whether the two are equal once all that is listed is taken out, with a mark for each replacement."""
    # Read afresh, so that no node stands in two places.
    first, second = parse_node(one_line(first)), parse_node(one_line(second))
    left = {}
    for number, change in enumerate(changes(first, second)):
        mark = [Word(f"#{number}")] if change.kind == "replaced" else []
        left |= {id(change.old): mark, id(change.new): mark}

    def rest(node):
        parts = tuple(each for part in parts_of(node) for each in rest(part))
        match node:
            case _ if id(node) in left:
                return left[id(node)]
            case Call():
                return [replace(node, arguments=parts)]
            case Labelled():
                return [Labelled(node.label, *parts)]
        return [Braces(parts) if isinstance(node, Braces) else node]

    return rest(first) == rest(second)


def listed(first, second):
    found = changes(parse_node(first), parse_node(second))
    return [(e.kind, e.path, e.old and one_line(e.old), e.new and one_line(e.new)) for e in found]


@pytest.mark.slow
@given(NODES, NODES)
def test_the_edits_turn_one_tree_into_the_other(first, second):
    assert are_bridged(first, second)
    assert changes(first, first) == []


@pytest.mark.slow
def test_the_edits_turn_each_seed_into_the_next_and_are_named_as_subtrees_are():
    named = total = 0
    for one, other in pairwise(some_seeds(30, "edits")):
        first, second = ludemes.read(one), ludemes.read(other)
        found = changes(first.game, second.game)
        assert are_bridged(first.game, second.game)
        assert changes(first.game, ludemes.read(one).game) == []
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
    assert are_bridged(first, second)

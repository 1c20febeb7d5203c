from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ludemes
from ludemes.syntax import parse, parse_node
from ludemes.tree_diff import steps
from ludemes.tree_diff.mapping import REACH, mapping
from ludemes.tree_diff.steps import EditStep, between
from ludemes.tree_diff.vertices import preorder, vertex_of
from ludemes.tree_diff.zhang_shasha import effort
from ludogen.cli import main
from tests.ludemes.tree_diff.test_changes import NODES

SEEDS = Path(__file__).parents[3] / "seeds"


@cache
def by_definition(olds, news):
    if not olds or not news:
        return sum(each.size for each in olds + news)
    old, new = olds[-1], news[-1]
    return min(
        1 + by_definition(olds[:-1] + old.children, news),
        1 + by_definition(olds, news[:-1] + new.children),
        (old.name != new.name)
        + by_definition(old.children, new.children)
        + by_definition(olds[:-1], news[:-1]),
    )


@pytest.mark.slow
@settings(max_examples=40)
@given(NODES, NODES, NODES)
def test_it_is_a_metric(a, b, c):
    def edits(one, other):
        return between(one, other, REACH).edits

    assert edits(a, a) == 0
    assert (edits(a, b) == 0) == (a == b)
    assert edits(a, b) == edits(b, a)
    assert edits(a, c) <= edits(a, b) + edits(b, c)


@pytest.mark.slow
@settings(max_examples=60)
@given(NODES, NODES)
def test_no_fewer_edits_would_do(a, b):
    found = between(a, b, REACH)
    assert found.at_least == found.edits == by_definition((vertex_of(a),), (vertex_of(b),))


@pytest.mark.slow
@settings(max_examples=60)
@given(NODES, NODES, st.sampled_from([0, 10, 100, 10_000]))
def test_at_any_reach_the_edits_are_true_and_bound_the_distance(a, b, reach):
    old, new = vertex_of(a), vertex_of(b)
    partners = mapping(old, new, reach)[0]

    def left(vertex, kept):
        below = [each for child in vertex.children for each in left(child, kept)]
        return [(kept[vertex], below)] if vertex in kept else below

    assert left(old, partners) == left(new, {each: each for each in partners.values()})
    found, back = between(a, b, reach), between(b, a, reach)
    assert (found.at_least, found.edits) == (back.at_least, back.edits)
    assert found.at_least <= by_definition((old,), (new,)) <= found.edits


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("(end (is Line 3))", "(end (is Line 4))", [("change", "is/3", "3", "4", 1)]),
        ("(end (is Line 3))", "(end (not (is Line 3)))", [("insert", "not", None, "(not ...)", 1)]),
        ("(is Line 3 exact:True)", "(is Line 3)", [("delete", "True", "exact:True", None, 1)]),
        ("(a 1)", '(a "1")', [("change", "1", "1", '"1"', 1)]),
        (
            "(a (b 1 2) (c 3 4 5 6 7))",
            "(a (c 3 4 5 6 7) {d})",
            [("delete", "b", "(b 1 2)", None, 3), ("insert", "list", None, "{d}", 2)],
        ),
    ],
)
def test_steps(first, second, expected):
    found = between(parse_node(first), parse_node(second), REACH)
    assert found.steps == tuple(EditStep(*step) for step in expected)


@pytest.mark.parametrize(
    ("first", "second", "edits"),
    [("hex", "ataxx", 77), ("draughts", "tablut", 268), ("chess", "lines-of-action", 479)],
)
def test_real_games_are_as_far_apart_as_apted_finds(first, second, edits):
    assert ludemes.distance(SEEDS / f"{first}.lud", SEEDS / f"{second}.lud").edits == edits


def test_large_games_get_an_exact_distance():
    """300 words and one ludeme are new, and each takes an edit."""
    first = "".join(f"(a (b w{n} x))" for n in range(300))
    second = "".join(f"(a (b w{n} y))" for n in range(300))
    found = between(parse_node(f"(c {first})"), parse_node(f"(c (d {second}))"), REACH)
    assert found.at_least == found.edits == 301


def test_a_shape_that_is_slow_to_compare_counts_as_large():
    zigzag, chain = "x", "x"
    for _ in range(40):
        zigzag, chain = f"(a x (a {zigzag} x))", f"(a x (a x {chain}))"
    slow, quick = (vertex_of(parse_node(text)) for text in (zigzag, chain))
    assert effort(slow, slow) > effort(quick, quick) == slow.size**2


def test_a_name_is_no_edit_and_unknown_ludemes_count():
    first, second = parse('(game "A" (deal Cards 7))'), parse('(game "B" (deal Cards 7) (juggle))')
    assert ludemes.distance(first, second).steps == (EditStep("insert", "juggle", None, "(juggle)", 1),)


def test_one_change_in_a_huge_game_is_exact():
    first, second = (parse(f'(game "A" (a {{0..1999 0..999}} (b {n}) {{0..1999 0..999}}))') for n in (1, 2))
    found = ludemes.distance(first, second)
    assert sum(1 for _ in preorder(vertex_of(first.game))) > 6000
    assert found.at_least == found.edits == 1


def test_the_command_lists_the_edits(capsys):
    assert main(["distance", str(SEEDS / "yavalath.lud"), str(SEEDS / "squava.lud")]) == 0
    assert capsys.readouterr().out == (
        "3 edits\n\n"
        "1  change equipment/board/hex: (hex ...) -> (square ...)\n"
        "2  delete rules/meta: (meta (swap))\n"
    )


def test_the_command_says_when_it_gives_bounds(capsys, monkeypatch):
    monkeypatch.setattr(steps, "REACH", 50)
    assert main(["distance", str(SEEDS / "hex.lud"), str(SEEDS / "ataxx.lud")]) == 0
    out, err = capsys.readouterr()
    least, _, most, _ = out.splitlines()[0].split()
    assert int(least) < int(most) == sum(int(line.split()[0]) for line in out.splitlines()[2:])
    assert "too large" in err


def test_the_command_reports_both_bad_files(capsys, tmp_path):
    (tmp_path / "open.lud").write_text('(game "G"')
    assert main(["distance", str(tmp_path / "open.lud"), str(tmp_path / "gone.lud")]) == 1
    out, err = capsys.readouterr()
    assert not out and "open.lud" in err and "gone.lud: no such file" in err

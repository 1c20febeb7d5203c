"""The binder and its errors, on a toy catalogue that stays the same as the library grows."""

from __future__ import annotations

from enum import auto
from typing import Annotated

import pytest

from ludemes import load_board
from ludemes.catalogue import (
    Catalogue,
    Ludeme,
    bind,
    children,
    depth,
    library,
    paths,
    replace_at,
    signature,
    size,
    to_line,
    value_at,
    walk,
)
from ludemes.catalogue.declaration import Named, Sort, Symbol, Typical, ludeme
from ludemes.errors import LudemeError, Unsupported
from ludemes.library.game import GameRules
from ludemes.syntax import parse_node


class Test(Ludeme):
    __test__ = False


class Count(Ludeme):
    pass


class Area(Ludeme):
    pass


class Way(Symbol):
    Orthogonal = auto()
    Diagonal = auto()


class Edge(Symbol):
    Top = auto()
    Bottom = auto()


@ludeme("")
class Whole(Count):
    value: int


@ludeme("")
class Constant(Test):
    value: bool


@ludeme("to")
class To(Count):
    pass


@ludeme("-")
class Minus(Count):
    left: Count
    right: Count


@ludeme("if")
class Either(Count):
    test: Test
    yes: Count
    no: Count


@ludeme("ahead")
class Ahead(Count):
    first: Count | None = None
    second: Count
    way: Way | None = None


@ludeme("size Stack")
class Height(Count):
    in_: Named[Area] | None = None
    at: Named[Count] | None = None

    one_of = (("in_", "at"),)


@ludeme("is Line")
class Line(Test):
    length: Annotated[Count, Typical(3, 5)]
    way: Way | None = None
    through: Named[Annotated[Count, Sort.SITE] | None] = None
    through_any: Named[Area] | None = None
    exact: Named[Test] | None = None

    exclusive = (("through", "through_any"),)


@ludeme("is In")
class Within(Test):
    site: Count
    area: Area


@ludeme("is Loop")
class Loop(Test):
    colour: Count | None = None


@ludeme("and")
class Both(Test):
    left: Test
    right: Test


@ludeme("and")
class Every(Test):
    tests: tuple[Test, ...]


@ludeme("sites")
class Fixed(Area):
    edge: Edge


@ludeme("sites")
class Listed(Area):
    sites: tuple[Annotated[Count, Sort.SITE], ...] | tuple[str, ...]


@ludeme("poly")
class Polygon(Area):
    corners: tuple[tuple[float, ...], ...]


TOY = Catalogue(
    [
        Whole,
        Constant,
        To,
        Minus,
        Either,
        Ahead,
        Height,
        Line,
        Within,
        Loop,
        Both,
        Every,
        Fixed,
        Listed,
        Polygon,
    ]
)


def read(text, kind=Test):
    return bind(parse_node(text), kind, TOY)


def failure(text):
    with pytest.raises(LudemeError) as caught:
        read(text)
    return caught.value


@pytest.mark.parametrize(
    "text",
    [
        "True",
        "(is Line -3 Diagonal throughAny:(sites Top) exact:False)",
        "(and {(is Loop) (and True False)})",
        "(and {})",
        '(is In (to) (sites {"A1" "B2"}))',
        "(is In (size Stack at:0) (sites {0 (- 2 1)}))",
        "(is In 0 (poly {{0 0.5} {-10 0.00001}}))",
    ],
)
def test_printing_gives_back_the_text(text):
    assert to_line(read(text)) == text


def test_arguments_fill_fields():
    assert read("(is Line 4 exact:true)") == Line(length=Whole(value=4), exact=Constant(value=True))


def test_an_optional_slot_is_given_up_when_a_later_one_needs_the_argument():
    assert read("(ahead 1 Diagonal)", Count) == Ahead(second=Whole(value=1), way=Way.Diagonal)
    assert read("(ahead 1 2)", Count) == Ahead(first=Whole(value=1), second=Whole(value=2))


def test_a_sign_may_be_spelled_out():
    assert to_line(read("(sub 2 1)", Count)) == "(- 2 1)"
    assert isinstance(failure("(is Line (mod 4 2))"), Unsupported)


def test_nodes_keep_their_place():
    place = read("(and True\n  (is Loop))").right.place
    assert (place.line, place.column) == (2, 4)


def test_deep_backtracking_is_not_exponential():
    text = "(ahead " * 40 + "(too)" + ")" * 40
    assert failure(f"(is Line {text})").text == "too"
    assert depth(read(text.replace("too", "to"), Count)) == 41


@pytest.mark.parametrize(
    ("text", "culprit", "suggestion"),
    [
        ("(is Lien 3)", "Lien", "Line"),
        ("(is Cylce)", "Cylce", "Cycle"),
        ("(is Line 3 exatc:True)", "exatc:", "exact"),
        ("(is Line 3 contigous:True)", "contigous:", "contiguous"),
        ("(is Line 3 Diagnoal)", "Diagnoal", "Diagonal"),
        ("(is Line 3 exact:Ture)", "Ture", "True"),
        ("(adn True True)", "adn", "and"),
        ("(and {True (is In (to) (sites Tpo))})", "Tpo", "Top"),
        ("(is In 1 (sites Cornres))", "Cornres", "Corners"),
        ("(is In 1 (sites {1 (ahaed 2)}))", "ahaed", "ahead"),
        ("(is Line (if (and True (is Lopo)) 1 2))", "Lopo", "Loop"),
        ("(is Line 3 (stise Top))", "stise", None),
    ],
)
def test_a_typing_mistake_gets_a_suggestion(text, culprit, suggestion):
    error = failure(text)
    assert not isinstance(error, Unsupported)
    assert error.text == culprit
    assert suggestion is None or f'"{suggestion}"' in error.remedy


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(is Line)", "is missing <Count>"),
        ("(is Line Diagonal)", "Count"),
        ("(is Line (sites Top))", "expected <Count> in (is Line ...), found (sites Top)"),
        ("(is Line (is Cycle))", "expected <Count>"),
        ('(is Line "three")', 'found "three"'),
        ("(is Line 3.5)", "found 3.5"),
        ("(is Line 99999999999)", "found 99999999999"),
        ("(is Line 3 4)", "one too many"),
        ("(is Line 3 exact:True through:1)", "out of order"),
        ("(is Line 3 exact:True exact:True)", "one too many"),
        ("(is Line 3 through:1 throughAny:(sites Top))", "at most one of"),
        ("(is Line (size Stack))", "exactly one of"),
        ("(is Line 3 exact:4)", "expected <Test>"),
        ("(is 3)", "needs a keyword"),
        ("(and True True True)", "one too many"),
        ("{True}", "expected <Test>"),
    ],
)
def test_a_mistake_is_described(text, message):
    error = failure(text)
    assert not isinstance(error, Unsupported)
    assert message in error.message


def test_a_bare_head_is_told_to_take_brackets():
    assert "(to)" in failure("(is Line to)").remedy


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("(is Cycle)", "(is Cycle)"),
        ("(and {(is Cycle) True})", "(is Cycle)"),
        ("(is In {(to)} (sites Top))", "a list of (to ...)"),
        ("(not (is Lien))", "(not ...)"),
        ("(and True (no Moves Next))", "(no Moves ...)"),
        ("(is Line 3 contiguous:False)", "contiguous:"),
        ("(is Line 3 Upward)", "Upward"),
        ("(is Line 3 Mover)", "Mover"),
        ("(is Line Edge 3)", "Edge"),
        ("(is Line Infinity)", "Infinity"),
        ("(is Line (- 3))", "(- ...) without"),
        ("(is Loop 1 (to))", "(to"),
        ("(is In {1 2} (sites Top))", "{1 2}"),
        ("(is In 1 (sites Corners))", "(sites Corners ...)"),
        ("(is In 1 (sites Around (to)))", "(sites Around ...)"),
        ("(is In 1 (sites Mover))", "Mover"),
        ("(is In 1 (sites))", "(sites"),
        ("(is In 1 (sites (to) {{F F R}}))", "(sites ...)"),
        ("(is In 1 (sites {1 (count Pips)}))", "(count Pips ...)"),
        ("(is In 1 (forEach (sites Top) if:True))", "(forEach ...)"),
        ("(is In 1 (players All))", "(players All ...)"),
    ],
)
def test_ludii_that_is_not_declared_is_unsupported(text, name):
    error = failure(text)
    assert isinstance(error, Unsupported)
    assert name in error.message


def test_signatures_carry_labels_and_hints():
    written = signature(Line)
    assert str(written) == (
        "(is Line <Count> [Orthogonal|Diagonal] [through:<Count>] [throughAny:<Area>] [exact:<Test>])"
    )
    assert written.by_name["length"].shapes[0].typical == Typical(3, 5)
    assert written.by_name["through"].shapes[0].sort is Sort.SITE
    assert signature(Listed).slots[0].shapes[0].items[0].sort is Sort.SITE


def test_a_default_other_than_none_is_refused():
    @ludeme("bad")
    class Bad(Test):
        amount: int = 3

    with pytest.raises(TypeError, match=r"Bad\.amount"):
        signature(Bad)


def test_walking_and_replacing():
    tree = read("(and {(is Line 3 Diagonal) True})")
    assert [type(node) for node in walk(tree)] == [Every, Line, Whole, Constant]
    assert children(tree) == list(tree.tests)
    assert (size(tree), depth(tree)) == (4, 3)
    assert all(value_at(tree, path) is value for path, value in paths(tree))
    assert to_line(replace_at(tree, ("tests", 0, "length"), To())) == "(and {(is Line (to) Diagonal) True})"
    assert to_line(replace_at(tree, ("tests", 0, "way"), None)) == "(and {(is Line 3) True})"
    assert to_line(replace_at(tree, ("tests", 0), None)) == "(and {True})"
    assert tree == read("(and {(is Line 3 Diagonal) True})")


def test_a_game_without_players_is_a_mistake():
    text = '(game "G" (equipment {}) (rules (play (move Pass)) (end (if True (result Mover Win)))))'
    with pytest.raises(LudemeError, match=r"missing \(players") as caught:
        bind(parse_node(text), GameRules)
    assert not isinstance(caught.value, Unsupported)


def test_the_library_is_found_without_registration():
    forms = [each.ludeme.form for each in library().signatures]
    assert "" in forms
    assert all(each.ludeme.__module__.startswith("ludemes.library.") for each in library().signatures)


@pytest.mark.parametrize(
    "text",
    ["(or (move Pass))", "(priority (move Pass))", "(union (sites Empty))", "(and (is Full))", "(+ 1)"],
)
def test_an_operator_with_one_operand_is_a_mistake_and_not_unsupported(text):
    with pytest.raises(LudemeError, match="is missing <") as raised:
        bind(parse_node(text), Ludeme)
    assert not isinstance(raised.value, Unsupported)


def test_a_ludeme_of_another_kind_at_the_root_is_a_mistake_and_not_unsupported():
    with pytest.raises(LudemeError, match=r"expected <Graph>, found \(is Full\)") as raised:
        load_board("(is Full)")
    assert not isinstance(raised.value, Unsupported)

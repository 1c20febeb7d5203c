from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ludemes.errors import LudemeError
from ludemes.syntax import descendants, format_node, one_line, parse, parse_node
from ludemes.syntax.nodes import Braces, Call, Labelled, Text, Word

HEADS = st.sampled_from(["if", "game", "rules", "move", "forEach", "<", "<=", ">", ">=", "!=", "/", "*", "-"])
LABELS = st.sampled_from(["if", "at", "ifAfterwards"])
WORDS = st.builds(Word, st.sampled_from(["Mover", "P1", "True", "-0.5", ".5"]) | st.integers().map(str))
STRINGS = st.text('ab 1.#~<>(){}/:"\\\né“”', max_size=40).filter(lambda text: not text.endswith("\\"))


def compounds(children):
    parts = st.lists(children | st.builds(Labelled, LABELS, children), max_size=6).map(tuple)
    return st.builds(Call, HEADS, parts) | st.builds(Braces, parts)


NODES = st.recursive(WORDS | st.builds(Text, STRINGS), compounds, max_leaves=40)
SCRAPS = st.sampled_from(
    [
        *'(){}<>":~*\n\t ',
        *("(a ", "if:", "1", "..", "#1", "//", '"D"', '"A1"', "<O>", "<O:a>", '("D" ', '(define "D" ', "-"),
        *('(option "O" <O> args:{<a>} {(item "I" <', '> "")})', "(rulesets", '(ruleset "R"', "(metadata "),
    ]
)


@pytest.mark.slow
@given(NODES)
@example(Text('”}"1'))
@example(Text('”>"1'))
@example(Braces((Text("6” "), Text('a” "b'), Text("c"))))
@settings(deadline=None)
def test_print_then_parse_is_the_identity(node):
    assert parse_node(format_node(node)) == node
    assert parse_node(one_line(node)) == node


@pytest.mark.parametrize("first", ['"', "“", "”", "„", "«", "\\"])
def test_every_short_string_of_quotes_reads_back(first):
    for rest in product('"“”\\ }1', repeat=3):
        node = Braces((Text(first + "".join(rest) + "1"), Text("a")))
        assert parse_node(one_line(node)) == node


def test_each_node_is_placed_where_it_is_written():
    node = parse_node('// Note\n(a {-1.5 "B"}\n  if:(<= 1 2))')
    places = [(each.place.line, each.place.column) for each in descendants(node)]
    assert places == [(2, 2), (2, 4), (2, 5), (2, 10), (3, 3), (3, 7), (3, 10), (3, 12)]


@pytest.mark.slow
@given(st.lists(SCRAPS, max_size=12).map("".join), st.lists(SCRAPS, max_size=8).map("".join))
@settings(deadline=None, max_examples=300)
def test_any_text_reads_or_gets_a_placed_error(inside, after):
    try:
        tree = parse(f'(game "G" {inside}) {after}')
    except LudemeError as error:
        assert str(error).startswith(f"<text>:{error.line}:{error.column}: ")
    else:
        assert parse(str(tree)).game == tree.game

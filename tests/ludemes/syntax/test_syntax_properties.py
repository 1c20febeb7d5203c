from dataclasses import astuple

from hypothesis import given, settings
from hypothesis import strategies as st

from ludemes.errors import LudemeError
from ludemes.syntax import format_node, parse, parse_node
from ludemes.syntax.build import Builder
from ludemes.syntax.nodes import Braces, Call, Labelled, Text, Word
from ludemes.syntax.parser import parse_document
from ludemes.syntax.plain import plain_nodes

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


def by_grammar(text):
    return Builder().nodes(parse_document(text, "f").body.terms)


@given(NODES)
@settings(deadline=None)
def test_print_then_parse_is_the_identity(node):
    text = format_node(node)
    assert parse_node(text) == node
    assert by_grammar(text) == [node]


@given(NODES, st.lists(SCRAPS, max_size=2).map("".join), st.integers(0, 200))
@settings(deadline=None, max_examples=150)
def test_the_fast_path_agrees_with_the_grammar_on_nodes_and_places(node, damage, at):
    text = format_node(node)
    text = text[:at] + damage + text[at:]
    fast = plain_nodes(text, "f")
    assert fast is None or list(map(astuple, fast)) == list(map(astuple, by_grammar(text)))


def test_ordinary_games_take_the_fast_path():
    text = '// Note\n(game "G" (a {-1.5 B} if:(<= 1 2)))\n(metadata (info {(source "see //a")}))'
    assert plain_nodes(text, "f") == by_grammar(text)


@given(st.lists(SCRAPS, max_size=12).map("".join), st.lists(SCRAPS, max_size=8).map("".join))
@settings(deadline=None, max_examples=300)
def test_any_text_reads_or_gets_a_placed_error(inside, after):
    try:
        tree = parse(f'(game "G" {inside}) {after}')
    except LudemeError as error:
        assert str(error).startswith(f"<text>:{error.line}:{error.column}: ")
    else:
        assert parse(str(tree)).game == tree.game

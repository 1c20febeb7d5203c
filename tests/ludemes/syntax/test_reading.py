"""Syntax and expansion: each case is a description, and the same with nothing left to expand."""

import pytest

from ludemes.errors import LudemeError, Unsupported
from ludemes.syntax import format_node, parse, parse_node
from ludemes.syntax.nodes import Braces, Call, Labelled, Text, Word

SIZED = """
(game "G" (board <Board:shape> <Board:size>) (result <End>))
(option "Board" <Board> args:{<size> <shape>} {
    (item "Small" <3> <Square> "")*
    (item "Medium" <5> <Hex> "")**
    (item "Large" <7> <> "")**
})
(option "End" <End> args:{<result>} {(item "Normal" <Win> "") (item "Misere" <Loss> "")})
(rulesets {
    (ruleset "Ruleset/Old" {"Board/Small" "End/Misere"} variations:{"Board/Large"})*
    (ruleset "Ruleset/Broken" {"Board/Smal"})
})
(metadata (info {(useFor "Ruleset/Old" (id "1")) (useFor {"Board/Medium" "End/Normal"} (id "2")) (id "3")}))
"""


def refusal(text, **arguments):
    with pytest.raises(LudemeError) as caught:
        parse(text, **arguments)
    return caught.value


def option(*values):
    names = " ".join(f"<{name}>" for name in "abc"[: len(values)])
    return f'(option "O" <O> args:{{{names}}} {{(item "I" {" ".join(f"<{v}>" for v in values)} "")}})'


def test_every_kind_of_node():
    assert parse_node('(a B -0.5 "c d" {1 {}} if : (<= 1 2)) // note') == Call(
        "a",
        (
            Word("B"),
            Word("-0.5"),
            Text("c d"),
            Braces((Word("1"), Braces(()))),
            Labelled("if", Call("<=", (Word("1"), Word("2")))),
        ),
    )


@pytest.mark.parametrize(
    ("declarations", "written", "meant"),
    [
        ("", "1..3 5..3 at:2..3", "1 2 3 5 4 3 at:2 3"),
        ("", '"A1".."B2"', '"A1" "A2" "B1" "B2"'),
        ("", "((a)) (and ((b) (c)))", "(a) (and (b) (c))"),
        ("", "(from: (a))", "(from (a))"),
        ("", "(/ 4 2) // 3\n", "(/ 4 2)"),
        ("/------ stray words", "a", "a"),
        ('(define "D" (a #1 #2))', '"D" ("D" 1) ("D" ~ 2) ("D" 1 2 3)', "(a) (a 1) (a 2) (a 1 2)"),
        ('(define "D" (a #2 #1))', '("D" if:(b) {1 2})', "(a {1 2} if:(b))"),
        ('(define "D" (a #2 #1))', '("D" "A1".."A2" 1..2)', '(a 1 2 "A1" "A2")'),
        ('(define "D" (#1 P#2 "Pawn#2" at:#2))', '("D" > 1)', '(> P1 "Pawn1" at:1)'),
        ('(define "D" (a #1))', '("D" ("D" ("D")))', "(a (a (a)))"),
        ('(define "D" (#1 2)) (define "E" (e #1))', '("D" "E")', "(e 2)"),
        ('(define "D" #1..#2) (define "N" 3)', '("D" 1 "N") "N"..4 "N".."N"', "1 2 3 3 4 3"),
        ('(define "D" 1) (define "D" 2)', '"D"', "1"),
        ('(define "D" (define "Local" 4) (a "Local"))', '"D"', "(a 4)"),
        ('(define "G" 1)', '"G"', "1"),
        ('(define "Two" 1 2) (define "D" (a #1))', '("D" "Two")', "(a 1)"),
        ('(define "D" (a #1)) (define "Two" 1 2)', '("D" "Two")', "(a 1 2)"),
        (option(2), '<O> P<O:a> 1..<O> "Pawn <O>" -<O>', '2 P2 1 2 "Pawn 2" -2'),
        (option("(> 1 (< 2 3))", ""), "<O:a> <O:b>", "(> 1 (< 2 3))"),
        (option("(a <O:b>)", 4), "<O:a>", "(a 4)"),
        (option("and"), "(<O> 1)", "(and 1)"),
        (option('(define "D" 7)') + "<O>", '"D"', "7"),
        (option('("D" 1)', 2) + '(define "D" (d #1 <O:b>))', "<O>", "(d 1 2)"),
    ],
)
def test_expansion(declarations, written, meant):
    assert parse(f'(game "G" {written}) {declarations}').game == parse_node(f'(game "G" {meant})')


def test_strings_keep_what_looks_like_syntax():
    assert parse_node(r'"a // (b} \"c\" \d 1..3' + '\ne"') == Text('a // (b} "c" \\d 1..3\ne')


@pytest.mark.parametrize(
    ("arguments", "meant", "ids"),
    [
        ({}, "(board Hex 5) (result Win)", '(id "2") (id "3")'),
        ({"options": "Board/Large"}, "(board 7) (result Win)", '(id "3")'),
        ({"options": ["End/Misere", "Board/Small"]}, "(board Square 3) (result Loss)", '(id "1") (id "3")'),
        ({"ruleset": "Ruleset/Old"}, "(board Square 3) (result Loss)", '(id "1") (id "3")'),
        ({"ruleset": "Old", "options": ["End/Normal"]}, "(board Square 3) (result Win)", '(id "1") (id "3")'),
    ],
)
def test_choosing_options(arguments, meant, ids):
    tree = parse(SIZED, **arguments)
    assert tree.game == parse_node(f'(game "G" {meant})')
    assert tree.metadata == parse_node(f"(metadata (info {{{ids}}}))")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"options": "Board/Smal"}, 'did you mean "Board/Small"?\nthe choices are "Board/Small", "Board/Me'),
        ({"options": "misere"}, 'did you mean "End/Misere"?'),
        ({"options": ["Board/Small", "Board/Large"]}, "items of the same option"),
        ({"ruleset": "Odl"}, 'did you mean "Old"?\nthe choices are "Old", "Broken"'),
        ({"ruleset": "Broken"}, '<text>:11:32: there is no option "Board/Smal"'),
    ],
)
def test_wrong_choices(arguments, said):
    assert said in str(refusal(SIZED, **arguments))


STRADDLING = """(game "G" <D:begin> (square 3) <D:end> <D:extra>)
(option "Dual" <D> args:{<begin> <end> <extra>}
    {(item "No" <> <> <1> "")* (item "Yes" <(dual {(> 1 2) > <})> <2> "")})"""


def test_two_values_of_an_option_may_open_and_close_a_bracket():
    assert parse(STRADDLING).game == parse_node('(game "G" (square 3) 1)')
    assert parse(STRADDLING, options="Dual/Yes").game == parse_node(
        '(game "G" (dual {(> 1 2) (square 3)}) 2)'
    )
    for marker in ("<D:begin> ", "<D:end> "):
        assert "do not pair up" in refusal(STRADDLING.replace(marker, ""), options="Dual/Yes").message


def test_an_option_of_a_game_that_has_none():
    assert "declares no options" in refusal('(game "G")', options="Board/Small").remedy


def test_nodes_keep_the_place_where_they_were_written():
    text = f'(define "D"\n  (inner #1 <O>))\n(game "G" ("D" given))\n{option("chosen")}'
    call = parse(text, "g.lud").game.arguments[1]
    places = [node.place for node in (call, *call.arguments)]
    assert [(place.file, place.line) for place in places] == [("g.lud", 2), ("g.lud", 3), ("g.lud", 4)]
    assert [place.line_text[place.column - 1 :][:5] for place in places] == ["inner", "given", "chose"]


@pytest.mark.parametrize(
    "odd", ['(info "a)', "(info", "(info }", '("Unknown" 1)', "<No:option>", "(a b:)", "() :"]
)
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_odd_metadata_does_not_stop_the_game(odd, gap):
    tree = parse(f'(game "G" <O>){gap}(metadata {odd})\n{option(1)}')
    assert (str(tree), tree.metadata) == ('(game "G" 1)', None)


def test_a_match_reads_and_its_metadata_is_not_printed():
    tree = parse('(match "M")\n(metadata (ai "M_ai"))')
    assert str(tree) == '(match "M")'
    assert '(ai "M_ai")' in format_node(tree.metadata)


@pytest.mark.parametrize(
    ("text", "offending", "said"),
    [
        ('(define "Step" 1) (game "G" ("Setp"))', '"Setp"', 'did you mean "Step"?'),
        ('(game "G" ("Setp"))', '"Setp"', "--defines"),
        ('(game "G" <O:aa>)' + option(1), "<O:aa>", 'did you mean "<O:a>"?'),
        ('(define "D" (a #1 #3)) (game "G" ("D" 1 2 3))', "#3", "without gaps"),
        ('(game "G" ~)', "~", "only in a call of a define"),
        ('(game "G" (a if:))', "if:", "has no value"),
        ('(game "G" a:b:c)', "a:", "has no value"),
        ('(game "G" ())', "(", "nothing in these brackets"),
        ('(game "G" ({a}))', "(", "name of a ludeme"),
        ('(game "G" 1..x)', "1..x", "not a range"),
        ('(game "G" "A1"..)', '"A1"', "not a range"),
        ('(game "G" "C3".."A1")', '"C3"', "lower left corner first"),
        ('(game "G" (a) :b)', ":", "a colon follows"),
        ('(gaem "G")', "gaem", 'did you mean "game"?'),
        ('(game "G") (rules)', "rules", "outside the game"),
        ('(game "G") (match "H")', "match", "a second"),
        ('(define Step 1) (game "G")', "Step", '(define "Name" body)'),
        ('(game "G") (option "O" <O> {})', "{", "an option is written"),
        ('(game "G") (option "O" <O> args:{<a>} {})', '"O"', "has no items"),
        ('(game "G") (option "O" <O> args:{<a>} {(item "I" 3 "")})', "3", "an item is written"),
        ('(game "G") (option "O" <O> args:{<a>} {(item "I" <1> <2> "")})', '"I"', "names only 1"),
    ],
)
def test_mistakes_are_named_and_placed(text, offending, said):
    error = refusal(text)
    assert error.text == offending
    assert said in str(error)


def test_holes_are_unsupported():
    assert isinstance(refusal('(game "G" (play [#]))'), Unsupported)


@pytest.mark.parametrize("text", ["", "// only a comment", '(define "D" 1)'])
def test_text_without_a_game(text):
    assert "holds no game" in refusal(text).message


@pytest.mark.parametrize("text", ["", "(a) (b)", "1..2"])
def test_parse_node_wants_one_expression(text):
    with pytest.raises(LudemeError, match="exactly one"):
        parse_node(text)


GAME = """(game "G"
    (equipment {
        (board (square 3))
        (piece "Disc" Each)
    })
    (rules
        (play (move Add))
        (end (if (is Line 3) (result Mover Win)))
        (note "last")
    )
)
(metadata (info {(id "1")}))
"""


@pytest.mark.parametrize(
    ("right", "slip", "line", "said"),
    [
        ("(square 3))", "(square 3)", 3, '"(board" is never closed'),
        ("Add))", "Add)", 7, '"(play" is never closed'),
        ("Add))", "Add)))", 7, 'one ")" too many'),
        ("(play ", "play ", 7, 'one ")" too many'),
        ("    })", "    )", 2, '"{" is never closed'),
        ("Each)", "Each}", 4, 'cannot close the "(piece" of line 4'),
        ("\n)\n", "\n", 1, '"(game" is never closed'),
        ('"Disc"', '"Disc', 4, "string is never closed"),
        ('"Disc"', 'Disc"', 4, "closes no string"),
    ],
)
def test_unbalanced_text_blames_the_likely_line(right, slip, line, said):
    error = refusal(GAME.replace(right, slip))
    assert error.line == line
    assert said in str(error)

import pytest

import ludemes
from ludemes.completion import read_partial
from ludemes.syntax import one_line


@pytest.fixture
def write(tmp_path):
    def write(text):
        (file := tmp_path / "partial.lud").write_text(text if "(game" in text else f'(game "G" {text})')
        return file

    return write


def sketch(partial, *choices):
    return one_line(partial.sketch(dict(zip(partial.gaps, choices, strict=False)))).removeprefix(
        '(game "G" '
    )[:-1]


@pytest.mark.parametrize(
    ("hole", "fillings"),
    [
        ("[a | b]", ["a", "b"]),
        ("[a|b|c]", ["a", "b", "c"]),
        ("[(a 1)|{2 3}]", ["(a 1)", "{2 3}"]),
        ("[a b | ]", ["a b", ""]),
        ("[one:1|other:2 3]", ["one:1", "other:2 3"]),
        ("count:[3..5]", ["count:3", "count:4", "count:5"]),
        ("[16.. 17]", ["16", "17"]),
        ('["A2".."B3"]', ['"A2"', '"A3"', '"B2"', '"B3"']),
        ("{[3..1 | 0..1]}", ["{3 2 1}", "{0 1}"]),
        ('["a | b" | "[c]"]', ['"a | b"', '"[c]"']),
        ("([and | or] a)", ["(and a)", "(or a)"]),
    ],
)
def test_a_choice_lists_its_fillings(write, hole, fillings):
    partial = read_partial(write(f"(f {hole})"))
    (gap,) = partial.gaps
    assert [sketch(partial, at) for at in range(len(gap.choices))] == [
        f"(f {each})".replace(" )", ")") for each in fillings
    ]


def test_a_nested_hole_counts_only_where_it_is_reached(write):
    partial = read_partial(write("(f [a | (g [1..2]) | [x | #]])"))
    outer, numbers, inner, unknown = partial.gaps
    assert [gap.written for gap in (numbers, inner, unknown)] == ["[1..2]", "[x | #]", "[#]"]
    assert partial.reached({}) == [outer]
    assert partial.reached({outer: 2, inner: 1}) == [outer, inner, unknown]
    assert sketch(partial, 1, 1) == "(f (g 2))"
    assert partial.sketch({outer: 2, inner: 1}).arguments[1].arguments == (unknown.marker,)


def test_a_hole_in_a_define_has_one_value_and_an_unused_define_has_none(write):
    defines = '(define "N" [3..4]) (define "Unused" [#]) (define "Twice" (h #1 #1))'
    partial = read_partial(write(f'{defines} (game "G" (f "N" ("N")) ("Twice" [(a) | (b)]))'))
    assert sketch(partial, 1, 1) == "(f 4 4) (h (b) (b))"
    assert len(partial.gaps) == 2


def test_brackets_in_comments_and_strings_are_no_holes(write):
    with pytest.raises(ludemes.LudemeError, match="has no holes"):
        read_partial(write('(game "G" (f "[#]") // [a | b]\n)'))


VARIANTS = """(game "G" (f <V> <V>))
(option "Variant" <V> args:{<v>} {(item "Whole" <1> "")* (item "Gaps" <[2 | 3]> "") (item "More" <[4..6]> "")})"""
RULESETS = """(rulesets {
    (ruleset "Ruleset/Whole" {"Variant/Whole"})*
    (ruleset "Ruleset/More" {"Variant/More"})
    (ruleset "Ruleset/Sources (Incomplete)" {"Variant/Gaps"})
})"""


def test_the_incomplete_ruleset_is_taken_unless_another_is_named(write):
    file = write(VARIANTS + RULESETS)
    partial = read_partial(file)
    assert partial.ruleset == "Sources (Incomplete)"
    assert partial.notes[0].endswith('by name: "More".')
    assert sketch(partial, 1) == "(f 3 3)"
    assert sketch(read_partial(file, ruleset="More"), 2) == "(f 6 6)"
    with pytest.raises(ludemes.LudemeError, match=r'the ruleset "Whole" of .* has no holes'):
        read_partial(file, ruleset="Whole")


def test_a_faulty_ruleset_is_reported_and_does_not_hide_the_others(write):
    partial = read_partial(write(VARIANTS + RULESETS.replace("Variant/More", "Variant/Less")))
    assert partial.ruleset == "Sources (Incomplete)"
    assert 'no option "Variant/Less"' in partial.notes[0]


def test_without_rulesets_the_incomplete_option_is_taken(write):
    assert sketch(read_partial(write(VARIANTS)), 0) == "(f 2 2)"
    assert sketch(read_partial(write(VARIANTS), ["Variant/More"]), 0) == "(f 4 4)"


@pytest.mark.parametrize(
    ("text", "message", "column"),
    [
        ("(f [a | b)", "never closed", 14),
        ("(f [#) b]", "in no hole", 19),
        ("(f a | b [#])", "in no hole", 16),
        ("(f [])", "empty", 14),
        ("(f P[1|2])", "inside a word", 14),
        ("(f [1..x])", "not a range", 14),
        ("([#] a)", "name cannot be an open hole", 12),
        ("(f [a|b]:1)", "label cannot be a hole", 18),
        ("(f " + "[" * 200 + "a" + "]" * 200 + ")", "nest deeper", 114),
    ],
)
def test_a_faulty_hole_is_pointed_at(write, text, message, column):
    with pytest.raises(ludemes.LudemeError, match=message) as raised:
        read_partial(write(text))
    assert raised.value.column == column


@pytest.mark.parametrize(
    "hole", ["[#]", "[?]", "[1 | 2]", "n:[1..2]", '["A1".."A2"]', "[a:1 | b:2]", "[(a) | (b)]"]
)
def test_reading_a_file_with_holes_points_to_reconstruct(write, hole):
    with pytest.raises(ludemes.Unsupported, match="ludogen reconstruct"):
        ludemes.read(write(f"(f {hole})"))

import pytest

import ludemes
from ludemes.completion import read_partial
from ludemes.syntax import parse, parse_node
from ludemes.syntax.reformatting import reformat

ROUND, BRACE = '"[" should be "(" here', '"[" should be "{" here'


@pytest.mark.parametrize("read", [ludemes.read, read_partial])
@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("(to @[sites Empty])", ROUND),
        ("(to@[sites Empty])", ROUND),
        ("(to if:@[is Empty [to]])", ROUND),
        ("(f @[>= 1 2])", ROUND),
        ("(f @[mover])", ROUND),
        ("(f @[ // why\n mover])", ROUND),
        ('(f @["StepToEmpty"])', ROUND),
        ('(f @["Own" 1])', ROUND),
        ("(f @[g [1 | 2]])", ROUND),
        ("(f [(g @[mover]) | b])", ROUND),
        ("(f @[1 2 3])", BRACE),
        ("(f @[-1 2])", BRACE),
        ("(f @[1..3 5])", BRACE),
        ("(f @[(a) (b)])", BRACE),
        ('(f @["A1" "B2"])', BRACE),
        ("(f @[N S])", BRACE),
        ("(f @[[0 1] [1 2]])", BRACE),
        ("(to @[sites Empty))", ROUND),
        ("(f @[1 2})", BRACE),
        ("(to (sites Empty@])", '"]" should be ")" here'),
        ("(f {1 2@])", '"]" should be "}" here'),
        ("(to @[(sites Empty))", 'there is one "[" too many'),
    ],
)
def test_a_mistyped_bracket_is_named(tmp_path, read, marked, message):
    text = f'(game "G" {marked})\n(define "Own" (a #1))'
    (file := tmp_path / "g.lud").write_text(text.replace("@", ""))
    with pytest.raises(ludemes.LudemeError) as raised:
        read(file)
    assert (raised.value.message, raised.value.column) == (message, text.index("@") + 1)
    assert "reconstruct" not in str(raised.value)


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (parse, '// Note\n[game "G" (a)]'),
        (parse, '(game "G" ("D")) [define "D" (a)]'),
        (parse_node, "[hex 5]"),
        (reformat, '(game "G" [a 1))'),
    ],
)
def test_it_is_named_wherever_text_is_read(read, text):
    with pytest.raises(ludemes.LudemeError) as raised:
        read(text)
    assert raised.value.message == ROUND


def test_it_is_named_in_a_library_of_defines(tmp_path):
    (file := tmp_path / "D.def").write_text('(define "D" (to [sites Empty]))')
    with pytest.raises(ludemes.LudemeError) as raised:
        parse('(game "G" ("D"))', defines=file)
    assert (raised.value.file, raised.value.message) == (str(file), ROUND)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('See [the book]. (game "G" "[a]" ~) // [b]\n(note [c]) (metadata [d])', "skipped argument"),
        ('(game "G" [(a) | (b])', "never closed"),
        ('(game "G" [(a)) | (b)])', "too many"),
        ('(game "G" [ # ] [16.. 17] ["A1" .. "B2"] [a b | ])', "marks a hole"),
    ],
)
def test_other_faults_are_not_blamed_on_square_brackets(text, said):
    with pytest.raises(ludemes.LudemeError, match=said) as raised:
        parse(text)
    assert '"["' not in raised.value.message

import pytest

import ludemes
from ludemes.completion import read_partial
from ludemes.syntax import parse, parse_node
from ludemes.syntax.reformatting import reformat
from tests.playing import describe

GAME = '(game "G" (a 1))'
METADATA = '(metadata (info {(id "1")}))'
BLOCKS = [
    '(ai (bestAgent "UCT"))',
    "see (the rules) here",
    "{1 2}",
    "{(note)}",
    "()",
    "(note #1 <A:b> 1..x [#] [a b])",
    '(info {(rules "Play.")})',
    "(optional rule)",
    '(metadata (info {(id "2")}))',
]
PARTS = ["(end (if (is Full) (result Mover Draw)))", 'phases:{(phase "P")}', '("Line3Win")', '(defin "A" 1)']
BROKEN = [")", "}", "(note", '"note', "a ) :b ]"]


@pytest.mark.parametrize("text", [*BLOCKS, *PARTS, *BROKEN, '("Unknown" 1)', '(Define "A" 1)'])
def test_whatever_follows_the_metadata_is_ignored(text):
    tree = parse(f"{GAME}\n{METADATA}\n{text}")
    assert (tree.game, tree.metadata) == (parse_node(GAME), parse_node(METADATA))


@pytest.mark.parametrize("metadata", ["", METADATA])
@pytest.mark.parametrize("block", BLOCKS)
def test_a_block_after_the_game_is_ignored(block, metadata):
    assert parse(f"{GAME}\n{block}\n{metadata}").game == parse_node(GAME)


def test_a_game_with_a_block_after_its_metadata_plays():
    game = ludemes.load(parse(describe(board="(square 3)") + f'\n{METADATA}\n(ai (bestAgent "UCT"))'))
    assert len(game.start().moves()) == 9


@pytest.mark.parametrize("gap", [" ", "\n"])
@pytest.mark.parametrize("text", BROKEN)
def test_defines_and_options_after_ignored_text_count(text, gap):
    option = '(option "O" <O> args:{<a>} {(item "I" <5> "")})'
    tree = parse(gap.join(['(game "G" "N" <O>)', METADATA, text, '(define "N" 4)', option]))
    assert str(tree) == '(game "G" 4 5)'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        *((f"{GAME} {part} {METADATA}", "outside the game") for part in PARTS),
        (f'{METADATA} (game "G" (rules (play))) (end)', "closes the game too soon"),
        (f"(ai) {GAME}", "outside the game"),
        (f"{GAME}) {METADATA}", "too many"),
        (f'{GAME} {METADATA}\n(define "N" (a)) (b))', "too many"),
        (f"{GAME} {METADATA} {GAME}", "a second"),
        (f"{GAME} {METADATA} ) {GAME}", "a second"),
    ],
)
def test_rules_are_never_lost_in_silence(text, said):
    with pytest.raises(ludemes.LudemeError, match=said):
        parse(text)


@pytest.mark.parametrize("text", [*BLOCKS, *BROKEN])
def test_ignored_text_has_no_holes(tmp_path, text):
    (file := tmp_path / "g.lud").write_text(f'(game "G" (a [1..2])) (note [#])\n{METADATA}\n{text}')
    partial = read_partial(file)
    assert [gap.written for gap in partial.gaps] == ["[1..2]"]
    assert partial.sketch({}) == parse_node(GAME)


@pytest.mark.parametrize("after", ["", '(define "N" 4)\n'])
@pytest.mark.parametrize("text", [BLOCKS[0], *BROKEN])
def test_formatting_keeps_ignored_text(text, after):
    formatted = reformat(f'(game   "G" (a  1))\n{METADATA}\n{text}\n{after.replace(" ", "  ")}')
    assert formatted.startswith(reformat(f"{GAME}\n{METADATA}").rstrip())
    assert "".join(formatted.split()).endswith("".join((text + after).split()))
    assert formatted.endswith(after)
    assert reformat(formatted) == formatted

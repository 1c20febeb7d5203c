import pytest

from ludemes.completion import read_partial
from ludemes.errors import LudemeError
from ludemes.syntax import parse
from ludemes.syntax.limits import (
    MAX_ALTERNATIVES,
    MAX_DEFINE_ROUNDS,
    MAX_FILE_BYTES,
    MAX_HOLES,
    MAX_NESTING,
    MAX_RANGE_LENGTH,
)


def nested(depth, inner="1"):
    return "(a if:" * depth + inner + ")" * depth


def chain(length, body):
    return " ".join(f'(define "D{n}" {body.format(n + 1)})' for n in range(length))


DOUBLING_OPTIONS = " ".join(
    f'(option "O{n}" <O{n}> args:{{<a>}} {{(item "I" <(a <O{n + 1}> <O{n + 1}>)> "")}})' for n in range(40)
)
CASES = {
    "long text": (" " * (MAX_FILE_BYTES + 1), "longer than the limit"),
    "many words": ('(game "G"' + " word" * 300_000 + ")", "longer than the limit"),
    "deep": (f'(game "G" {nested(MAX_NESTING)})', "nest deeper"),
    "only openers": ("(" * 100_000, "nest deeper"),
    "deep once expanded": (f'(define "D" {nested(40, "#1")}) (game "G" ("D" ("D" ("D" 1))))', "nest deeper"),
    "long range": (f'(game "G" 0..{MAX_RANGE_LENGTH})', "more members"),
    "huge range": (f'(game "G" 0..{"9" * 5000})', "not a range"),
    "long site range": ('(game "G" "A1".."Z999")', "more members"),
    "many ranges": (f'(game "G" {"9000000001..9000001000 " * 100})', "expands beyond"),
    "recursion": ('(define "A" (a "A")) (game "G" "A")', '"A" -> "A"'),
    "mutual recursion": ('(define "A" "B") (define "B" "A") (game "G" "A")', '"A" -> "B" -> "A"'),
    "self-application": ('(define "A" (#1 #1)) (game "G" ("A" "A"))', "nested defines"),
    "growing self-application": ('(define "A" (#1 #1) (#1 #1)) (game "G" ("A" "A"))', "calls inside its own"),
    "long chain": (chain(MAX_DEFINE_ROUNDS + 5, '"D{}"') + '(game "G" "D0")', "nested defines"),
    "doubling arguments": ('(define "D" {#1 #1}) (game "G" ' + '("D" ' * 40 + "x" * 999 + ")" * 41, "beyond"),
    "doubling defines": (chain(40, '"D{0}" "D{0}" ' + "x" * 999) + '(game "G" "D0")', "expands beyond"),
    "doubling options": ('(game "G" <O0>)' + DOUBLING_OPTIONS.replace("(a", "(" + "a" * 999), "beyond"),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_input_past_a_limit_is_refused(case):
    text, said = CASES[case]
    with pytest.raises(LudemeError, match=said):
        parse(text)


def test_the_deepest_tree_reads_prints_and_compares():
    text = f'(game "G" {nested(MAX_NESTING - 1)})'
    tree = parse(text + '(define "Unused" 1)')
    assert tree == parse(text) == parse(str(tree))
    assert len({tree, parse(text)}) == 1


def test_the_longest_range_reads():
    assert len(parse(f'(game "G" 1..{MAX_RANGE_LENGTH})').game.arguments) == 1 + MAX_RANGE_LENGTH


@pytest.mark.parametrize(
    ("holes", "said"),
    [("[#] " * (MAX_HOLES + 1), "more holes"), (f"[{'1 | ' * MAX_ALTERNATIVES} 1]", "more alternatives")],
    ids=["holes", "alternatives"],
)
def test_too_many_holes(tmp_path, holes, said):
    (tmp_path / "g.lud").write_text(f'(game "G" {holes})')
    with pytest.raises(LudemeError, match=said):
        read_partial(tmp_path / "g.lud")

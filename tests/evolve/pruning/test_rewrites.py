from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import ludemes
from engine import PlayError
from evolve.genome import calls, kept_calls, rules_of
from evolve.pruning.alternatives import lists_a_move_twice
from evolve.pruning.dead_rules import without_dead_parts
from evolve.pruning.directed_search import DirectedSearch
from evolve.pruning.rewrites import simplify
from evolve.pruning.sample import Sample
from evolve.variation import Variation, breed
from ludemes.catalogue import to_line, to_syntax
from ludemes.syntax import one_line, parse_node
from tests.playing import PLACE, describe

SEEDS = Path(__file__).parents[3] / "seeds"
LINE = "(if (is Line 4) (result Mover Win))"
TRAP = (
    "(between if:(is Enemy (who at:(between))) (apply (remove (between)))) (to if:(is Friend (who at:(to))))"
)
CAPTURE = f"(move Add (to (sites Empty)) (then (custodial (from (last To)) {TRAP})))"
STEP = "(move Step {} (to if:(is Empty (to))))"
COUNTS = "(score P1 (count Pieces P1)) (score P2 (count Pieces P2))"


def simplified(text, allows=lambda _: True):
    rules = rules_of(text)
    with ludemes.load(rules) as game:
        sample = Sample(game, (), 20, 100, 10**8)
    return without_dead_parts(rules, sample, DirectedSearch(1, 10**9), allows)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("(not (< (a) 3))", "(>= (a) 3)"),
        ("(> (+ (a) (- 2 2)) (* 2 3))", "(> (a) 6)"),
        ("(if (not (a)) (b) (c))", "(if (a) (c) (b))"),
        ("(if (a) (if (b) (c)))", "(if (and (a) (b)) (c))"),
        ("(if (not (a)) (b) (then (c)))",) * 2,
        ("(or {(a) (or (b) (c))})", "(or {(a) (b) (c)})"),
        ("(or {(move A)} (then (b)))", "(move A (then (b)))"),
        ("(move Step (directions {Forwards}))", "(move Step Forwards)"),
        ("(or (is Enemy (who at:(to))) (is Friend (who at:(to))))", "(is Occupied (to))"),
        ("(or (move A (then (c))) (step B (then (c))))", "(or (move A) (step B) (then (c)))"),
        ("(or (move Step FL (to)) (move Step FR (to)))", "(move Step (directions {FL FR}) (to))"),
        ("(or (move Add (to if:(a))) (move Add (to if:(b))))", "(move Add (to if:(or (a) (b))))"),
        ('(rules phases:{(phase "A" (play) (end (a)))} (end (b)))', "(rules (play) (end {(a) (b)}))"),
        ("(if (is Mover P1) (sites P2) (sites P1))", "(sites Next)"),
        ('(equipment {(piece "A" P1) (piece "A" P2)})', '(equipment {(piece "A" Each)})'),
    ],
)
def test_a_shorter_wording_is_proposed(before, after):
    assert one_line(simplify(parse_node(before), lambda *_: True)) == after


@pytest.mark.slow
def test_a_direction_goes_only_on_a_board_where_it_is_the_default():
    end = "(if (is Line 4 Orthogonal) (result Mover Win))"
    assert "Orthogonal" not in to_line(simplified(describe(board="(hex 3)", end=end)))
    assert "Orthogonal" in to_line(simplified(describe(board="(square 5)", end=end)))
    assert "Orthogonal" in to_line(simplified(describe(board="(hex 3)", end=end), allows=lambda _: False))


@pytest.mark.slow
def test_a_game_for_two_has_two_scores():
    end = f"(if (is Full) (byScore {{(score Mover (count Moves)) {COUNTS}}}))"
    assert f"(byScore {{{COUNTS}}})" in to_line(simplified(describe(CAPTURE, board="(square 4)", end=end)))


@pytest.mark.slow
def test_an_ending_for_each_player_becomes_one_that_keeps_its_origin():
    ends = [f"(if (>= (count Pieces P{n}) 8) (result P{n} Win))" for n in (1, 2)]
    text = describe(CAPTURE, board="(square 4)", end=" ".join(ends))
    lean = simplified(text)
    assert to_line(lean.rules.end) == "(end (if (>= (count Pieces Mover) 8) (result Mover Win)))"
    whole = calls(rules_of(text))
    assert [whole[index].form for index in kept_calls(rules_of(text), lean)] == [n.form for n in calls(lean)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "play",
    [
        f"(or {PLACE} {CAPTURE})",
        f"(forEach Piece (or {STEP.format('')} (move Step Diagonal (to if:(not (is Friend (who at:(to))))))))",
        "(or (move Add (to (difference (sites Empty) (sites Top)))) "
        "(move Add (to (difference (sites Empty) (sites Left)))))",
        f"(forEach Piece (or {STEP.format('(directions {N E W})')} {STEP.format('(directions {S E})')}))",
    ],
)
def test_alternatives_that_overlap_are_rewritten_so_that_no_move_is_listed_twice(play):
    text = describe(play, end=LINE, Disc1="A1 B1 C1 E2", Disc2="A5 B5 C5 E4")
    assert lists_a_move_twice(rules_of(text))
    assert not lists_a_move_twice(simplified(text))


def test_a_copy_from_a_hand_is_the_same_move_as_a_placement():
    copy = "(move (from (handSite Mover)) (to (sites Empty)) copy:True)"
    parts = {"equipment": '(piece "Disc" Each) (hand Each)', "start": '(place "Disc" "Hand")', "end": LINE}
    assert lists_a_move_twice(rules_of(describe(f"(or {PLACE} {copy})", **parts)))
    assert not lists_a_move_twice(
        rules_of(describe(f"(or {PLACE} {copy.replace(' copy:True', '')})", **parts))
    )


@pytest.mark.slow
@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.sampled_from(["hasami-shogi", "konane", "clobber", "ataxx"]), st.integers(0, 1000))
def test_a_simplified_offspring_plays_the_same_in_games_that_were_not_sampled(name, chance):
    mother = rules_of((SEEDS / f"{name}.lud").read_text())
    child = breed(mother, rules_of(describe(CAPTURE, end=LINE)), chance, Variation()).rules
    assume(child is not None)
    try:
        with ludemes.load(rules_of(to_line(child))) as game:
            assume(not game.warnings)
            larger = Sample(game, (), 80, 100, 10**9)
    except (ludemes.LudemeError, PlayError):
        assume(False)
    assert larger.is_matched_by(to_syntax(simplified(to_line(child))))

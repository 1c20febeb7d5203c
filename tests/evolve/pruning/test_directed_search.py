from pathlib import Path

import pytest

import ludemes
from evolve.genome import canonical, rules_of
from evolve.pruning.dead_rules import without_dead_parts
from evolve.pruning.directed_search import DirectedSearch
from evolve.pruning.sample import Sample
from evolve.run.evaluation import PRUNING_SEARCH

SEEDS = Path(__file__).parents[3] / "seeds"
WIN = "(if (is Line 4) (result Mover Win))"
YAVALATH = f"{WIN} (if (is Line 3) (result Mover Loss))"
PLACE = "(move Add (to (sites Empty)) {})"
TAKE = "(between (exact 3) if:(is Enemy (who at:(between))) (apply (remove (between))))"


def pruned(text, search=PRUNING_SEARCH):
    """With a sample so small that only the search can save a rare rule."""
    rules = rules_of(text)
    with ludemes.load(rules) as game:
        return canonical(without_dead_parts(rules, Sample(game, (), 2, 150, 10**8), search, lambda _: True))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "end", "effect"),
    [
        ("(hex 4)", f"{YAVALATH} (if (no Moves Next) (result Mover Win))", ""),
        ("(hex 5)", f"{YAVALATH} (if (no Moves Next) (result Mover Win))", ""),
        ("(hex 5)", f"{YAVALATH} (if (= (count Moves) 45) (result P2 Win))", ""),
        ("(hex 5)", f"{YAVALATH} (if (is Loop) (result Mover Win))", ""),
        ("(square 7)", f"(if (is Line 7) (result Mover Loss)) {WIN}", ""),
        ("(square 8)", WIN, f"(then (custodial (from (last To)) {TAKE} (to if:(is Friend (who at:(to))))))"),
        (
            "(hex 5)",
            f"{YAVALATH} (if (>= (score Mover) 12) (result Mover Win))",
            "(then (if (is In (last To) (sites Outer)) (addScore Mover 1)))",
        ),
    ],
    ids=["full board", "barely fillable", "move limit", "ring", "long line", "capture", "high score"],
)
def test_a_rule_that_random_play_seldom_reaches_is_kept(placement, board, end, effect):
    text = placement(f"{{{end}}}" if end != WIN else end, board, PLACE.format(effect))
    assert pruned(text) == canonical(rules_of(text))


def test_a_late_phase_and_a_last_resort_are_kept():
    late = '(phase "Late" (play (move Remove (sites Occupied by:Mover))))'
    moves = (
        "(priority (move Add (to (difference (sites Empty) (sites Outer)))) (move Add (to (sites Empty))))"
    )
    text = f"""(game "Test" (players 2) (equipment {{(board (square 7)) (piece "Disc" Each)}})
        (rules phases:{{(phase "Early" (play {moves}) (nextPhase (= (count Moves) 40) "Late")) {late}}}
        (end (if (is Line 4) (result Mover Loss)))))"""
    assert pruned(text) == canonical(rules_of(text))


@pytest.mark.slow
@pytest.mark.parametrize("meta", ["", "(meta (no Repeat PositionalInTurn))"])
def test_an_ending_beyond_the_playtests_plies_is_kept(meta):
    text = """(game "Test" (players 2)
        (equipment {(board (square 4)) (piece "King" Each (move Step (to if:(is Empty (to)))))})
        (rules (start {(place "King1" {"A1"}) (place "King2" {"D4"})}) (play (forEach Piece))
        (end {(if (is Line 3) (result Mover Win)) (if (= (count Moves) 2000) (result P1 Win))})))"""
    assert "2000" in pruned(text.replace("(rules", f"(rules {meta}"))


@pytest.mark.parametrize(
    ("test", "is_kept"), [("(= 9 (count Steps 0 (last To)))", False), ('(is Proposed "End")', True)]
)
def test_a_condition_can_be_aimed_at_in_the_game_that_lacks_it(placement, test, is_kept):
    text = placement(f"{{{WIN} (if {test} (result Mover Loss))}}", "(square 4)", PLACE.format(""))
    assert ("Loss" in pruned(text)) == is_kept


@pytest.mark.slow
def test_the_ending_for_a_player_with_no_pieces_left_is_kept():
    assert "(no Moves Next)" in pruned(str(ludemes.read(SEEDS / "breakthrough.lud")))


@pytest.mark.slow
@pytest.mark.parametrize(
    "dead",
    [
        "(if (is Line 8) (result Mover Loss))",  # Two lines of three and the disc that joins them make seven.
        "(if (= (count Moves) 90) (result P2 Win))",
        "(if (< (count Pieces Mover) (- (count Pieces Next) 3)) (result Mover Loss))",
    ],
)
def test_a_rule_that_cannot_fire_is_pruned(placement, dead):
    assert pruned(placement(f"{{{dead} {WIN}}}", "(square 8)")) == canonical(
        rules_of(placement(WIN, "(square 8)"))
    )


def test_a_rule_stays_if_the_search_runs_out_of_fuel(placement):
    text = placement(f"{{(if (is Line 9) (result Mover Loss)) {WIN}}}")
    assert "(is Line 9)" in pruned(text, DirectedSearch(rounds=3, fuel=1_000_000))


def test_a_part_that_compiles_to_nothing_needs_no_search(placement):
    text = placement(WIN).replace("Each)", 'Each) (regions "Unused" (sites Top))')
    assert pruned(text, DirectedSearch(rounds=3, fuel=0)) == canonical(rules_of(placement(WIN)))

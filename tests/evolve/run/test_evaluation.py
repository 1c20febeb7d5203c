from unittest.mock import patch

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import ludemes
from evolve.candidates import Candidate, Proposal
from evolve.genome import calls, canonical, rules_of
from evolve.judge.verdict import Rejection, Stage
from evolve.novelty.duplicates import DuplicateIndex, KnownGames
from evolve.pruning.directed_search import DirectedSearch
from evolve.run.evaluation import Job, evaluate
from evolve.variation import Constraints, Variation, breed
from tests import judging
from tests.seed_games import SEEDS, seed_file

LENIENT = judging.as_judging(
    judging.BRIEF
    | judging.LENIENT
    | {"playtest.random_games": 100, "playtest.max_plies": 100, "playtest.max_fuel": 300_000}
    | {"limits.min_duration": 1, "limits.max_drawishness": 1}
)
WIN = "(if (is Line 4) (result Mover Win))"
IDLE = "(if (is Line 9) (result Mover Loss))"


@pytest.mark.slow
def test_end_rules_that_never_fire_are_pruned(placement):
    text = placement(f"{{{IDLE} (if (or (is Line 4) (is Line 8)) (result Mover Win))}}")
    found = evaluate(Job(text, 0, LENIENT))
    assert found.pruned == canonical(rules_of(placement(WIN)))
    whole, lean = calls(rules_of(text)), calls(rules_of(found.pruned))
    assert [whole[index].form for index in found.kept] == [node.form for node in lean]
    assert whole[found.kept[-2]] == lean[-2] and found.kept[-1] == len(whole) - 1
    assert found.verdict.estimates == evaluate(Job(placement(WIN), 0, LENIENT)).verdict.estimates
    assert evaluate(Job(text, 0, LENIENT, bred=False)).pruned is None


@pytest.mark.slow
def test_pruning_leaves_what_is_frozen(placement):
    wordy = "(move Add (to (sites Empty) if:(is Empty (to))))"
    text = placement(f"{{{WIN} {IDLE}}}", play=wordy)
    found = evaluate(Job(text, 0, LENIENT, constraints=Constraints(frozen=["play"])))
    assert found.pruned == canonical(rules_of(placement(WIN, play=wordy)))


@pytest.mark.slow
def test_a_game_that_still_lists_a_move_twice_is_not_written(placement):
    again = "(move Add (to (sites Empty)) (then (if (is Line 3) (remove (last To)))))"
    found = evaluate(Job(placement(WIN, play=f"(or (move Add (to (sites Empty))) {again})"), 0, LENIENT))
    assert found.verdict.reason is Rejection.MOVE_TWICE


def test_a_known_game_with_an_inert_rule_gets_no_agents(placement):
    known = evaluate(Job(placement(WIN), 0, LENIENT))
    inert = placement(WIN, play="(move Add (to (sites Empty) if:(is Empty (to))))")
    found = evaluate(Job(inert, 1, LENIENT, known=KnownGames(bytes.fromhex(known.fingerprint))))
    assert found.verdict.reason is Rejection.SAME_PLAY
    assert "skill" not in found.verdict.metrics


def test_an_offspring_under_the_cutoff_gets_only_a_first_look(placement):
    whole = evaluate(Job(placement(WIN), 0, LENIENT))
    assert whole.verdict.stage is Stage.FINAL
    assert evaluate(Job(placement(WIN), 0, LENIENT, cutoff=whole.promise)) == whole
    brief = evaluate(Job(placement(WIN), 0, LENIENT, cutoff=whole.promise + 0.001))
    assert (brief.verdict.reason, brief.promise) == (Rejection.OUTCLASSED, whole.promise)
    assert [brief.verdict.estimates[name].games for name in ("duration", "skill", "depth")] == [8, 8, 16]


@pytest.mark.slow
def test_a_resized_game_has_the_canonical_form_of_a_seed_with_an_idle_ending(placement):
    seed = evaluate(Job(placement(f"{{{WIN} {IDLE}}}"), 0, LENIENT, bred=False))
    assert evaluate(Job(placement(WIN, "(square 6)"), 0, LENIENT)).canonical_form == seed.canonical_form


@pytest.mark.slow
def test_games_that_differ_in_moves_or_results_have_other_fingerprints(placement):
    texts = [placement(WIN), placement(WIN.replace("Win", "Loss")), placement(WIN, before="(meta (swap))")]
    assert len({evaluate(Job(text, 0, LENIENT)).fingerprint for text in texts}) == 3


def test_a_mancala_that_makes_seeds_is_malformed():
    kalah = str(ludemes.read(seed_file("kalah")))
    gift = "(and (moveAgain) (fromTo (from (to)) (to (mapEntry Mover)) count:3))"
    verdict = evaluate(Job(kalah.replace("(moveAgain)", gift), 0, LENIENT)).verdict
    assert (verdict.reason, "makes new ones" in verdict.detail) == (Rejection.MALFORMED, True)


def test_text_that_does_not_compile_is_a_verdict(placement):
    assert evaluate(Job(placement("(if (is Lien 4))"), 0, LENIENT)).verdict.reason is Rejection.MALFORMED


@pytest.mark.slow
@settings(max_examples=20, deadline=None, derandomize=True, phases=[Phase.generate])
@given(
    st.sampled_from(SEEDS),
    st.lists(st.tuples(st.sampled_from(SEEDS), st.integers(0, 2**32)), min_size=1, max_size=4),
)
def test_every_offspring_plays_or_is_rejected_with_a_reason(ancestor, matings):
    rules = rules_of(str(ludemes.read(ancestor)))
    for father, seed in matings:
        child = breed(rules, rules_of(str(ludemes.read(father))), seed, Variation())
        assert child.rules or child.refusal
        rules = child.rules or rules
    with patch("evolve.run.evaluation.PRUNING_SEARCH", DirectedSearch(rounds=3, fuel=100_000_000)):
        verdict = evaluate(Job(canonical(rules), 0, LENIENT)).verdict
    if verdict.viable:
        assert 0 < verdict.fitness < 1
        assert verdict.metrics["completion"] >= LENIENT.limits.min_completion
    else:
        assert verdict.reason in Rejection
        assert verdict.detail


RACE = """(game "Race" (players {(player N) (player S)})
  (equipment {(board (square 5)) (piece "Pawn" Each (move Step Forwards (to if:(not (is Friend (who at:(to)))))))})
  (rules (start {(place "Pawn1" (sites Bottom)) (place "Pawn2" (sites Top))}) (play (forEach Piece))
    (end {(if (is In (last To) (if (is Mover P1) (sites Top) (sites Bottom))) (result Mover Win))
          (if (no Moves Next) (result Mover Win))})))"""


def after(seed, text):
    """The evaluation of a seed's offspring."""
    index = DuplicateIndex()
    found = evaluate(Job(seed, 0, LENIENT, bred=False))
    index.add(Candidate(Proposal(0, seed, 0), found, True, "Seed"))
    proposal = Proposal(1, text, 0, (0,))
    return index.judge(proposal, evaluate(Job(text, 1, LENIENT, known=index.known(proposal)))).verdict


@pytest.mark.slow
def test_a_seed_resized_renamed_and_reworded_gets_no_final():
    reworded = RACE.replace("(not (is Friend (who at:(to))))", "(!= (who at:(to)) (mover))")
    verdict = after(RACE, reworded.replace("(square 5)", "(square 6)").replace("Pawn", "Man"))
    assert (verdict.reason, verdict.detail) == (Rejection.VARIANT, "of Seed")
    assert verdict.stage is Stage.AGENT_PLAY
    assert (
        after(RACE, RACE.replace("(not (is Friend (who at:(to))))", "(is Empty (to))")).stage is Stage.FINAL
    )


@pytest.mark.slow
def test_a_seed_with_its_colours_swapped_and_reworded_is_not_new(placement):
    seed = placement(f"{{(if (and (is Mover P1) (is Line 3)) (result P1 Loss)) {WIN}}}")
    swapped = placement(f"{{(if (and (is Line 3) (is Next P1)) (result Next Win)) {WIN}}}")
    assert after(seed, swapped).detail == "of Seed"


def test_a_known_canonical_form_gets_no_final(placement):
    verdict = after(placement(WIN), placement(f"{{{WIN} {IDLE}}}", "(square 6)"))
    assert (verdict.reason, verdict.stage) == (Rejection.VARIANT, Stage.AGENT_PLAY)


def test_a_rule_that_cannot_fire_on_the_seeds_board_still_makes_a_new_game(placement):
    seed = placement("(if (is Full) (result Mover Win))", "(square 4)")
    lines = placement("{(if (is Line 5) (result Mover Win)) (if (is Full) (result Mover Win))}", "(square 6)")
    assert after(seed, lines).stage is Stage.FINAL


def test_a_resized_seed_with_a_rule_that_seldom_fires_is_not_new(placement):
    rare = "(if (and (is Line 5) (is In (last To) (sites Centre))) (result Mover Loss))"
    verdict = after(placement(WIN, "(square 4)"), placement(f"{{{rare} {WIN}}}", "(square 6)"))
    assert verdict.detail == "of Seed"

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.judge.verdict import Verdict
from ludogen.report.novelty import Comparison, new_rules, summary

WIN, LOOP = "(if (is Line 4) (result Mover Win))", "(if (is Loop) (result Mover Loss))"


def test_what_is_new_leaves_out_boards_numbers_and_endings_that_seldom_decide(placement):
    core = placement(f"{{{WIN.replace('4', '5')} {LOOP}}}", "(hex 5)", before="(meta (swap))")
    whole = core.replace(LOOP, f"{LOOP} (if (is Connected 2 Corners) (result Mover Win))")
    game = Candidate(Proposal(1, whole, 0, (0,)), Evaluation(Verdict(), core=core), True, "New")
    (change,) = new_rules(Comparison.of(game, placement(WIN)), in_english=False)
    assert (change["old"], change["new"]["code"]) == (None, LOOP)
    (line,) = summary(Comparison.of(game, placement(WIN))).splitlines()
    assert line.startswith("Ending: ") and "ring" in line and "lose" in line


def test_a_piece_with_another_name_and_a_shared_ending_are_not_new(placement):
    known, start = placement(f"{{{WIN} {LOOP}}}"), '(start (place "Ball1" 0))'
    whole = placement(f"{{{WIN} {LOOP}}}", before=start).replace("Disc", "Ball")
    game = Candidate(Proposal(1, whole, 0, (0,)), Evaluation(Verdict(), core=whole.replace(LOOP, "")), True)
    assert new_rules(Comparison.of(game, known), in_english=False) == []

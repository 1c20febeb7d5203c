from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.genome import rules_of
from evolve.judge.verdict import Rejection, Verdict
from evolve.novelty.canonical_form import canonical_form
from evolve.novelty.duplicates import DuplicateIndex
from ludemes.catalogue import to_syntax

WIN = "(if (is Line 4) (result Mover Win))"


def knowing(text, verdict):
    index, form = DuplicateIndex(), canonical_form(to_syntax(rules_of(text)))
    index.add(Candidate(Proposal(0, text, 0), Evaluation(verdict, form), True, "Four"))
    return index, form


def test_a_viable_seed_resized_is_not_evaluated(placement):
    index, _ = knowing(placement(WIN), Verdict(fitness=0.8))
    refusal = index.screen(Proposal(1, placement(WIN, "(square 6)"), 0, (0,)))
    assert (refusal.verdict.reason, refusal.verdict.detail) == (Rejection.VARIANT, "of Four")


def test_a_flawed_seed_mended_by_resizing_breeds_but_is_not_new(placement):
    index, form = knowing(placement(WIN), Verdict(Rejection.DRAWISH))
    assert index.screen(Proposal(1, placement(WIN, "(square 6)"), 0, (0,))) is None
    verdict = index.judge(Evaluation(Verdict(fitness=0.7), form)).verdict
    assert (verdict.reason, verdict.fitness) == (Rejection.VARIANT, 0.7)


def test_known_rules_are_new_once_more_and_only_on_a_tiling_that_the_run_lacks(placement):
    index, _ = knowing(placement(WIN), Verdict(fitness=0.8))

    def is_screened_out(number, end, board):
        proposal = Proposal(number, placement(end, board), 0, (0,))
        refusal = index.screen(proposal)
        index.add(Candidate(proposal, refusal or Evaluation(Verdict(fitness=0.8)), not refusal))
        return refusal is not None

    assert not is_screened_out(1, WIN.replace("4", "5"), "(hex 5)")
    assert is_screened_out(2, WIN, "(hex 5)")
    assert not is_screened_out(3, WIN, "(tiling T488 5)")
    assert is_screened_out(4, WIN, "(brick 6)")


def test_a_child_that_cannot_be_read_back_is_turned_down(placement):
    index, _ = knowing(placement(WIN), Verdict(fitness=0.8))
    too_deep = placement(f"(if {'(not ' * 100}(is Line 4){')' * 100} (result Mover Win))")
    refusal = index.screen(Proposal(1, too_deep, 0, (0,)))
    assert refusal.verdict.reason is Rejection.MALFORMED
    index.add(Candidate(Proposal(1, too_deep, 0, (0,)), refusal, False))

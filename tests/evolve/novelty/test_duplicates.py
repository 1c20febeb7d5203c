import math
import pickle

import pytest

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.genome import tree_of
from evolve.judge.verdict import Rejection, Verdict
from evolve.novelty.canonical_form import canonical_form
from evolve.novelty.duplicates import KNOWN_RELATIVES, TRIES, DuplicateIndex
from evolve.novelty.known_games import KnownGame
from evolve.output.records import best_twins, folded_under
from evolve.similarity import profile

WIN = "(if (is Line 4) (result Mover Win))"
YAVALATH = f"{{{WIN} (if (is Line 3) (result Mover Loss))}}"
LOOP = "(if (is Loop) (result Mover Win))"
GOOD = Verdict(fitness=0.8)


def known(name, text):
    return KnownGame(name, text, canonical_form(tree_of(text).game), profile(tree_of(text).game))


class Run:
    """Has one seed, and takes the verdicts that it is given."""

    def __init__(self, seed, verdict=GOOD, library=()):
        self.index, self.count = DuplicateIndex(library), 1
        self.index.add(Candidate(Proposal(0, seed, 0), Evaluation(verdict), True, "Four"))

    def job(self, text):
        return self.index.known(Proposal(self.count, text, 0, (0,)))

    def breed(self, text, verdict=GOOD, **found):
        proposal = Proposal(self.count, text, 0, (0,))
        refusal = self.index.screen(proposal)
        evaluation = refusal or self.index.judge(proposal, Evaluation(verdict, **found))
        name = f"New{self.count}" if evaluation.verdict.viable else None
        self.index.add(game := Candidate(proposal, evaluation, not refusal, name))
        self.count += 1
        return game


@pytest.fixture
def run(placement):
    return Run(placement(WIN))


def test_a_viable_seed_with_other_numbers_is_not_evaluated(run, placement):
    game = run.breed(placement(WIN.replace("4", "5"), "(square 6)"))
    assert (game.evaluated, game.verdict.reason, game.verdict.detail) == (False, Rejection.VARIANT, "of Four")
    assert (game.evaluation.novelty, game.evaluation.variant_of) == (0, "Four")


def test_a_flawed_seed_mended_by_resizing_breeds_but_is_not_new(placement):
    game = Run(placement(WIN), Verdict(Rejection.DRAWISH)).breed(placement(WIN, "(square 6)"))
    assert game.is_good_variant and game.verdict.fitness == 0.8 and not game.is_new_game


def test_known_rules_are_never_new_and_are_screened_on_only_a_few_tilings(run, placement):
    boards = ["(hex 5)", "(hex 4)", "(tri 6)", "(brick 6)", "(tiling T488 5)"]
    games = [run.breed(placement(WIN, board)) for board in boards]
    assert {(game.verdict.reason, game.evaluation.variant_of) for game in games} == {
        (Rejection.VARIANT, "Four")
    }
    assert [game.evaluated for game in games] == [True, False, True, True, False] and TRIES == 3


def test_a_game_is_new_only_if_the_library_lacks_it(run, placement):
    text = placement(YAVALATH, "(hex 5)")
    game = run.breed(text)
    assert game.is_new_game and game.evaluation.nearest == "Four" and 0 < game.evaluation.novelty < 1
    library = [known("Squava", placement(YAVALATH)), known("Yavalath", placement(YAVALATH, "(hex 4)"))]
    assert Run(placement(WIN), library=library).breed(text).evaluation.variant_of == "Yavalath"


def test_a_variant_goes_under_a_seed_before_any_other_game(placement):
    run = Run(placement(WIN), library=[known("Obscure", placement(WIN, "(hex 4)"))])
    assert run.breed(placement(WIN, "(hex 5)")).evaluation.variant_of == "Four"


def test_agreement_in_play_lowers_novelty_and_then_makes_a_variant(placement):
    text = placement(f"{{{WIN} {LOOP}}}")
    games = [Run(placement(WIN)).breed(text, agreements={"Four": share}) for share in (0, 0.5, 0.75)]
    far, near, alike = (game.evaluation.novelty for game in games)
    assert far > near > alike == 0
    assert [game.is_new_game for game in games] == [True, True, False]


def test_an_ending_that_seldom_decides_adds_no_novelty(placement):
    plain, more = placement(YAVALATH), placement(YAVALATH.replace("}", LOOP + "}"))
    novelty = Run(placement(WIN)).breed(plain).evaluation.novelty
    assert Run(placement(WIN)).breed(more, core=plain).evaluation.novelty == novelty
    assert Run(placement(WIN)).breed(more).evaluation.novelty > novelty


def test_the_best_twin_counts_though_it_comes_later(run, placement):
    first = run.breed(placement(YAVALATH), promise=0.6)
    job = run.job(later_text := placement(YAVALATH, "(hex 5)"))
    assert (
        job.promise_to_beat([known("", later_text).form], {}) == job.promise_to_beat([], {"New1": 1}) == 0.6
    )
    assert job.promise_to_beat([], {"Four": 1}) == math.inf and job.promise_to_beat([], {"Four": 0.5}) < 0
    later = run.breed(later_text, Verdict(fitness=0.9))
    third = run.breed(placement(LOOP), Verdict(fitness=0.7), agreements={"New2": 1})
    assert later.evaluation.variant_of == third.evaluation.variant_of == "New1"
    best = best_twins([later, first, third])
    assert [folded_under(game, best) for game in (first, later, third)] == ["New2", None, "New2"]


def test_a_job_stays_small_with_a_large_library(placement):
    game = known("Loop", placement(LOOP))
    library = [game._replace(name=f"Game {number}", form=f"{number:016x} hex") for number in range(2000)]
    job = Run(placement(WIN), library=library).job(placement(YAVALATH))
    assert len(job.relatives) <= 2 * KNOWN_RELATIVES + 1 and len(pickle.dumps(job)) < 70_000


def test_a_child_that_cannot_be_read_back_is_turned_down(run, placement):
    too_deep = placement(f"(if {'(not ' * 100}(is Line 4){')' * 100} (result Mover Win))")
    assert run.breed(too_deep).verdict.reason is Rejection.MALFORMED

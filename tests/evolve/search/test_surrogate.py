from dataclasses import replace

import pytest

from evolve.candidates import Review
from evolve.genome import BreedingEdit
from evolve.judge.verdict import Rejection, Stage
from evolve.search.surrogate import Surrogate, hurdles_cleared
from tests.made_up import LINE, game, map_elites


def adding(rule, reason=None, stage=Stage.FINAL):
    edit = BreedingEdit("add_item", "rules/end/rules/0", None, rule)
    return game(1, "", 0.5, reason, edits=(edit,), verdict={"stage": stage})


@pytest.mark.parametrize(
    ("reason", "stage", "promise", "cleared"),
    [
        (Rejection.REPEAT, Stage.NONE, 0, 0),
        (Rejection.SAME_PLAY, Stage.FINAL, 0.6, 0),
        (Rejection.TOO_SHORT, Stage.RANDOM_PLAY, 0, 1),
        (Rejection.TOO_SHORT, Stage.AGENT_PLAY, 0, 2),
        (Rejection.VARIANT, Stage.AGENT_PLAY, 0.6, 3),
        (Rejection.BORDERLINE, Stage.FINAL, 0.6, 4),
        (None, Stage.FINAL, 0.6, 5),
    ],
)
def test_the_hurdles_follow_the_playtest(reason, stage, promise, cleared):
    assert hurdles_cleared(game(1, "", 0.5, reason, verdict={"stage": stage}, promise=promise)) == cleared


def test_it_learns_which_ludemes_do_well_and_knows_them_in_other_rules():
    model = Surrogate()
    for size in range(15):
        model.learn(adding(f"(is Line {size})"))
        model.learn(adding(f"(is Even {size})", Rejection.TOO_SHORT, Stage.RANDOM_PLAY))
        model.learn(adding(f"(is Odd {size})", Rejection.SAME_PLAY))
    line, unseen, even, odd = (
        model.forecast().chance(adding(f"(is {test} 99)").proposal)
        for test in ("Line", "Full", "Even", "Odd")
    )
    assert line > 1.3 * unseen and unseen > 1.3 * max(even, odd)


def test_it_learns_nothing_from_an_earlier_judges_games():
    model = Surrogate()
    model.learn(replace(adding("(is Line 4)"), review=Review.JUDGED_AGAIN))
    assert model.forecast() == Surrogate().forecast()


@pytest.mark.slow
def test_a_brood_gives_the_child_that_the_record_favours(placement):
    def new_endings(brood):
        strategy = map_elites(
            [game(0, placement(LINE), mother=None)], {"mutations": 0, "crossover": 0}, brood=brood
        )
        for number in range(1, 60):
            part, reason = ("equipment/items", Rejection.REPEAT) if number % 2 else ("rules/end", None)
            strategy.tell(game(number, placement(LINE), 0.1, reason, edits=(BreedingEdit("", part),)))
        proposals = [strategy.ask(99, seed).proposal() for seed in range(20)]
        return sum(each.edits[0].path.startswith("rules/end") for each in proposals)

    assert new_endings(6) > 1.5 * new_endings(1) > 0

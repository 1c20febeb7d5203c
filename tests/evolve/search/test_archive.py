import math

import pytest

from evolve.genome import rules_of
from evolve.judge.verdict import Rejection, Stage
from evolve.run.evaluation import Job, evaluate
from evolve.search.archive import Archive
from tests import judging
from tests.made_up import LINE, LOOP, game, map_elites


def test_only_new_games_score_and_only_the_best_of_each_kind(placement):
    line, loop, archive = placement(LINE), placement(LOOP), Archive(["win"])
    history = [
        game(0, line, 0.9, mother=None),
        game(1, line, 0.9, Rejection.VARIANT, variant_of="Gomoku"),
        game(2, line, 0.5),
        game(3, line, 0.4),
        game(4, line, 0.7),
        game(5, loop, 0.6, variant_of="candidate 4"),
        game(6, loop, 0.3, Rejection.DRAWISH),
        game(7, loop, 0.6),
    ]
    assert [archive.add(each) for each in history] == pytest.approx([0, 0, 0.5, 0, 0.2, 0, 0, 0.6])
    assert (archive.coverage, archive.qd_score) == (2, pytest.approx(1.3))


def test_the_fittest_twin_stands_for_its_group_wherever_its_cell_is(placement):
    line, loop, archive = placement(LINE), placement(LOOP), Archive(["win"])
    archive.add(game(1, line, 0.5))
    assert archive.add(game(2, loop, 0.6, variant_of="candidate 1")) == pytest.approx(0.1)
    assert {cell: elite.number for cell, elite in archive.elites.items()} == {("loop",): 2}
    archive.add(game(3, loop, 0.4))
    archive.add(game(4, line, 0.7, variant_of="candidate 1"))
    assert {cell: elite.number for cell, elite in archive.elites.items()} == {("loop",): 3, ("line",): 4}


def test_an_ending_that_seldom_decides_wins_no_cell(placement):
    both, archive = placement(f"{{{LINE} {LOOP}}}"), Archive(["win"])
    archive.add(game(1, both, core=placement(LINE)))
    archive.add(game(2, both))
    assert {cell: elite.number for cell, elite in archive.elites.items()} == {
        ("line",): 1,
        ("line + loop",): 2,
    }


def test_a_challenger_must_look_clearly_better_than_the_elite_did_in_its_final(placement):
    line, loop = placement(LINE), placement(LOOP)
    # Fitness rose by 0.1 on average in the final. The first game's first look was lucky, which must not protect it.
    history = [game(0, line, mother=None), game(1, line, 0.7, promise=0.7), game(2, loop, 0.7, promise=0.5)]
    incumbents = map_elites(history).incumbents()
    for text in (line, loop):
        assert incumbents.challenge(rules_of(text), {}, {}) == pytest.approx((0.65, 0.7))
    assert incumbents.challenge(rules_of(placement(LINE, "(hex 4)")), {}, {}) == (0, math.inf)
    assert map_elites(history, only_elites=False).incumbents().challenge(rules_of(line), {}, {}) == (
        0,
        math.inf,
    )


def test_a_seed_or_a_variant_holds_a_cell_only_until_a_new_game_comes(placement):
    line, loop = placement(LINE), placement(LOOP)
    history = [game(0, line, 0.9, mother=None), game(1, loop, 0.9, Rejection.VARIANT)]
    strategy = map_elites(history)
    assert [each.number for each in strategy.members] == [0, 1]
    assert strategy.incumbents().challenge(rules_of(line), {}, {}).promise == 0
    strategy = map_elites([*history, game(2, line, 0.4), game(3, loop, 0.4)])
    assert [each.number for each in strategy.members] == [2, 3]
    assert {strategy.ask(9, seed).mother.number for seed in range(60)} == {0, 2, 3}


@pytest.mark.slow
def test_only_a_challenger_that_may_win_its_cell_has_a_final_and_it_is_measured_the_more(placement):
    text = placement(LINE)
    settings = judging.as_judging(judging.BRIEF | judging.LENIENT | {"limits.max_drawishness": 1})

    def against(fitness, end=LINE):
        archive = Archive(["win"])
        archive.add(game(1, placement(end), fitness))
        return evaluate(Job(text, 0, settings, incumbents=archive.incumbents())).verdict

    unopposed, outclassed, challenger = against(0.9, LOOP), against(0.9), against(0.01)
    assert (outclassed.reason, outclassed.stage) == (Rejection.OUTCLASSED, Stage.AGENT_PLAY)
    assert unopposed.viable and challenger.viable
    assert challenger.estimates["rating_range"].games == 4 * unopposed.estimates["rating_range"].games

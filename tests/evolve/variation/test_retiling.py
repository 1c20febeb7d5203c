from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from evolve.config.schema import Judging, Limits
from evolve.genome import canonical, rules_of
from evolve.judge.budget import Budget
from evolve.judge.verdict import Rejection
from evolve.run.evaluation import Job, evaluate
from evolve.variation import Variation, breed
from ludemes.analysis.tilings import tiling
from ludemes.catalogue import bind, to_line, to_syntax
from ludemes.library.game import GameRules
from ludemes.syntax import read
from ludemes.variation import MUTATIONS, Refused, game_parts, graft

SEEDS = [bind(read(path).game, GameRules) for path in sorted(Path(__file__).parents[3].glob("seeds/*.lud"))]
# No game lasts long enough to go on to self-play, which keeps this quick.
RANDOM_PLAY = Judging(playtest=Budget(random_games=10, max_plies=200), limits=Limits(min_duration=200))


def retile(rules, rng):
    for proposed in MUTATIONS["retile"].grafts(rules, rng, lambda _: True):
        return proposed
    raise Refused("no other board was grown")


@pytest.mark.slow
@settings(max_examples=20, deadline=None)
@given(st.sampled_from(SEEDS), st.integers(0, 2**32), st.integers(9, 50), st.integers(15, 50))
def test_after_any_board_change_the_size_is_in_range_and_the_game_gets_a_verdict(rules, seed, least, span):
    rng, sites, boards = Random(seed), range(least, least + span), [game_parts.board(rules)]
    for _ in range(4):
        with suppress(Refused):
            rules = graft(rules, retile(rules, rng), rng, sites)
            boards.append(game_parts.board(rules))
    assume(boards[1:])
    assert all(len(board.build()) in sites for board in boards[1:])
    verdict = evaluate(Job(canonical(rules), seed, RANDOM_PLAY)).verdict
    assert verdict.viable or verdict.detail
    assert verdict.reason not in (Rejection.UNSUPPORTED, Rejection.CRASHED)


def tilings(mother, father, variation, count):
    children = [breed(mother, father, seed, variation).rules for seed in range(count)]
    return {tiling(to_syntax(game_parts.board(child))) for child in children if child}


@pytest.mark.slow
def test_retiling_reaches_other_tilings_and_operators(placement):
    mother, rng = rules_of(placement("(if (no Moves Next) (result Mover Win))", "(hex 4)")), Random(0)
    words = set()
    for _ in range(200):
        with suppress(Refused):
            child = graft(mother, retile(mother, rng), rng, range(16, 100))
            words.update(to_line(game_parts.board(child)).replace("(", " ").split())
    assert {"square", "tri", "dual", "subdivide", "T3464", "T488", "brick"} <= words


def test_the_kind_of_site_is_inherited_from_either_parent(placement):
    win = "(if (is Line 4) (result Mover Win))"
    mother, father = rules_of(placement(win)), rules_of(placement(win, "(tri 6) use:Vertex"))
    assert "square vertices" in tilings(mother, father, Variation(crossover=1, mutations=0), 40)


@pytest.mark.slow
def test_a_wrapped_board_is_bred_only_when_asked_for(placement):
    win = "(if (is Line 4) (result Mover Win))"
    flat, torus = rules_of(placement(win)), rules_of(placement(win, "(wrap Torus (square 6))"))
    wrapped = {f"{surface} square" for surface in ("Cylinder", "Torus", "Projective")}
    assert wrapped & tilings(
        flat, flat, Variation(crossover=0, beyond_ludii=True, weights={"retile": 50}), 60
    )
    assert not wrapped & tilings(flat, torus, Variation(weights={"retile": 50}), 60)
    assert not wrapped & tilings(torus, flat, Variation(), 10)

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import ludemes
from engine import PlayError
from evolve.variation import Variation, breed
from ludemes.catalogue import bind, to_text
from ludemes.library.game import GameRules
from ludemes.syntax import parse
from tests.agreement import Comparison, Disagreement, check
from tests.playing import load
from tests.seed_games import SEEDS, some_seeds

PARENTS = {path.stem: bind(ludemes.read(path).game, GameRules) for path in SEEDS}
NOUGHTS = {"board": "(square 3)", "end": "(if (is Line 3) (result Mover Win))"}

parents = st.sampled_from(sorted(PARENTS))


@pytest.mark.slow
@pytest.mark.parametrize("path", some_seeds(20, "uniform draws"), ids=lambda path: path.stem)
def test_a_seeds_playouts_draw_its_legal_moves_uniformly(path):
    compared = check(path, plies=80, audits=4, playouts=500, fuel=200_000_000)
    assert compared["plies"] == 80 and compared["draws"] > 0


@pytest.mark.slow
@settings(max_examples=60, derandomize=True)
@given(parents, parents, st.integers(0, 2**32))
def test_fast_and_general_paths_agree_on_evolved_games(mother, father, seed):
    child = breed(PARENTS[mother], PARENTS[father], seed, Variation(mutations=3))
    assume(child.rules)
    try:
        compared = check(
            parse(to_text(child.rules)), seed, plies=60, audits=2, playouts=300, fuel=100_000_000
        )
    except (PlayError, ludemes.LudemeError):
        compared = None
    assume(compared)
    assert compared["plies"] == 60


class Biased(Comparison):
    def draw(self, state):
        """Draws again once if the centre is taken, which makes it too rare."""
        drawn = super().draw(state)
        return super().draw(state) if 4 in {p.site for p in {*drawn.pieces()} - {*state.pieces()}} else drawn


class Doubled(Comparison):
    def draw(self, state):
        return super().draw(super().draw(state))


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "complaint"), [(Biased, "not uniform"), (Doubled, "not in the list")])
def test_a_wrong_draw_is_caught(kind, complaint):
    games = load(**NOUGHTS), load(optimise=False, **NOUGHTS)
    Comparison(*games).walk(plies=40, audits=40)
    with pytest.raises(Disagreement, match=complaint):
        kind(*games).walk(plies=40, audits=40)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"Disc1": "A1"}, "start positions differ"),
        ({"play": "(move Add (to (sites Empty) if:(!= (to) 4)))"}, "lacks the moves"),
        ({"play": "(move Add (to (sites Empty)) (then (moveAgain)))"}, "not in the list|leads elsewhere"),
        ({"end": "(if (is Line 3 Orthogonal) (result Mover Win))"}, "not in the list|leads elsewhere"),
    ],
)
def test_a_wrong_rule_is_caught(change, complaint):
    with pytest.raises(Disagreement, match=complaint):
        Comparison(load(**NOUGHTS | change), load(**NOUGHTS)).walk(plies=100, audits=10)


@pytest.mark.parametrize(
    ("end", "complaint"),
    [("(is Line 2) (result Mover Win)", "lengths"), ("(is Line 3) (result Next Win)", "results")],
)
def test_wrong_playouts_are_caught(end, complaint):
    with pytest.raises(Disagreement, match=complaint):
        Comparison(load(**NOUGHTS | {"end": f"(if {end})"}), load(**NOUGHTS)).whole_playouts(500, 10**9)

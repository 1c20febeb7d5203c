from collections import Counter

import pytest

import evolve
from evolve.genome import Individual, Origin, calls, canonical, rules_of
from evolve.search.mating import Mating
from evolve.variation import Constraints, Variation

WIN, LOOP = "(if (is Line 3) (result Mover Win))", "(if (is Loop) (result Mover Loss))"


@pytest.fixture
def child(placement):
    parents = [
        Individual.of_seed(at, canonical(rules_of(placement(end)))) for at, end in enumerate((WIN, LOOP))
    ]

    def child(vary, seed=0, weights=None, constraints=None, **options):
        own = evolve.Operator("mutate", vary, **options)  # As one of the toolbox's own methods is called.
        variation = Variation(
            crossover=own.parents - 1,
            mutations=0,
            library=False,
            constraints=constraints or Constraints(),
            weights={"built_in": 0} if weights is None else weights,
            operators=(own,),
        )
        return Mating(2, *parents, seed, variation).proposal()

    return child


def replacing(old, new):
    return lambda game, rng: str(game).replace(old, new)


def test_each_ludeme_keeps_its_origin_through_the_text(child):
    made = child(lambda mother, father, rng: str(mother).replace(WIN, f"{{{WIN} {LOOP}}}"), parents=2)
    origins = {
        node.form: origin for node, origin in zip(calls(rules_of(made.text)), made.origins, strict=True)
    }
    assert (origins["is Line"], origins["move Add"], origins["is Loop"]) == (Origin(0), Origin(0), Origin(1))
    assert (made.parents, made.operators, made.edits[0].added) == ((0, 1), ("mutate",), LOOP)
    assert Origin(2, 0) in child(replacing("(is Line 3)", "(is Loop)")).origins


@pytest.mark.parametrize(
    ("vary", "fault"),
    [
        (lambda game, rng: "I am sorry, but I cannot do that.", ""),
        (lambda game, rng: "", ""),
        (lambda game, rng: "(" * 5000 + "\x1b[2J\ud800", ""),
        (lambda game, rng: game, "same as a parent"),
        (replacing('"Game"', '"Renamed"'), "same as a parent"),
        (replacing("is Line", "is Lien"), "Lien"),
        (replacing("(players 2)", "(players 3)"), "the number of players"),
        (replacing("(square 5)", "(square 40)"), "board too large"),
        (replacing("(sites Empty)", "(sites Outer)"), "changes a frozen part"),
    ],
)
def test_bad_output_is_dropped_with_its_cause(child, vary, fault):
    made = child(vary, constraints=Constraints(frozen=["play"]))
    assert (made.text, made.failure, made.operators) == (None, "bad output", ("mutate",))
    assert made.refusal.startswith("mutate: ") and fault in made.refusal
    assert len(made.edits[0].added) <= 2000 and (made.edits[0].added + made.refusal).isprintable()


def test_none_leaves_the_change_to_another_operator(child):
    assert child(lambda game, rng: None).failure == "unbreedable"
    assert child(lambda game, rng: None, weights={"built_in": 1e-9}).text


@pytest.mark.slow
def test_weights_set_how_often_each_operator_is_drawn(child):
    def drawn(**options):
        return Counter(
            child(replacing("Line 3", "Line 4"), seed, **options).operators[0] for seed in range(30)
        )

    assert 10 <= drawn(weights={})["mutate"] <= 26
    assert drawn(weights={"mutate": 0})["mutate"] == 0
    assert drawn(weights={"change_number": 1e6}, weight=100).keys() == {"change_number"}


@pytest.mark.parametrize(
    ("vary", "cause"),
    [
        (lambda game, rng: 1 / 0, r"ZeroDivisionError.*test_operators.py:\d+"),
        (lambda game, rng: 7, ".*it gave 7"),
    ],
)
def test_a_fault_names_the_operator(child, vary, cause):
    with pytest.raises(evolve.RunError, match=f"the operator mutate failed: {cause}"):
        child(vary)

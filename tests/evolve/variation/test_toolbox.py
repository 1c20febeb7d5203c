"""The operators as DEAP sees them, and the origins that they leave."""

import copy
import random

import pytest
from deap import algorithms, tools

import ludemes
from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.genome import Individual, Origin, Scores, calls, canonical, kept_calls, rules_of
from evolve.judge.verdict import Verdict
from evolve.search.mating import Mating
from evolve.variation import Constraints, Variation, breed, toolbox_for
from ludemes.catalogue import replace_at, size, to_line
from ludemes.variation import CROSSOVERS, MUTATIONS, Refused
from ludemes.variation.operator_registry import crossover, mutation
from ludogen.report.overview import _operators
from tests.seed_games import seed_file

LINE, LOOP = "(if (is Line 4) (result Mover Win))", "(if (is Loop) (result Mover Win))"
SNORT = "(move Add (to (difference (sites Empty) (sites Around (sites Occupied by:Next)))))"
MOTHER, FATHER, CHILD = 0, 1, 2


@pytest.fixture
def declared():
    """Operators that a test declares are gone after it."""
    yield
    for operators in (MUTATIONS, CROSSOVERS):
        operators.pop("own", None)


def seed(number, text):
    return Individual.of_seed(number, canonical(rules_of(text)))


def measured(*texts):
    """The seeds of a run."""
    return [
        Candidate(Proposal(number, text, number), Evaluation(Verdict()), True)
        for number, text in enumerate(texts)
    ]


def texts_from(individual, origin):
    return [
        to_line(node)
        for node, its in zip(calls(individual.rules), individual.origins, strict=True)
        if its == origin
    ]


def crossed(mother, father, form):
    """The child that takes the father's ludeme of this form in place of the mother's."""

    @crossover("", weight=0, at=lambda _, point: getattr(point.value, "form", "") == form)
    def own(part, rng):
        return part

    child = Individual(CHILD, mother.text, mother.family, mother.origins)
    return toolbox_for(Variation(), random.Random(0)).own(child, father)[0]


def test_deaps_own_algorithms_breed_and_select_individuals():
    files = map(seed_file, ["amazons", "ardri", "ataxx", "breakthrough", "capture-go", "hex"])
    population = [seed(number, str(ludemes.read(file))) for number, file in enumerate(files)]
    for individual in population:
        individual.fitness.values = (size(individual.rules),)
    toolbox, before = toolbox_for(Variation(), random.Random(0)), copy.deepcopy(population)
    offspring = algorithms.varAnd(population, toolbox, cxpb=1, mutpb=1)
    assert population == before
    assert all(child.edits and not child.fitness.valid for child in offspring)
    assert [child.edits[0].donor for child in offspring[::2]] == [1, 3, 5]
    best = tools.HallOfFame(1)
    best.update(population)
    assert [best[0]] == tools.selBest(population, 1)


def test_a_fitness_of_several_scores_survives_deaps_copying():
    assert copy.deepcopy(Scores([0.5, 2])).values == (0.5, 2)


def test_one_declaration_gives_an_operator_its_name_weight_statistics_and_wording(placement, declared):
    @mutation(
        "takes out the first way to end",
        weight=1e9,
        at=lambda _, point: point.path[-2:] == ("rules", 0) and point.value is not None,
    )
    def own(rules, point, rng):
        return None

    parent = seed(MOTHER, placement(f"{{{LINE} {LOOP}}}"))
    proposal = Mating(CHILD, parent, parent, 0, Variation(crossover=0, mutations=0)).proposal()
    assert proposal.edits[0][:5] == ("own", "rules/end/rules/0", LINE, None, None)
    (row,) = _operators([Candidate(proposal, Evaluation(Verdict()), True)], {})
    assert (row["name"], row["meaning"], row["written"]) == ("own", "takes out the first way to end", 1)


def test_an_operator_is_offered_only_points_that_fit_and_are_not_frozen(placement):
    mother, father = seed(MOTHER, placement(LINE)), seed(FATHER, placement(LOOP, "(hex 4)"))
    frozen = Variation(constraints=Constraints(frozen=["equipment", "play", "meta", "start"]))
    for number in range(10):
        child, _ = toolbox_for(frozen, random.Random(number)).mate(copy.copy(mother), father)
        assert child.edits[0].path.startswith("rules/end")
    with pytest.raises(Refused, match="nothing fits"):
        toolbox_for(frozen, random.Random(0)).retile(mother)


def test_the_father_has_no_credit_for_what_a_crossover_left_as_it_was(placement, declared):
    father = seed(FATHER, placement(LINE, play="(move Add (to (sites Empty) if:(!= (to) (last To))))"))
    child = crossed(seed(MOTHER, placement(LINE)), father, "move Add")
    assert texts_from(child, Origin(FATHER)) == ["(!= (to) (last To))", "(to)", "(last To)"]
    assert set(child.origins) == {Origin(MOTHER), Origin(FATHER)}


def test_a_rule_that_the_father_gave_as_a_region_is_live(placement, declared):
    mother, father = placement(LINE), placement(LOOP, play=SNORT)
    child = crossed(seed(MOTHER, mother), seed(FATHER, father), "move Add")
    proposal = Proposal(CHILD, child.text, MOTHER, (MOTHER, FATHER), origins=child.origins)
    game = Candidate(proposal, Evaluation(Verdict()), True)
    assert game.live_seeds(measured(mother, father)) == [MOTHER, FATHER]


def test_a_seed_that_gave_only_what_the_other_has_too_is_not_live(placement, declared):
    mother, father = placement(LOOP, "(hex 4)"), placement(LINE, play=SNORT)
    child = seed(MOTHER, mother)
    for form in ("move Add", "is Loop"):
        child = crossed(child, seed(FATHER, father), form)
        child = Individual(CHILD, child.text, MOTHER, child.origins)
    assert child.text == seed(CHILD, placement(LINE, "(hex 4)", SNORT)).text
    assert "(sites Empty)" in texts_from(child, Origin(MOTHER))
    proposal = Proposal(CHILD, child.text, MOTHER, (MOTHER, FATHER), origins=child.origins)
    game = Candidate(proposal, Evaluation(Verdict()), True).with_own_family(measured(mother, father))
    assert (game.proposal.family, game.live_seeds(measured(mother, father))) == (FATHER, [FATHER])


def test_a_mutation_that_happens_to_make_the_fathers_rule_is_not_his(placement, declared):
    father = seed(FATHER, placement(LOOP))

    @mutation("", weight=1e9, at=lambda _, point: getattr(point.value, "form", "") == "is Line")
    def own(rules, point, rng):
        return rules_of(placement(LOOP, "(square 7)")).rules.end.rules.condition

    child = breed(
        seed(MOTHER, placement(LINE, "(square 6)")), father, 0, Variation(crossover=0, mutations=0)
    ).individual
    assert texts_from(child, Origin(CHILD, 0)) == ["(is Loop)"]
    assert Origin(FATHER) not in child.origins


def test_a_game_changes_family_when_it_loses_the_last_rule_of_its_seed(placement):
    text, seeds = placement(f"{{{LINE} {LOOP}}}"), measured(placement(LINE), placement(LOOP))
    nodes = calls(rules_of(text))
    origins = tuple(Origin(MOTHER if node.form == "is Line" else FATHER) for node in nodes)
    proposal = Proposal(CHILD, text, MOTHER, (MOTHER, FATHER), origins=origins)
    whole = Candidate(proposal, Evaluation(Verdict()), True).with_own_family(seeds)
    assert (whole.proposal.family, whole.live_seeds(seeds)) == (MOTHER, [FATHER, MOTHER])
    kept = kept_calls(rules_of(text), replace_at(rules_of(text), ("rules", "end", "rules", 0), None))
    evaluation = Evaluation(Verdict(), pruned=placement(LOOP), kept=kept)
    lean = Candidate(proposal, evaluation, True).with_own_family(seeds)
    assert (lean.proposal.family, lean.live_seeds(seeds)) == (FATHER, [FATHER])


def test_a_child_that_could_not_be_made_has_no_father(placement):
    mating = Mating(CHILD, seed(MOTHER, placement(LINE)), seed(FATHER, placement(LOOP)), 0, Variation())
    assert mating.crashed("a fault").parents == (MOTHER,)

import pytest

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.genome import BreedingEdit
from evolve.judge.verdict import Verdict
from ludogen.report.heredity import heredity

LINE, LOOP, FULL = "(is Line 4)", "(is Loop)", "(is Full)"
ADD = "(move Add (to (sites Empty)))"
TAKE = "(then (remove (sites Around (last To))))"


def wins(*tests):
    return "{" + " ".join(f"(if {test} (result Mover Win))" for test in tests) + "}"


@pytest.fixture
def changes(placement):
    def changes(operators, child, mother, father=None):
        game, *parents = (
            Candidate(
                Proposal(0, placement(**parts), 0, (), tuple(map(BreedingEdit, operators))),
                Evaluation(Verdict()),
                True,
            )
            for parts in (child, mother, father)
            if parts
        )
        return heredity(game, parents, in_english=True)

    return changes


def gist(found):
    sides = ("old", "new")
    return [
        (each["section"], each["origin"], *(each[side] and each[side]["code"] for side in sides))
        for each in found
    ]


def test_a_fathers_rule_is_told_from_a_mutation(changes):
    child = {"end": wins(LINE, LOOP), "board": "(square 6)"}
    found = changes(("cross", "retile"), child, {"end": wins(LINE)}, {"end": wins(LOOP), "board": "(hex 4)"})
    assert gist(found) == [
        ("Board", "mutation", "(board (square 5))", "(board (square 6))"),
        ("Ending", "father", None, "(if (is Loop) (result Mover Win))"),
    ]
    assert "you win" in found[1]["new"]["english"]
    assert "(is" not in found[1]["new"]["english"]


@pytest.mark.parametrize("now", ["(is Line 5)", "(is Line 4 exact:True)", "(is Line 4 Diagonal)"])
def test_a_small_change_is_shown_within_its_rule(changes, now):
    found = changes(("regrow",), {"end": wins(LOOP, now)}, {"end": wins(LOOP, LINE)})
    assert gist(found) == [("Ending", "mutation", LINE, now)]


def test_only_the_fathers_part_of_a_rule_is_marked(changes):
    child = {"end": wins(LINE), "play": f"{ADD[:-1]} {TAKE})"}
    father = {"end": wins(LOOP), "play": f"(move Add (to (sites Outer)) {TAKE})"}
    (found,) = changes(("cross",), child, {"end": wins(LINE)}, father)
    assert (found["section"], found["old"]["code"], found["gifts"]) == ("Play", ADD, [TAKE])


def test_a_joined_rule_is_shown_alone(changes):
    child = {"end": wins(f"(and {LINE} {FULL})")}
    (found,) = changes(("cross_and_join",), child, {"end": wins(LINE)}, {"end": wins(FULL)})
    assert (found["joint"], *gist([found])) == ("and", ("Ending", "father", None, FULL))


def test_what_was_pruned_is_not_called_new(changes):
    found = changes(("wrap",), {"end": wins(LINE)}, {"end": wins(LOOP, LINE), "play": f"{ADD[:-1]} {TAKE})"})
    assert [(each["section"], each["origin"]) for each in found] == [
        ("Play", "dropped"),
        ("Ending", "dropped"),
    ]

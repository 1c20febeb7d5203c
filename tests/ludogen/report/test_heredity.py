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
    """Of a game that went through these versions, the first being its mother's."""

    def changes(donors, *versions, pruned=None):
        texts = [placement(**parts) for parts in versions]
        edits = tuple(
            BreedingEdit("any", donor=donor, before=text) for donor, text in zip(donors, texts, strict=False)
        )
        mother = Candidate(Proposal(0, texts[0], 0), Evaluation(Verdict()), True)
        evaluation = Evaluation(Verdict(), pruned=pruned and placement(**pruned))
        game = Candidate(Proposal(2, texts[-1], 0, (0,), edits or (BreedingEdit("cross"),)), evaluation, True)
        return heredity(game, mother, in_english=True)

    return changes


def gist(found):
    sides = ("old", "new")
    return [
        (each["section"], each["cause"], *(each[side] and each[side]["code"] for side in sides))
        for each in found
    ]


def test_each_change_is_put_down_to_the_edit_that_made_it(changes):
    crossed = {"end": wins(LINE, LOOP)}
    found = changes((1, None), {"end": wins(LINE)}, crossed, crossed | {"board": "(square 6)"})
    assert gist(found) == [
        ("Ending", "crossover", None, "(if (is Loop) (result Mover Win))"),
        ("Board", "mutation", "(board (square 5))", "(board (square 6))"),
    ]
    assert [each["donor"] for each in found] == [1, None]
    assert "you win" in found[0]["new"]["english"]
    assert "(is" not in found[0]["new"]["english"]


@pytest.mark.parametrize("now", ["(is Line 5)", "(is Line 4 exact:True)", "(is Line 4 Diagonal)"])
def test_a_small_change_is_shown_within_its_rule(changes, now):
    found = changes((None,), {"end": wins(LOOP, LINE)}, {"end": wins(LOOP, now)})
    assert gist(found) == [("Ending", "mutation", LINE, now)]


def test_only_the_new_part_of_a_rule_is_marked(changes):
    (found,) = changes((1,), {"end": wins(LINE)}, {"end": wins(LINE), "play": f"{ADD[:-1]} {TAKE})"})
    assert (found["section"], found["old"]["code"], found["marks"]) == ("Play", ADD, [TAKE])


def test_a_joined_rule_is_shown_alone(changes):
    (found,) = changes((1,), {"end": wins(LINE)}, {"end": wins(f"(and {LINE} {FULL})")})
    assert (found["joint"], *gist([found])) == ("and", ("Ending", "crossover", None, FULL))


def test_a_lone_rule_that_gains_a_neighbour_is_shown_as_it_was(changes):
    (found,) = changes((1,), {"end": wins(LINE)[1:-1]}, {"end": wins(LINE, LOOP)})
    assert gist([found]) == [("Ending", "crossover", None, "(if (is Loop) (result Mover Win))")]


def test_what_was_pruned_is_not_called_new(changes):
    bred = {"end": wins(LOOP, LINE), "play": f"{ADD[:-1]} {TAKE})"}
    found = changes((None,), {"end": wins(LOOP, LINE)}, bred, pruned={"end": wins(LINE)})
    assert [(each["section"], each["cause"]) for each in found] == [
        ("Play", "mutation"),
        ("Play", "pruning"),
        ("Ending", "pruning"),
    ]


def test_a_change_that_format_1_did_not_record_is_put_down_to_nobody(changes):
    found = changes((), {"end": wins(LINE)}, {"end": wins(LOOP)})
    assert gist(found) == [("Ending", "unknown", LINE, LOOP)]

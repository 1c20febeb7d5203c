import pytest

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.judge.verdict import Verdict
from evolve.novelty.kinship import live_seeds

LINE, LOOP = "(if (is Line 4) (result Mover Win))", "(if (is Loop) (result Mover Win))"
STUCK = "(if (no Moves Next) (result Mover Win))"


@pytest.mark.parametrize(
    ("bred", "pruned", "parents", "expected"),
    [
        (f"{{{LINE} {LOOP}}}", None, (0, 1), [0, 1]),
        (f"{{{LINE.replace('4', '5')} {LOOP}}}", None, (0, 1), [0, 1]),
        (f"{{{LINE} {LOOP}}}", LINE, (0, 1), [0]),
        (f"{{{LINE} {LOOP}}}", None, (0,), [0]),
        (f"{{{LINE} {STUCK}}}", None, (0, 1), [0]),
        (LOOP, None, (0, 1), [1]),
    ],
)
def test_a_live_rule_is_inherited_distinctive_and_unpruned(placement, bred, pruned, parents, expected):
    run = [
        Candidate(Proposal(number, placement(end), number), Evaluation(Verdict()), True)
        for number, end in enumerate([LINE, LOOP])
    ]
    evaluation = Evaluation(Verdict(), pruned=pruned and placement(pruned))
    child = Candidate(Proposal(2, placement(bred), 0, parents), evaluation, True)
    assert live_seeds(child, run.__getitem__) == expected

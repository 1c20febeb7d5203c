"""Candidates with made-up verdicts, for testing a search without playing a game."""

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.config import Config
from evolve.judge.estimates import Estimate
from evolve.judge.verdict import Stage, Verdict
from evolve.search.algorithms import strategy_for

LINE = "(if (is Line 4) (result Mover Win))"
LOOP = "(if (is Loop) (result Mover Win))"


def game(number, text, fitness=0.5, reason=None, *, mother=0, edits=(), verdict=(), **evaluation):
    """An offspring of the seed `mother`, or a seed if that is None. `verdict` holds more of its fields."""
    estimates = {"fitness": Estimate(fitness, fitness - 0.05, fitness + 0.05, 32)}
    fields = {"fitness": fitness, "estimates": estimates, "stage": Stage.FINAL, **dict(verdict)}
    family, parents = (number, ()) if mother is None else (mother, (mother,))
    proposal = Proposal(number, text, family, parents, edits)
    return Candidate(proposal, Evaluation(Verdict(reason, **fields), **evaluation), True)


def map_elites(candidates, variation=(), **search):
    strategy = strategy_for(Config(seed_games=["x"], search=search, variation=dict(variation)))
    for candidate in candidates:
        strategy.tell(candidate)
    return strategy

"""Which versions are playtested: each setting in turn, then the best ones' neighbours, and last a few finals."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice, zip_longest

import ludemes
from engine import PlayError
from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.chance import derive_seed
from evolve.config.schema import Judging
from evolve.genome import BreedingEdit, rules_of
from evolve.judge import final
from evolve.judge.verdict import Rejection, Stage, Verdict
from evolve.loop import Task
from evolve.run.evaluation import crashed
from evolve.tuning.versions import NEAR, WIDE, Version, neighbours
from ludemes.variation import TuningKind

WANTED, MOST_FINALS = 3, 8
"""Finals go on until so many versions are viable, or so many have had one."""
_ROUND, _PARENTS = 8, 2
_QUICKER = {
    "final_games": (2, 8),
    "deep_games": (2, 4),
    "iterations": (3, 16),
    "deep_iterations": (4, 16),
    "search_fuel": (4, 1),
    "contest_fuel": (16, 1),
    "attack_fuel": (16, 0),
    "total_fuel": (10, 10**6),
}
"""For a first playtest: by how much each key of `[playtest]` is divided, and the least that it may be."""
_FAULTS = (Rejection.MALFORMED, Rejection.UNSUPPORTED, Rejection.RULE_FAULT, Rejection.CRASHED)

_Plan = tuple[int, str, tuple[BreedingEdit, ...]]
"""A candidate's parent, text and edits."""


@dataclass(frozen=True)
class TuningTask:
    """All that the results depend on."""

    name: str
    text: str
    """The game as it is, in canonical form."""
    judging: Judging
    seed: int
    tries: int
    """Versions to give a first playtest, with the game itself."""
    sites: range
    options: Mapping[str, str] = field(default_factory=dict)
    """The game's text under each other option of its file, by name."""


def is_final(candidate: Candidate) -> bool:
    """A final is a candidate of its own, whose parent is the same version."""
    return not candidate.is_seed and not candidate.proposal.edits


class TuningSearch:
    """An `Experiment` in rounds. Each is planned when the last has all its results."""

    def __init__(self, task: TuningTask) -> None:
        self._task, self._told = task, list[Candidate]()
        self._planned, self._seen = deque([Proposal(0, task.text, 0)]), {task.text}
        self._untried: dict[int, Iterator[Version]] = {}
        """By the number of the version whose neighbours they are."""

    def ask(self, number: int) -> Task[Evaluation, Candidate] | None:
        if not self._planned and number == len(self._told):
            planned = self._versions() or self._finals()
            self._planned += (
                Proposal(number + at, text, 0, (parent,), edits)
                for at, (parent, text, edits) in enumerate(planned)
            )
        if not self._planned:
            return None
        proposal, task = self._planned.popleft(), self._task
        is_full = bool(proposal.parents) and not proposal.edits
        # The seed of a final is that of `measure`, which then agrees with it.
        seed = task.seed if is_full else derive_seed(task.seed, number)
        work = partial(
            _playtest, proposal.text or "", seed, task.judging if is_full else _quick(task.judging)
        )
        return Task(work, crashed, lambda evaluation: Candidate(proposal, evaluation, True))

    def tell(self, candidate: Candidate) -> None:
        self._told.append(candidate)

    def _versions(self) -> list[_Plan]:
        tried = [each for each in self._told if not is_final(each)]
        room = self._task.tries - len(tried) if len(tried) == len(self._told) else 0
        most = min(room, _ROUND) if len(tried) > 1 else (room + 1) // 2
        ranked = sorted(tried, key=_merit, reverse=True)
        # Further down the ranking only if the best have no neighbours left.
        groups = (ranked[start : start + _PARENTS] for start in range(0, len(ranked), _PARENTS))
        turns = chain.from_iterable(zip_longest(*map(self._new_neighbours, group)) for group in groups)
        return list(islice(filter(None, chain.from_iterable(turns)), most))

    def _new_neighbours(self, parent: Candidate) -> Iterator[_Plan]:
        if parent.number not in self._untried:
            steps, options = (WIDE, self._task.options) if parent.is_seed else (NEAR, {})
            self._untried[parent.number] = iter(neighbours(parent.text, steps, self._task.sites, options))
        for version in self._untried[parent.number]:
            if version.text not in self._seen:
                self._seen.add(version.text)
                yield parent.number, version.text, (version.edit,)

    def _finals(self) -> list[_Plan]:
        """The game itself and its swap rule are always settled by one."""
        finals = [each for each in self._told if is_final(each)]
        had = {each.proposal.parents[0] for each in finals}
        waiting = [each for each in self._told if not is_final(each) and each.number not in had]
        owed = [each for each in waiting if each.is_seed or swaps_only(each)]
        viable = sorted(
            (each for each in waiting if each.verdict.viable and each not in owed), key=_merit, reverse=True
        )
        passed = sum(each.verdict.viable and each.text != self._task.text for each in finals)
        room = max(min(WANTED - passed, MOST_FINALS - len(finals) - len(owed)), 0)
        return [(each.number, each.text, ()) for each in (*owed, *viable[:room])]


def swaps_only(version: Candidate) -> bool:
    """Whether it is the game with its swap rule put in or taken out."""
    return version.proposal.parents == (0,) and version.proposal.operators == (TuningKind.SWAP,)


def _merit(version: Candidate) -> tuple[bool, int, float]:
    """A flawed version is the nearer to viable, the more of the playtest it passed."""
    verdict = version.verdict
    return (
        verdict.viable,
        -1 if verdict.reason in _FAULTS else list(Stage).index(verdict.stage),
        verdict.fitness,
    )


def _quick(judging: Judging) -> Judging:
    budget = judging.playtest
    less = {key: max(getattr(budget, key) // divisor, least) for key, (divisor, least) in _QUICKER.items()}
    return judging.model_copy(update={"playtest": budget.model_copy(update=less)})


def _playtest(text: str, seed: int, judging: Judging) -> Evaluation:
    try:
        return Evaluation(final.measure(rules_of(text), seed, judging.standard()))
    except (ludemes.LudemeError, PlayError) as error:
        return Evaluation(Verdict.unusable(error))

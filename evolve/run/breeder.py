"""Breeding and judging on request, for a search whose loop is the user's own."""

from __future__ import annotations

import operator
import reprlib
import warnings
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import count as numbers_from
from typing import Self

from engine.errors import InvalidType, InvalidValue
from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.chance import derive_seed
from evolve.config import Settings
from evolve.errors import RunError
from evolve.judge.metric import Metric
from evolve.judge.verdict import Rejection, Stage, Verdict
from evolve.novelty.duplicates import KnownGames
from evolve.plug_ins.algorithm import Specimen, candidate_of
from evolve.plug_ins.kinds import PlugIn, passed
from evolve.run.evolution import Referee, job_for
from evolve.run.known_games import library_for
from evolve.run.planning import plan_for
from evolve.run.runner import pool_for
from evolve.search.algorithms import strategy_for
from evolve.search.mating import Mating
from evolve.workers.pool import awaited
from ludemes.errors import as_path
from ludemes.syntax import PathLike

TRIES = 20
"""For each offspring that is asked for."""


class Breeder:
    """Breeds and playtests games when you ask, on a pool of workers. It writes no file.

    It measures the seed games at once. The same calls give the same results, with any number of workers.

    Args:
        config: A run's config. Your loop takes the place of its `offspring` and `[stop]`.
        settings: Changes to the config, as for `evolve`.
        metrics: Metrics of your own.
        plug_ins: Operators, descriptors and an algorithm of your own.

    Attributes:
        seeds: A `Specimen` for each seed game, with its verdict.
        dropped: How many offspring were never handed out, by reason, such as "repeat" or "bad output".

    Raises:
        RunError: If the config, a seed game or a plug-in cannot be used.

    Examples:
        >>> import evolve
        >>> brief = {"seed_games": "seeds/squava.lud", "shipped_games": False, "limits.min_duration": 99}
        >>> with evolve.Breeder("runs/quickstart.toml", settings=brief) as breeder:
        ...     offspring = breeder.judge(breeder.ask(2))
        ...     told = breeder.tell(offspring)
        >>> [each.parents for each in told]
        [(0,), (0,)]
    """

    def __init__(
        self,
        config: PathLike,
        *,
        settings: Settings = (),
        metrics: Sequence[Metric] = (),
        plug_ins: Sequence[PlugIn] = (),
    ) -> None:
        plan = plan_for(as_path(config, "the path of a config"), settings, passed(metrics, plug_ins))
        self._config, self._plug_ins = plan.config, plan.plug_ins
        library = plan.library or library_for(plan.config, warnings.warn)
        self._referee = Referee(plan.config, plan.seeds, plan.plug_ins, library)
        self._strategy = strategy_for(plan.config, plan.plug_ins)
        self._numbers = numbers_from(len(plan.seeds))
        self._proposals = {
            number: Proposal(number, seed.text, family=number) for number, seed in enumerate(plan.seeds)
        }
        """All that were handed out."""
        self._unjudged, self._untold = set(self._proposals), set(self._proposals)
        self._judged: dict[int, Candidate] = {}
        """Until they are told."""
        self._is_closed = False
        self.dropped: Counter[str] = Counter()
        with ExitStack() as undo:
            self._pool = undo.enter_context(pool_for(plan.config))
            self.seeds = self.tell(self.judge(map(self._screened_seed, self._proposals.values())))
            for seed in (seed for seed in self.seeds if seed.verdict.reason is Rejection.CRASHED):
                raise RunError(f"measuring the seed {seed.name} failed: {seed.verdict.detail}")
            undo.pop_all()

    def ask(self, count: int = 1) -> list[Specimen]:
        """Breeds from the parents that `search.algorithm` chooses, given all that it has been told.

        Args:
            count: How many offspring to breed.

        Returns:
            Offspring that are not yet judged, and that repeat no earlier text. One is left out if 20 tries fail.

        Raises:
            RunError: If a plug-in fails.
        """
        if operator.index(count) < 0:
            raise InvalidValue(f"count cannot be negative, and is {count}")
        return self._offspring([self._strategy.ask] * count)

    def breed(self, couples: Iterable[Sequence[Specimen]]) -> list[Specimen]:
        """Breeds from parents that you choose.

        Args:
            couples: A mother and a father for each offspring. They may be the same, and need not be judged.

        Returns:
            Offspring in the same order, as from `ask`.

        Raises:
            ValueError: If a parent is not from this breeder.
            RunError: If a plug-in fails.
        """
        constraints = self._config.constraints.with_seeds(candidate_of(seed).text for seed in self.seeds)
        variation = replace(self._config.variation_with(self._plug_ins), constraints=constraints)

        def mating(parents: Sequence[Candidate], number: int, seed: int) -> Mating:
            return Mating(number, parents[0].individual(), parents[1].individual(), seed, variation)

        pairs = list(map(self._candidates, couples))
        if any(len(pair) != 2 for pair in pairs):
            raise InvalidValue("each couple must be a mother and a father")
        return self._offspring([partial(mating, pair) for pair in pairs])

    def judge(self, offspring: Iterable[Specimen]) -> list[Specimen]:
        """Playtests and prunes them, as a run does.

        Args:
            offspring: From `ask` or `breed`.

        Returns:
            The same games in the same order, with their verdicts and labels.

        Raises:
            ValueError: If one is not from this breeder, or has been judged.
            RunError: If a plug-in fails.
        """
        self._require_open()
        proposals = self._awaiting(offspring, self._unjudged, "judged")
        tasks = [self._referee.trial(each, self._strategy.incumbents()) for each in proposals]
        futures = [self._pool.submit(task.work, task.failed) for task in tasks]
        evaluations = list(map(awaited, futures))
        return list(map(Specimen, map(self._conclude, proposals, evaluations)))

    def tell(
        self, offspring: Iterable[Specimen], verdicts: Iterable[Verdict] | None = None
    ) -> list[Specimen]:
        """Lets `search.algorithm` learn how they did, so that `ask` may breed from them.

        Args:
            offspring: From `judge`, or with `verdicts` also straight from `ask` or `breed`.
            verdicts: One of your own for each, such as `Verdict(fitness=0.7)`, in place of a playtest's.

        Returns:
            The games as the search now knows them. One that is a known game is a variant, whatever its verdict.

        Raises:
            ValueError: If one is not from this breeder, has been told, or has no verdict.
            RunError: If a plug-in fails.
        """
        proposals = self._awaiting(offspring, self._untold, "told")
        if verdicts is not None:
            given = list(map(_as_measured, verdicts))
            if len(given) != len(proposals):
                raise InvalidValue(f"there are {len(proposals)} offspring, and {len(given)} verdicts")
            for proposal, verdict in zip(proposals, given, strict=True):
                self._overrule(proposal, verdict)
        elif unjudged := [each.number for each in proposals if each.number in self._unjudged]:
            raise InvalidValue(f"candidate {unjudged[0]} has no verdict: judge it first, or give verdicts")
        told = [self._judged.pop(each.number) for each in proposals]
        self._untold -= {each.number for each in told}
        for candidate in told:
            self._strategy.tell(candidate)
        return list(map(Specimen, told))

    def close(self) -> None:
        """Stops the workers. Its specimens stay usable."""
        if not self._is_closed:
            self._is_closed = True
            self._pool.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _screened_seed(self, seed: Proposal) -> Specimen:
        self._referee.screen(seed)
        return _unjudged(seed)

    def _offspring(self, matings: Sequence[Callable[[int, int], Mating]]) -> list[Specimen]:
        self._require_open()
        born: dict[int, Proposal] = {}
        for _ in range(TRIES):
            futures = {}
            for place in (place for place in range(len(matings)) if place not in born):
                number = next(self._numbers)
                mating = matings[place](number, derive_seed(self._config.seed, number, "breed"))
                futures[place] = self._pool.submit(mating.proposal, mating.crashed)
            for place, future in futures.items():
                if dropped := self._referee.screen(proposal := awaited(future)):
                    self.dropped[str(dropped.verdict.reason)] += 1
                    self._referee.tell(dropped)
                    self._strategy.tell(dropped)
                else:
                    born[place] = self._proposals[proposal.number] = proposal
                    self._unjudged.add(proposal.number)
                    self._untold.add(proposal.number)
        return [_unjudged(born[place]) for place in sorted(born)]

    def _conclude(self, proposal: Proposal, evaluation: Evaluation) -> Candidate:
        candidate = self._judged[proposal.number] = self._referee.conclude(proposal, evaluation)
        self._unjudged.remove(proposal.number)
        self._referee.tell(candidate)
        return candidate

    def _overrule(self, proposal: Proposal, verdict: Verdict) -> None:
        job = job_for(self._config, proposal, KnownGames(), self._plug_ins)
        if judged := self._judged.get(proposal.number):
            is_repeat = judged.verdict.reason in (Rejection.VARIANT, Rejection.SAME_PLAY)
            if is_repeat and verdict.viable:
                verdict = replace(verdict, reason=judged.verdict.reason, detail=judged.verdict.detail)
            evaluation = job.labelled(replace(judged.evaluation, verdict=verdict, promise=0.0))
            self._judged[proposal.number] = replace(judged, evaluation=evaluation)
        else:
            self._conclude(proposal, job.labelled(Evaluation(verdict)))

    def _candidates(self, specimens: Iterable[Specimen]) -> list[Candidate]:
        given = list(specimens) if isinstance(specimens, Iterable) else [None]
        candidates = [candidate_of(each) for each in given if isinstance(each, Specimen)]
        if len(candidates) < len(given):
            raise InvalidType(f"expected a list of specimens, not {reprlib.repr(specimens)}")
        for each in candidates:
            if getattr(self._proposals.get(each.number), "text", None) != each.proposal.text:
                raise InvalidValue(f"{each.label} is from another breeder")
        return candidates

    def _awaiting(self, specimens: Iterable[Specimen], waiting: Container[int], done: str) -> list[Proposal]:
        candidates = self._candidates(specimens)
        times = Counter(each.number for each in candidates)
        for each in candidates:
            if each.number not in waiting or times[each.number] > 1:
                raise InvalidValue(f"{each.label} can be {done} only once")
        return [self._proposals[each.number] for each in candidates]

    def _require_open(self) -> None:
        if self._is_closed:
            raise RunError("this breeder is closed: use it inside its `with` block")


def _unjudged(proposal: Proposal) -> Specimen:
    return Specimen(Candidate(proposal, Evaluation(Verdict(Rejection.UNJUDGED)), evaluated=False))


def _as_measured(verdict: Verdict) -> Verdict:
    """A search takes a verdict with no stage for that of a game that did not compile."""
    if not isinstance(verdict, Verdict):
        raise InvalidType(f"expected verdicts such as Verdict(fitness=0.7), not {reprlib.repr(verdict)}")
    if not 0 <= verdict.fitness <= 1:
        raise InvalidValue(f"fitness must be from 0 to 1, not {verdict.fitness}")
    return replace(verdict, stage=Stage.FINAL) if verdict.stage is Stage.NONE and verdict.fitness else verdict

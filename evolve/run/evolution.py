"""The order in which candidates are bred and judged."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from evolve.brief import Miss
from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.chance import derive_seed
from evolve.config.schema import Config
from evolve.judge.metric import Metric
from evolve.judge.verdict import Rejection
from evolve.loop import CandidateStore, Task, try_candidates
from evolve.novelty.duplicates import DuplicateIndex, KnownGames, read_ahead
from evolve.novelty.known_games import KnownGame
from evolve.plug_ins.descriptor import Descriptor
from evolve.plug_ins.kinds import PlugIn, of_kind
from evolve.readings import learn
from evolve.run.evaluation import Job, crashed, evaluate
from evolve.run.names import Names
from evolve.run.seeds import Seed
from evolve.search.archive import Incumbents
from evolve.search.cutoff import ShortlistCutoff
from evolve.search.leaders import Leaders
from evolve.search.mating import Mating
from evolve.search.strategy import Strategy
from evolve.workers.pool import Submit, awaited

PATIENCE = 1000
"""A run ends early after this many proposals in a row that are not worth evaluating."""
BREEDING_SHARE = 4
"""One in this many of the candidates in flight is being bred. The rest are being judged."""


def job_for(config: Config, proposal: Proposal, known: KnownGames, plug_ins: Sequence[PlugIn]) -> Job:
    assert proposal.text is not None
    seed, bred = derive_seed(config.seed, proposal.number, "playtest"), bool(proposal.parents)
    own = of_kind(Metric, plug_ins), of_kind(Descriptor, plug_ins)
    return Job(proposal.text, seed, config.judging, bred, known, *own, config.constraints)


def _bred_and_read(mating: Mating) -> Proposal:
    proposal = mating.proposal()
    return replace(proposal, readings=read_ahead(proposal.text))


def _judged_and_read(job: Job) -> Evaluation:
    evaluation = evaluate(job)
    return replace(evaluation, readings=read_ahead(evaluation.pruned, evaluation.core))


class Referee:
    """Says how to judge each proposal, from what it has been told of the earlier ones. It keeps no order itself."""

    def __init__(
        self, config: Config, seeds: Sequence[Seed], plug_ins: Sequence[PlugIn], library: Sequence[KnownGame]
    ) -> None:
        self._config, self._seeds, self._plug_ins = config, seeds, plug_ins
        self.duplicates = DuplicateIndex(library)
        self._constraints = config.constraints.with_seeds(seed.text for seed in seeds)
        self._cutoff = ShortlistCutoff(config.search.shortlist)
        self._leaders = Leaders()
        self._names = Names([*(seed.name for seed in seeds), *(game.name for game in library)])
        self.measured_seeds: list[Candidate] = []

    def screen(self, proposal: Proposal) -> Candidate | None:
        """The candidate, if it is turned down from its text alone."""
        refusal = self.duplicates.screen(proposal)
        return Candidate(proposal, refusal, evaluated=False) if refusal else None

    def trial(self, proposal: Proposal, incumbents: Incumbents) -> Task[Evaluation, Candidate]:
        job = replace(
            job_for(self._config, proposal, self.duplicates.known(proposal), self._plug_ins),
            cutoff=self._cutoff.promise,
            rival=self._leaders.fitness_to_beat,
            incumbents=incumbents,
            constraints=self._constraints,
        )
        return Task(partial(_judged_and_read, job), crashed, partial(self.conclude, proposal))

    def conclude(self, proposal: Proposal, evaluation: Evaluation) -> Candidate:
        learn(evaluation.readings)
        evaluation = replace(evaluation, readings={})
        if not proposal.parents:
            return Candidate(proposal, evaluation, True, self._seeds[proposal.number].name)
        evaluation = self._held_to_novelty(self.duplicates.judge(proposal, evaluation))
        seed = derive_seed(self._config.seed, proposal.number, "name")
        name = self._names.invent(seed) if evaluation.verdict.viable else None
        return Candidate(proposal, evaluation, True, name).with_own_family(self.measured_seeds)

    def tell(self, candidate: Candidate) -> None:
        if candidate.is_seed:
            self.measured_seeds.append(candidate)
        if candidate.name:
            self._names.reserve(candidate.name)
        self.duplicates.add(candidate)
        self._cutoff.note(candidate)
        self._leaders.admit(candidate)

    def _held_to_novelty(self, evaluation: Evaluation) -> Evaluation:
        least, novelty = self._config.brief.min_novelty, evaluation.novelty
        if not evaluation.verdict.viable or least is None or novelty is None or novelty >= least:
            return evaluation
        miss = Miss("min_novelty", f"it is {novelty:.2f} from {evaluation.nearest}")
        verdict = replace(evaluation.verdict, reason=Rejection.OFF_BRIEF, detail=str(miss))
        return replace(evaluation, verdict=verdict)


class Evolution:
    """The experiment that a run makes: its seeds, and then offspring that workers breed and judge.

    Candidate n is bred knowing the results of the seeds and of candidates up to n - lookahead, and no others.
    It is screened a fixed number of candidates later. Those that the store already has are not bred again.
    """

    def __init__(
        self,
        config: Config,
        seeds: Sequence[Seed],
        strategy: Strategy,
        submit: Submit,
        plug_ins: Sequence[PlugIn] = (),
        store: CandidateStore[Candidate] | None = None,
        library: Sequence[KnownGame] = (),
    ) -> None:
        self._config, self._seeds, self._strategy, self._submit = config, seeds, strategy, submit
        self._store, self._stored = store, store.count() if store else 0
        self._referee = Referee(config, seeds, plug_ins, library)
        self._bred_ahead = config.search.lookahead // BREEDING_SHARE
        self._unborn: dict[int, Future[Proposal]] = {}
        self._next_to_breed = len(seeds) if strategy.changes_when_asked else max(len(seeds), self._stored)
        self._evaluated = 0
        self._last_evaluated = len(seeds)

    def __iter__(self) -> Iterator[Candidate]:
        lookahead = self._config.search.lookahead - self._bred_ahead
        return try_candidates(self, self._submit, lookahead, self._store)

    def ask(self, number: int) -> Task[Evaluation, Candidate] | Candidate | None:
        if number < len(self._seeds):
            seed = Proposal(number, self._seeds[number].text, family=number)
            return self._recall(number) or self._try(seed)
        if len(self._referee.measured_seeds) < len(self._seeds):
            return None
        if number >= self._stored and self._has_enough(number):
            for needless in self._unborn.values():
                needless.cancel()
            return None
        self._breed_up_to(number + self._bred_ahead)
        step = self._recall(number) or self._try(awaited(self._unborn.pop(number)))
        if isinstance(step, Task) or step.evaluated:
            self._evaluated += 1
            self._last_evaluated = number
        return step

    def tell(self, candidate: Candidate) -> None:
        self._referee.tell(candidate)
        self._strategy.tell(candidate)

    def _has_enough(self, number: int) -> bool:
        return self._evaluated >= self._config.offspring or number - self._last_evaluated > PATIENCE

    def _breed_up_to(self, last: int) -> None:
        for number in range(self._next_to_breed, last + 1):
            mating = self._strategy.ask(number, derive_seed(self._config.seed, number, "breed"))
            if number >= self._stored:
                self._unborn[number] = self._submit(partial(_bred_and_read, mating), mating.crashed)
            self._next_to_breed = number + 1

    def _recall(self, number: int) -> Candidate | None:
        if not self._store or number >= self._stored:
            return None
        candidate = self._store.candidate(number)
        self._referee.duplicates.note(candidate.proposal)
        return candidate

    def _try(self, proposal: Proposal) -> Task[Evaluation, Candidate] | Candidate:
        learn(proposal.readings)
        proposal = replace(proposal, readings={})
        return self._referee.screen(proposal) or self._referee.trial(proposal, self._strategy.incumbents())

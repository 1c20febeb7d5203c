"""The order in which candidates are bred and judged."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from itertools import count
from typing import Protocol, TypeVar

from evolve.chance import derive_seed
from evolve.config.schema import Config
from evolve.fitness.metric import Metric
from evolve.novelty.register import Register
from evolve.report.names import Names
from evolve.run.jobs import Job, crashed, evaluate
from evolve.run.seeds import Seed
from evolve.search.candidates import Candidate, Evaluation, Proposal
from evolve.search.shortlist import Shortlist
from evolve.search.strategy import Strategy

PATIENCE = 1000
"""A run ends early after this many proposals in a row that are not worth evaluating."""
BREEDING_SHARE = 4
"""One in this many of the candidates in flight is being bred. The rest are being judged."""

R = TypeVar("R")


class Submit(Protocol):
    def __call__(self, task: Callable[[], R], failed: Callable[[str], R], /) -> Future[R]:
        """Gets a task done. If it crashes, the result is `failed(what happened)`."""


class Evolution:
    """Yields a run's candidates in order.

    Candidate n is bred knowing the results of the seeds and of candidates up to n - lookahead, and
    no others, and is screened a fixed number of candidates later. So the results do not depend on
    where, or how fast, `submit` gets its tasks done.
    """

    def __init__(
        self,
        config: Config,
        seeds: Sequence[Seed],
        strategy: Strategy,
        submit: Submit,
        metrics: Sequence[Metric] = (),
    ) -> None:
        self._metrics = tuple(metrics)
        self._config, self._seeds, self._strategy, self._submit = config, seeds, strategy, submit
        self._register = Register()
        self._shortlist = Shortlist(config.search.shortlist)
        self._names = Names(seed.name for seed in seeds)
        self._pending: deque[tuple[Proposal, Evaluation | Future[Evaluation]]] = deque()

    def __iter__(self) -> Iterator[Candidate]:
        for number, seed in enumerate(self._seeds):
            self._start(Proposal(number, seed.text, family=number))
        while self._pending:
            yield self._finish_oldest()

        evaluated, last_evaluated = 0, len(self._seeds)
        lookahead = self._config.search.lookahead
        unborn: deque[Future[Proposal]] = deque()
        for number in count(len(self._seeds)):
            if len(unborn) + len(self._pending) == lookahead:
                yield self._finish_oldest()
            mating = self._strategy.ask(number, self._seed(number, "breed"))
            unborn.append(self._submit(mating.proposal, mating.crashed))
            if len(unborn) <= lookahead // BREEDING_SHARE:
                continue
            proposal = unborn.popleft().result()
            if self._start(proposal):
                evaluated, last_evaluated = evaluated + 1, proposal.number
            if evaluated == self._config.offspring or proposal.number - last_evaluated >= PATIENCE:
                break
        for needless in unborn:
            needless.cancel()
        while self._pending:
            yield self._finish_oldest()

    def _start(self, proposal: Proposal) -> bool:
        """Queues a proposal, and says whether it went to a worker."""
        refusal = self._register.screen(proposal)
        outcome = refusal or self._submit(partial(evaluate, self._job(proposal)), crashed)
        self._pending.append((proposal, outcome))
        return refusal is None

    def _job(self, proposal: Proposal) -> Job:
        assert proposal.text is not None
        seed, known = self._seed(proposal.number, "playtest"), self._register.known(proposal)
        judging, constraints = self._config.judging, self._config.variation.constraints
        bred, bar = bool(proposal.parents), self._shortlist.bar
        return Job(proposal.text, seed, judging, bred, known, self._metrics, constraints, bar)

    def _finish_oldest(self) -> Candidate:
        proposal, outcome = self._pending.popleft()
        if isinstance(outcome, Evaluation):
            candidate = Candidate(proposal, outcome, evaluated=False)
        elif not proposal.parents:
            candidate = Candidate(proposal, outcome.result(), True, self._seeds[proposal.number].name)
        else:
            evaluation = self._register.judge(outcome.result())
            name = (
                self._names.invent(self._seed(proposal.number, "name")) if evaluation.verdict.viable else None
            )
            candidate = Candidate(proposal, evaluation, True, name)
        self._register.add(candidate)
        self._shortlist.note(candidate)
        self._strategy.tell(candidate)
        return candidate

    def _seed(self, number: int, purpose: str) -> int:
        return derive_seed(self._config.seed, number, purpose)

"""The order in which candidates are bred and judged."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from itertools import count
from typing import Protocol, TypeVar

from evolve.candidates import Candidate, Evaluation, Proposal
from evolve.chance import derive_seed
from evolve.config.schema import Config
from evolve.judge.metric import Metric
from evolve.novelty.register import Register
from evolve.run.evaluation import Job, crashed, evaluate
from evolve.run.names import Names
from evolve.run.seeds import Seed
from evolve.search.shortlist import Shortlist
from evolve.search.strategy import Strategy
from evolve.workers.local import awaited

PATIENCE = 1000
"""A run ends early after this many proposals in a row that are not worth evaluating."""
BREEDING_SHARE = 4
"""One in this many of the candidates in flight is being bred. The rest are being judged."""

R = TypeVar("R")


class Submit(Protocol):
    def __call__(self, task: Callable[[], R], failed: Callable[[str], R], /) -> Future[R]:
        """Gets a task done. If it crashes, the result is `failed(what happened)`."""


class History(Protocol):
    """The candidates that a run already has, from 0 with no gap."""

    def count(self) -> int: ...

    def candidate(self, number: int) -> Candidate: ...


class Evolution:
    """Yields a run's candidates in order.

    Candidate n is bred knowing the results of the seeds and of candidates up to n - lookahead, and
    no others, and is screened a fixed number of candidates later. So the results do not depend on
    where, or how fast, `submit` gets its tasks done.

    The candidates of a `history` take the same steps, but are neither bred nor judged. So those after them
    are bred and screened knowing just what they would have known in a run that never stopped.
    """

    def __init__(
        self,
        config: Config,
        seeds: Sequence[Seed],
        strategy: Strategy,
        submit: Submit,
        metrics: Sequence[Metric] = (),
        history: History | None = None,
    ) -> None:
        self._metrics = tuple(metrics)
        self._config, self._seeds, self._strategy, self._submit = config, seeds, strategy, submit
        self._history, self._stored = history, history.count() if history else 0
        self._register = Register()
        self._shortlist = Shortlist(config.search.shortlist)
        self._names = Names(seed.name for seed in seeds)
        self._pending: deque[Candidate | tuple[Proposal, Evaluation | Future[Evaluation]]] = deque()

    def __iter__(self) -> Iterator[Candidate]:
        for number, seed in enumerate(self._seeds):
            self._start(self._recall(number) or Proposal(number, seed.text, family=number))
        while self._pending:
            yield self._finish_oldest()

        evaluated, last_evaluated = 0, len(self._seeds)
        lookahead = self._config.search.lookahead
        unborn: deque[Candidate | Future[Proposal]] = deque()
        for number in count(len(self._seeds)):
            if len(unborn) + len(self._pending) == lookahead:
                yield self._finish_oldest()
            unborn.append(self._recall(number) or self._conceive(number))
            if len(unborn) <= lookahead // BREEDING_SHARE:
                continue
            oldest = unborn.popleft()
            born = oldest if isinstance(oldest, Candidate) else awaited(oldest)
            if self._start(born):
                evaluated, last_evaluated = evaluated + 1, born.number
            is_enough = evaluated >= self._config.offspring or born.number - last_evaluated >= PATIENCE
            if is_enough and born.number + 1 >= self._stored:
                break
        for needless in unborn:
            assert not isinstance(needless, Candidate)
            needless.cancel()
        while self._pending:
            yield self._finish_oldest()

    def _recall(self, number: int) -> Candidate | None:
        return self._history.candidate(number) if self._history and number < self._stored else None

    def _conceive(self, number: int) -> Future[Proposal]:
        mating = self._strategy.ask(number, self._seed(number, "breed"))
        return self._submit(mating.proposal, mating.crashed)

    def _start(self, born: Proposal | Candidate) -> bool:
        """Queues a new proposal or a stored candidate, and says whether it went to a worker."""
        if isinstance(born, Candidate):
            self._register.note(born.proposal)
            self._pending.append(born)
            return born.evaluated
        refusal = self._register.screen(born)
        self._pending.append((born, refusal or self._submit(partial(evaluate, self._job(born)), crashed)))
        return refusal is None

    def _job(self, proposal: Proposal) -> Job:
        assert proposal.text is not None
        seed, known = self._seed(proposal.number, "playtest"), self._register.known(proposal)
        judging, constraints = self._config.judging, self._config.variation.constraints
        bred, bar = bool(proposal.parents), self._shortlist.bar
        return Job(proposal.text, seed, judging, bred, known, self._metrics, constraints, bar)

    def _finish_oldest(self) -> Candidate:
        oldest = self._pending.popleft()
        candidate = oldest if isinstance(oldest, Candidate) else self._judged(*oldest)
        if candidate.name:
            self._names.reserve(candidate.name)
        self._register.add(candidate)
        self._shortlist.note(candidate)
        self._strategy.tell(candidate)
        return candidate

    def _judged(self, proposal: Proposal, outcome: Evaluation | Future[Evaluation]) -> Candidate:
        if isinstance(outcome, Evaluation):
            return Candidate(proposal, outcome, evaluated=False)
        if not proposal.parents:
            return Candidate(proposal, awaited(outcome), True, self._seeds[proposal.number].name)
        evaluation = self._register.judge(awaited(outcome))
        name = self._names.invent(self._seed(proposal.number, "name")) if evaluation.verdict.viable else None
        return Candidate(proposal, evaluation, True, name)

    def _seed(self, number: int, purpose: str) -> int:
        return derive_seed(self._config.seed, number, purpose)

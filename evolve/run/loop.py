"""The order in which candidates are bred and judged."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from itertools import count

from evolve.chance import derive_seed
from evolve.config.schema import Config
from evolve.novelty.register import Register
from evolve.report.names import Names
from evolve.run.jobs import Job
from evolve.run.seeds import Seed
from evolve.search.candidates import Candidate, Evaluation, Proposal
from evolve.search.strategy import Strategy

PATIENCE = 1000
"""A run ends early after this many proposals in a row that are not worth evaluating."""


class Evolution:
    """Yields a run's candidates in order.

    Candidate n is bred knowing the results of the seeds and of candidates up to n - lookahead, and
    no others. So the results do not depend on where, or how fast, `submit` gets its jobs done.
    """

    def __init__(
        self,
        config: Config,
        seeds: Sequence[Seed],
        strategy: Strategy,
        submit: Callable[[Job], Future[Evaluation]],
    ) -> None:
        self._config, self._seeds, self._strategy, self._submit = config, seeds, strategy, submit
        self._register = Register()
        self._names = Names(seed.name for seed in seeds)
        self._pending: deque[tuple[Proposal, Evaluation | Future[Evaluation]]] = deque()

    def __iter__(self) -> Iterator[Candidate]:
        for number, seed in enumerate(self._seeds):
            self._start(Proposal(number, seed.text, family=number))
        while self._pending:
            yield self._finish_oldest()

        evaluated, last_evaluated = 0, len(self._seeds)
        for number in count(len(self._seeds)):
            if evaluated == self._config.offspring or number - last_evaluated > PATIENCE:
                break
            if len(self._pending) == self._config.search.lookahead:
                yield self._finish_oldest()
            if self._start(self._strategy.ask(number, self._seed(number, "breed"))):
                evaluated, last_evaluated = evaluated + 1, number
        while self._pending:
            yield self._finish_oldest()

    def _start(self, proposal: Proposal) -> bool:
        """Queues a proposal, and says whether it went to a worker."""
        refusal = self._register.screen(proposal)
        self._pending.append((proposal, refusal or self._submit(self._job(proposal))))
        return refusal is None

    def _job(self, proposal: Proposal) -> Job:
        assert proposal.text is not None
        seed, familiar = self._seed(proposal.number, "playtest"), self._register.familiar(proposal)
        return Job(proposal.text, seed, self._config.judging, bool(proposal.parents), familiar)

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
        self._strategy.tell(candidate)
        return candidate

    def _seed(self, number: int, purpose: str) -> int:
        return derive_seed(self._config.seed, number, purpose)

"""The one loop for trying many candidates. It knows nothing of what a candidate is, or what it is for."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, Generic, Protocol, TypeVar

from evolve.workers.pool import Submit, awaited

R = TypeVar("R")
C = TypeVar("C")


@dataclass(frozen=True)
class Task(Generic[R, C]):
    """How to try one candidate. Only `work` goes to a worker, so only it and its result are pickled."""

    work: Callable[[], R]
    failed: Callable[[str], R]
    """Stands in for the result if the work crashes, given what happened."""
    conclude: Callable[[R], C]
    """Makes the candidate from the result, once all the candidates before it have been told."""


class Experiment(Protocol[C]):
    def ask(self, number: int) -> Task[Any, C] | C | None:
        """How to try a candidate, or the candidate itself if it needs no work.

        None means that it is to be asked again after the next result. If none is awaited, that is the end.
        """

    def tell(self, candidate: C, /) -> None:
        """Hears of each candidate once, in order."""


class CandidateStore(Protocol[C]):
    """Holds candidates from 0, with no gap."""

    def count(self) -> int: ...

    def candidate(self, number: int) -> C: ...

    def add(self, candidate: C, /) -> None: ...


def try_candidates(
    experiment: Experiment[C], submit: Submit, lookahead: int, store: CandidateStore[C] | None = None
) -> Iterator[C]:
    """Yields the candidates in order, with up to `lookahead` in flight. The caller may stop at any one.

    The order of asking and telling does not depend on where, or how fast, the work is done, so neither do the
    results. Stored candidates keep that order too, but cost no work, so a resumed loop goes on as if never stopped.
    """
    stored = store.count() if store else 0

    def start(step: Task[R, C] | C, number: int) -> Callable[[], C]:
        if not isinstance(step, Task):
            return lambda: step
        if store and number < stored:
            return lambda: store.candidate(number)
        result = submit(step.work, step.failed)
        return lambda: step.conclude(awaited(result))

    in_flight: deque[Callable[[], C]] = deque()
    for oldest in count():
        for number in range(oldest + len(in_flight), oldest + lookahead):
            if (step := experiment.ask(number)) is None:
                break
            in_flight.append(start(step, number))
        if not in_flight:
            return
        finish = in_flight.popleft()
        candidate = finish()
        experiment.tell(candidate)
        if store and oldest >= stored:
            store.add(candidate)
        yield candidate

"""Attempts in this process or in several, with their outcomes in order either way.

The workers are those of a run. They lie above this package, so they register themselves as entry points.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from importlib.metadata import entry_points
from operator import call
from typing import Any

from ludemes.testing.attempts import Attempts, Outcome, Status
from ludemes.testing.cases import Case
from ludemes.testing.findings import PropertyError


@contextmanager
def attempting(attempt: Callable[[Case], Outcome], workers: int) -> Iterator[Attempts]:
    if workers == 1:
        yield lambda cases: ((case, attempt(case)) for case in cases)
        return
    pool_of, portable_of, awaited = map(_registered, ("pool", "portable", "awaited"))
    try:
        portable = portable_of(attempt)
    except Exception as error:
        raise PropertyError(
            f"the property cannot be sent to a worker: {error}. Make or open that inside it, or use one worker."
        ) from error

    def attempts(cases: Iterable[Case]) -> Iterator[tuple[Case, Outcome]]:
        waiting: deque[tuple[Case, Future[Outcome]]] = deque()
        try:
            for case in cases:
                waiting.append(
                    (case, pool.submit(partial(call, portable, case), partial(Outcome, Status.CRASHED)))
                )
                # Twice as many as there are workers, so that a slow attempt leaves none idle.
                if len(waiting) == 2 * workers:
                    first, future = waiting.popleft()
                    yield first, awaited(future)
            while waiting:
                first, future = waiting.popleft()
                yield first, awaited(future)
        finally:
            for _, future in waiting:
                future.cancel()

    with pool_of(workers) as pool:
        yield attempts


def _registered(name: str) -> Any:
    for point in entry_points(group="ludogen.workers", name=name):
        return point.load()
    raise PropertyError("This installation of ludogen is older than its code. Install it again.")

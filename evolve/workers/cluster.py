"""Tasks done by the workers of a Dask scheduler."""

from __future__ import annotations

import asyncio
import pickle
import sys
import threading
import uuid
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from itertools import count
from typing import Any
from weakref import WeakSet

from evolve.errors import RunError
from evolve.workers import dask_worker, supervisor
from evolve.workers.pool import Pool, R, result_of

CONNECT_SECONDS = 10.0
FIRST_WORKER_SECONDS = 60.0
NEXT_WORKER_SECONDS = 1800.0
"""When every worker has gone, a job queue may be about to send more."""
_POLL_SECONDS = 1.0
_CHECK_SECONDS = 30.0
_CLOSE_SECONDS = 2.0


class Cluster(Pool):
    """If the cluster cannot do a task, its future raises `RunError`."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise RunError(
                'a scheduler needs Dask. In ludogen\'s folder, run: pip install ".[cluster]"'
            ) from None
        self._dask: Any = distributed
        self._address, self._id, self._serials = address, uuid.uuid4().hex, count()
        self._versions, self._relay = dask_worker.versions(), _relay()
        self._client: Any = None
        self._submitted: WeakSet[Future[Any]] = WeakSet()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="dask", daemon=True)
        self._thread.start()
        try:
            asyncio.run_coroutine_threadsafe(self._connect(), self._loop).result()
        except BaseException:
            self.close()
            raise

    def submit(self, task: Callable[[], R], failed: Callable[[str], R]) -> Future[R]:
        future = asyncio.run_coroutine_threadsafe(self._run(pickle.dumps(task), failed), self._loop)
        self._submitted.add(future)
        return future

    def close(self) -> None:
        """Drops this run's tasks and processes, and leaves the cluster running."""
        for future in list(self._submitted):
            future.cancel()
        if not self._loop.is_closed():
            asyncio.run_coroutine_threadsafe(self._disconnect(), self._loop).result()
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    async def _connect(self) -> None:
        try:
            with warnings.catch_warnings():
                # It lists packages that do not matter here. Those that do are checked below.
                warnings.simplefilter("ignore", self._dask.versions.VersionMismatchWarning)
                self._client = self._dask.Client(
                    self._address, timeout=CONNECT_SECONDS, asynchronous=True, set_as_default=False
                )
                # Dask's own timeout does not cover a server that accepts the call and says nothing.
                await asyncio.wait_for(self._client, 1.5 * CONNECT_SECONDS)
        except ValueError as error:
            raise RunError(
                f"scheduler: {self._address} is not an address ({error}). Write tcp://HOST:PORT."
            ) from None
        except Exception:  # Whatever else listens there may say anything.
            raise RunError(
                f"no Dask scheduler answers at {self._address}. "
                "Check the address, and that `dask scheduler` is running there."
            ) from None
        try:
            await asyncio.wait_for(self._check_nodes(), _CHECK_SECONDS)
        except TimeoutError:
            pass  # One frozen worker must not hold up the rest, and each is checked again at its first task.
        except OSError:
            raise self._lost() from None
        self._lookout = asyncio.create_task(self._watch_for_workers())

    async def _check_nodes(self) -> None:
        self._require_same_dask(await self._client.get_versions())
        checks = await self._client.run(self._relay, "require", self._versions, on_error="ignore")
        for worker, (refusal, _) in checks.items():
            if refusal:
                raise RunError(f"the Dask worker {worker} cannot be used: {refusal}")

    def _require_same_dask(self, found: dict[str, Any]) -> None:
        """Dask sends compiled functions, which only the same Python can run."""

        def described(node: dict[str, Any]) -> str:
            packages = node["packages"]
            return f"Python {'.'.join(packages['python'].split('.')[:2])} and Dask {packages['distributed']}"

        ours = described(found["client"])
        workers = {f"worker {address}": node for address, node in found["workers"].items()}
        for name, node in {"scheduler": found["scheduler"], **workers}.items():
            if (theirs := described(node)) != ours:
                raise RunError(
                    f"the Dask {name} has {theirs}, and this machine has {ours}. Install the same on both."
                )

    async def _run(self, task: bytes, failed: Callable[[str], R]) -> R:
        answer = asyncio.create_task(self._answer(task))
        try:
            await asyncio.wait([answer, self._lookout], return_when=asyncio.FIRST_COMPLETED)
        finally:
            answer.cancel()
        if not answer.done():
            raise self._lookout.result()
        try:
            return result_of(answer.result(), failed)
        except (asyncio.CancelledError, CancelledError, OSError):
            raise self._lost() from None

    async def _answer(self, task: bytes) -> bytes | str:
        for _ in supervisor.PATIENCE:
            if self._client.status != "running":
                raise self._lost()
            serial = next(self._serials)
            # Results are taken in order, so the oldest task is always the most urgent.
            future = self._client.submit(
                self._relay,
                *("work", self._id, self._versions, supervisor.PATIENCE, task),
                key=f"ludogen-{self._id}-{serial}",
                priority=-serial,
            )
            try:
                refusal, answer = await future
            except self._dask.KilledWorker:
                continue
            finally:
                future.release()
            if refusal:
                raise RunError(f"the Dask worker on {answer} cannot be used: {refusal}")
            assert isinstance(answer, bytes | str)
            return answer
        return "every Dask worker that was given it died"

    async def _watch_for_workers(self) -> RunError:
        """Ends when no task can be done. It counts looks and not the clock, since this process may be suspended."""
        waited, limit = 0.0, FIRST_WORKER_SECONDS
        while waited < limit:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                has_workers = await self._client.nthreads()
            except (OSError, AttributeError, RuntimeError):  # A client that has given up cannot ask.
                return self._lost()
            if has_workers:
                waited, limit = 0.0, NEXT_WORKER_SECONDS
                continue
            if not waited:
                print(f"Waiting up to {limit:g} s for a worker to join {self._address}.", file=sys.stderr)
            waited += _POLL_SECONDS
        remedy = f"Start some with: dask worker {self._address}"
        return RunError(f"no worker joined the Dask scheduler in {limit:g} s. {remedy}")

    def _lost(self) -> RunError:
        return RunError(f"lost the Dask scheduler at {self._address}. Start it again, and resume the run.")

    async def _disconnect(self) -> None:
        if self._client:
            # Nothing here may hide the error that is ending the run, or hold up Ctrl-C.
            with suppress(Exception):
                if self._client.status == "running":
                    await asyncio.wait_for(self._dismiss(), _CLOSE_SECONDS)
            with suppress(Exception):
                await asyncio.wait_for(self._client.close(), _CLOSE_SECONDS)
        if left := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in left:
                task.cancel()
            await asyncio.wait(left, timeout=_CLOSE_SECONDS)

    async def _dismiss(self) -> None:
        await asyncio.sleep(0.1)  # Tasks are withdrawn first, so that none starts a process afterwards.
        await self._client.run(self._relay, "dismiss", self._id, on_error="ignore")


def _relay() -> Callable[..., tuple[str, object]]:
    """A nested function is sent by value, so it runs on a worker that lacks ludogen, and can say so."""

    def relay(name: str, *arguments: object) -> tuple[str, object]:
        """Calls a function of `dask_worker`. Gives "" and its result, or why it cannot and the host's name."""
        import socket

        try:
            from evolve.errors import RunError
            from evolve.workers import dask_worker
        except ImportError as error:
            return f"it lacks this ludogen ({error}). Install it there.", socket.gethostname()
        try:
            return "", getattr(dask_worker, name)(*arguments)
        except RunError as error:
            return str(error), socket.gethostname()

    return relay

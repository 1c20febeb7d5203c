"""A Dask scheduler and its workers as real processes, which listen on 127.0.0.1 alone."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Self

# Left to itself, Dask listens on every interface, and probes an outside address to learn its own.
_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Loopback:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._nodes: list[subprocess.Popen[bytes]] = []
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(file), env={})
        while not (file.exists() and file.read_text().endswith("}")):
            self._require_running(self.scheduler)
        self.address: str = json.loads(file.read_text())["address"]

    def add_workers(
        self, count: int, threads: int = 1, env: Mapping[str, str] | None = None
    ) -> list[subprocess.Popen[bytes]]:
        """Returns when they have joined."""
        options = (self.address, "--no-nanny", "--nthreads", str(threads), "--local-directory", ".")
        workers = [self._start("worker", *options, env=env or {}) for _ in range(count)]
        for worker in workers:
            while "Registered to" not in self._log(worker).read_text():
                self._require_running(worker)
        return workers

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for node in self._nodes:
            node.kill()
            node.wait()

    def _start(self, role: str, *options: str, env: Mapping[str, str]) -> subprocess.Popen[bytes]:
        """Each has an empty folder of its own, as if on another machine."""
        home = self._folder / f"node-{len(self._nodes)}"
        home.mkdir()
        with (home / "log").open("wb") as log:
            command = [sys.executable, "-m", "dask", role, *options, *_LOOPBACK]
            node = subprocess.Popen(command, cwd=home, env={**os.environ, **env}, stdout=log, stderr=log)
        self._nodes.append(node)
        return node

    def _log(self, node: subprocess.Popen[bytes]) -> Path:
        return self._folder / f"node-{self._nodes.index(node)}" / "log"

    def _require_running(self, node: subprocess.Popen[bytes]) -> None:
        time.sleep(0.05)
        if node.poll() is not None:
            raise RuntimeError(f"Dask did not start:\n{self._log(node).read_text()}")

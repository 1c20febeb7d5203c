"""Playtesting games that someone asked about: one in this process, or many on workers."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

from engine import PlayError
from engine.agents import Chooser
from engine.python_series import require_agent
from evolve.config import Judging, Settings
from evolve.config.files import base_of, load_judging_and_plug_ins
from evolve.errors import RunError
from evolve.judge import final
from evolve.judge.matches import Progress
from evolve.judge.metric import Metric
from evolve.judge.verdict import Rejection, Verdict
from evolve.output.records import figure_columns, figures
from evolve.output.rows import flaws_text
from evolve.plug_ins.kinds import of_kind
from evolve.plug_ins.loading import load
from evolve.plug_ins.shipping import for_workers
from evolve.run.seeds import single_game
from evolve.workers.local import Workers
from evolve.workers.pickling import Portable
from evolve.workers.pool import awaited
from ludemes import LudemeError, Tree


@dataclass(frozen=True)
class Measuring:
    """All that a game's verdict depends on."""

    judging: Judging
    metrics: tuple[Metric, ...]
    """The user's own."""
    seed: int
    agent: Chooser | None = None

    @classmethod
    def as_configured(
        cls,
        config: Path | None,
        settings: Settings,
        seed: int,
        passed: Sequence[Metric] = (),
        warn: Callable[[str], None] = warnings.warn,
        agent: Chooser | None = None,
    ) -> Self:
        """Of a config's plug-ins, only the metrics bear on a verdict."""
        if agent is not None:
            require_agent(agent)
        judging, entries = load_judging_and_plug_ins(config, settings)
        base = base_of("plug_ins", config, settings) if config else Path.cwd()

        def missing(name: str) -> None:
            warn(f"the plug-in {name} was passed to that run from Python. If it is a metric, it is left out.")

        loaded = [each.plug_in for each in load(entries, base, passed, missing)] if entries else passed
        judging.metrics(metrics := of_kind(Metric, loaded))  # It refuses a clash of names.
        return cls(judging, metrics, seed, agent)

    def verdict(self, game: Tree, progress: Progress | None = None) -> Verdict:
        rules = single_game(game, "measured")
        standard = replace(self.judging.standard(self.metrics), agent=self.agent)
        return final.measure(rules, self.seed, standard, progress)

    @contextmanager
    def verdicts(self, games: Sequence[Tree], workers: int) -> Iterator[Iterator[Verdict]]:
        """Each comes as soon as those before it are done. Whatever is wrong with a game becomes its verdict."""
        portable = replace(self, metrics=of_kind(Metric, for_workers(self.metrics)), agent=self._sent_agent())
        with Workers(workers) as pool:
            crashed = partial(Verdict, Rejection.CRASHED)
            futures = [pool.submit(partial(portable._verdict_or_fault, game), crashed) for game in games]
            yield map(awaited, futures)

    def _sent_agent(self) -> Any:
        """Each game gets a copy of its own."""
        try:
            return Portable(self.agent)
        except Exception as error:
            raise RunError(
                f"the agent cannot be sent to a worker: {error}. Make or open that in its choose."
            ) from error

    def _verdict_or_fault(self, game: Tree) -> Verdict:
        try:
            return self.verdict(game)
        except (LudemeError, PlayError) as error:
            return Verdict.unusable(error)

    @property
    def metric_names(self) -> list[str]:
        return [metric.name for metric in self.judging.metrics(self.metrics)]

    def row(self, file: str | None, name: str | None, verdict: Verdict) -> dict[str, Any]:
        """A flat record. Every game's has the same keys, which mean what they do in a run's records."""
        return {
            "file": file,
            "name": name,
            "viable": verdict.viable,
            "fitness": verdict.fitness,
            "reason": verdict.reason and verdict.reason.value,
            "detail": verdict.detail,
            **dict.fromkeys(figure_columns(self.metric_names)),
            **figures(verdict),
            "stage": verdict.stage.value,
            "player": verdict.player or None,
            "flaws": flaws_text(verdict.flaws),
        }

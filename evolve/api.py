"""`ludogen measure` and `ludogen evolve` as functions, which also take a user's own metrics."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import ludemes
from engine.errors import InvalidType
from evolve.config import load_judging
from evolve.config.files import load_defines
from evolve.errors import RunError
from evolve.judge import stages
from evolve.judge.metric import Metric
from evolve.judge.verdict import Verdict
from evolve.output.folder import claim, claim_beside
from evolve.run.resuming import config_and_seeds
from evolve.run.runner import require_scheduler, run
from evolve.run.seeds import single_game
from evolve.workers.pickling import for_workers
from ludemes.errors import as_path, strings
from ludemes.rules import game_path

File = str | PathLike[str]


def measure(
    game: File | ludemes.Tree,
    config: File | None = None,
    *,
    seed: int = 0,
    settings: Sequence[str] = (),
    metrics: Sequence[Metric] = (),
) -> Verdict:
    """Playtests a game as a run's config would, or by default. Each setting is `"key=value"`."""
    path = None if config is None else as_path(config, "the path of a config")
    judging = load_judging(path, _listed(settings))
    if not isinstance(game, ludemes.Tree):
        game = ludemes.read(game_path(game), defines=load_defines(path) if path else ())
    standard = judging.standard(_metrics(metrics))
    return stages.measure(single_game(game, "measured"), operator.index(seed), standard)


def evolve(
    config: File,
    out: File | None = None,
    *,
    settings: Sequence[str] = (),
    metrics: Sequence[Metric] = (),
    resume: bool = False,
) -> Path:
    """Runs a config, and gives the output folder.

    With `resume`, it goes on with the run in `out`, if there is one.
    """
    if resume and out is None:
        raise RunError("resume needs out, the folder of the run to go on with.")
    loaded, seeds = config_and_seeds(as_path(config, "the path of a config"), _listed(settings))
    loaded.metrics(_metrics(metrics))  # A clash of names is better found before the folder is made.
    require_scheduler(loaded)
    portable = for_workers(metrics, loaded.scheduler)
    folder = claim_beside(Path(config)) if out is None else claim(as_path(out, "the path of a folder"))
    run(loaded, seeds, folder, metrics=portable, resume=resume)
    return folder


def _listed(settings: Sequence[str]) -> Sequence[str]:
    return strings(settings, 'settings such as ["playtest.games=64"]')


def _metrics(metrics: Sequence[Metric]) -> Sequence[Metric]:
    if not isinstance(metrics, Sequence) or not all(isinstance(each, Metric) for each in metrics):
        raise InvalidType(f"expected a list such as [Metric(name, function)], not {reprlib.repr(metrics)}")
    return metrics

"""`ludogen measure` and `ludogen evolve` as functions, which also take a user's own metrics."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Sequence
from pathlib import Path

import ludemes
from engine.errors import InvalidType
from evolve.config import Settings, load_judging
from evolve.config.files import load_defines
from evolve.errors import RunError
from evolve.judge import final
from evolve.judge.matches import Progress
from evolve.judge.metric import Metric
from evolve.judge.verdict import Verdict
from evolve.output.folder import claim, claim_beside
from evolve.pages import page_writer
from evolve.run.known_games import require_known_games
from evolve.run.own_metrics import for_workers
from evolve.run.resuming import config_and_seeds
from evolve.run.runner import Run, require_scheduler, worker_count, writing
from evolve.run.seeds import single_game
from ludemes.errors import as_path
from ludemes.rules import as_tree
from ludemes.syntax import Defines, Options, PathLike, library_paths


def measure(
    game: PathLike | ludemes.Tree,
    config: PathLike | None = None,
    *,
    seed: int = 0,
    settings: Settings = (),
    metrics: Sequence[Metric] = (),
    options: Options = (),
    ruleset: str | None = None,
    defines: Defines = (),
    progress: Progress | None = None,
) -> Verdict:
    """Playtests a game for two players.

    Args:
        game: A `.lud` file, or a tree from `ludemes.read`.
        config: A run's config, whose budget, weights, targets, limits and defines then apply.
        seed: It fixes the verdict.
        settings: Changes to the config, as `{"playtest.games": 64}` or `["playtest.games=64"]`.
        metrics: Metrics of your own, to measure beside the built-in ones.
        options: As for `ludemes.read`.
        ruleset: As for `ludemes.read`.
        defines: As for `ludemes.read`. Those of the config follow them.
        progress: It is called now and then with a few words on what is being played, and the number of games
            played so far.

    Returns:
        Whether the game is viable, its fitness and its metrics. A game that plays badly raises nothing.

    Raises:
        LudemeError: If the description is faulty, or is a match.
        RunError: If the config or a setting cannot be used.
        ValueError: If two metrics share a name, or options or a ruleset come with a tree.

    Examples:
        >>> import evolve
        >>> verdict = evolve.measure("seeds/squava.lud", settings={"limits.min_duration": 40})
        >>> verdict.viable, str(verdict.reason)
        (False, 'too short')
    """
    if not (progress is None or callable(progress)):
        raise InvalidType(f"expected a function for progress, not {reprlib.repr(progress)}")
    path = None if config is None else as_path(config, "the path of a config")
    standard = load_judging(path, settings).standard(_metrics(metrics))
    defines = [*library_paths(defines), *(load_defines(path) if path else ())]
    rules = single_game(as_tree(game, options, ruleset, defines), "measured")
    return final.measure(rules, operator.index(seed), standard, progress)


def evolve(
    config: PathLike,
    out: PathLike | None = None,
    *,
    settings: Settings = (),
    metrics: Sequence[Metric] = (),
    resume: bool = False,
) -> Path:
    """Breeds and playtests new games, as a config says.

    Args:
        config: A TOML file that describes the run.
        out: The output folder. By default, a new one beside the config.
        settings: Changes to the config, as `{"offspring": 50}` or `["offspring=50"]`.
        metrics: Metrics of your own, to breed for beside the built-in ones.
        resume: Whether to go on with the run in `out`, if there is one.

    Returns:
        The output folder, which holds games/, results.csv, report.html and run.db.

    Raises:
        RunError: If the config, a seed game, a metric or the folder cannot be used. If the folder cannot be
            written, it is also an `OSError`.
        ValueError: If two metrics share a name.

    Examples:
        >>> import evolve
        >>> brief = {"seed_games": "seeds/squava.lud", "offspring": 1, "workers": 1, "limits.min_duration": 99}
        >>> folder = evolve.evolve("runs/quickstart.toml", settings=brief)
        >>> (folder / "results.csv").is_file()
        True
    """
    if resume and out is None:
        raise RunError("resume needs out, the folder of the run to go on with.")
    loaded, seeds = config_and_seeds(as_path(config, "the path of a config"), settings)
    loaded.metrics(_metrics(metrics))  # A clash of names is better found before the folder is made.
    require_scheduler(loaded)
    if not resume:
        require_known_games(loaded.known_games)
    portable = for_workers(metrics, loaded.scheduler)
    write_report = page_writer("run")
    folder = claim_beside(Path(config)) if out is None else claim(as_path(out, "the path of a folder"))
    Run(loaded, seeds, folder, portable).complete(resume=resume)
    with writing(folder):
        write_report(folder, worker_count(loaded))
    return folder


def _metrics(metrics: Sequence[Metric]) -> Sequence[Metric]:
    if not isinstance(metrics, Sequence) or not all(isinstance(each, Metric) for each in metrics):
        raise InvalidType(f"expected a list such as [Metric(name, function)], not {reprlib.repr(metrics)}")
    return metrics

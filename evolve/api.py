"""`ludogen measure` and `ludogen evolve` as functions, which also take a user's own plug-ins."""

from __future__ import annotations

import operator
import os
import reprlib
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, overload

import ludemes
from engine.agents import Chooser
from engine.cores import core_count
from engine.errors import InvalidType, InvalidValue
from evolve.config import Settings
from evolve.config.files import load_defines
from evolve.errors import PlugInError, RunError
from evolve.judge.matches import Progress
from evolve.judge.metric import Metric
from evolve.judge.verdict import Verdict
from evolve.output.folder import claim, claim_beside
from evolve.pages import page_writer
from evolve.plug_ins.kinds import PlugIn, of_kind, passed
from evolve.run.measuring import Measuring
from evolve.run.planning import plan_for
from evolve.run.runner import Run, worker_count, writing
from evolve.run.seeds import single_game
from ludemes.errors import as_path
from ludemes.rules import as_tree
from ludemes.syntax import Defines, Options, PathLike, library_paths

Description = PathLike | ludemes.Tree


@overload
def measure(  # type: ignore[overload-overlap]
    game: Description,
    config: PathLike | None = None,
    *,
    seed: int = 0,
    settings: Settings = (),
    metrics: Sequence[Metric] = (),
    options: Options = (),
    ruleset: str | None = None,
    defines: Defines = (),
    progress: Progress | None = None,
    workers: int | None = None,
    agent: Chooser | None = None,
) -> Verdict: ...


@overload
def measure(
    game: Iterable[Description],
    config: PathLike | None = None,
    *,
    seed: int = 0,
    settings: Settings = (),
    metrics: Sequence[Metric] = (),
    options: Options = (),
    ruleset: str | None = None,
    defines: Defines = (),
    progress: Progress | None = None,
    workers: int | None = None,
    agent: Chooser | None = None,
) -> list[dict[str, Any]]: ...


def measure(
    game: Description | Iterable[Description],
    config: PathLike | None = None,
    *,
    seed: int = 0,
    settings: Settings = (),
    metrics: Sequence[Metric] = (),
    options: Options = (),
    ruleset: str | None = None,
    defines: Defines = (),
    progress: Progress | None = None,
    workers: int | None = None,
    agent: Chooser | None = None,
) -> Verdict | list[dict[str, Any]]:
    """Playtests a game for two players, or many such games on all cores.

    Args:
        game: A `.lud` file, or a tree from `ludemes.read`. For a table, a list or other iterable of those.
        config: A run's config, whose budget, weights, targets, limits, defines and metrics then apply. The
            files that its `plug_ins` names are run.
        seed: It fixes the verdict.
        settings: Changes to the config, as `{"playtest.games": 64}` or `["playtest.games=64"]`.
        metrics: Metrics of your own, to measure beside the built-in ones.
        options: As for `ludemes.read`.
        ruleset: As for `ludemes.read`.
        defines: As for `ludemes.read`. Those of the config follow them.
        progress: It is called now and then with a few words on what is being played, and the number of games
            played so far. For a table, it is called after each row with its file and the number of rows so far.
        workers: The most processes to use, which do not affect the results. By default, one a core.
        agent: Any object with `choose(state, seed=)`, to play the self-play and the games against a random player.

    Returns:
        Whether the game is viable, its fitness and its metrics. A game that plays badly raises nothing.
        Many games give a flat dict for each, in the same order, such as `pandas.DataFrame` takes. One that cannot
        be read then has a row with the reason.

    Raises:
        LudemeError: If the one description is faulty, or is a match.
        RunError: If the config, a setting or a plug-in cannot be used.
        ValueError: If two metrics share a name, or options or a ruleset come with a tree.

    Examples:
        >>> import evolve
        >>> verdict = evolve.measure("seeds/squava.lud", settings={"limits.min_duration": 40})
        >>> verdict.viable, str(verdict.reason)
        (False, 'too short')
        >>> rows = evolve.measure(["seeds/squava.lud", "no-such.lud"], settings={"limits.min_duration": 40})
        >>> [(row["name"], row["reason"]) for row in rows]
        [('Squava', 'too short'), (None, 'malformed')]
    """
    if not (progress is None or callable(progress)):
        raise InvalidType(f"expected a function for progress, not {reprlib.repr(progress)}")
    if workers is not None and operator.index(workers) < 1:
        raise InvalidValue(f"workers must be at least 1, not {workers}")
    path = None if config is None else as_path(config, "the path of a config")
    measuring = Measuring.as_configured(
        path, settings, operator.index(seed), of_kind(Metric, passed(metrics)), agent=agent
    )
    defines = [*library_paths(defines), *(load_defines(path) if path else ())]
    read = partial(as_tree, options=options, ruleset=ruleset, defines=defines)
    if isinstance(game, str | bytes | os.PathLike) or not isinstance(game, Iterable):
        return measuring.verdict(read(game), progress)
    return _table(list(game), read, measuring, workers or core_count(), progress or (lambda *_: None))


def _table(
    games: Sequence[Description],
    read: Callable[[Description], ludemes.Tree],
    measuring: Measuring,
    workers: int,
    progress: Progress,
) -> list[dict[str, Any]]:
    trees, names, unusable = {}, {}, {}
    for place, game in enumerate(games):
        try:
            names[place], trees[place] = single_game(tree := read(game), "measured").name, tree
        except ludemes.LudemeError as error:
            unusable[place] = Verdict.unusable(error)
    rows: list[dict[str, Any]] = []
    with measuring.verdicts(list(trees.values()), workers) as verdicts:
        for place, game in enumerate(games):
            file = None if isinstance(game, ludemes.Tree) else str(game)
            rows.append(measuring.row(file, names.get(place), unusable.get(place) or next(verdicts)))
            progress(file or names.get(place, ""), len(rows))
    return rows


def evolve(
    config: PathLike,
    out: PathLike | None = None,
    *,
    settings: Settings = (),
    metrics: Sequence[Metric] = (),
    plug_ins: Sequence[PlugIn] = (),
    resume: bool = False,
) -> Path:
    """Breeds and playtests new games, as a config says.

    Args:
        config: A TOML file that describes the run. The files that its `plug_ins` names are run.
        out: The output folder. By default, a new one beside the config.
        settings: Changes to the config, as `{"offspring": 50}` or `["offspring=50"]`.
        metrics: Metrics of your own, to breed for beside the built-in ones.
        plug_ins: Each an `Operator`, `Descriptor`, `Algorithm` or `Metric` of your own.
        resume: Whether to go on with the run in `out`, if there is one.

    Returns:
        The output folder, which holds games/, results.csv, report.html and run.db.

    Raises:
        RunError: If the config, a seed game, a plug-in or the folder cannot be used, or a plug-in fails. If
            the folder cannot be written, it is also an `OSError`.
        ValueError: If two plug-ins share a name.

    Examples:
        >>> import evolve
        >>> brief = {"seed_games": "seeds/squava.lud", "offspring": 1, "workers": 1, "limits.min_duration": 99}
        >>> folder = evolve.evolve("runs/quickstart.toml", settings=brief)
        >>> (folder / "results.csv").is_file()
        True
    """
    if resume and out is None:
        raise RunError("resume needs out, the folder of the run to go on with.")
    plan = plan_for(as_path(config, "the path of a config"), settings, passed(metrics, plug_ins), resume)
    write_report = page_writer("run")
    folder = claim_beside(Path(config)) if out is None else claim(as_path(out, "the path of a folder"))
    try:
        Run.of(plan, folder).complete(resume=resume)
    except PlugInError as error:
        error.args = (f"{error}\nThe records in {folder} are safe. Mend the plug-in, and resume the run.",)
        raise
    with writing(folder):
        write_report(folder, worker_count(plan.config))
    return folder

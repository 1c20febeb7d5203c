"""From a config file and Python's arguments to all that a run starts from."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.errors import InvalidValue
from evolve.config import Config, Settings
from evolve.config.files import base_of
from evolve.errors import RunError
from evolve.judge.metric import Metric
from evolve.novelty.known_games import KnownGame
from evolve.output.folder import CONFIG, DATABASE
from evolve.output.records import RESERVED
from evolve.output.store import Store
from evolve.plug_ins import identity
from evolve.plug_ins.descriptor import Descriptor
from evolve.plug_ins.kinds import PlugIn, of_kind
from evolve.plug_ins.loading import load
from evolve.plug_ins.shipping import for_workers
from evolve.plug_ins.sources import PLUG_INS, Source
from evolve.run.known_games import known_games, require_known_games
from evolve.run.resuming import config_and_seeds, other_versions, stored_config
from evolve.run.seeds import Seed
from evolve.workers import software
from evolve.workers.cluster import Cluster


@dataclass(frozen=True)
class Plan:
    config: Config
    seeds: Sequence[Seed]
    plug_ins: Sequence[PlugIn] = ()
    """As `for_workers` gives them."""
    sources: Mapping[str, Source] = field(default_factory=dict)
    """Those of the plug-ins, by name."""
    library: Sequence[KnownGame] | None = None
    """The known games of the run that this one repeats."""


def plan_for(
    path: Path,
    settings: Settings,
    passed: Sequence[PlugIn] = (),
    resume: bool = False,
    warn: Callable[[str], None] = warnings.warn,
) -> Plan:
    """It finds what faults it can before a folder is claimed, so that a mistake leaves none."""
    config, seeds = config_and_seeds(path, settings, [each.name for each in passed])
    loaded = load(config.plug_ins, base_of("plug_ins", path, settings), passed, _refuse_missing)
    plug_ins = [each.plug_in for each in loaded]
    _require_free_names(config, plug_ins)
    try:
        config.require_known_names(plug_ins)
    except ValueError as error:
        raise RunError(f"{path}: {error}.".replace("?.", "?")) from None
    if config.scheduler:
        Cluster(config.scheduler).close()
    library = None if resume else _as_a_repeat(path, config, plug_ins, warn)
    if not resume and library is None:
        require_known_games(config.known_games)
    sources = {each.plug_in.name: each.source for each in loaded}
    return Plan(config, seeds, for_workers(plug_ins, config.scheduler), sources, library)


def _refuse_missing(name: str) -> None:
    raise RunError(
        f'plug_ins: {name} is missing: pass it to evolve.evolve, or name its file, as in "mine.py:{name}". '
        f"A run keeps the source of its plug-ins in {PLUG_INS}/."
    )


def _require_free_names(config: Config, plug_ins: Sequence[PlugIn]) -> None:
    config.metrics(of_kind(Metric, plug_ins))
    names = [each.name for each in plug_ins]
    for each in plug_ins:
        if names.count(each.name) > 1:
            raise InvalidValue(f"two plug-ins are called {each.name}: choose another name")
        if isinstance(each, Descriptor) and each.name in RESERVED:
            raise InvalidValue(f"there is already a column called {each.name}: choose another name")


def _as_a_repeat(
    path: Path, config: Config, plug_ins: Sequence[PlugIn], warn: Callable[[str], None]
) -> list[KnownGame] | None:
    """For a run's own config, it tells what will differ, and gives the known games, whose files may have changed."""
    if path.name != CONFIG or not (database := path.with_name(DATABASE)).is_file():
        return None
    try:
        with Store.open(database) as store:
            started, meta, library = stored_config(store, path.parent), store.meta(), known_games(store)
    except RunError:
        return None  # A config is of use without the run that wrote it.
    changes = [f"it was made with {each}" for each in other_versions(meta, software.versions())]
    changes += identity.differences(meta, identity.describe(plug_ins))
    if "resumed" in meta or "mended" in meta:
        changes.append("its software or a plug-in changed part of the way through")
    if changes:
        warn(f"the results may differ from those in {path.parent}: {'; '.join(changes)}.")
    is_same = (started.known_games, started.shipped_games) == (config.known_games, config.shipped_games)
    return library if is_same and config.known_games and library else None

"""Taking up a stored run, if it is the one that is asked for."""

from __future__ import annotations

import json
import os
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path, PureWindowsPath

from pydantic import ValidationError

import ludemes
from engine import PlayError
from evolve.candidates import Candidate
from evolve.config import Config, Settings, load_config
from evolve.config.favourites import is_favourites, load_favourites
from evolve.config.files import config_as_written
from evolve.config.schema import Search
from evolve.config.settings import assignments
from evolve.errors import RunError
from evolve.genome import tree_of
from evolve.judge import VERSION
from evolve.judge.metrics import METRICS
from evolve.novelty.library import files_in
from evolve.output.folder import CONFIG, DATABASE
from evolve.output.judges import judge_of
from evolve.output.store import Store
from evolve.plug_ins import identity
from evolve.plug_ins.kinds import PlugIn
from evolve.run.seed_choice import shipped_seeds
from evolve.run.seeds import Seed, read_seeds

FREE_KEYS = {"offspring", "stop", "workers", "scheduler"}
"""They say how far a run goes and where, and have no effect on any candidate."""
_PATH_KEYS = {"seed_games", "defines", "known_games", "plug_ins"}
"""Folders get moved, so what they name is compared instead."""
_SEARCH_KEYS = {"descriptors", "objectives", "shortlist"}
"""Their defaults go with the judge, as do those of its own tables."""


def config_and_seeds(path: Path, settings: Settings, passed: Sequence[str] = ()) -> tuple[Config, list[Seed]]:
    """If this is a run's own config, and files that it names have gone, the seeds come from the run's store."""
    if is_favourites(path):
        config, texts = load_favourites(path, settings, passed)
        return config, read_seeds(config, texts)
    config, folder = config_as_written(path, settings, passed), path.parent
    is_whole = all(os.path.lexists(folder / file) for file in (*config.seed_games, *config.defines))
    if path.name == CONFIG and (folder / DATABASE).is_file() and not is_whole:
        with Store.open(folder / DATABASE) as store:
            started, measured = stored_config(store, folder), store.seeds()
        if started.seed_games == config.seed_games and len(measured) == len(config.seed_games):
            return config, [Seed(seed.label, seed.text) for seed in measured]
    config = load_config(path, settings, passed)
    if not config.seed_games:
        config = config.model_copy(update={"seed_games": shipped_seeds(config)})
    return config, read_seeds(config)


def stored_config(store: Store, folder: Path) -> Config:
    try:
        return Config.model_validate(tomllib.loads(store.meta()["config"]))
    except (KeyError, tomllib.TOMLDecodeError, ValidationError):
        raise RunError(
            f"{folder / DATABASE} has no config that this ludogen can read. Use the version that made the run."
        ) from None


def require_same_run(
    folder: Path,
    store: Store,
    config: Config,
    seeds: Sequence[Seed],
    plug_ins: Sequence[PlugIn],
    version: str,
) -> None:
    """Names each way in which what is asked for now differs from what the stored run was started with."""
    started, meta = stored_config(store, folder), store.meta()
    if (judge := judge_of(store)) > VERSION:
        raise RunError(
            f"cannot resume {folder}, which was scored by a later judge ({judge}): upgrade ludogen."
        )
    before, now = (
        dict(assignments(each.model_dump(exclude=FREE_KEYS | _PATH_KEYS))) for each in (started, config)
    )
    before |= dict.fromkeys(key for key in now if key.startswith("variation.weights.") and key not in before)
    described = identity.describe(plug_ins)
    if judge < VERSION:
        # All is about to be judged again, so what the config leaves to the defaults may follow them.
        stored = dict(assignments(tomllib.loads(meta["config"])))
        free = _left_to_the_judge(config) | (_keys_of_the_judge(config).keys() - stored.keys())
        before = {key: value for key, value in before.items() if key not in free}
        # A user's metrics may need mending or renaming to suit the new judge, but none may be forgotten.
        in_plug_ins = identity.missing(meta, described, excused=METRICS)
    else:
        in_plug_ins = identity.differences(meta, described, mended=[meta.get("faulty", "")])
    found = [
        *identity.changes(before, now),
        *_in_seeds(started, store.seeds(), config, seeds, is_upgraded=meta.get("ludogen") != version),
        *_in_known_games(started, config),
        *in_plug_ins,
    ]
    if found:
        remedy = (
            f"To go on as the run was started, give {folder / CONFIG} as the config, or undo those changes. "
            "To start afresh with them, give --out a new folder."
        )
        raise RunError(
            "\n  ".join([f"cannot resume {folder}, which was started otherwise:", *found]) + f"\n{remedy}"
        )


def new_defaults(store: Store, config: Config) -> list[str]:
    """The keys of an earlier judge's run that now have other values."""
    stored = dict(assignments(tomllib.loads(store.meta()["config"])))
    return [key for key, value in _keys_of_the_judge(config).items() if stored.get(key, value) != value]


def _left_to_the_judge(config: Config) -> set[str]:
    search = Search.model_validate({"algorithm": config.search.algorithm})
    defaults = _keys_of_the_judge(
        Config(seed_games=config.seed_games, search=search, plug_ins=config.plug_ins)
    )
    return {key for key, value in _keys_of_the_judge(config).items() if value == defaults[key]}


def _keys_of_the_judge(config: Config) -> dict[str, object]:
    tables = config.judging.model_dump() | {"search": config.search.model_dump(include=_SEARCH_KEYS)}
    return dict(assignments(tables))


def other_versions(before: Mapping[str, str], versions: Mapping[str, str]) -> list[str]:
    return [
        f"{package} {before.get(package)} (this is {now})"
        for package, now in versions.items()
        if before.get(package, now) != now
    ]


def note_mending(store: Store, described: Mapping[str, str], warn: Callable[[str], None]) -> None:
    """The plug-in whose fault stopped a run may have other code when the run goes on."""
    meta = store.meta()
    if (name := meta.get("faulty")) and any(identity.differences(meta, described)):
        warn(
            f"the plug-in {name} has changed since it failed. The run's {store.count()} records are kept, "
            "but a repeat of the run may differ from them."
        )
        mended = json.loads(meta.get("mended", "[]"))
        store.set_meta(mended=json.dumps([*mended, {"candidate": store.count(), "plug_in": name}]))


def note_versions(store: Store, versions: Mapping[str, str], warn: Callable[[str], None]) -> None:
    meta = store.meta()
    resumed = json.loads(meta.get("resumed", "[]"))
    if changes := other_versions(resumed[-1] if resumed else meta, versions):
        warn(
            f"the run was made with {' and '.join(changes)}. Its {store.count()} records are kept, "
            "but what follows may differ from what the same versions would give."
        )
        store.set_meta(resumed=json.dumps([*resumed, {"candidate": store.count(), **versions}]))


def _in_seeds(
    old: Config, measured: Sequence[Candidate], new: Config, seeds: Sequence[Seed], is_upgraded: bool
) -> Iterator[str]:
    """Nothing stored depends on the rules of a seed that is not yet measured."""
    # This kind of path splits at either slash.
    before, now = ([PureWindowsPath(file).name for file in each.seed_games] for each in (old, new))
    if len(before) != len(now):
        yield f"seed_games had {len(before)} games, and now has {len(now)}"
        yield from (f"seed_games has lost {name}" for name in before if name not in now)
        yield from (f"seed_games has gained {name}" for name in now if name not in before)
        return
    for stored, seed, file in zip(measured, seeds, new.seed_games, strict=False):
        if stored.name != seed.name:
            yield f'seed game {stored.number + 1} was "{stored.name}", and is now "{seed.name}" ({file})'
        elif stored.text != seed.text and not (is_upgraded and _play_alike(stored.text, seed.text)):
            yield f'the rules of the seed game "{seed.name}" have changed ({file})'


def _in_known_games(old: Config, new: Config) -> Iterator[str]:
    """The run goes on with the games that it has stored, so it cannot take up others."""
    before, now = ({PureWindowsPath(path).name for path in each.known_games} for each in (old, new))
    yield from (f"known_games has lost {name}" for name in sorted(before - now))
    yield from (f"known_games has gained {name}" for name in sorted(now - before))
    for was, given in product(map(Path, old.known_games), map(Path, new.known_games)):
        # Every run's output is called "games". A folder that has moved, or been copied, is the same one.
        is_other = (
            was.name == given.name and str(given) not in old.known_games and str(was) not in new.known_games
        )
        if is_other and was.is_dir() and given.is_dir() and _names_in(was) != _names_in(given):
            yield f"known_games had {was}, and now has {given}"


def _names_in(folder: Path) -> set[str]:
    return {file.name for file in files_in(folder, ".lud")}


def _play_alike(one: str, other: str) -> bool:
    """Another version may expand a built-in define, or print the same rules, otherwise."""
    try:
        return ludemes.contrast(tree_of(one), tree_of(other)) is None
    except (ludemes.LudemeError, PlayError):
        return False

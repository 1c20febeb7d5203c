"""Finding the plug-ins that a config names. This runs the user's code, so nothing that reads a run may use it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from evolve.errors import RunError, cause_of
from evolve.plug_ins.kinds import PlugIn
from evolve.plug_ins.sources import PLUG_INS, Source, file_of, source_of
from evolve.workers.pickling import is_own
from ludemes.errors import did_you_mean


class Loaded(NamedTuple):
    plug_in: PlugIn
    source: Source


def load(
    entries: Sequence[str], base: Path, given: Sequence[PlugIn], missing: Callable[[str], None]
) -> list[Loaded]:
    """Those that the entries of `plug_ins` name, with files relative to `base`, and then the others of `given`.

    One that is given from Python stands in for the config's of the same name. An entry that is only a name has to
    be among those, or `missing` hears of it.
    """
    passed = [Loaded(each, source_of(each)) for each in given]
    modules: dict[str, ModuleType] = {}
    named: list[Loaded] = []
    for entry in dict.fromkeys(entries):
        place, _, variable = entry.rpartition(":")
        if not place:
            found = next((each for each in passed if each.plug_in.name == entry), None)
        elif not (found := next((each for each in passed if each.source.is_at(place, variable)), None)):
            modules[place] = modules.get(place) or module_of(entry, base, "plug_ins")
            found = _plug_in_of(entry, modules[place])
            found = next((each for each in passed if each.plug_in.name == found.plug_in.name), found)
        if found:
            named.append(found)
        else:
            missing(entry)
    return list({id(each.plug_in): each for each in (*named, *passed)}.values())


def module_of(entry: str, base: Path, asker: str) -> ModuleType:
    """Runs the file or module of an entry such as "mine.py:name". A complaint starts with `asker`."""
    place = entry.rpartition(":")[0]
    is_file = place.endswith(".py")
    file = base / os.path.expanduser(place)  # noqa: PTH111, as Path's raises for an unknown user
    if is_file and not os.path.isfile(file):  # noqa: PTH113, as Path's raises for a name that is too long
        raise RunError(f'{asker}: "{place}" does not exist, looking from {base}: correct the path.')
    # A run's folder has its copy of a package among its other plug-ins.
    home = base / PLUG_INS if (base / PLUG_INS / place.partition(".")[0]).is_dir() else base
    try:
        with _importing_from(file.resolve().parent if is_file else home.resolve()):
            return _run(file.resolve()) if is_file else import_module(place)
    except (Exception, SystemExit) as error:
        raise RunError(f'{asker}: "{entry}" cannot be loaded: {cause_of(error)}') from error


def _run(file: Path) -> ModuleType:
    """Not under the file's own name, which may be that of a standard module."""
    module = ModuleType(f"plug_in_{file.stem.replace('.', '_')}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module  # A dataclass looks for its module there.
    try:
        exec(compile(file.read_bytes(), str(file), "exec", dont_inherit=True), vars(module))
    finally:
        del sys.modules[module.__name__]
    return module


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """As for a script. What comes from there is then forgotten, since another config may have modules so named."""
    before, path = set(sys.modules), sys.path[:]
    sys.path.insert(0, str(folder))
    invalidate_caches()
    try:
        yield
    finally:
        for name in [name for name in sys.modules.keys() - before if is_own(name)]:
            home = folder / name.partition(".")[0]
            if (file := file_of(sys.modules[name])) and (
                home in file.parents or home == file.with_suffix("")
            ):
                del sys.modules[name]
        sys.path[:] = path


def _plug_in_of(entry: str, module: ModuleType) -> Loaded:
    place, _, variable = entry.rpartition(":")
    if not hasattr(module, variable):
        others = [name for name, value in vars(module).items() if isinstance(value, PlugIn)]
        hint = did_you_mean(variable, others) or f"its plug-ins are {', '.join(others) or 'none'}."
        raise RunError(f'plug_ins: {place} has nothing called "{variable}": {hint}')
    if not isinstance(value := getattr(module, variable), PlugIn):
        raise RunError(
            f'plug_ins: "{entry}" is a {type(value).__name__}. Name a variable that holds an evolve.Metric, '
            "Operator, Descriptor or Algorithm."
        )
    return Loaded(value, Source.of_module(module, variable))

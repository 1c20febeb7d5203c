"""The source of a plug-in, which a run keeps so that its folder is enough to repeat it."""

from __future__ import annotations

import ast
import inspect
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path, PureWindowsPath
from types import ModuleType
from typing import Self

from evolve.plug_ins.kinds import PlugIn, function_of
from evolve.saving import write_whole
from evolve.workers.pickling import is_own

PLUG_INS = "plug-ins"
"""Their place in a run's folder."""
_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")


@dataclass(frozen=True)
class Source:
    files: Mapping[str, bytes] = field(default_factory=dict)
    """By their paths from the folder that imports start in."""
    place: str = ""
    """The one of those files, or else the module, that makes the plug-in."""
    variable: str = ""
    """Empty if a config cannot name it, as when a function or a notebook made it."""

    @classmethod
    def of_module(cls, module: ModuleType, variable: str) -> Self:
        name, file = module.__name__, file_of(module)
        if not file or not file.is_file():
            return cls({}, name, variable)
        if not is_own(name):
            return cls({file.name: file.read_bytes()}, name, variable)
        if package := module.__package__:
            root = file.parents[package.count(".") + 1]
            return cls(_with_imports(file, root), getattr(module.__spec__, "name", name), variable)
        return cls(_with_imports(file, file.parent), file.name, variable if file.suffix == ".py" else "")

    def is_at(self, place: str, variable: str) -> bool:
        # This kind of path splits at either slash.
        return (self.place, self.variable) == (PureWindowsPath(place).name, variable)


def file_of(module: ModuleType | None) -> Path | None:
    file = getattr(module, "__file__", None)
    return Path(file).resolve() if file else None


def source_of(plug_in: PlugIn) -> Source:
    """For one that was passed from Python."""
    function = function_of(plug_in)
    while isinstance(function, partial):
        function = function.func
    home = sys.modules.get(getattr(function, "__module__", None) or "")
    for module in filter(None, (home, sys.modules.get("__main__"))):
        for variable in (name for name, value in vars(module).items() if value is plug_in):
            if _is_made_by_import(module, variable):
                return Source.of_module(module, variable)
    if home and is_own(home.__name__) and (source := Source.of_module(home, "")).files:
        return source
    with suppress(OSError, TypeError):  # Only a notebook remembers what was typed.
        code = function if inspect.isroutine(function) or inspect.isclass(function) else type(function)
        return Source({f"{plug_in.name}.txt": inspect.getsource(code).encode()})
    return Source()


def keep_sources(folder: Path, sources: Mapping[str, Source], stored: int) -> list[str]:
    """Writes them into a run's folder, and gives the entry of `plug_ins` that finds each from there.

    A file that has changed since the run's `stored` candidates were made is kept beside the new one.
    """
    homes: dict[str, dict[str, bytes]] = {}
    entries = []
    for name, source in sources.items():
        # Two plug-ins may come from different files of one name.
        for number in count(1):
            files = homes.setdefault(home := PLUG_INS if number == 1 else f"{PLUG_INS}/{number}", {})
            if all(files.get(path, text) == text for path, text in source.files.items()):
                break
        files.update(source.files)
        place = f"{home}/{source.place}" if source.place in source.files else source.place
        entries.append(f"{place}:{source.variable}" if source.variable else name)
    for home, files in homes.items():
        for path, text in files.items():
            _keep(folder / home / path, text, stored)
    return entries


def _keep(file: Path, text: bytes, stored: int) -> None:
    if file.exists():
        if (old := file.read_bytes()) == text:
            return
        if not (earlier := file.with_name(f"{file.name}.before-{stored}")).exists():
            write_whole(earlier, old)
    file.parent.mkdir(parents=True, exist_ok=True)
    write_whole(file, text)


def _with_imports(file: Path, root: Path) -> dict[str, bytes]:
    """A file, and those of the user's under the same folder that it imports at any remove."""
    files, waiting = {}, [file]
    while waiting:
        path = (file := waiting.pop()).relative_to(root)
        if path.as_posix() not in files and file.is_file():
            files[path.as_posix()] = file.read_bytes()
            waiting += [root / package / "__init__.py" for package in path.parents[:-1]]
            for parts in _imports(file, path.parent.parts):
                if parts and is_own(parts[0]):
                    waiting += [root / f"{'/'.join(parts)}.py", root.joinpath(*parts, "__init__.py")]
    return files


def _imports(file: Path, package: Sequence[str]) -> list[list[str]]:
    """Each dotted name that may be a module."""
    found = []
    for node in ast.walk(_syntax(file)):
        if isinstance(node, ast.Import):
            found += [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else ()
            module = [*start, *filter(None, (node.module or "").split("."))]
            found += [module, *([*module, alias.name] for alias in node.names)]
    return found


def _is_made_by_import(module: ModuleType, variable: str) -> bool:
    """Whether running the module's file would make the variable, and would not start the run as well."""
    if not (file := file_of(module)):
        return False
    body = _syntax(file).body
    guards = [node for node in body if isinstance(node, ast.If) and ast.unparse(node.test) in _GUARDS]
    running = [
        each.lineno
        for each in inspect.stack(0)
        if each.frame.f_globals is vars(module) and each.function == "<module>"
    ]
    if not all(any(node.lineno <= line <= (node.end_lineno or 0) for node in guards) for line in running):
        return False
    setters = [node for node in body if variable in _names_set(node)]
    return bool(setters) and not any(node in guards for node in setters)


def _names_set(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return set()
    nodes = list(ast.walk(statement))
    assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return assigned | {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}


def _syntax(file: Path) -> ast.Module:
    with suppress(OSError, SyntaxError, ValueError):
        return ast.parse(file.read_bytes())
    return ast.Module([], [])

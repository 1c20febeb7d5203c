"""`ludogen reconstruct` as a function."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from contextlib import nullcontext
from os import PathLike
from pathlib import Path

from evolve.errors import RunError
from evolve.reconstruction.files import claimed, write_files
from evolve.reconstruction.library import Library, read_library
from evolve.reconstruction.problem import BUDGET, Problem
from evolve.reconstruction.results import Reconstruction
from evolve.workers.child import collecting_seldom
from evolve.workers.local import ThisProcess, Workers
from ludemes.completion import read_partial
from ludemes.errors import as_path, strings
from ludemes.syntax import library_paths

File = str | PathLike[str]


def reconstruct(
    partial: File,
    out: File | None = None,
    *,
    evidence: File | None = None,
    library: File | None = None,
    defines: File | Iterable[File] = (),
    options: str | Iterable[str] = (),
    ruleset: str | None = None,
    seed: int = 0,
    budget: int = BUDGET,
    enough: int | None = None,
    workers: int = 1,
) -> Reconstruction:
    """Completes a description that has holes. The arguments are the command's; files are written only to `out`."""
    for name, count in (("budget", budget), ("enough", enough), ("workers", workers)):
        if count is not None and operator.index(count) < 1:
            raise RunError(f"{name} must be at least 1, not {count}.")
    defines = library_paths(defines)
    incomplete = read_partial(
        partial, strings(options, 'options such as ["Board Size/7x7"]'), ruleset, defines
    )
    problem = Problem.of(
        incomplete, None if evidence is None else as_path(evidence, "the path of an evidence file")
    )
    with (
        nullcontext() if out is None else claimed(as_path(out, "the path of a folder")),
        Workers(workers) if workers > 1 else ThisProcess() as pool,
        collecting_seldom(),
    ):
        games = Library(())
        if library is not None or not all(gap.choices for gap in incomplete.gaps):
            games = read_library(
                None if library is None else as_path(library, "the path of a folder of games"),
                defines,
                pool.submit,
            )
        result = problem.solve(games, pool.submit, operator.index(seed), budget, enough)
        if out is not None:
            write_files(Path(out), result, problem.evidence)
    return result

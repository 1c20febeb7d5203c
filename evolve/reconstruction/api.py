"""`ludogen reconstruct` as a function."""

from __future__ import annotations

import operator
from contextlib import nullcontext
from pathlib import Path

from evolve.errors import RunError
from evolve.output.folder import claimed_afresh
from evolve.pages import page_writer
from evolve.reconstruction.files import write_files
from evolve.reconstruction.library import Library, read_library
from evolve.reconstruction.problem import BUDGET, Problem
from evolve.reconstruction.results import Reconstruction
from evolve.workers.child import collecting_seldom
from evolve.workers.local import ThisProcess, Workers
from ludemes.completion import read_partial
from ludemes.errors import as_path, strings
from ludemes.syntax import Defines, Options, PathLike, library_paths


def reconstruct(
    partial: PathLike,
    out: PathLike | None = None,
    *,
    evidence: PathLike | None = None,
    library: PathLike | None = None,
    defines: Defines = (),
    options: Options = (),
    ruleset: str | None = None,
    seed: int = 0,
    budget: int = BUDGET,
    enough: int | None = None,
    workers: int = 1,
) -> Reconstruction:
    """Completes a description that has holes, with parts of other games, and ranks the playable completions.

    Args:
        partial: A `.lud` file with holes, such as `[#]`, `[a | b]` or `[3..5]`.
        out: A folder for the games, results.csv and report.html. Without it, nothing is written.
        evidence: What the sources support or exclude. By default, `NAME.evidence.toml` beside the file, if any.
        library: A folder of games that lend their parts. By default, the seeds.
        defines: As for `ludemes.read`. They serve the library too.
        options: As for `ludemes.read`.
        ruleset: The rules to complete. By default, the first ruleset or option that has holes.
        seed: It fixes the result, with any number of workers.
        budget: How many completions to compile and play, 120 by default.
        enough: Stops the search once this many are playable.
        workers: How many processes play. One means this process.

    Returns:
        The `completions`, best first, and the `holes` with the odds of their alternatives.

    Raises:
        LudemeError: If the description is faulty, or has no holes.
        RunError: If a count, the evidence, the library or the output folder cannot be used.

    Examples:
        >>> import evolve
        >>> from pathlib import Path
        >>> squava = Path("seeds/squava.lud").read_text()
        >>> _ = Path("holed.lud").write_text(squava.replace("(square 5)", "(square [2 | 5])"))
        >>> [each.fillings[0].text for each in evolve.reconstruct("holed.lud").completions]
        ['5']
    """
    for name, count in (("budget", budget), ("enough", enough), ("workers", workers)):
        if count is not None and operator.index(count) < 1:
            raise RunError(f"{name} must be at least 1, not {count}.")
    defines = library_paths(defines)
    options = strings(options, 'options such as ["Board Size/7x7"]')
    incomplete = read_partial(partial, options, ruleset, defines)
    problem = Problem(incomplete, _path(evidence, "the path of an evidence file"))
    lenders, folder = _path(library, "the path of a folder of games"), _path(out, "the path of a folder")
    write_report = page_writer("reconstruction") if folder else None
    with (
        claimed_afresh(folder) if folder else nullcontext(),
        Workers(workers) if workers > 1 else ThisProcess() as pool,
        collecting_seldom(),
    ):
        is_needed = lenders or not all(gap.choices for gap in incomplete.gaps)
        games = read_library(lenders, defines, pool.submit) if is_needed else Library(())
        result = problem.solve(games, pool.submit, operator.index(seed), budget, enough)
        if folder and write_report:
            write_files(folder, result)
            write_report(folder, result, problem.evidence)
    return result


def _path(given: PathLike | None, wanted: str) -> Path | None:
    return None if given is None else as_path(given, wanted)

"""`ludogen evolve`, and `ludogen report`, which repeats its last step."""

from __future__ import annotations

from pathlib import Path

import click

from ludogen.cli import errors, flags
from ludogen.terminal.streams import command_line, complain, say


@click.command(cls=flags.Command)
@click.argument(
    "file",
    type=flags.PATH,
    metavar="CONFIG",
    help="A TOML file that describes the run, or the favourites.json that a report exports.",
)
@click.option("--out", type=flags.PATH, metavar="DIR", help="By default, a new folder beside the config.")
@click.option("--resume", is_flag=True, help="Go on with the run in --out, or extend it.")
@click.option("--seed", type=int, metavar="N", help="The random seed, which fixes the results.")
@flags.workers
@click.option("--scheduler", metavar="ADDRESS", help="Send the work to this Dask scheduler.")
@flags.settings
@errors.heeding_sigterm()
def evolve(file: Path, out: Path | None, resume: bool, settings: tuple[str, ...], **keys: object) -> None:
    """Breed and playtest new games from seed games."""
    from evolve.errors import PlugInError, WriteError
    from evolve.output.folder import claim, claim_beside
    from evolve.run.planning import plan_for
    from evolve.run.runner import worker_count, writing
    from evolve.run.stopping import Ending
    from ludogen.report import write_report
    from ludogen.terminal.progress import plain_console, run_in_view, tracking, warn

    if resume and not out:
        raise click.UsageError("--resume needs --out DIR, the folder of the run to go on with.")
    # Each of the other flags sets the config key of its name.
    given = [(key, value) for key, value in keys.items() if value is not None]
    plan = plan_for(file, [*settings, *(f"{key}={value}" for key, value in given)], (), resume, warn)
    for warning in filter(None, (seed.warning for seed in plan.seeds)):
        complain(warning)
    try:
        with writing(out or file.parent):
            folder = claim(out) if out else claim_beside(file)
    except WriteError as error:
        raise WriteError(f"{error} Give --out a writable folder with room.") from None

    words = ["ludogen", "evolve", flags.path_argument(file), "--out", flags.path_argument(folder)]
    for key, value in [*given, *(("set", each) for each in settings)]:
        words += [f"--{key}", str(value)]
    to_resume, console = command_line(*words, "--resume"), plain_console()
    try:
        ending = run_in_view(plan, folder, resume, console)
        with writing(folder), tracking(console) as track:
            page = write_report(folder, worker_count(plan.config), track)
    except KeyboardInterrupt:
        say(f"For a report, run: {command_line('ludogen', 'report', flags.path_argument(folder))}")
        say(f"To resume, run: {to_resume}")
        raise
    except PlugInError as error:
        raise PlugInError(
            f"{error}\nThe run's records are safe. Mend the plug-in, and then run: {to_resume}"
        ) from None
    except WriteError as error:
        raise WriteError(f"{error} Its records are safe. Mend the cause, and then run: {to_resume}") from None
    say(f"Open {page} in a browser for the report.")
    if ending is Ending.TIME:
        say(f"To resume, run: {to_resume}")


@click.command(cls=flags.Command)
@click.argument("folder", type=flags.PATH, metavar="DIR", help="The output folder of a run.")
def report(folder: Path) -> None:
    """Write a run's report.html again, even while the run is going."""
    from engine.cores import core_count
    from ludogen.report import write_report
    from ludogen.terminal.progress import plain_console, tracking

    with errors.reading_run(folder), errors.writing(f"the report in {folder}"):
        with tracking(plain_console(stderr=True)) as track:
            page = write_report(folder, core_count(), track)
    say(f"Wrote {page} ({page.stat().st_size / 1e6:.1f} MB). Open it in a browser.")

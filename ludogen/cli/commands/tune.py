"""`ludogen tune`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ludogen.cli import flags
from ludogen.cli.errors import heeding_sigterm
from ludogen.terminal.streams import complain, say

if TYPE_CHECKING:
    from evolve.candidates import Candidate


@click.command(cls=flags.Command)
@flags.game
@click.option("--out", type=flags.PATH, metavar="DIR", help="By default, a new folder here: NAME-tuned-001.")
@click.option("--resume", is_flag=True, help="Go on with the tuning in --out.")
@click.option(
    "--tries", type=click.IntRange(2, 10_000), default=40, metavar="N", help="Versions to playtest."
)
@click.option(
    "--sites",
    type=click.IntRange(1, 2000),
    nargs=2,
    default=(9, 170),
    metavar="MIN MAX",
    help="The sizes that a changed board may have.",
)
@flags.seed
@flags.workers
@flags.judging
@flags.reader
@heeding_sigterm()
def tune(
    file: str,
    out: Path | None,
    resume: bool,
    tries: int,
    sites: tuple[int, int],
    seed: int,
    workers: int | None,
    config: Path | None,
    settings: tuple[str, ...],
    reader: flags.GameReader,
) -> None:
    """Try a game with other boards, numbers, komi, swap rule and options."""
    from engine.cores import core_count
    from evolve.config import load_judging
    from evolve.genome import canonical
    from evolve.output.folder import TUNING_DATABASE, claim, numbered_folder
    from evolve.run.runner import writing
    from evolve.tuning import run
    from evolve.tuning.findings import best_versions, in_words
    from evolve.tuning.search import TuningTask
    from evolve.workers.local import Workers
    from ludogen.tuning.document import write_page

    if resume and not out:
        raise click.UsageError("--resume needs --out DIR, the folder of the tuning to go on with.")
    if sites[0] > sites[1]:
        raise click.UsageError(f"--sites has the larger number first: write --sites {sites[1]} {sites[0]}")
    judging, reader = load_judging(config, settings), reader.with_defines_of(config)
    _, rules = reader.read_for_two(file, "tuned")
    options = _under_other_options(file, reader)
    task = TuningTask(
        rules.name, canonical(rules), judging, seed, tries, range(sites[0], sites[1] + 1), options
    )
    with writing(out or Path()):
        folder = claim(out or numbered_folder(Path(), f"{Path(file).stem}-tuned"), TUNING_DATABASE)
    try:
        with Workers(workers or core_count()) as pool:
            tried = run.tune(task, folder, resume, pool.submit, _progress(task.text, tries), complain)
        with writing(folder):
            page = write_page(folder, tried)
    except KeyboardInterrupt:
        say(f"To resume, run the same command with: --out {flags.path_argument(folder)} --resume")
        raise
    say(
        "\n".join(
            ["", *in_words(tried), *(f"Wrote {folder / run.file_of(each)}" for each in best_versions(tried))]
        )
    )
    say(f"Open {page} in a browser for the trade-offs.")


def _under_other_options(file: str, reader: flags.GameReader) -> dict[str, str]:
    """The game's text with each item of its options, but for those that the command line has settled."""
    from evolve.genome import canonical
    from ludemes.syntax import option_names

    settled, texts = {name.partition("/")[0] for name in reader.options}, {}
    for name in (name for name in option_names(file) if name.partition("/")[0] not in settled):
        try:
            texts[name] = canonical(
                reader._replace(options=(*reader.options, name)).read_for_two(file, "tuned")[1]
            )
        except click.ClickException as error:
            complain(f'warning: the option "{name}" is not tried: {error.message}')
    return texts


def _progress(original: str, tries: int) -> Callable[[Candidate], None]:
    from evolve.tuning.search import is_final
    from evolve.tuning.versions import changes_of

    def show(version: Candidate) -> None:
        verdict = version.verdict
        count = "final" if is_final(version) else f"{version.number + 1}/{tries}"
        outcome = verdict.reason or f"viable, {verdict.fitness:.2f}"
        say(f"{count:>7}  {outcome:16}{'; '.join(changes_of(original, version)) or 'as it stands'}")

    return show

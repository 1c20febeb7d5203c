"""`ludogen analyse`."""

from __future__ import annotations

import json
from pathlib import Path

import click

from ludogen.cli import flags
from ludogen.cli.errors import using_game, writing
from ludogen.terminal.activity import activity
from ludogen.terminal.streams import complain, say

MOST_GAMES = 12


@click.command(cls=flags.Command)
@flags.games
@click.option("-o", "--out", type=flags.PATH, metavar="FILE", help="The page; by default NAME-analysis.html.")
@flags.force
@click.option(
    "--json", "as_json", is_flag=True, help="Print the findings as JSON, and write a page only with -o."
)
@click.option(
    "--known-games",
    type=flags.FILE,
    multiple=True,
    help="More games to compare with: a folder, or Ludii.jar.",
)
@flags.seed
@flags.workers
@flags.judging
@flags.reader
def analyse(
    files: tuple[str, ...],
    out: Path | None,
    force: bool,
    as_json: bool,
    known_games: tuple[str, ...],
    seed: int,
    workers: int | None,
    config: Path | None,
    settings: tuple[str, ...],
    reader: flags.GameReader,
) -> None:
    """Study games in depth, and write a page about them."""
    from engine.cores import core_count
    from evolve.analysis import studies
    from evolve.analysis.subject import Subject
    from evolve.config import load_judging
    from evolve.genome import canonical
    from evolve.run.known_games import read_library
    from evolve.saving import MARKUP_COMMENT, require_replaceable, save_output
    from evolve.workers.local import Workers
    from ludogen.analysis.document import page_of, record_of

    if len(files) > MOST_GAMES:
        raise click.UsageError(
            f"{len(files)} games are given, and the limit is {MOST_GAMES}\nuse `ludogen measure` for many"
        )
    judging, reader = load_judging(config, settings), reader.with_defines_of(config)
    trees, games = zip(*(reader.read_for_two(file, "analysed") for file in files), strict=True)
    if out is None and not as_json:
        out = Path(f"{Path(files[0]).stem}{'-and-others' * (len(files) > 1)}-analysis.html")
    if out is not None:
        flags.require_suffix(out, "the page is HTML", ".html", ".htm")
        with writing(out):
            require_replaceable(out, MARKUP_COMMENT, force)
    subjects = [Subject(rules.name, canonical(rules), seed, judging) for rules in games]
    with Workers(workers or core_count()) as pool, activity("Analysing", hidden=as_json) as show:
        library = read_library(known_games, reader.defines, True, pool.submit, complain)
        analyses = studies.analyse(subjects, library, pool.submit, show)
    records = list(map(record_of, files, subjects, analyses))
    if as_json:
        print(json.dumps(records if len(records) > 1 else records[0], indent=2))
    else:
        say(
            "\n\n".join(
                "\n".join([*each["verdict"], *(flaw["evidence"] for flaw in each["flaws"])])
                for each in records
            )
        )
    if out is not None:
        with using_game(files[0]), writing(out):
            save_output(out, page_of(records, trees, games, analyses), MARKUP_COMMENT, force)
        (complain if as_json else say)(f"Open {out} in a browser for the whole analysis.")

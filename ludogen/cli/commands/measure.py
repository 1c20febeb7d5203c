"""`ludogen measure`."""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ludogen.cli import flags
from ludogen.cli.agents import is_own, own_agent
from ludogen.cli.errors import each_file
from ludogen.terminal.streams import complain, say

if TYPE_CHECKING:
    from engine import Game
    from evolve import Verdict


@click.command(cls=flags.Command)
@flags.games
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, with an object a file.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a table for a spreadsheet, with a row a file.")
@click.option(
    "--agent", metavar="FILE.py:NAME", help="An agent of your own, for self-play and against a random player."
)
@flags.seed
@flags.workers
@flags.judging
@flags.reader
def measure(
    files: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
    agent: str | None,
    seed: int,
    workers: int | None,
    config: Path | None,
    settings: tuple[str, ...],
    reader: flags.GameReader,
) -> int:
    """Playtest games and report their fitness."""
    import ludemes
    from engine.cores import core_count
    from evolve.judge.verdict import Rejection, Verdict
    from evolve.output.formats import csv_text
    from evolve.run.measuring import Measuring
    from evolve.run.seeds import single_game
    from ludogen.terminal.verdicts import describe, playtests_in_view, ranking

    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, and not both")
    if agent is not None and not is_own(agent):
        raise click.UsageError(f"--agent takes one of your own, such as mine.py:Greedy, and not {agent!r}")
    measuring = Measuring.as_configured(
        config,
        settings,
        seed,
        warn=lambda words: complain(f"warning: {words}"),
        agent=own_agent(agent) if agent else None,
    )
    reader, is_data = reader.with_defines_of(config), as_json or as_csv
    trees: dict[str, ludemes.Tree] = {}
    names: dict[str, str] = {}
    verdicts: dict[str, Verdict] = {}
    flaws: dict[str, list[dict[str, object]]] = {}

    def read(file: str) -> None:
        rules = single_game(tree := reader.read(file), "measured")
        ludemes.load(rules).close()  # A worker could not show the line at fault.
        trees[file], names[file] = tree, rules.name

    def judge(file: str) -> None:
        verdict = verdicts[file] = verdict_of(file)
        if verdict.reason is Rejection.CRASHED:
            raise click.ClickException(f"its playtest failed: {verdict.detail}")
        with ludemes.load(trees[file]) as game:
            flaws[file] = _flaws(verdict, game)
            if not is_data:
                say(describe(file, verdict, game, reader.arguments(file)))

    faults = each_file(dict.fromkeys(files), read)
    with playtests_in_view(trees, measuring, workers or core_count(), hidden=is_data) as verdict_of:
        faults |= each_file(trees, judge)
    for file, fault in faults.items():
        if isinstance(fault, ludemes.LudemeError):
            verdicts[file] = Verdict.unusable(fault)
        verdicts.setdefault(file, Verdict(Rejection.CRASHED, repr(fault)))
    if as_json:
        records = [
            _record(file, names.get(file), verdicts[file], measuring.metric_names)
            | {"flaws": flaws.get(file, [])}
            for file in files
        ]
        print(json.dumps(records, indent=2))
    elif as_csv:
        rows = [measuring.row(file, names.get(file), verdicts[file]) for file in files]
        say(csv_text(rows[0], (row.values() for row in rows)).rstrip("\n"))
    elif len(trees) > 1:
        say(ranking(verdicts, [metric.name for metric in measuring.metrics]))
    return int(bool(faults))


def _record(file: str, name: str | None, verdict: Verdict, metrics: list[str]) -> dict[str, object]:
    return {
        "file": file,
        "name": name,
        "fitness": verdict.fitness,
        "viable": verdict.viable,
        "reason": verdict.reason,
        "detail": verdict.detail or None,
        **{metric: verdict.metrics.get(metric) for metric in metrics},
        "stage": verdict.stage,
        "player": verdict.player or None,
        "flaws": [],
        "intervals": {
            name: {"low": estimate.low, "high": estimate.high, "games": estimate.games}
            for name, estimate in verdict.estimates.items()
            if estimate.games
        },
    }


def _flaws(verdict: Verdict, game: Game) -> list[dict[str, object]]:
    from ludogen.terminal.replay import move_names

    return [asdict(flaw) | {"moves": move_names(game, flaw.start, flaw.choices)} for flaw in verdict.flaws]

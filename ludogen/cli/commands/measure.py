"""`ludogen measure`."""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ludogen.cli import flags
from ludogen.cli.errors import each_file
from ludogen.terminal.streams import say

if TYPE_CHECKING:
    from engine import Game
    from evolve import Verdict


@click.command(cls=flags.Command)
@flags.games
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, with an object a file.")
@flags.seed
@flags.judging
@flags.reader
def measure(
    files: tuple[str, ...],
    as_json: bool,
    seed: int,
    config: Path | None,
    settings: tuple[str, ...],
    reader: flags.GameReader,
) -> int:
    """Playtest games and report their fitness."""
    import ludemes
    from evolve.config import load_judging
    from evolve.judge import final
    from evolve.judge.verdict import Rejection, Verdict
    from evolve.run.seeds import single_game
    from ludogen.terminal.verdicts import describe, playtest_in_view

    standard = load_judging(config, settings).standard()
    reader = reader.with_defines_of(config)
    records: dict[str, dict[str, object]] = {}

    def judge(file: str) -> None:
        rules = single_game(reader.read(file), "measured")
        with playtest_in_view(file, hidden=as_json) as progress:
            verdict = final.measure(rules, seed, standard, progress)
        with ludemes.load(rules) as game:
            if as_json:
                records[file] = _record(file, rules.name, verdict) | {"flaws": _flaws(verdict, game)}
            else:
                say(describe(file, verdict, game, reader.arguments(file)))

    faults = each_file(files, judge)
    for file, fault in faults.items():
        verdict = (
            Verdict.unusable(fault)
            if isinstance(fault, ludemes.LudemeError)
            else Verdict(Rejection.CRASHED, repr(fault))
        )
        records[file] = _record(file, None, verdict)
    if as_json:
        print(json.dumps([records[file] for file in files], indent=2))
    return int(bool(faults))


def _record(file: str, name: str | None, verdict: Verdict) -> dict[str, object]:
    from evolve.judge.metrics import METRICS

    return {
        "file": file,
        "name": name,
        "fitness": verdict.fitness,
        "viable": verdict.viable,
        "reason": verdict.reason,
        "detail": verdict.detail or None,
        **{metric: verdict.metrics.get(metric) for metric in METRICS},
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

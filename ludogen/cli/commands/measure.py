"""`ludogen measure`."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ludogen.cli import flags
from ludogen.cli.errors import each_file
from ludogen.terminal.activity import activity
from ludogen.terminal.streams import say

if TYPE_CHECKING:
    from evolve import Verdict


@click.command(cls=flags.Command)
@flags.games
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, with an object a file.")
@flags.seed
@click.option("--config", type=flags.PATH, help="Judge as this run config does.")
@flags.settings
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
    from evolve.config import load_defines, load_judging
    from evolve.judge import stages
    from evolve.judge.verdict import Rejection, Verdict
    from evolve.run.seeds import single_game

    standard = load_judging(config, settings).standard()
    if config:
        reader = reader._replace(defines=(*reader.defines, *load_defines(config)))
    records: dict[str, dict[str, object]] = {}

    def judge(file: str) -> None:
        rules = single_game(reader.read(file), "measured")
        with playtest_in_view(file, hidden=as_json) as progress:
            verdict = stages.measure(rules, seed, standard, progress)
        records[file] = _record(file, rules.name, verdict)
        if not as_json:
            say(describe(file, verdict))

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


@contextmanager
def playtest_in_view(file: str, hidden: bool = False) -> Iterator[Callable[[str, int], None]]:
    with activity(Path(file).name, hidden) as show:
        yield lambda doing, games: show(f"{doing}, {games} games played")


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
        "intervals": {
            name: {"low": estimate.low, "high": estimate.high, "games": estimate.games}
            for name, estimate in verdict.estimates.items()
            if estimate.games
        },
    }


def describe(heading: str, verdict: Verdict) -> str:
    outcome = "viable" if verdict.viable else f"not viable ({verdict.reason}: {verdict.detail})"
    width = max(map(len, verdict.estimates), default=0)
    lines = [f"    {name:{width}}  {estimate}" for name, estimate in verdict.estimates.items()]
    return "\n".join([f"{heading}: fitness {verdict.fitness:.3f}, {outcome}", *lines])

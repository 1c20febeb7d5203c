"""`ludogen measure`."""

from __future__ import annotations

import json
import sys
from argparse import Namespace

import ludemes
from evolve.cli.games import read_rules
from evolve.config import load_judging
from evolve.config.files import load_defines
from evolve.errors import RunError, naming
from evolve.fitness.metrics import METRICS
from evolve.fitness.playtest import measure
from evolve.fitness.verdict import Verdict
from ludemes.catalogue import size


def main(arguments: Namespace) -> int:
    try:
        judging = load_judging(arguments.config, arguments.settings)
        if arguments.config:
            arguments.defines = [*arguments.defines, *load_defines(arguments.config)]
    except (RunError, ludemes.LudemeError) as error:
        print(error, file=sys.stderr)
        return 2
    records, failed = [], False
    for file in arguments.files:
        name = None
        try:
            rules = read_rules(file, arguments)
            with ludemes.load(rules) as game:
                name, verdict = game.name, measure(game, size(rules), arguments.seed, judging)
            if not arguments.json:
                print(describe(file, verdict), flush=True)
        except ludemes.LudemeError as error:
            print(naming(file, error), file=sys.stderr)
            verdict, failed = Verdict.unusable(error), True
        records.append(_record(file, name, verdict))
    if arguments.json:
        print(json.dumps(records, indent=2))
    return int(failed)


def _record(file: str, name: str | None, verdict: Verdict) -> dict[str, object]:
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

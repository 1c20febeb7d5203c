"""`ludogen measure`."""

from __future__ import annotations

import json
from argparse import Namespace

import ludemes
from evolve.config import load_judging
from evolve.config.files import load_defines
from evolve.errors import RunError
from evolve.judge.metrics import METRICS
from evolve.judge.playtest import measure
from evolve.judge.verdict import Reason, Verdict
from ludemes.catalogue import size
from ludogen.cli.games import each_file, read_rules
from ludogen.terminal.streams import complain, printable


def main(arguments: Namespace) -> int:
    try:
        judging = load_judging(arguments.config, arguments.settings)
        if arguments.config:
            arguments.defines = [*arguments.defines, *load_defines(arguments.config)]
    except (RunError, ludemes.LudemeError) as error:
        complain(error)
        return 2
    records: dict[str, dict[str, object]] = {}

    def playtest(file: str) -> None:
        rules = read_rules(file, arguments)
        with ludemes.load(rules) as game:
            verdict = measure(game, size(rules), arguments.seed, judging)
        records[file] = _record(file, rules.name, verdict)
        if not arguments.json:
            print(printable(describe(file, verdict)), flush=True)

    faults = each_file(arguments.files, playtest)
    for file, fault in faults.items():
        verdict = (
            Verdict.unusable(fault)
            if isinstance(fault, ludemes.LudemeError)
            else Verdict(Reason.CRASHED, repr(fault))
        )
        records[file] = _record(file, None, verdict)
    if arguments.json:
        print(json.dumps([records[file] for file in arguments.files], indent=2))
    return int(bool(faults))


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

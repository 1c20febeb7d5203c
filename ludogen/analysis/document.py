"""From the findings to the JSON and the page."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import ludemes
from engine.drawing import Tabletop
from engine.inspection import appearance_of, setup_of
from evolve.analysis.studies import Analysis
from evolve.analysis.subject import Findings, Subject
from evolve.judge.metrics import METRICS
from ludemes.catalogue import to_text
from ludemes.rules import GameRules
from ludogen.pages import FOR_GAMES, assemble, optional_part
from ludogen.player.payloads import payload, script
from ludogen.player.strengths import opponent_of, playout_fuel
from ludogen.report import novelty
from ludogen.sharing.page import FOR_SHARING, blank_page, illustrated_rules

_SCRIPTS = ("verdict", "strength", "course", "openings", "exact", "comparison", "views")
_ASSETS = (
    *FOR_GAMES,
    *FOR_SHARING,
    "analysis/body.html",
    "analysis/analysis.css",
    *(f"analysis/{name}.js" for name in _SCRIPTS),
)


def record_of(file: str, subject: Subject, analysis: Analysis) -> Findings:
    """What `--json` prints. Each relative has how the game differs from it, in place of its text."""
    findings = {"file": file, **analysis.findings}
    if relatives := findings["relatives"]:
        findings["relatives"] = [
            _with_difference(subject, relatives["core"], each) for each in relatives["games"]
        ]
    return findings


def _with_difference(subject: Subject, core: str, relative: Findings) -> Findings:
    pair = novelty.Comparison(subject.text, core, relative["text"])
    found = {key: value for key, value in relative.items() if key != "text"} | {
        "difference": novelty.summary(pair),
        "changes": [],
    }
    with suppress(ludemes.LudemeError):
        found["changes"] = novelty.new_rules(pair, in_english=True)
    return found


def page_of(
    records: Sequence[Findings],
    trees: Sequence[ludemes.Tree],
    rules: Sequence[GameRules],
    analyses: Sequence[Analysis],
) -> str:
    games = [{"number": number, "name": record["name"]} for number, record in enumerate(records, 1)]
    meanings = {name: metric.summary for name, metric in METRICS.items()}
    data: dict[str, Any] = {"run": {"games": games, "meanings": meanings}}
    for number, parts in enumerate(zip(records, trees, rules, analyses, strict=True), 1):
        data[f"game-{number}"] = _details(*parts)
    library = script(part["player"] for part in data.values() if "player" in part)
    title = f"Analysis of {', '.join(record['name'] for record in records)}"
    return assemble(title, _ASSETS, data | {"page": blank_page(library)}, library=library)


def _details(record: Findings, tree: ludemes.Tree, rules: GameRules, analysis: Analysis) -> dict[str, Any]:
    faults: dict[str, str] = {}
    # The page may be sent on, so it names no folder.
    record = record | {"file": Path(record["file"]).name}
    # As text, since JavaScript would round the seeds.
    details: dict[str, Any] = {
        "faults": faults,
        "json": json.dumps(record, indent=2),
        "lud": to_text(rules) + "\n",
    }
    with optional_part("player", faults), ludemes.load(tree) as game:
        details |= illustrated_rules(game, rules, faults)
        player = analysis.strength.player if analysis.strength else None
        details["player"] = payload(game, rules, opponent_of(player, playout_fuel(game)))
        start = game.start()
        table = Tabletop(setup_of(start), appearance_of(start))
        details["start"] = start.to_svg()
        details["places"] = {slot: [*place.spot, place.radius] for slot, place in table.layout.places.items()}
    return details

"""From a reconstruction to its page."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import ludemes
from evolve.history import HistoricalEvidence
from evolve.output.folder import REPORT
from evolve.reconstruction.results import Completion, Reconstruction
from evolve.saving import write_whole
from ludemes.catalogue import to_text
from ludogen.pages import FOR_GAMES, assemble, optional_part
from ludogen.player.english import rules_html
from ludogen.player.payloads import payload, script
from ludogen.player.strengths import contest_fuels, opponent_for
from ludogen.reconstruction.summary import summary

_SCRIPTS = ("claims", "ranking", "holes", "evidence", "completion", "views")
_ASSETS = (
    *FOR_GAMES,
    "reconstruction/body.html",
    "reconstruction/reconstruction.css",
    *(f"reconstruction/{name}.js" for name in _SCRIPTS),
)


def write_report(folder: Path, result: Reconstruction, evidence: HistoricalEvidence) -> None:
    data = {"run": summary(result, evidence)}
    for each, fuel in zip(result.completions, contest_fuels(len(result.completions)), strict=True):
        data[f"game-{each.rank}"] = _details(each, folder, fuel)
    library = script(part["player"] for part in data.values() if "player" in part)
    write_whole(folder / REPORT, assemble("ludogen reconstruction", _ASSETS, data, library=library))


def _details(completion: Completion, folder: Path, contest_fuel: int) -> dict[str, Any]:
    rules, file = completion.rules, folder / completion.file
    faults: dict[str, str] = {}
    details: dict[str, Any] = {"faults": faults}
    details["lud"] = file.read_text(encoding="utf-8") if file.is_file() else to_text(rules) + "\n"
    with optional_part("rules", faults):
        details["rules"] = rules_html(ludemes.explain(rules))
    with optional_part("player", faults), ludemes.load(rules) as game:
        details["player"] = payload(game, rules, opponent_for(game, contest_fuel))
    return details

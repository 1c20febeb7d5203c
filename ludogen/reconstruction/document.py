"""From a reconstruction to its page."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import ludemes
from engine import PlayError
from evolve.history import HistoricalEvidence
from evolve.output.folder import REPORT
from evolve.reconstruction.results import Completion, Reconstruction
from evolve.saving import write_whole
from ludemes.catalogue import to_text
from ludogen import player
from ludogen.player.embedding import asset, bundle, document
from ludogen.player.english import rules_html
from ludogen.reconstruction.summary import summary

_PLAYER, _RUN, _OWN = "ludogen.player", "ludogen.report", "ludogen.reconstruction"
_PARTS = {
    _PLAYER: ("dom",),
    _RUN: ("run", "plots", "source"),
    _OWN: ("claims", "ranking", "holes", "evidence", "completion", "views"),
}


def write_report(folder: Path, result: Reconstruction, evidence: HistoricalEvidence) -> None:
    blocks = [player.data_block("run", summary(result, evidence))]
    blocks += [player.data_block(f"game-{each.rank}", _dossier(each, folder)) for each in result.completions]
    parts = [asset(f"{name}.js", package) for package, names in _PARTS.items() for name in names]
    page = document(
        "ludogen reconstruction",
        player.style() + asset("report.css", _RUN) + asset("reconstruction.css", _OWN),
        asset("body.html", _OWN) + "\n".join(blocks),
        [player.script(), bundle(parts)],
    )
    write_whole(folder / REPORT, page)


def _dossier(completion: Completion, folder: Path) -> dict[str, Any]:
    """A part that cannot be made is left out, and `faults` says why."""
    rules, file = completion.rules, folder / completion.file
    faults: dict[str, str] = {}
    dossier: dict[str, Any] = {"faults": faults}
    dossier["lud"] = file.read_text(encoding="utf-8") if file.is_file() else to_text(rules) + "\n"
    try:
        dossier["rules"] = rules_html(ludemes.explain(rules))
    except ludemes.LudemeError as error:
        faults["rules"] = error.message
    try:
        with ludemes.load(rules) as game:
            dossier["player"] = player.payload(game, rules)
    except (ludemes.LudemeError, PlayError) as error:
        faults["player"] = getattr(error, "message", str(error))
    return dossier

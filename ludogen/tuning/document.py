"""From the versions that were tried to the page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any

import ludemes
from evolve.judge.metrics import METRICS
from evolve.output.folder import REPORT
from evolve.saving import write_whole
from evolve.tuning.findings import Tried, best_versions, in_words, original_of
from evolve.tuning.run import file_of, lud_of
from ludogen.pages import FOR_GAMES, assemble, optional_part
from ludogen.player.payloads import payload, script
from ludogen.player.strengths import contest_fuels, opponent_for
from ludogen.sharing.page import FOR_SHARING, blank_page, illustrated_rules

_ASSETS = (*FOR_GAMES, *FOR_SHARING, "tuning/body.html", "tuning/tuning.css", "tuning/versions.js")


def write_page(folder: Path, tried: Sequence[Tried]) -> Path:
    best, original = best_versions(tried), original_of(tried)
    meanings = {"fitness": "All the measures in one score"} | {
        name: each.summary for name, each in METRICS.items()
    }
    games = [_version(each, file_of(each) if each in best else None) for each in tried]
    data: dict[str, Any] = {
        "run": {"name": original.name, "findings": in_words(tried), "meanings": meanings, "games": games}
    }
    fuels = dict(
        zip((each.first.number for each in (*best, original)), contest_fuels(len(best) + 1), strict=True)
    )
    data |= {f"game-{each.first.number}": _details(each, fuels.get(each.first.number)) for each in tried}
    library = script(part["player"] for part in data.values() if "player" in part)
    page = assemble(f"Tuning {original.name}", _ASSETS, data | {"page": blank_page(library)}, library=library)
    write_whole(folder / REPORT, page)
    return folder / REPORT


def _version(version: Tried, file: str | None) -> dict[str, Any]:
    verdict, proposal = version.verdict, version.first.proposal
    return {
        "number": proposal.number,
        "name": version.name,
        "file": file,
        "changes": version.changes,
        # Versions with the same setting differ from the game in just that.
        "setting": proposal.edits[0][:2] if proposal.parents == (0,) else None,
        "isFinal": version.final is not None,
        "reason": verdict.reason,
        "flaw": verdict.reason and f"{verdict.reason.meaning} ({verdict.detail})",
        "estimates": {name: astuple(estimate) for name, estimate in verdict.estimates.items()},
    }


def _details(version: Tried, contest_fuel: int | None) -> dict[str, Any]:
    """With no fuel for choosing a player, it has only its text."""
    rules, faults = replace(version.first.rules, name=version.name), dict[str, str]()
    details: dict[str, Any] = {"faults": faults, "lud": lud_of(version)}
    if contest_fuel is not None:
        with optional_part("player", faults), ludemes.load(rules) as game:
            details |= illustrated_rules(game, rules, faults)
            details["player"] = payload(game, rules, opponent_for(game, contest_fuel))
    return details

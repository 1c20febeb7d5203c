"""What a worker prepares for one game's page."""

from __future__ import annotations

import json
import re
from dataclasses import astuple, dataclass, replace
from typing import Any

import ludemes
from evolve.candidates import Candidate
from evolve.chance import derive_seed
from evolve.judge.verdict import Flaw
from ludemes import Explanation
from ludemes.catalogue import to_text
from ludogen.pages import optional_part, packed
from ludogen.player.english import rules_html
from ludogen.player.payloads import payload, replay
from ludogen.player.strengths import opponent_for
from ludogen.report.heredity import heredity
from ludogen.report.novelty import Comparison, new_rules
from ludogen.report.sample import random_position, sample_game
from ludogen.sharing.page import illustrated_rules


@dataclass(frozen=True)
class GameJob:
    game: Candidate
    mother: Candidate | None
    lud: str | None
    """The text of its file, if it has one."""
    seed: int
    max_plies: int
    contest_fuel: int | None
    """For choosing its player. With None it is not playable."""
    nearest: str | None = None
    """The text of the nearest known game, to show what is new."""
    is_drawn: bool = True
    """Whether it has a picture and English rules. Without them it is never compiled."""


def prepare(job: GameJob) -> dict[str, Any]:
    """The picture and the player are packed apart from the rest, as a card needs only the picture."""
    rules = replace(job.game.rules, name=job.game.label)
    faults: dict[str, str] = {}
    details: dict[str, Any] = {"faults": faults, "flaws": list(map(_flaw, job.game.verdict.flaws))}
    apart: dict[str, Any] = {}
    with optional_part("lud", faults):
        details["lud"] = job.lud or to_text(rules) + "\n"
    if job.mother:
        details["changes"] = heredity(job.game, job.mother, job.is_drawn)
    if job.nearest:
        with optional_part("newRules", faults):
            details["newRules"] = new_rules(Comparison.of(job.game, job.nearest), job.is_drawn)
    if job.is_drawn:
        with optional_part("rules", faults):
            explanation = ludemes.explain(rules)
            details["rules"], apart["words"] = rules_html(explanation), _words(explanation)
        with optional_part("player", faults), ludemes.load(rules) as game:
            if job.contest_fuel is None:
                apart["picture"] = packed(random_position(game, job.max_plies).to_svg())
            else:
                shown, opponent = game.start(), opponent_for(game, job.contest_fuel)
                with optional_part("sample", faults):
                    seed = derive_seed(job.seed, job.game.number, "sample")
                    details["sample"], shown = sample_game(game, opponent, seed, job.max_plies)
                apart |= {"picture": packed(shown.to_svg()), "player": payload(game, rules, opponent)}
                details |= illustrated_rules(game, rules, faults)
    return apart | {"details": packed(json.dumps(details))}


def _words(explanation: Explanation) -> str:
    """What the gallery searches."""
    return " ".join(sorted(set(re.findall(r"[^\W\d_]{3,}", str(explanation).lower()))))


def lost(job: GameJob, cause: str) -> dict[str, Any]:
    """What is left when a worker fails."""
    faults = dict.fromkeys(("lud", "changes", "rules", "player", "sample"), cause)
    flaws = list(map(_flaw, job.game.verdict.flaws))
    return {"details": packed(json.dumps({"faults": faults, "lud": job.lud, "flaws": flaws}))}


def _flaw(flaw: Flaw) -> dict[str, Any]:
    words = {"kind": flaw.kind, "seat": flaw.seat, "strategy": flaw.strategy, "evidence": flaw.evidence}
    game = replay(flaw.start, flaw.choices) if flaw.choices else None
    return words | {"score": astuple(flaw.score), "replay": game}

"""A worker's job: to compile one completion, hold it to the concepts, and play it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn, cast

import numpy as np

import ludemes
from engine import Game, OutOfFuel, PlayError
from engine.errors import LudogenError
from engine.probes import RandomWalk, hash_walks
from evolve.history import Concepts, HistoricalEvidence, Miscount
from evolve.judge.playtest import Playtest
from evolve.judge.verdict import Rejection, Verdict
from evolve.reconstruction import playability
from evolve.reconstruction.results import Playability
from evolve.similarity.play import WALKS
from ludemes.catalogue import size
from ludemes.rules import GameRules

_WALKING_FUEL = 1_000_000_000


@dataclass(frozen=True)
class TrialResult:
    """A playable completion has no reason against it."""

    reason: str = ""
    detail: str = ""
    was_played: bool = False
    playability: Playability | None = None
    behaviour: str = ""
    """A fingerprint. Unlike evolution's it runs to the end of long games, and tells mirror images apart."""
    miscount: Miscount | None = None


def unusable(error: ludemes.LudemeError | PlayError, file: str) -> TrialResult:
    """A fault in the description itself is given with its place."""
    verdict = Verdict.unusable(error)
    has_place = isinstance(error, ludemes.LudemeError) and error.file == file
    return TrialResult(str(verdict.reason), str(error) if has_place else verdict.detail)


def crashed(what: str) -> TrialResult:
    return TrialResult("crashed", what)


class _NeedsCompiling(LudogenError):
    pass


class _Uncompiled:
    """Stands in for a game, to find out whether a concept looks at more than the ludemes."""

    def __getattr__(self, name: str) -> NoReturn:
        raise _NeedsCompiling


def ruled_out_by_text(
    rules: GameRules, evidence: HistoricalEvidence, concepts: Concepts
) -> TrialResult | None:
    """What rules a completion out without compiling it, and so costs none of the budget."""
    if breaches := evidence.breaches(rules):
        return TrialResult("against the evidence", breaches[0])
    for concept in concepts.wanted:
        with suppress(_NeedsCompiling):
            if breaches := Concepts((concept,)).breaches(rules, cast(Game, _Uncompiled())):
                return TrialResult("against the concepts", breaches[0])
    return None


def try_out(rules: GameRules, concepts: Concepts, seed: int, file: str) -> TrialResult:
    """Every completion gets the same seed, so that two that play alike score alike."""
    try:
        with ludemes.load(rules) as game:
            if breaches := concepts.breaches(rules, game):
                miscount = concepts.miscount(rules, game)
                return TrialResult("against the concepts", breaches[0], miscount=miscount)
            return _played(Playtest(game, size(rules), seed, playability.standard(rules)))
    except (ludemes.LudemeError, PlayError) as error:
        return unusable(error, file)


def _played(playtest: Playtest) -> TrialResult:
    verdict = playtest.verdict(playability.random_play, playability.agent_play)
    if verdict.reason:
        was_played = verdict.reason not in (Rejection.TOO_SLOW, Rejection.RULE_FAULT)
        return TrialResult(str(verdict.reason), verdict.detail, was_played)
    estimates = playtest.estimates()
    parts = {name: round(estimates[name].value, 3) for name in playability.PARTS}
    found = Playability(verdict.fitness, parts, round(estimates["plies"].value, 1))
    return TrialResult(was_played=True, playability=found, behaviour=_behaviour(playtest))


def _behaviour(playtest: Playtest) -> str:
    evidence, walks = playtest.evidence, [RandomWalk(number) for number in range(WALKS)]
    try:
        hashes = hash_walks(evidence.game, walks, playability.MAX_PLIES, _WALKING_FUEL)[0]["hash"]
    except OutOfFuel:
        # The random games must do, though they also depend on the order in which moves are listed.
        hashes = np.resize([game.plies * 17 + np.argmin(game.ranks) for game in evidence.random_play], WALKS)
    return str(hashes.astype("<u2").tobytes().hex())

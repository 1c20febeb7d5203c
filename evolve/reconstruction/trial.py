"""A worker's job: to compile one completion, hold it to the concepts, and play it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn, cast

import numpy as np

import ludemes
from engine import Game, OutOfFuel, Results, RuleFault
from engine.errors import LudogenError
from engine.probes import RandomWalk, hash_walks
from evolve.history import Concepts, HistoricalEvidence, Miscount
from evolve.reconstruction.playability import MAX_PLIES, Unplayable, assess
from evolve.reconstruction.results import Playability
from evolve.similarity.play import WALKS
from ludemes.rules import GameRules

_WALKING_FUEL = 1_000_000_000


@dataclass(frozen=True)
class Outcome:
    """A playable completion has no reason against it."""

    reason: str = ""
    detail: str = ""
    was_played: bool = False
    playability: Playability | None = None
    behaviour: str = ""
    """A fingerprint. Unlike evolution's it runs to the end of long games, and tells mirror images apart."""
    miscount: Miscount | None = None


def unusable(error: ludemes.LudemeError, file: str) -> Outcome:
    """A fault in the description itself is given with its place."""
    reason = "unsupported" if isinstance(error, ludemes.Unsupported) else "malformed"
    return Outcome(reason, str(error) if error.file == file else error.message)


def crashed(what: str) -> Outcome:
    return Outcome("crashed", what)


class _NeedsCompiling(LudogenError):
    pass


class _Uncompiled:
    """Stands in for a game, to find out whether a concept looks at more than the ludemes."""

    def __getattr__(self, name: str) -> NoReturn:
        raise _NeedsCompiling


def at_a_glance(rules: GameRules, evidence: HistoricalEvidence, concepts: Concepts) -> Outcome | None:
    """What rules a completion out without compiling it, and so costs none of the budget."""
    if breaches := evidence.breaches(rules):
        return Outcome("against the evidence", breaches[0])
    for concept in concepts.wanted:
        with suppress(_NeedsCompiling):
            if breaches := Concepts((concept,)).breaches(rules, cast(Game, _Uncompiled())):
                return Outcome("against the concepts", breaches[0])
    return None


def try_out(rules: GameRules, concepts: Concepts, seed: int, file: str) -> Outcome:
    """Every completion gets the same seed, so that two that play alike score alike."""
    try:
        with ludemes.load(rules) as game:
            if breaches := concepts.breaches(rules, game):
                return Outcome("against the concepts", breaches[0], miscount=concepts.miscount(rules, game))
            playability, at_random = assess(rules, game, seed)
            return Outcome(was_played=True, playability=playability, behaviour=_behaviour(game, at_random))
    except ludemes.LudemeError as error:
        return unusable(error, file)
    except Unplayable as flaw:
        return Outcome(flaw.reason, flaw.detail, was_played=True)
    except OutOfFuel:
        return Outcome("too slow", "random games take too much fuel")
    except RuleFault as fault:
        return Outcome("rule fault", str(fault))


def _behaviour(game: Game, at_random: Sequence[Results]) -> str:
    try:
        hashes = hash_walks(game, [RandomWalk(number) for number in range(WALKS)], MAX_PLIES, _WALKING_FUEL)[
            0
        ]["hash"]
    except OutOfFuel:
        # The random games must do, though they also depend on the order in which moves are listed.
        ends = [each.plies * 17 + each.ranks.argmin(axis=1) for each in at_random]
        hashes = np.resize(np.concatenate(ends), WALKS)
    return str(hashes.astype("<u2").tobytes().hex())

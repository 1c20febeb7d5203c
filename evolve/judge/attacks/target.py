"""The game under attack."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps

from engine import Agent, Game, OutOfFuel
from engine.sparring import Sparring, can_spar
from evolve.judge.evidence import Played
from evolve.judge.verdict import Flaw


@dataclass
class Target:
    """A game, with the agent that defends it and the play that there has been."""

    game: Game
    defender: Agent
    """The judge's agent, at full strength."""
    seed: int
    max_plies: int
    fuel: int
    """The most that one attack may use."""
    self_play: Sequence[Played] = ()
    """The defender's games against itself, with their transcripts."""
    spent: int = 0
    """The fuel that the attacks have used."""


Attack = Callable[[Target], Flaw | None]


def attack(search: Callable[[Target, Sparring], Flaw | None]) -> Attack:
    """Gives a search its fuel. It finds nothing if that runs out, or unless it has a single game for two."""

    @wraps(search)
    def metered(target: Target) -> Flaw | None:
        if not can_spar(target.game):
            return None
        sparring = Sparring(target.game, target.max_plies, target.fuel)
        try:
            return search(target, sparring)
        except OutOfFuel:
            return None
        finally:
            target.spent += sparring.spent

    return metered

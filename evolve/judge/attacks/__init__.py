"""Mindless strategies that break a game. Each attack is a function of a `Target` that gives a `Flaw` or None.

- The attacks are `copying`, `greed`, `winning_opening`, `stalling` and `proof`.
- `target` meters their fuel, and a `trial` plays one against the defender until the result is clear.
- `pairings` finds what `copying` can copy by, besides the board's symmetries.
"""

from evolve.judge.attacks.copying import copying
from evolve.judge.attacks.greed import greed
from evolve.judge.attacks.proof import proof
from evolve.judge.attacks.stalling import stalling
from evolve.judge.attacks.target import Attack, Target
from evolve.judge.attacks.winning_opening import winning_opening

__all__ = ["Attack", "Target", "copying", "greed", "proof", "stalling", "winning_opening"]

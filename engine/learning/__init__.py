"""What agents learn about a game by playing it.

- `contest` picks the player that suits a game, by `racing` the contestants.
- `allowance` counts the fuel, and a `survey` of random play says how far it will go.
- `tuning` has the `tuner` pick alpha-beta's advisors. A candidate is an `evaluation`, fitted by `regression` to
  `samples` of cheap games, with `sharing` between like entries.
- `imitation` fits patterns.
"""

from engine.learning.contest import Player, choose_player
from engine.learning.imitation import learn_patterns
from engine.learning.tuning import tune_advisors

__all__ = ["Player", "choose_player", "learn_patterns", "tune_advisors"]

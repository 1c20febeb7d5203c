"""What agents learn about a game by playing it.

- `contest` picks the player that suits a game, by `racing` the contestants. All of it keeps to an `allowance` of fuel.
- `tuning` fits alpha-beta's advisors, and `imitation` fits patterns.
"""

from engine.learning.contest import Player, choose_player
from engine.learning.imitation import learn_patterns
from engine.learning.tuning import tune_advisors

__all__ = ["Player", "choose_player", "learn_patterns", "tune_advisors"]

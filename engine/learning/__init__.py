"""What agents learn about a game by playing it against themselves."""

from engine.learning.imitation import learn_patterns
from engine.learning.tuning import tune_advisors

__all__ = ["learn_patterns", "tune_advisors"]

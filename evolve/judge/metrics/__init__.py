"""The built-in metrics.

A game is rejected for the first limit that it misses, so causes are declared before their symptoms. Each
function gives None until the games that it needs have been played, and its docstring is its entry in the manual.
"""

from evolve.judge.declaration import METRICS
from evolve.judge.metrics import basics, depth, interest

__all__ = ["METRICS", "basics", "depth", "interest"]

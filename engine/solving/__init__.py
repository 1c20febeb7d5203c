"""Exact answers: the `values` of positions, which a `prover` works out, and `counts` of lines and positions.

`short_wins` lists every way to win within a few plies. `scope` says which games they can be had for, and
`pacing` keeps each call into WebAssembly short.
"""

from engine.solving.counts import count_positions, perft
from engine.solving.values import Solution, solve, solve_moves

__all__ = ["Solution", "count_positions", "perft", "solve", "solve_moves"]

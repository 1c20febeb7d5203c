"""How hard the AI tries."""

from __future__ import annotations

from engine import Game, PlayError

PERSON = "person"
STRENGTHS = {
    "random": (0, 0),
    "beginner": (30, 200_000_000),
    "casual": (1_000, 1_500_000_000),
    "strong": (20_000, 8_000_000_000),
    "expert": (300_000, 40_000_000_000),
}
"""The UCT iterations of a move, and the fuel to which a game with long playouts is held."""
USUAL = "casual"
HORIZON = 1000
"""A search's playouts stop this many plies ahead."""
_GOLDEN = 0x9E3779B97F4A7C15
_SAMPLES, _FEWEST = 4, 10


def search_seed(seed: int, positions: int) -> int:
    """For the search in the last of a game's positions so far. assets/play.js does the same."""
    return (seed + positions) * _GOLDEN**2 % (1 << 64)


def iterations_for(game: Game) -> dict[str, int]:
    """Counted by fuel and not by the clock, so that a seed fixes the AI's moves on any machine."""
    most = STRENGTHS["beginner"][1]
    try:
        cost = game.playouts(_SAMPLES, max_plies=HORIZON, fuel=most).fuel // _SAMPLES + 1
    except PlayError:
        cost = most // _SAMPLES
    return {name: min(count, max(fuel // cost, _FEWEST)) for name, (count, fuel) in STRENGTHS.items()}

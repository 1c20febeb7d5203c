"""How hard the AI tries."""

from __future__ import annotations

from engine import Agent, Game, PlayError, RandomAgent, Uct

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
_SAMPLES, _FEWEST, _LONGEST = 4, 10, 1000


def playout_fuel(game: Game) -> int:
    most = STRENGTHS["beginner"][1]
    try:
        return game.playouts(_SAMPLES, max_plies=_LONGEST, fuel=most).fuel // _SAMPLES + 1
    except PlayError:
        return most // _SAMPLES


def agents_for(game: Game) -> dict[str, Agent]:
    """Counted by fuel and not by the clock, so that a seed fixes the AI's moves on any machine."""
    cost = playout_fuel(game)
    counts = {name: min(count, max(fuel // cost, _FEWEST)) for name, (count, fuel) in STRENGTHS.items()}
    return {name: Uct(count) if count else RandomAgent() for name, count in counts.items()}

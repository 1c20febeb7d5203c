"""The figures that a playtest reports, and the fitness made from them."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from evolve.fitness.tally import Tally

METRICS = (
    "balance",
    "completion",
    "drawishness",
    "duration",
    "decisions",
    "branching",
    "skill",
    "depth",
    "size",
)

WEIGHTS = {
    "balance": 2.0,
    "decisiveness": 2.0,
    "skill": 1.0,
    "depth": 2.0,
    "length": 1.0,
    "choice": 1.0,
    "elegance": 1.0,
}
HALF_CHOICE_BRANCHING = 2
HALF_ELEGANT_SIZE = 150
FLAWED_DISCOUNT = 0.4


@dataclass
class Evidence:
    """What the playtest has seen so far."""

    size: int
    decisions: float | None = None
    branching: float | None = None
    random_play: Tally = field(default_factory=Tally)
    self_play: Tally = field(default_factory=Tally)
    """From the first seat's side."""
    against_random: Tally = field(default_factory=Tally)
    against_weaker: Tally = field(default_factory=Tally)

    def metrics(self) -> dict[str, float]:
        """The metrics that there is evidence for. Random play stands in until agents have played."""
        found = {"size": self.size, "decisions": self.decisions, "branching": self.branching}
        play = self.self_play if self.self_play.games else self.random_play
        if play.games:
            found["balance"] = 2 * play.weaker_side.value if play.weaker_side.total else None
            found["completion"] = play.completion.value
            found["drawishness"] = play.drawishness.value
            found["duration"] = play.duration
        if self.against_random.games:
            found["skill"] = self.against_random.points.value
        if self.against_weaker.games:
            found["depth"] = self.against_weaker.points.value
        return {name: round(value, 3) for name in METRICS if (value := found.get(name)) is not None}

    def fitness(self, preferred_plies: int, viable: bool) -> float:
        """A weighted geometric mean of qualities, strictly below 1. It is 0 without self-play."""
        play = self.self_play
        if not play.games or self.decisions is None or self.branching is None:
            return 0.0
        qualities = {
            "balance": 2 * play.weaker_side.smoothed,
            "decisiveness": (play.wins + play.losses + 1) / (play.games + 2),
            "skill": self.against_random.points.smoothed,
            "depth": self.against_weaker.points.smoothed,
            "length": math.sqrt(min(play.duration, preferred_plies) / max(play.duration, preferred_plies)),
            "choice": self.decisions * self.branching / (self.branching + HALF_CHOICE_BRANCHING),
            "elegance": HALF_ELEGANT_SIZE / (HALF_ELEGANT_SIZE + self.size),
        }
        total = sum(WEIGHTS.values())
        mean: float = math.prod(qualities[name] ** (weight / total) for name, weight in WEIGHTS.items())
        return round(mean if viable else mean * FLAWED_DISCOUNT, 4)

"""How likely each game is to repay the effort of breeding from it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from evolve.search.candidates import Candidate

_LEAST_FITNESS = 0.15
_PATIENCE = 8
"""Children without a find that halve a mother's chance."""
_FAIR_SHARE = 0.14
"""A family with this share of the finds breeds half as much as it would, and soon hardly at all."""
_FEW_FINDS = 15
"""Added to the run's finds, so that the first ones are not taken for a monopoly."""
_CHEAP_GAME = 30_000_000
"""The fuel of a game between agents, at which a mother's chance is halved."""
_LEAN_SIZE = 45
"""The ludemes in a game, at which a parent's chance is halved."""


class Prospects:
    """Favours parents that are fit, small, cheap to playtest and fertile, in families with few finds."""

    def __init__(self) -> None:
        self._children: Counter[int] = Counter()
        self._finds: Counter[int] = Counter()
        self._family_finds: Counter[int] = Counter()

    def note(self, candidate: Candidate) -> None:
        if not candidate.is_seed:
            mother = candidate.proposal.parents[0]
            self._children[mother] += 1
            self._finds[mother] += candidate.is_find
            self._family_finds[candidate.proposal.family] += candidate.is_find

    def of_mothers(self, stock: Sequence[Candidate]) -> list[float]:
        finds = self._family_finds.total() + _FEW_FINDS
        crowding = [
            1 + (self._family_finds[each.proposal.family] / finds / _FAIR_SHARE) ** 4 for each in stock
        ]
        promise = [
            _merit(each) * self._fertility(each) / (1 + _game_fuel(each) / _CHEAP_GAME) for each in stock
        ]
        return [weight / crowd for weight, crowd in zip(_levelled(stock, promise), crowding, strict=True)]

    def of_fathers(self, stock: Sequence[Candidate]) -> list[float]:
        """A father gives only a rule or two, so what he costs does not matter."""
        return _levelled(stock, [_merit(each) for each in stock])

    def _fertility(self, mother: Candidate) -> float:
        return (1 + self._finds[mother.number]) / (1 + self._children[mother.number] / _PATIENCE)


def _levelled(stock: Sequence[Candidate], weights: Sequence[float]) -> list[float]:
    """The same, but a family's total is the square root of what it was, so that large ones do not run away."""
    totals: defaultdict[int, float] = defaultdict(float)
    for each, weight in zip(stock, weights, strict=True):
        totals[each.proposal.family] += weight
    return [weight / totals[each.proposal.family] ** 0.5 for each, weight in zip(stock, weights, strict=True)]


def _merit(parent: Candidate) -> float:
    bulk = parent.verdict.metrics.get("size", _LEAN_SIZE) / _LEAN_SIZE
    return max(parent.verdict.fitness, _LEAST_FITNESS) ** 3 / (1 + bulk**2)


def _game_fuel(parent: Candidate) -> float:
    """For one game, since a good game's playtest is longer and that should not count against it."""
    estimates = parent.verdict.estimates
    games = sum(estimates[name].games for name in ("duration", "depth", "skill") if name in estimates)
    return parent.verdict.fuel / max(games, 1)

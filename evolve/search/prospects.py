"""How likely each game is to repay the effort of breeding from it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from evolve.novelty.kinship import Kinship, live_seeds
from evolve.search.candidates import Candidate

_PRESSURE = 12
"""The power of fitness in a parent's chance. Viable games differ little, mostly from 0.7 to 0.9."""
_OUTSIDER = 0.03
"""The part of its fitness that even a flawed game keeps, since one more change may mend it."""
_LEAST_FITNESS = 0.15
_PATIENCE = 8
"""Children without a find that halve a mother's chance."""
_CROWDED = 2
"""When a seed is the closest to this many times its even share of the finds, its kin breed half as much, and soon
hardly at all."""
_FEW_FINDS = 15
"""Added to the run's finds, so that the first ones are not taken for a monopoly."""
_BLEND = 4
"""The most advantage for a mother with live rules from two seeds. A borrowed rule is seldom viable at once,
but her children mostly keep it."""
_CHEAP_GAME = 30_000_000
"""The fuel of a game between agents, at which a mother's chance is halved."""
_LEAN_SIZE = 45
"""The ludemes in a game, at which a parent's chance is halved."""


class Prospects:
    """Favours parents that are fit, small, cheap to playtest, fertile, blended, and unlike most finds."""

    def __init__(self) -> None:
        self._children: Counter[int] = Counter()
        self._finds: Counter[int] = Counter()
        self._stock: dict[int, Candidate] = {}
        """Every game that could have become a parent."""
        self._seeds = 0
        self._kinship: Kinship | None = None
        self._closest_seed: dict[int, int] = {}
        self._finds_closest_to: Counter[int] = Counter()
        self._blends: set[int] = set()

    def note(self, candidate: Candidate) -> None:
        number = candidate.number
        if candidate.is_seed:
            self._stock[number], self._closest_seed[number] = candidate, number
            self._seeds += 1
            return
        self._kinship = self._kinship or Kinship([seed.rules for seed in self._stock.values()])
        mother = candidate.proposal.parents[0]
        self._children[mother] += 1
        if candidate.verdict.fitness:
            self._stock[number] = candidate
            self._closest_seed[number] = self._kinship.closest(candidate.rules)
        if candidate.is_find and number in self._stock:
            self._finds[mother] += 1
            self._finds_closest_to[self._closest_seed[number]] += 1
            if len(live_seeds(candidate, self._stock.__getitem__)) > 1:
                self._blends.add(number)

    def of_mothers(self, stock: Sequence[Candidate]) -> list[float]:
        promise = [
            merit * self._fertility(each) / (1 + _game_fuel(each) / _CHEAP_GAME)
            for each, merit in zip(stock, _merits(stock), strict=True)
        ]
        return [
            weight * self._blend_advantage(each) / self._crowding(each)
            for each, weight in zip(stock, _levelled(stock, promise), strict=True)
        ]

    def of_fathers(self, stock: Sequence[Candidate]) -> list[float]:
        """A father gives only a rule or two, so what he costs does not matter."""
        return _levelled(stock, _merits(stock))

    def _blend_advantage(self, mother: Candidate) -> float:
        """It fades as blends come to be half of the finds."""
        if mother.number not in self._blends:
            return 1.0
        others = self._finds_closest_to.total() - len(self._blends) + _FEW_FINDS
        return min(max((others / len(self._blends)) ** 2, 1.0), _BLEND)

    def _crowding(self, mother: Candidate) -> float:
        alike = self._finds_closest_to[self._closest_seed[mother.number]]
        even_share = (self._finds_closest_to.total() + _FEW_FINDS) / self._seeds
        return 1 + (alike / even_share / _CROWDED) ** 6

    def _fertility(self, mother: Candidate) -> float:
        return (1 + self._finds[mother.number]) / (1 + self._children[mother.number] / _PATIENCE)


def _levelled(stock: Sequence[Candidate], weights: Sequence[float]) -> list[float]:
    """The same, but a family's total is the square root of what it was, so that large ones do not run away."""
    totals: defaultdict[int, float] = defaultdict(float)
    for each, weight in zip(stock, weights, strict=True):
        totals[each.proposal.family] += weight
    return [weight / totals[each.proposal.family] ** 0.5 for each, weight in zip(stock, weights, strict=True)]


def _merits(stock: Sequence[Candidate]) -> list[float]:
    best = max(_LEAST_FITNESS, *(each.verdict.fitness for each in stock))

    def merit(parent: Candidate) -> float:
        standing = max(parent.verdict.fitness, _LEAST_FITNESS) / best
        bulk = parent.verdict.metrics.get("size", _LEAN_SIZE) / _LEAN_SIZE
        return max(standing**_PRESSURE, standing * _OUTSIDER) / (1 + bulk**2)

    return [*map(merit, stock)]


def _game_fuel(parent: Candidate) -> float:
    """For one game, since a good game's playtest is longer and that should not count against it."""
    estimates = parent.verdict.estimates
    games = sum(estimates[name].games for name in ("duration", "depth", "skill") if name in estimates)
    return parent.verdict.fuel / max(games, 1)

"""From a config to its search."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from evolve.candidates import Candidate
from evolve.config import Config
from evolve.genome import Individual
from evolve.judge.metric import Metric
from evolve.plug_ins.algorithm import Algorithm
from evolve.plug_ins.kinds import PlugIn, of_kind
from evolve.search.ludi import Ludi
from evolve.search.map_elites import MapElites
from evolve.search.nsga2 import Nsga2
from evolve.search.own_strategy import OwnStrategy
from evolve.search.strategy import Strategy
from evolve.search.taste import Taste


class Unselected(Strategy):
    """The baseline that a search has to beat. Every parent is a seed, drawn evenly."""

    @property
    def members(self) -> list[Individual]:
        return self._seeds

    def _consider(self, candidate: Candidate) -> None:
        """No offspring earns a place."""

    def _parents(self, rng: Random) -> tuple[Individual, Individual]:
        mother = rng.choice(self._seeds)
        unrelated = [seed for seed in self._seeds if seed.family != mother.family]
        return mother, rng.choice(unrelated or self._seeds)


def strategy_for(config: Config, plug_ins: Sequence[PlugIn] = ()) -> Strategy:
    """A fresh search. Tell it a run's stored candidates, and it is as that run left it."""
    strategy = _algorithm(config, plug_ins)
    strategy.taste = Taste(config.taste) if config.taste else None
    return strategy


def _algorithm(config: Config, plug_ins: Sequence[PlugIn]) -> Strategy:
    search, variation = config.search, config.variation_with(plug_ins)
    if search.algorithm == "map-elites":
        return MapElites(config, plug_ins)
    if search.algorithm == "ludi":
        assert search.population
        return Ludi(variation, search.population)
    if search.algorithm == "nsga2":
        assert search.population and search.objectives
        return Nsga2(
            variation, search.population, search.objectives, config.metrics(of_kind(Metric, plug_ins))
        )
    if search.algorithm == "unselected":
        return Unselected(variation)
    return OwnStrategy(
        variation, {each.name: each for each in of_kind(Algorithm, plug_ins)}[search.algorithm]
    )

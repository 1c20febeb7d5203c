"""From a config to its search."""

from __future__ import annotations

from evolve.config import Config
from evolve.search.ludi import Ludi
from evolve.search.map_elites import MapElites
from evolve.search.nsga2 import Nsga2
from evolve.search.strategy import Strategy
from evolve.search.unselected import Unselected


def strategy_for(config: Config) -> Strategy:
    """A fresh search. Tell it a run's stored candidates, and it is as that run left it."""
    search, variation = config.search, config.variation.settings
    if search.algorithm == "map-elites":
        assert search.descriptors
        return MapElites(variation, search.descriptors)
    if search.algorithm == "ludi":
        assert search.population
        return Ludi(variation, search.population)
    if search.algorithm == "nsga2":
        assert search.population and search.objectives
        return Nsga2(variation, search.population, search.objectives, config.metrics())
    return Unselected(variation)

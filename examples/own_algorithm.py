"""Chooses parents by a search strategy of your own: tournaments in which the oldest game always dies."""

import sys
from collections import deque
from pathlib import Path
from random import Random

import evolve


class Ageing:
    def __init__(self) -> None:
        self.population: deque[evolve.Specimen] = deque(maxlen=20)

    def tell(self, specimen: evolve.Specimen) -> None:
        """Hears of the seeds, and then of each offspring that was playtested."""
        if specimen.verdict.fitness or not specimen.parents:
            self.population.append(specimen)

    def parents(self, rng: Random) -> tuple[evolve.Specimen, evolve.Specimen]:
        """All its chance comes from `rng`, so that the run's seed fixes the results."""
        mother = max(rng.choices(self.population, k=3), key=lambda each: each.verdict.fitness)
        return mother, rng.choice(self.population)


ageing = evolve.Algorithm("ageing", Ageing)

if __name__ == "__main__":
    config = sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("small.toml")
    folder = evolve.evolve(config, settings={"search.algorithm": "ageing"}, plug_ins=[ageing])
    for game in evolve.records(folder):
        print(f"{game['name']}: fitness {game['fitness']:.2f}, from {game['parents']}")

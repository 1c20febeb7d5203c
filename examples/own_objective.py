"""Lets NSGA-II trade fitness against a metric of your own."""

import sys
from pathlib import Path

import evolve


def count_sites(evidence: evolve.Evidence) -> int:
    return len(evidence.game.board)


# An objective scores by its nearness to its target. With no weight, it stays out of fitness.
sites = evolve.Metric("sites", count_sites, target=(16, 25), weight=0, proportional=True)

if __name__ == "__main__":
    config = sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("small.toml")
    search = {"search.algorithm": "nsga2", "search.objectives": ["fitness", "sites"]}
    folder = evolve.evolve(config, settings=search, plug_ins=[sites])
    for game in evolve.records(folder):
        print(f"{game['name']}: fitness {game['fitness']:.2f} on {game['sites']:.0f} sites")

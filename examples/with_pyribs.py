"""Lets an archive of pyribs (`pip install ribs`) choose the parents, while ludogen breeds and playtests."""

import sys
from pathlib import Path

from ribs.archives import GridArchive

import evolve

MEASURES = {"duration": (0, 80), "branching": (0, 60)}
archive = GridArchive(solution_dim=1, dims=[8, 8], ranges=list(MEASURES.values()), seed=0)
games: dict[int, evolve.Specimen] = {}  # A solution is a game's number, since pyribs stores arrays.


def add(specimens: list[evolve.Specimen]) -> None:
    for each in specimens:
        if each.verdict.fitness:  # Agents have played it.
            games[each.number] = each
            measures = [each.verdict.metrics[name] for name in MEASURES]
            archive.add_single([each.number], each.verdict.fitness, measures)


if __name__ == "__main__":
    config = sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("small.toml")
    with evolve.Breeder(config) as breeder:
        add(breeder.seeds)
        for generation in range(3):
            parents = [games[int(number)] for (number,) in archive.sample_elites(4)["solution"]]
            add(breeder.judge(breeder.breed(zip(parents[::2], parents[1::2], strict=True))))
            print(f"Generation {generation}: {len(archive)} cells, QD score {archive.stats.qd_score:.2f}")
    print(games[int(archive.best_elite["solution"][0])].game)

"""How much of a run's true ancestry its atlas recovers, beside chance.

python benchmarks/ancestry.py RUN

The atlas holds the seeds and the written games. Where a parent was not written, its nearest ancestor through
mothers that was stands for it. A clade is a mother with all that descend from her through mothers. Chance is the
mean of trials with the tree's leaves shuffled, or with each link drawn from a random earlier game.
"""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

from evolve.atlas.collection import collect
from evolve.atlas.distances import GameVectors
from evolve.atlas.influence import Link, influences
from evolve.atlas.phylogeny import Branch, phylogeny
from evolve.output.records import snapshot

SHUFFLES = 50


class Ancestry:
    """Games are numbered as in the atlas: the seeds, then the others as they were bred."""

    def __init__(self, run: Path) -> None:
        with snapshot(run) as store:
            candidates = list(store.candidates())
        games = [each for each in candidates if each.is_seed or each.is_new_game]
        numbers = {each.number: number for number, each in enumerate(games)}
        for each in candidates:
            if each.number not in numbers:
                numbers[each.number] = numbers[each.proposal.parents[0]]
        self.seeds = sum(each.is_seed for each in games)
        self.bred = range(self.seeds, len(games))
        self.parents = [[numbers[parent] for parent in each.proposal.parents] for each in games]
        self.families = [each.proposal.family for each in games]
        clades = np.eye(len(games), dtype=bool)
        for game in reversed(self.bred):
            clades[self.parents[game][0]] |= clades[game]
        sizes = clades.sum(axis=1)
        self.clades = clades[(sizes > 1) & (sizes < len(games) - 1)].astype(float)
        """A row for each mother, which marks her and all that descend from her through mothers."""


def tree_scores(tree: Sequence[Branch], truth: Ancestry) -> dict[str, float]:
    nodes = sorted((branch.game, node) for node, branch in enumerate(tree) if branch.game is not None)
    leaves = [node for _, node in nodes]
    edges = [(each.length + 1e-12, node, each.parent) for node, each in enumerate(tree) if node]
    lengths, lower, upper = zip(*edges, strict=True)
    graph = csr_array((lengths, (lower, upper)), shape=(len(tree), len(tree)))
    along = shortest_path(graph, directed=False, indices=leaves)[:, leaves]

    below = np.zeros((len(tree), len(leaves)))
    below[leaves, range(len(leaves))] = 1
    for _, node, parent in reversed(edges):
        below[parent] += below[node]
    sides = np.vstack([below, 1 - below])
    common = truth.clades @ sides.T
    overlaps = (common / (np.add.outer(truth.clades.sum(axis=1), sides.sum(axis=1)) - common)).max(axis=1)
    earlier = {game: int(along[game, :game].argmin()) for game in truth.bred}
    return {
        "Nearest seed along the tree heads its line of mothers": _share(
            [along[game, : truth.seeds].argmin() == truth.families[game] for game in truth.bred]
        ),
        "Nearest earlier game along the tree is its mother": _share(
            [earlier[game] == truth.parents[game][0] for game in truth.bred]
        ),
        "Nearest earlier game along the tree is in its family": _share(
            [truth.families[earlier[game]] == truth.families[game] for game in truth.bred]
        ),
        "Clades that are exactly a branch": _share(list(overlaps == 1)),
        "Mean overlap (Jaccard) of a clade with its best branch": float(overlaps.mean()),
    }


def network_scores(links: Sequence[Link], truth: Ancestry) -> dict[str, float]:
    pairs = {(link.source, link.target) for link in links}
    crosses = [game for game in truth.bred if len(set(truth.parents[game])) > 1]
    return {
        "Links that join a game to a parent": _share(
            [source in truth.parents[target] for source, target in pairs]
        ),
        "Mothers that are linked": _share([(truth.parents[game][0], game) in pairs for game in truth.bred]),
        "Fathers that are linked": _share([(truth.parents[game][1], game) in pairs for game in crosses]),
    }


def _share(outcomes: Sequence[bool]) -> float:
    return sum(outcomes) / len(outcomes) if outcomes else float("nan")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the output folder of a run")
    run = parser.parse_args().run
    games, truth = collect(run).games, Ancestry(run)
    space = GameVectors([game.profile for game in games])
    tree, links = phylogeny(space.distances), influences(games, space)
    found = tree_scores(tree, truth) | network_scores(links, truth)

    random, chances = np.random.default_rng(0), []
    for _ in range(SHUFFLES):
        others = random.permutation(len(games)).tolist()
        shuffled = [each if each.game is None else each._replace(game=others[each.game]) for each in tree]
        redrawn = [link._replace(source=int(random.integers(link.target))) for link in links]
        chances.append(tree_scores(shuffled, truth) | network_scores(redrawn, truth))
    print(
        f"{truth.seeds} seeds, {len(truth.bred)} written games, {len(truth.clades)} clades, {len(links)} links"
    )
    print(f"{'':56} found  chance")
    for name, score in found.items():
        print(f"{name:56} {score:5.1%} {np.mean([each[name] for each in chances]):7.1%}")


if __name__ == "__main__":
    main()

"""How often a game's nearest neighbour is in its own family, by the fast distance and by edits.

python benchmarks/families.py KIT [--sample N]

KIT is the conformance folder. Exits with 1 if the fast distance or the time to build the atlas misses its target.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
import time
from itertools import combinations
from pathlib import Path
from random import Random

import networkx as nx
import numpy as np
from scipy.stats import spearmanr

import ludemes
from evolve.atlas.distances import Matrix, nearest
from ludemes.tree_diff.vertices import vertex_of

LEAST_AT_HOME = 0.9
MOST_SECONDS = 120
MOST_NODES = 1000
"""In a game of the sample."""


def at_home(distances: Matrix, families: list[str]) -> float:
    return float(
        np.mean([families[nearest(distances, game, 1)[0]] == each for game, each in enumerate(families)])
    )


def by_chance(families: list[str]) -> float:
    return float(np.mean([(families.count(each) - 1) / (len(families) - 1) for each in families]))


def timed_atlas(library: Path, defines: Path) -> tuple[float, list[Path], Matrix]:
    """The seconds that the command takes, and the files and distances that it wrote."""
    with tempfile.TemporaryDirectory() as out:
        started = time.perf_counter()
        command = ["-m", "ludogen", "atlas", str(library), "--defines", str(defines), "--out", out]
        subprocess.run([sys.executable, *command], check=True)
        seconds = time.perf_counter() - started
        files = [library / file for _, file in nx.read_graphml(f"{out}/influence.graphml").nodes(data="file")]
        columns = range(1, len(files) + 1)
        table = Path(out, "distances.csv")
        distances = np.loadtxt(
            table, float, None, ",", skiprows=1, usecols=columns, quotechar='"', encoding="utf-8"
        )
    return seconds, files, distances


def compare(files: list[Path], families: list[str], fast: Matrix, defines: Path, count: int) -> None:
    trees, sizes, drawn = {}, [], 0
    for game in Random(0).sample(range(len(files)), len(files)):
        tree, drawn = ludemes.read(files[game], defines=defines), drawn + 1
        if (size := vertex_of(tree.game).size) <= MOST_NODES:
            trees[game] = tree
            sizes.append(size)
        if len(trees) == count:
            break
    games, edits = list(trees), np.zeros((len(trees), len(trees)))
    started = time.perf_counter()
    for one, other in combinations(range(len(games)), 2):
        found = ludemes.distance(trees[games[one]], trees[games[other]])
        if found.at_least < found.edits:
            sys.exit(f"{files[games[one]]} and {files[games[other]]} are too large for an exact distance.")
        edits[one, other] = edits[other, one] = found.edits
    pairs = np.triu_indices(len(games), 1)
    pace = (time.perf_counter() - started) / len(pairs[0])
    print(f"\nSample: {len(games)} games; {drawn - len(games)} larger ones passed over; {pace:.3f} s a pair")

    fast, families = fast[np.ix_(games, games)], [families[game] for game in games]
    print(f"{'':24} own family  Spearman with fast  same nearest  nearest in fast's 5")
    for name, distances in (
        ("fast", fast),
        ("edits", edits),
        ("edits / both sizes", edits / np.add.outer(sizes, sizes)),
    ):
        ranks = [
            nearest(fast, game, len(games)).index(nearest(distances, game, 1)[0])
            for game in range(len(games))
        ]
        same, close = (np.mean(np.array(ranks) < most) for most in (1, 5))
        agreement = spearmanr(fast[pairs], distances[pairs]).statistic
        print(f"{name:24} {at_home(distances, families):10.1%} {agreement:19.2f} {same:13.0%} {close:20.0%}")
    print(f"{'chance':24} {by_chance(families):10.1%}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kit", type=Path, help="the conformance folder")
    parser.add_argument(
        "--sample", type=int, default=100, help="games to compare by edits, or 0; default: 100"
    )
    arguments = parser.parse_args()
    library, defines = arguments.kit / "games" / "board", arguments.kit / "defines"
    seconds, files, distances = timed_atlas(library, defines)
    families = [file.relative_to(library).parts[0] for file in files]
    share = at_home(distances, families)
    print(f"Built in {seconds:.0f} s; the target is {MOST_SECONDS}")
    print(
        f"Nearest in its own family: {share:.1%}; the target is {LEAST_AT_HOME:.0%}, chance {by_chance(families):.1%}"
    )
    sys.stdout.flush()
    if arguments.sample > 1:
        compare(files, families, distances, defines, arguments.sample)
    return int(share < LEAST_AT_HOME or seconds > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())

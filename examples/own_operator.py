"""Breeds with a mutation and a crossover of your own, beside the built-in ones."""

import re
import sys
from pathlib import Path
from random import Random

import evolve
import ludemes


def add_taboo(game: ludemes.Tree, rng: Random) -> str | None:
    """Makes a short line lose. With None, another operator is drawn."""
    rule = f"(if (is Line {rng.randint(2, 4)} Orthogonal) (result Mover Loss))"
    text, changes = re.subn(r"\(end\s*\{", f"(end {{ {rule}", str(game), count=1)
    return text if changes else None


def take_ending(mother: ludemes.Tree, father: ludemes.Tree, rng: Random) -> ludemes.Tree:
    """If the transfer is refused, another operator is drawn too."""
    return ludemes.transfer(father, mother, "end", seed=rng.getrandbits(32))


taboo = evolve.Operator("taboo", add_taboo, weight=0.5, wording="makes a short line lose")
ending = evolve.Operator("ending", take_ending, parents=2, wording="takes all the father's endings")

if __name__ == "__main__":
    config = sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("small.toml")
    weights = {"variation.weights.drop_item": 3}  # A built-in operator, drawn three times as often.
    folder = evolve.evolve(config, settings=weights, plug_ins=[taboo, ending])
    for game in evolve.records(folder, all_candidates=True):
        print(game["name"], game["operators"], game["reason"] or "viable", sep="\t")

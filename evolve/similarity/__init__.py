"""How alike two games are: the one measure for novelty, the closest seed, the atlas and a reconstruction's donors.

`SimilarityIndex` grades games by their `profile`s, which are read from the rules. `play` tells whether two games play
alike at random, by their fingerprints, and `skilled_play` how far they agree between agents.
"""

from evolve.similarity.index import SimilarityIndex, closest_seed
from evolve.similarity.profiles import Profile, is_ludeme, profile

__all__ = ["Profile", "SimilarityIndex", "closest_seed", "is_ludeme", "profile"]

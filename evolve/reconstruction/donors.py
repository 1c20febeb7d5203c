"""A library's games in order of their nearness to an incomplete one."""

from __future__ import annotations

from dataclasses import dataclass

from evolve import history
from evolve.chance import digest
from evolve.reconstruction.library import Library, LibraryGame
from evolve.reconstruction.results import Donor
from evolve.similarity import SimilarityIndex, profile
from ludemes.syntax import Call

CONCEPTS_SHARE = 1 / 3
"""The part of nearness in rules that goes by the wanted concepts, if any can be seen in a text."""


@dataclass(frozen=True, eq=False)
class Lender:
    game: LibraryGame
    donor: Donor


def lenders(
    sketch: Call, target: history.Provenance, concepts: history.Concepts, library: Library, seed: int
) -> tuple[list[Lender], list[str]]:
    """The nearest first, with ties settled by the seed; and a note for each faulty evidence file among them."""
    index = SimilarityIndex([game.entry.profile for game in library.games])
    found, notes = [], []
    for game, rules in zip(library.games, index.similarities(profile(sketch)), strict=True):
        if (shown := concepts.signs_in(game.entry.text)) is not None:
            rules = CONCEPTS_SHARE * shown + (1 - CONCEPTS_SHARE) * rules
        provenance, fault = history.library_provenance(game.path, game.metadata)
        if fault:
            notes.append(f"{game.path} is placed and dated without its evidence file. {fault}")
        near = history.nearness(target, provenance, rules)
        found.append(Lender(game, Donor(game.entry.name, str(game.path), near.weight, near, provenance)))
    return sorted(found, key=lambda each: (-each.donor.weight, digest(seed, each.game.entry.text))), notes

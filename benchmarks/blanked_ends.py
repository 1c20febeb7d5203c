"""Reports how often a game's end rule is found again once it is blanked and the game has left the library.

python benchmarks/blanked_ends.py CONFORMANCE [--games N] [--seed N] [--tuning]

CONFORMANCE holds `games/` and `defines/`. The games are drawn from every second one of the library. The
ranking's constants were chosen on the other half, from which `--tuning` draws.

A completion behaves like the original if at least 90% of 200 fixed walks agree in every legal move, position
and result. They are not the walks by which completions are told apart. Where none that was found does, the end
rule of every game in the library is repaired and compared, to tell whether the library has one.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

import ludemes
from engine import Game, PlayError
from engine.probes import RandomWalk, hash_walks
from evolve.reconstruction.donors import lenders
from evolve.reconstruction.library import Library, LibraryGame, read_library
from evolve.reconstruction.playability import MAX_PLIES
from evolve.reconstruction.problem import BUDGET, Problem
from evolve.reconstruction.ranking import behaviours
from evolve.reconstruction.space import FillingSpace
from evolve.workers.child import collecting_seldom
from evolve.workers.local import ThisProcess
from ludemes.catalogue import to_line
from ludemes.completion import read_partial
from ludemes.library.game import GameRules
from ludemes.syntax import format_node

TOP = 5
ALIKE = 0.9
FIRST_WALKS, WALKS = [RandomWalk(1000 + n) for n in range(6)], [RandomWalk(1000 + n) for n in range(200)]
FUEL_A_WALK = 2_000_000_000


@dataclass(frozen=True)
class Finding:
    in_library: bool
    rank: int | None
    """Among the distinct playable completions."""
    completions: int
    agreement: float = 0

    @property
    def is_top(self) -> bool:
        return self.rank is not None and self.rank <= TOP

    @property
    def chance(self) -> float:
        """Of a place at the top if the same completions were shuffled."""
        return 0 if self.rank is None else min(1, TOP / self.completions)


def walked(game: Game, walks: list[RandomWalk], max_plies: int = MAX_PLIES) -> np.ndarray:
    return np.asarray(hash_walks(game, walks, max_plies, len(walks) * FUEL_A_WALK)[0])


def share_alike(game: Game, walks: list[RandomWalk], original: np.ndarray) -> float:
    """A walk that goes on far beyond the original's has already failed to agree."""
    original = original[: len(walks)]
    max_plies = min(2 * int(original["plies"].max()) + 2, MAX_PLIES)
    return float((walked(game, walks, max_plies)["hash"] == original["hash"]).mean())


def agreement(rules: GameRules, original: np.ndarray) -> float:
    with suppress(ludemes.LudemeError, PlayError), ludemes.load(rules) as game:
        if share_alike(game, FIRST_WALKS, original) >= 0.5:
            return share_alike(game, WALKS, original)
    return 0


def blanked(game: LibraryGame) -> str:
    """Its place and date stay, as a historian would know them."""
    assert game.rules.rules.end is not None
    before, _, after = to_line(game.rules).rpartition(to_line(game.rules.rules.end))
    return f"{before}(end [#]){after}\n{format_node(game.metadata)}\n"


def all_completions(problem: Problem, library: Library) -> Iterator[GameRules]:
    everyone, _ = lenders(problem.sketch, problem.provenance, problem.concepts, library, 0)
    space, seen = FillingSpace(problem.partial, everyone, problem.evidence, nearest=sys.maxsize), set()
    for genome in space.genomes():
        with suppress(ludemes.LudemeError, ludemes.Refused):
            if (rules := space.assemble(genome)[0]) not in seen:
                seen.add(rules)
                yield rules


def recover(game: LibraryGame, original: np.ndarray, library: Library, scan: bool) -> Finding:
    library = replace(library, games=tuple(each for each in library.games if each is not game))
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "blanked.lud")).write_text(blanked(game), encoding="utf-8")
        problem = Problem(read_partial(file))
    with collecting_seldom():
        search, _ = problem.search(library, 0, BUDGET)
        search.run(ThisProcess().submit)
    found = behaviours(search.space, search.trials)
    for rank, each in enumerate(found, 1):
        if (share := agreement(each.joint.trial.rules, original)) >= ALIKE:
            return Finding(True, rank, len(found), share)
    everything = all_completions(problem, library) if scan else (each.rules for each in search.trials)
    return Finding(any(agreement(rules, original) >= ALIKE for rules in everything), None, len(found))


def drawn(games: tuple[LibraryGame, ...], seed: int) -> Iterator[tuple[LibraryGame, np.ndarray]]:
    """Those that play, and have an end rule of their own, in random order."""
    for game in Random(seed).sample(games, len(games)):
        if game.rules.rules.end is not None:
            try:
                with ludemes.load(game.rules) as loaded:
                    original = walked(loaded, WALKS)
            except (ludemes.LudemeError, PlayError):
                continue
            yield game, original


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, metavar="CONFORMANCE")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="for the draw")
    parser.add_argument("--tuning", action="store_true", help="the other half, and no scan of the library")
    arguments = parser.parse_args()
    library = read_library(arguments.root / "games", [arguments.root / "defines"], ThisProcess().submit)
    findings = []
    for game, original in islice(
        drawn(library.games[not arguments.tuning :: 2], arguments.seed), arguments.games
    ):
        findings.append(each := recover(game, original, library, scan=not arguments.tuning))
        verdict = f"rank {each.rank} of {each.completions}, {each.agreement:.0%} of walks agree"
        if each.rank is None:
            verdict = "missed" if each.in_library else "the library has none"
        print(f"{game.path.stem:36} {verdict}", flush=True)

    known = [each for each in findings if each.in_library]
    print(f"\nthe library has an end rule like the original's for {len(known)} of {len(findings)}")
    counts = {
        f"in the top {TOP}": sum(each.is_top for each in known),
        f"in the top {TOP}, with every walk agreeing": sum(
            each.is_top and each.agreement == 1 for each in known
        ),
        "first": sum(each.rank == 1 for each in known),
        f"in the top {TOP} of a random ranking, on average": sum(each.chance for each in known),
    }
    for title, count in counts.items():
        print(f"{title}: {count:.3g} ({count / max(len(known), 1):.0%})")


if __name__ == "__main__":
    main()

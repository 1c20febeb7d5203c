"""Measures each variation operator by itself, with no agents.

python benchmarks/operators.py [--children 20] [--only NAME ...] [--no-library] [--show]

Each operator is applied once to mothers drawn from seeds/. A mother that it does not suit is not counted. The
columns are shares of the tries: a child was bred; it compiled and played with no warning or quirk; it passed the
judge's random play; and its fingerprint is not its mother's. With `--whole`, children are bred as in a run.
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Callable
from functools import cache
from random import Random

import ludemes
from engine import PlayError
from evolve.config.schema import Judging
from evolve.genome import Individual, rules_of
from evolve.judge import screening
from evolve.judge.budget import Budget
from evolve.judge.playtest import Playtest
from evolve.shipped import seed_files
from evolve.similarity.play import fingerprint
from evolve.variation import Variation, breed, toolbox_for
from evolve.workers.child import collecting_seldom
from ludemes.catalogue import Feature, Ludeme, bind, size, to_line, walk
from ludemes.rules import GameRules
from ludemes.syntax import read
from ludemes.variation import CROSSOVERS, MUTATIONS, Reason, Refused, game_parts

STAGES = ("bred", "clean", "playable", "new play")
STANDARD = Judging(playtest=Budget(random_games=12, max_fuel=2_000_000)).standard(())
MOST_LUDEMES = 120
UNSUITED_DRAWS = 40
"""How many mothers may be drawn for each that an operator suits."""


def _concerning(feature: Feature) -> Callable[[Ludeme], bool]:
    def concerns(node: Ludeme) -> bool:
        stacks = feature is Feature.STACKS and (getattr(node, "stack", None) or getattr(node, "top", None))
        return feature in (*node.offers, *node.wants) or bool(stacks)

    return concerns


PARTS: dict[str, Callable[[Ludeme], bool]] = {
    "tracks": lambda node: node.form == "track",
    "sowing": lambda node: node.form == "sow",
    "dice": lambda node: node.form == "dice",
    "stacks": _concerning(Feature.STACKS),
    "phases": lambda node: node.form == "phase",
    "scores": _concerning(Feature.SCORES),
    "piece kinds": game_parts.is_piece,
    "start": lambda node: node.form == "start",
}


def changes(mother: GameRules, child: GameRules) -> list[tuple[str, str]]:
    """The kinds of part that appear in the child, or that it has in another form."""
    found = []
    for name, is_part in PARTS.items():
        old, new = (list(filter(is_part, walk(game))) for game in (mother, child))
        if new and new != old:
            appears = len(new) > len(old) if name == "piece kinds" else not old
            found.append((name, "appears" if appears else "changes"))
    return found


@cache
def play_of(text: str) -> str:
    with ludemes.load(rules_of(text)) as game:
        return fingerprint(game)


def stage_reached(mother: Individual, child: Individual) -> tuple[int, str]:
    """How many of the stages a child passes, and why it goes no further."""
    try:
        with ludemes.load(child.rules) as game:
            verdict = Playtest(game, size(child.rules), 0, STANDARD).verdict(screening.random_play)
            if faults := (*game.warnings, *game.quirks):
                return 1, faults[0]
            if not verdict.viable:
                return 2, f"{verdict.reason}: {verdict.detail}"
            return (3, "same play") if fingerprint(game) == play_of(mother.text) else (4, "")
    except (ludemes.LudemeError, PlayError) as error:
        return 1, str(error).partition("\n")[0]


def mothers() -> list[Individual]:
    games = (bind(read(path).game, GameRules) for path in seed_files())
    kept = [game for game in games if game_parts.player_count(game) == 2 and size(game) <= MOST_LUDEMES]
    return [Individual.of_seed(number, to_line(game)) for number, game in enumerate(kept)]


def bred(name: str, mother: Individual, father: Individual, rng: Random, settings: Variation) -> Individual:
    if name == "whole":
        if child := breed(mother, father, rng.getrandbits(32), settings, -1).individual:
            return child
        raise Refused(Reason.UNCHANGED)
    child = Individual(-1, mother.text, mother.family, mother.origins)
    getattr(toolbox_for(settings, rng), name)(*((child, father) if name in CROSSOVERS else (child,)))
    return child


@collecting_seldom()
def report(names: list[str], children: int, settings: Variation, show: bool, seed: int) -> None:
    parents, parts = mothers(), Counter[tuple[str, str]]()
    print(f"{'operator':20}{'tries':>6}" + "".join(f"{stage:>10}" for stage in STAGES))
    for name in names:
        rng, reached = Random(f"{name} {seed}"), list[int]()
        for _ in range(children * UNSUITED_DRAWS):
            if len(reached) == children:
                break
            mother, father = rng.sample(parents, 2)
            try:
                child = bred(name, mother, father, rng, settings)
                stage, why = stage_reached(mother, child)
                what = f"{child.edits[-1].removed} => {child.edits[-1].added}"
            except Refused as refused:
                if refused.reason is Reason.NOTHING_FITS:
                    continue
                stage, why, what = 0, str(refused), ""
            reached.append(stage)
            if stage == len(STAGES):
                parts.update(changes(mother.rules, child.rules))
            elif show:
                print(f"    {mother.rules.name}: {why[:110]} | {what[:200]}")
        shares = (
            sum(each > stage for each in reached) / max(1, len(reached)) for stage in range(len(STAGES))
        )
        print(f"{name:20}{len(reached):6}" + "".join(f"{share:10.2f}" for share in shares), flush=True)
    print(f"\nAmong the children with new play:\n{'part':14}{'appears':>8}{'changes':>8}")
    for part in PARTS:
        print(f"{part:14}{parts[part, 'appears']:8}{parts[part, 'changes']:8}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    operators = [*CROSSOVERS, *MUTATIONS]
    parser.add_argument("--children", type=int, default=20, help="for each operator")
    parser.add_argument("--only", nargs="+", choices=operators, default=operators, metavar="NAME")
    parser.add_argument("--whole", action="store_true", help="breed as a run does, with any operators")
    parser.add_argument("--no-library", action="store_true", help="grow from declarations alone")
    parser.add_argument("--show", action="store_true", help="say why each child failed")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    names = ["whole"] if given.whole else given.only
    report(names, given.children, Variation(library=not given.no_library), given.show, given.seed)
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""Reports how soon a run finds Yavalath's rule: a line wins, but a shorter line loses.

python benchmarks/rediscovery.py [CONFIG] [--offspring N] [--set KEY=VALUE]

For each of three seeds, it counts the offspring evaluated up to the first game with the rule that was bred,
the first that was viable, and the first that was written with the rule still in it after pruning.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from trials import RUN_SEEDS, candidates_of, config_from_arguments

from evolve.candidates import Candidate
from evolve.errors import RunError
from evolve.genome import rules_of
from evolve.run.seeds import read_seeds
from ludemes import LudemeError
from ludemes.catalogue import Ludeme, children, to_line, value_at, walk
from ludemes.library.roles import Role
from ludemes.library.rules.end import End, EndIf, Outcome, Result
from ludemes.variation import game_parts
from ludemes.variation.values import whole_number

MILESTONES = ("bred", "viable", "written")
DEFAULT = Path(__file__).parents[1] / "runs" / "yavalath.toml"
_MOVER_WINS = {
    (Role.Mover, Outcome.Win): True,
    (Role.Next, Outcome.Loss): True,
    (Role.Mover, Outcome.Loss): False,
    (Role.Next, Outcome.Win): False,
}


def has_rule(text: str) -> bool:
    lengths: dict[bool | None, list[int]] = {True: [], False: [], None: []}
    for rule in walk(rules_of(text)):
        if isinstance(rule, EndIf) and isinstance(rule.result, Result):
            lengths[_MOVER_WINS.get((rule.result.who, rule.result.outcome))] += _lines(rule.condition)
    return any(losing < winning for losing in lengths[False] for winning in lengths[True])


def _lines(test: Ludeme) -> Iterator[int]:
    """The lengths of the lines that are enough to pass a test."""
    if test.form == "or":
        for operand in children(test):
            yield from _lines(operand)
    elif (
        test.form == "is Line" and (given := value_at(test, ("length",))) and (length := whole_number(given))
    ):
        yield length


def milestones(candidates: Sequence[Candidate]) -> dict[str, tuple[int, Candidate]]:
    """The first game to reach each, with the number of offspring evaluated by then."""
    firsts: dict[str, tuple[int, Candidate]] = {}
    offspring = (each for each in candidates if each.evaluated and not each.is_seed)
    for count, each in enumerate(offspring, 1):
        if each.proposal.text and has_rule(each.proposal.text):
            reached = (True, each.is_new_game, each.is_new_game and has_rule(each.text))
            for name, is_reached in zip(MILESTONES, reached, strict=True):
                if is_reached:
                    firsts.setdefault(name, (count, each))
    return firsts


def _described(game: Candidate) -> str:
    parts = [game_parts.board(game.rules), *(node for node in walk(game.rules) if isinstance(node, End))]
    verdict = game.verdict.reason or f"fitness {game.verdict.fitness:.2f}"
    return f"{verdict}, by {' and '.join(game.proposal.operators)}\n    {' '.join(map(to_line, parts))}"


def main() -> None:
    config = config_from_arguments(__doc__, DEFAULT)
    seeds = read_seeds(config)
    if holders := [seed.name for seed in seeds if has_rule(seed.text)]:
        raise RunError(f"{holders[0]} has the rule already: take it out of seed_games.")
    for seed in RUN_SEEDS:
        candidates = candidates_of(config.model_copy(update={"seed": seed}))
        firsts = milestones(candidates)
        evaluated = sum(each.evaluated and not each.is_seed for each in candidates)
        print(f"Seed {seed}: {evaluated} offspring, {sum(each.is_new_game for each in candidates)} written")
        for name in MILESTONES:
            found = (
                f"offspring {firsts[name][0]}, {_described(firsts[name][1])}" if name in firsts else "none"
            )
            print(f"  first {name}: {found}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except (RunError, LudemeError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)

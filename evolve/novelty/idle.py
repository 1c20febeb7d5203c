"""The rules of a game that never fire in sampled play."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import ludemes
from engine import Game, OutOfFuel, Transcript, Uct
from evolve.novelty.pruning import Cut, prune
from evolve.novelty.sample import Sample
from ludemes.catalogue import bind, to_syntax, walk
from ludemes.library.game import GameRules
from ludemes.library.kinds import Moves
from ludemes.library.rules.end import End, EndRule
from ludemes.syntax.nodes import Call, Node, descendants

_PLIES = 1000
_QUICK_WALKS, _QUICK_FUEL = 50, 200_000_000
_WALKS, _FUEL = 2000, 2_000_000_000
_SKILLED_GAMES, _ITERATIONS, _SKILLED_FUEL = 20, 100, 5_000_000_000


@dataclass(frozen=True)
class Idle:
    """Moves, effects and endings without which so many games went just the same."""

    rules: list[Call]
    random_games: int
    skilled_games: int = 0


def idle_rules(rules: GameRules, game: Game) -> Idle:
    """A few games clear most rules, and only the rest are given many, and skilled ones."""
    written = to_syntax(rules)
    is_rule = _rule_test(rules)
    sample = Sample(game, (), _QUICK_WALKS, _PLIES, _QUICK_FUEL)
    suspects = _needless(written, sample, is_rule)
    if not suspects:
        return Idle([], sample.walks)
    scripts = _skilled_games(game)
    sample = Sample(game, scripts, _WALKS, _PLIES, _FUEL)
    # A suspect that is cleared may still hold an idle rule.
    within = {call.place for suspect in suspects for call in _calls(suspect)}
    found = _needless(written, sample, lambda part: part.place in within and is_rule(part))
    return Idle(found, sample.walks, len(scripts))


def as_shown_by(rules: GameRules, disguise: GameRules) -> GameRules:
    """A game less the rules that are idle in its disguise, as a line of six is on a smaller board."""
    with ludemes.load(disguise) as game:
        sample = Sample(game, (), _QUICK_WALKS, _PLIES, _QUICK_FUEL)
    hidden = {rule.place for rule in _needless(to_syntax(disguise), sample, _rule_test(disguise))} - {None}
    return bind(prune(to_syntax(rules), lambda _, cut: cut.part.place in hidden), GameRules)


def _rule_test(rules: GameRules) -> Callable[[Call], bool]:
    places = {node.place for node in walk(rules) if isinstance(node, Moves | End | EndRule)} - {None}
    return lambda part: part.place in places or part.head in ("then", "apply", "nextPhase")


def _needless(game: Node, sample: Sample, is_suspect: Callable[[Call], bool]) -> list[Call]:
    found: list[Call] = []

    def drop(simpler: Node, cut: Cut) -> bool:
        if not (isinstance(cut.part, Call) and is_suspect(cut.part) and sample.is_matched_by(simpler)):
            return False
        found.append(cut.part)
        return True

    # A define puts one rule in several places, and it is idle only if it is so in all of them.
    kept = {call.place for call in _calls(prune(game, drop))}
    return list({rule.place: rule for rule in found if rule.place not in kept}.values())


def _skilled_games(game: Game) -> list[Transcript]:
    agents, fuel = [Uct(_ITERATIONS)] * game.players, _SKILLED_FUEL
    scripts: list[Transcript] = []
    with suppress(OutOfFuel):
        while len(scripts) < _SKILLED_GAMES and fuel > 0:
            results = game.match(agents, 1, len(scripts), _PLIES, fuel, record=True)
            scripts += results.transcripts
            fuel -= results.fuel
    return scripts


def _calls(node: Node) -> Iterator[Call]:
    return (part for part in descendants(node) if isinstance(part, Call))

"""The parts of a game that make no difference, in sampled play or to a search that is aimed at them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import ludemes
from engine import Game, OutOfFuel, Transcript, Uct
from engine.probes import same_code
from evolve.pruning.cuts import Cut, Proof, prune
from evolve.pruning.directed_search import DirectedSearch
from evolve.pruning.rewrites import simplify
from evolve.pruning.sample import Sample
from ludemes.catalogue import bind, to_syntax, walk
from ludemes.rules import End, EndRule, GameRules, Moves
from ludemes.syntax import Call, Node, descendants

_PLIES = 1000
_QUICK_WALKS, _QUICK_FUEL = 50, 200_000_000
_WALKS, _FUEL = 2000, 2_000_000_000
_SKILLED_GAMES, _ITERATIONS, _SKILLED_FUEL = 20, 100, 5_000_000_000
_QUICK_SEARCH, _SEARCH = (
    DirectedSearch(rounds=1, fuel=3_000_000_000),
    DirectedSearch(rounds=6, fuel=10_000_000_000),
)


@dataclass(frozen=True)
class DeadRules:
    """Moves, effects and endings without which so many games, and a search, went just the same."""

    rules: list[Call]
    random_games: int
    skilled_games: int = 0


def without_dead_parts(
    rules: GameRules, sample: Sample, search: DirectedSearch, allows: Callable[[GameRules], bool]
) -> GameRules:
    """The game less each part that neither the sample nor the search misses, and with the rest written simply.

    A part that is in doubt stays.
    """
    written = to_syntax(rules)
    accepts = _Cutter(written, sample, search, allows)
    return bind(simplify(prune(written, accepts), accepts), GameRules)


class _Cutter:
    """Accepts each cut that leaves play as it was. The sample is cheap and refuses most, so it comes first."""

    def __init__(
        self,
        game: Node,
        sample: Sample,
        search: DirectedSearch | None,
        allows: Callable[[GameRules], bool] = lambda _: True,
    ) -> None:
        self._game, self._sample, self._search, self._allows = game, sample, search, allows
        self._refused: set[Node] = set()

    def __call__(self, simpler: Node, cut: Cut) -> bool:
        if simpler in self._refused or not self._plays_the_same(simpler, cut):
            self._refused.add(simpler)
            return False
        self._game = simpler
        return True

    def _plays_the_same(self, simpler: Node, cut: Cut) -> bool:
        if not self._sample.is_matched_by(simpler) or not self._allows(rest := bind(simpler, GameRules)):
            return False
        if cut.proof is Proof.SAME_CODE:
            with ludemes.load(bind(self._game, GameRules)) as game, ludemes.load(rest) as other:
                return same_code(game, other)
        if cut.proof is Proof.LOGIC or not self._search:
            return True
        return self._search.clears(bind(self._game, GameRules), rest, cut)


def dead_rules(rules: GameRules, game: Game) -> DeadRules:
    """A few games and a brief search clear most rules, and only the rest get a long trial."""
    written = to_syntax(rules)
    is_rule = _rule_test(rules)
    sample = Sample(game, (), _QUICK_WALKS, _PLIES, _QUICK_FUEL)
    suspects = _dead_among(written, sample, is_rule, _QUICK_SEARCH)
    if not suspects:
        return DeadRules([], sample.walks)
    scripts = _skilled_games(game)
    sample = Sample(game, scripts, _WALKS, _PLIES, _FUEL)
    # A suspect that is cleared may still hold a dead rule.
    within = {call.place for suspect in suspects for call in _calls(suspect)}
    found = _dead_among(written, sample, lambda part: part.place in within and is_rule(part), _SEARCH)
    return DeadRules(found, sample.walks, len(scripts))


def _rule_test(rules: GameRules) -> Callable[[Call], bool]:
    places = {node.place for node in walk(rules) if isinstance(node, Moves | End | EndRule)} - {None}
    return lambda part: part.place in places or part.head in ("then", "apply", "nextPhase")


def _dead_among(
    game: Node, sample: Sample, is_suspect: Callable[[Call], bool], search: DirectedSearch | None = None
) -> list[Call]:
    found: list[Call] = []
    accepts = _Cutter(game, sample, search)

    def drop(simpler: Node, cut: Cut) -> bool:
        if not (isinstance(cut.part, Call) and is_suspect(cut.part) and accepts(simpler, cut)):
            return False
        found.append(cut.part)
        return True

    # A define puts one rule in several places, and it is dead only if it is so in all of them.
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

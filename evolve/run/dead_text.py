"""Rules that pruning must leave, since they are frozen or required, and that make no difference all the same."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from evolve.genome import canonical, rules_of
from evolve.pruning.cuts import Cut, prune
from evolve.pruning.directed_search import DirectedSearch
from evolve.pruning.sample import Sample
from evolve.variation.constraints import PARTS, Constraints, occurrences
from ludemes.catalogue import Ludeme, bind, to_line, to_syntax, value_at
from ludemes.rules import EndRule, GameRules, Moves
from ludemes.syntax import Node, descendants
from ludemes.variation import every_ludeme


def dead_text(
    rules: GameRules, constraints: Constraints, sample: Sample, search: DirectedSearch
) -> str | None:
    """A sentence on the first such rule.

    A ludeme that was asked for must show in the sample. A frozen part may have rules for rare positions, so one
    of those is dead only if the search cannot make it fire either.
    """
    rules = rules_of(canonical(rules))  # Each ludeme now has a place of its own.

    def is_unseen(simpler: Node, _: Cut) -> bool:
        return sample.is_matched_by(simpler)

    def is_never_needed(simpler: Node, cut: Cut) -> bool:
        return is_unseen(simpler, cut) and search.clears(rules, bind(simpler, GameRules), cut)

    for key, entries in (("frozen", constraints.frozen), ("required", constraints.required)):
        for entry in entries:
            if key == "frozen" and entry in PARTS:
                parts = tuple(
                    value_at(rules, path) or () for path in Constraints([entry]).frozen_paths(rules)
                )
                frozen = [node for node in every_ludeme(parts) if isinstance(node, Moves | EndRule)]
                if dead := _needless(rules, frozen, is_never_needed):
                    return f"variation.frozen has {entry}: {to_line(dead[0])} never fires"
            elif (held := occurrences(entry, rules)) and _needless(rules, held, is_unseen) == held:
                return f"variation.{key} has {entry}: it makes no difference in play"
    return None


def _needless(
    rules: GameRules, suspects: Iterable[Ludeme], plays_the_same: Callable[[Node, Cut], bool]
) -> list[Ludeme]:
    """Those that can be cut out, alone or with a rule that holds them."""
    by_place = {node.place: node for node in suspects}

    def accepts(simpler: Node, cut: Cut) -> bool:
        holds_one = any(node.place in by_place for node in descendants(cut.part))
        return holds_one and plays_the_same(simpler, cut)

    left = {node.place for node in descendants(prune(to_syntax(rules), accepts))}
    return [node for place, node in by_place.items() if place not in left]

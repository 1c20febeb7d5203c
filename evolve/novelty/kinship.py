"""Which seed a game is most like, and which seeds its rules came from."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import lru_cache

from evolve.candidates import Candidate
from evolve.genome import rules_of
from evolve.novelty.likeness import Likeness, Terms
from ludemes.catalogue import Ludeme, children, to_line, walk
from ludemes.catalogue.signatures import field_names
from ludemes.rules import Condition, GameRules, Moves

_GLUE = frozenset(("and", "or", "not", "if", "do", "priority", "seq", "apply", "then", "forEach Piece"))
_COMPARISONS = frozenset(("=", "!=", "<", "<=", ">", ">="))
_SAME_RESULT = {"(result Next Loss)": "(result Mover Win)", "(result Next Win)": "(result Mover Loss)"}


class Kinship:
    """Compares rules with the seeds': the cosine of tf-idf vectors over ludemes, their words and their pairs."""

    def __init__(self, seeds: Sequence[GameRules]) -> None:
        self._likeness = Likeness([_terms(seed) for seed in seeds])

    def similarities(self, rules: GameRules) -> list[float]:
        """To each seed, from 0 to 1."""
        return self._likeness.similarities(_terms(rules))

    def closest(self, rules: GameRules) -> int:
        """A seed's place in the list, which in a run is its number. The first wins a tie."""
        similarities = self.similarities(rules)
        return similarities.index(max(similarities))


def _terms(rules: GameRules) -> Terms:
    terms: Counter[str] = Counter()
    for node in walk(rules):
        terms[node.form] += 1
        terms.update(f"{node.form} > {child.form}" for child in children(node))
        values = (getattr(node, name) for name in field_names(type(node)))
        terms.update(f"{node.form}: {value}" for value in values if isinstance(value, Enum | int))
    return {term: 1 + math.log(count) for term, count in terms.items()}


def live_seeds(game: Candidate, candidate: Callable[[int], Candidate]) -> list[int]:
    """The seeds from which a rule of the pruned game came down, each with a rule that the others lack."""
    gifts: dict[int, set[str]] = {}
    for rule in rule_kinds(game.text):
        if (seed := _origin(rule, game, candidate)) is not None:
            gifts.setdefault(seed, set()).add(rule)
    for seed in sorted(gifts, key=lambda seed: (seed == game.proposal.family, seed)):
        others = [rule_kinds(candidate(other).text) for other in gifts if other != seed]
        if not gifts[seed].difference(*others):
            del gifts[seed]
    return sorted(gifts, key=lambda seed: (seed != game.proposal.family, seed))


def _origin(rule: str, heir: Candidate, candidate: Callable[[int], Candidate]) -> int | None:
    """Follows a rule up through whichever parent had it, the mother first. None if a mutation made it."""
    while not heir.is_seed:
        parents = map(candidate, heir.proposal.parents)
        giver = next((one for one in parents if rule in rule_kinds(one.proposal.text or one.text)), None)
        if giver is None:
            return None
        heir = giver
    return heir.number


@lru_cache(maxsize=4096)
def rule_kinds(text: str) -> frozenset[str]:
    """A game's kinds of move, of effect and of ending, without their numbers, directions and regions."""
    return frozenset(_kinds(rules_of(text)))


def _kinds(node: Ludeme, within: str = "") -> Iterator[str]:
    if node.form == "end":
        yield from _endings(node)
        return
    if isinstance(node, Condition):
        return
    if node.form == "then":
        within = ""
    elif isinstance(node, Moves) and node.form not in _GLUE:
        yield within + node.form
        within = f"{node.form} > "
    for child in children(node):
        yield from _kinds(child, within)


def _endings(end: Ludeme) -> Iterator[str]:
    for rule in walk(end):
        parts = children(rule)
        for result in (part for part in parts if part.form in ("result", "byScore")):
            outcome = to_line(result) if result.form == "result" else result.form
            tests = [test for part in parts if isinstance(part, Condition) for test in _tests(part)]
            yield from (f"{test}: {_SAME_RESULT.get(outcome, outcome)}" for test in tests)


def _tests(condition: Ludeme) -> Iterator[str]:
    if condition.form in _GLUE:
        yield from (test for child in children(condition) for test in _tests(child))
    elif condition.form in _COMPARISONS:
        yield " ".join(["compare", *(child.form for child in children(condition))])
    else:
        yield condition.form

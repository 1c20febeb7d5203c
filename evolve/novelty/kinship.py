"""Which seeds a game's rules came from."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache

from evolve.candidates import Candidate
from evolve.genome import rules_of
from ludemes.catalogue import Ludeme, children, to_line, walk
from ludemes.rules import Condition, Moves

_GLUE = frozenset(("and", "or", "not", "if", "do", "priority", "seq", "apply", "then", "forEach Piece"))
_COMPARISONS = frozenset(("=", "!=", "<", "<=", ">", ">="))
_SAME_RESULT = {"(result Next Loss)": "(result Mover Win)", "(result Next Win)": "(result Mover Loss)"}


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

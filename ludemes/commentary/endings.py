"""Each way in which a game can end, as a statement of what has happened."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.machine.play.turn import TOO_LONG, TURNS_EACH
from ludemes.catalogue import children, paths, replace_at, to_line, walk, with_fields
from ludemes.english.narrator import Narrator
from ludemes.english.prose import plain
from ludemes.library.arguments import as_tuple
from ludemes.library.base import Condition
from ludemes.library.conditions.logic import AllOf, AnyOf, Both, Either
from ludemes.library.game import GameRules
from ludemes.library.rules.end import ByScore, End, EndForEach, EndForEachTrack, EndIf, EndRule
from ludemes.rulebook.layout import in_one_line
from ludemes.rulebook.sections import narrator_after_sheet


class Ending(NamedTuple):
    cause: str
    """A clause, in which "you" made the last move."""
    counts_scores: bool = False


def with_goals_apart(rules: GameRules) -> GameRules:
    """The same game, with a case for each goal of an `or`, so that `State.ending` tells which one was met."""
    for path, rule in list(paths(rules)):
        if not isinstance(rule, EndIf) or rule.cases or not rule.result:
            continue
        choices = [goals for part in _joined(rule.condition, Both, AllOf) if len(goals := _goals(part)) > 1]
        # A case tests its goal again, which would draw another random number.
        if choices and not any(part.by_chance for part in walk(rule.condition)):
            cases = tuple(with_fields(rule, condition=goal) for goal in choices[0])
            rules = replace_at(rules, path, with_fields(rule, cases=cases, result=None))
    return rules


def endings_of(rules: GameRules, texts: Sequence[str]) -> list[Ending]:
    """For the entries of `Game.endings`."""
    say = narrator_after_sheet(rules).at_end()
    found = {TOO_LONG: Ending(f"the game has reached {TURNS_EACH:,} turns for each player")}
    for end in (node for node in walk(rules) if isinstance(node, End)):
        for rule in as_tuple(end.rules):
            found = dict(_endings(say, rule, [])) | found
    return [found.get(text) or Ending(plain(text)) for text in texts]


def _endings(say: Narrator, rule: EndRule, outer: list[Condition]) -> Iterator[tuple[str, Ending]]:
    if isinstance(rule, EndForEach | EndForEachTrack):
        cause = in_one_line(say.naming(player="a player").clause(rule.if_))
        yield to_line(rule), Ending(cause, isinstance(rule.result, ByScore))
        return
    assert isinstance(rule, EndIf)
    held = [
        *_joined(rule.condition, Both, AllOf),
        *(each for each in outer if rule.condition not in _goals(each)),
    ]
    for case in as_tuple(rule.cases):
        yield from _endings(say, case, held)
    clauses = [*map(say.clause, held), *(say.clause(case.condition, False) for case in as_tuple(rule.cases))]
    cause = " and ".join(dict.fromkeys(map(in_one_line, clauses)))
    yield to_line(rule), Ending(cause, isinstance(rule.result, ByScore))


def _goals(condition: Condition) -> list[Condition]:
    return _joined(condition, Either, AnyOf)


def _joined(condition: Condition, *joiners: type[Condition]) -> list[Condition]:
    """Its operands, and theirs, as far as these join them."""
    if not isinstance(condition, joiners):
        return [condition]
    parts = (part for part in children(condition) if isinstance(part, Condition))
    return [each for part in parts for each in _joined(part, *joiners)]

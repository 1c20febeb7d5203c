"""A game's kinds of mechanism, in plain words. They are read from its ludemes' tags, so an idle rule counts too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from ludemes.catalogue import CaptureTag, Feature, Ludeme, PlayTag, Topic, WinTag, children, walk
from ludemes.library.base import Condition
from ludemes.library.boards.kinds import BoardItem
from ludemes.library.clauses import Between, To
from ludemes.library.conditions.logic import AllOf, AnyOf, Both, Either
from ludemes.library.game import GameRules
from ludemes.library.roles import Role
from ludemes.library.rules.end import End, EndIf, Outcome, Result, Verdict
from ludemes.library.rules.start import Start

TRAVELS = {PlayTag.STEP, PlayTag.SLIDE, PlayTag.HOP, PlayTag.LEAP, PlayTag.JUMP}
_MEANS = {CaptureTag.REMOVE, CaptureTag.CONVERT}
"""Within any other way of capturing, these are only how it is done."""
FEATS = {WinTag.LINE, WinTag.CONNECTION, WinTag.LOOP, WinTag.PATTERN, WinTag.REACH}
"""What the mover has just brought about, and so may have to avoid."""

Part: TypeAlias = tuple[str, Ludeme]


class Mechanisms(NamedTuple):
    """Each is a word, several joined by " + " in alphabetical order, or "none"."""

    play: str
    capture: str
    win: str


def mechanisms(rules: GameRules) -> Mechanisms:
    """How the game is played, how it captures, and how it is won."""
    return Mechanisms(*(_words(word for word, _ in found) for found in mechanism_parts(rules)))


def mechanism_parts(rules: GameRules) -> tuple[list[Part], list[Part], list[Part]]:
    """For each field of `Mechanisms`, its words with the ludemes that give them."""
    parts: list[Ludeme] = [rules.rules]
    if any(Feature.PIECE_MOVES in node.wants for node in walk(rules.rules)):
        parts.append(rules.equipment)
    endings = [rule for node in walk(rules.rules) if isinstance(node, End) for rule in children(node)]
    return (
        [found for part in parts for found in _ways_of_moving(part)],
        [found for part in parts for found in _captures(part)],
        [found for ending in endings for found in _goals(ending)],
    )


def _words(found: Iterable[str]) -> str:
    return " + ".join(sorted(set(found))) or "none"


def _played_parts(node: Ludeme) -> list[Ludeme]:
    """A move inside a test is only imagined."""
    return [part for part in children(node) if not isinstance(part, Condition | BoardItem | Start)]


def _ways_of_moving(node: Ludeme) -> Iterator[Part]:
    yield from ((tag.value, node) for tag in node.about(PlayTag))
    for part in _played_parts(node):
        yield from _ways_of_moving(part)


def _captures(node: Ludeme) -> Iterator[Part]:
    own = node.about(CaptureTag)
    yield from ((tag.value, node) for tag in own)
    if own - _MEANS:
        return
    for part in _played_parts(node):
        if node.tags & TRAVELS and isinstance(part, To | Between) and _takes(part):
            yield (CaptureTag.REPLACE if isinstance(part, To) else CaptureTag.HOP).value, part
        else:
            yield from _captures(part)


def _takes(clause: To | Between) -> bool:
    """Whether a move's `to` or `between` takes the piece on that very site."""
    if isinstance(clause, To) and clause.if_ and _asks_for_enemy(clause.if_):
        return True
    takings = (node for node in walk(clause) if Topic.TAKING in node.tags)
    return any(
        CaptureTag.REMOVE not in node.tags or children(node)[0].form == clause.form for node in takings
    )


def _asks_for_enemy(test: Ludeme) -> bool:
    if isinstance(test, Both | AllOf | Either | AnyOf):
        return any(map(_asks_for_enemy, children(test)))
    return Topic.ENEMY in test.tags


def _goals(ending: Ludeme, outer: tuple[Condition, ...] = ()) -> Iterator[Part]:
    """A case within an ending depends on the tests around it too."""
    tests = (*outer, *(each for each in children(ending) if isinstance(each, Condition)))
    for part in children(ending):
        if isinstance(part, EndIf):
            yield from _goals(part, tests)
        elif isinstance(part, Result):
            if part.outcome in (Outcome.Win, Outcome.Loss):
                ways = [way for test in tests for way in _alternatives(test)]
                found: list[Part] = [(word, way) for way in ways for word in _tested(way, part)]
                yield from found or [("other", part)]
        elif isinstance(part, Verdict):
            by_pieces = any(Topic.PIECE_COUNT in node.tags for node in walk(part))
            yield (WinTag.MAJORITY if by_pieces else WinTag.SCORE).value, part


def _alternatives(test: Ludeme) -> list[Ludeme]:
    if isinstance(test, Either | AnyOf):
        return [way for part in children(test) for way in _alternatives(part)]
    return [test]


def _tested(node: Ludeme, result: Result) -> Iterator[str]:
    wins, who = result.outcome is Outcome.Win, getattr(node, "who", None)
    if Topic.NO_PIECES in node.tags and who not in (None, Role.All) and wins == (who is result.who):
        yield WinTag.SHEDDING.value
    elif goals := node.about(WinTag):
        backfires = wins == (result.who is Role.Next)
        yield from (f"avoid {goal.value}" if backfires and goal in FEATS else goal.value for goal in goals)
    else:
        for part in children(node):
            yield from _tested(part, result)

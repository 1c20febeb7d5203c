"""The words of `Mechanisms` as one vocabulary, and a game with one of its mechanisms put out of play."""

from __future__ import annotations

from functools import lru_cache
from typing import TypeVar

from engine.machine import Trait
from ludemes.analysis.mechanism_kinds import FEATS, TRAVELS, Part, mechanism_parts
from ludemes.catalogue import (
    CaptureTag,
    Ludeme,
    PlayTag,
    Topic,
    WinTag,
    bind,
    paths,
    replace_at,
    value_at,
    walk,
    with_fields,
)
from ludemes.library.base import Condition, Moves, Rule
from ludemes.library.clauses import Between, To
from ludemes.library.game import GameRules
from ludemes.library.rules.end import Verdict
from ludemes.syntax import parse_node

L = TypeVar("L", bound=Ludeme)

STACK = "stack"
_WIN_BY_CAPTURE = "win by capture"


def _capture(way: str) -> str:
    return f"{way} capture"


def _goal(word: str) -> str:
    return _WIN_BY_CAPTURE if word == WinTag.CAPTURE.value else word


_TAGS: dict[str, PlayTag | CaptureTag | WinTag] = {
    **{tag.value: tag for tag in PlayTag},
    **{_capture(tag.value): tag for tag in CaptureTag},
    **{_goal(tag.value): tag for tag in WinTag},
    **{f"avoid {tag.value}": tag for tag in WinTag if tag in FEATS},
}
MECHANISM_WORDS: dict[str, frozenset[str]] = {
    **{word: frozenset({word, f"avoid {word}"} & _TAGS.keys()) for word in _TAGS},
    "move": frozenset(tag.value for tag in (*TRAVELS, PlayTag.RACE)),
    "capture": frozenset(_capture(tag.value) for tag in CaptureTag),
    "dice": frozenset({PlayTag.ROLL.value}),
    "scoring": frozenset({WinTag.SCORE.value, WinTag.MAJORITY.value}),
    STACK: frozenset({STACK}),
}
"""Each word, with the mechanisms of which any one gives a game the word."""


@lru_cache(maxsize=256)
def parts_with(rules: GameRules, word: str) -> tuple[Ludeme, ...]:
    """The ludemes that give a game this word. They may never fire."""
    if word == STACK:
        return tuple(filter(_stacks, walk(rules)))
    return tuple(part for found, part in _parts(rules) if found in MECHANISM_WORDS[word])


def may_give(node: Ludeme, word: str) -> bool:
    """Whether the ludeme could give a game this word, in the right place."""
    if word == STACK:
        return _stacks(node)
    tags = {_TAGS[each] for each in MECHANISM_WORDS[word]}
    if tags & {CaptureTag.REPLACE, CaptureTag.HOP} and Topic.TAKING in node.tags:
        return True
    if tags & {WinTag.SCORE, WinTag.MAJORITY} and isinstance(node, Verdict):
        return True
    if WinTag.SHEDDING in tags and Topic.NO_PIECES in node.tags:
        return True
    return any(tag in node.about(type(tag)) for tag in tags)


def without_mechanism(rules: GameRules, word: str) -> GameRules:
    """The game in which those moves are never offered, those captures take nothing, and those goals are never met."""
    wanted, idle = MECHANISM_WORDS[word], set[int]()
    for found, part in _parts(rules):
        if found in wanted:
            # Sowing goes on without its captures.
            is_sown = _TAGS[found] is CaptureTag.SOW
            idle |= {id(node) for node in walk(part) if Topic.TAKING in node.tags} if is_sown else {id(part)}
    # Inner parts first, since putting one out of play moves what is inside it.
    for path in reversed([path for path, value in paths(rules) if id(value) in idle]):
        rules = replace_at(rules, path, _out_of_play(value_at(rules, path)))
    return rules


def _parts(rules: GameRules) -> list[Part]:
    play, captures, goals = mechanism_parts(rules)
    return [
        *play,
        *((_capture(way), part) for way, part in captures),
        *((_goal(w), part) for w, part in goals),
        *((WinTag.TERRITORY.value, part) for _, part in goals if _scores_territory(part)),
    ]


def _scores_territory(goal: Ludeme) -> bool:
    return isinstance(goal, Verdict) and any(WinTag.TERRITORY in node.tags for node in walk(goal))


def _stacks(node: Ludeme) -> bool:
    return isinstance(node, Rule) and Trait.STACKS in node.traits()


def _out_of_play(part: object) -> Ludeme:
    match part:
        case To():
            return with_fields(part, if_=_written("(is Empty (to))", Condition), apply=None)
        case Between():
            return with_fields(part, apply=None)
        case Moves():
            # The rule stays in the text, since its mere presence may change how the game keeps its state.
            return with_fields(_written("(if False (move Pass))", Moves), moves=part)
        case Verdict():
            return _written("(result Mover Draw)", Verdict)
    return _written("False", Condition)


def _written(text: str, kind: type[L]) -> L:
    return bind(parse_node(text), kind)

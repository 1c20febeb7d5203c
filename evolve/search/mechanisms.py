"""A game's kinds of mechanism, in plain words. They are read from its ludemes, so an idle rule counts too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ludemes.catalogue import Ludeme, children, walk
from ludemes.library.roles import Role
from ludemes.library.rules.end import EndIf, Outcome, Result, Verdict
from ludemes.rules import BoardItem, Condition, End, GameRules

_MOVES = {
    "move Add": "place", "move Claim": "place", "move Step": "step", "forEach Direction": "step",
    "move Slide": "slide", "move Hop": "hop", "move Leap": "leap", "move Shoot": "shoot",
    "move Remove": "remove", "move Swap Pieces": "swap", "move Promote": "promote", "sow": "sow",
    "roll": "roll", "push": "push", "attract": "pull",
}  # fmt: skip
_CAPTURES = {
    "custodial": "flank", "surround": "surround", "enclose": "enclose", "intervene": "intervene",
    "directional": "approach",
}  # fmt: skip
_TAKINGS = {"remove": "remove", "move Remove": "remove", "promote": "convert", "flip": "convert"}
_TRAVELS = ("move", "move Step", "move Slide", "move Leap", "move Hop", "forEach Direction")
_FEATS = {
    "is Line": "line", "is Connected": "connection", "is Loop": "loop", "is Pattern": "pattern",
    "is In": "reach", "is Target": "reach",
}  # fmt: skip
_STATES = {
    "no Moves": "blocking", "can Move": "blocking", "is Blocked": "blocking", "no Pieces": "capture",
    "count Pieces": "capture", "score": "score", "count Groups": "group", "size Group": "group",
    "sizes Group": "group", "all Groups": "group", "size Territory": "territory",
    "count Liberties": "territory", "all Sites": "occupation", "is Threatened": "checkmate",
}  # fmt: skip


class Mechanisms(NamedTuple):
    """Each is a word, several joined by " + " in alphabetical order, or "none"."""

    play: str
    capture: str
    win: str


def mechanisms(rules: GameRules) -> Mechanisms:
    """How the game is played, how it captures, and how it is won."""
    parts: list[Ludeme] = [rules.rules]
    if _holds(rules.rules, "forEach Piece"):
        parts.append(rules.equipment)
    actions = [node for part in parts for node in _actions(part)]
    endings = [rule for node in walk(rules.rules) if isinstance(node, End) for rule in children(node)]
    return Mechanisms(
        _words(map(_way_of_moving, actions)),
        _words(word for part in parts for word in _captures(part)),
        _words(word for ending in endings for word in _goals(ending)),
    )


def _words(found: Iterable[str | None]) -> str:
    return " + ".join(sorted(set(filter(None, found)))) or "none"


def _inside(node: Ludeme) -> list[Ludeme]:
    """A move inside a test is only imagined, and a board's `remove` takes no piece."""
    return [
        each
        for each in children(node)
        if not isinstance(each, Condition | BoardItem) and each.form != "start"
    ]


def _actions(node: Ludeme) -> Iterator[Ludeme]:
    yield node
    for inner in _inside(node):
        yield from _actions(inner)


def _holds(node: Ludeme, *forms: str) -> bool:
    return any(each.form in forms for each in walk(node))


def _acts_on(node: Ludeme, *sites: str) -> bool:
    return any(each.form in sites for each in children(node)[:1])


def _way_of_moving(node: Ludeme) -> str | None:
    if node.form == "move Remove" and _acts_on(node, "from"):
        return "bear off"
    if node.form != "move":
        return _MOVES.get(node.form)
    if _holds(node, "trackSite Move"):
        return "race"
    origins = [each for each in children(node) if each.form == "from"]
    return "place" if any(_holds(each, "handSite", "sites Hand") for each in origins) else "jump"


def _captures(node: Ludeme) -> Iterator[str]:
    if node.form in _CAPTURES:
        yield _CAPTURES[node.form]
        return
    if node.form == "sow" and _holds(node, "remove", "fromTo"):
        yield "sow"
        return
    # What is done to the piece that moves, such as crowning it, is no capture.
    if node.form in _TAKINGS and not _acts_on(node, "from", "last To"):
        yield _TAKINGS[node.form]
    for inner in _inside(node):
        is_clause = node.form in _TRAVELS and inner.form in ("to", "between")
        if is_clause and _takes(inner):
            yield "replace" if inner.form == "to" else "hop"
        else:
            yield from _captures(inner)


def _takes(clause: Ludeme) -> bool:
    """Whether a move's `to` or `between` takes the piece on that very site."""
    if clause.form == "to" and any(map(_asks_for_enemy, children(clause))):
        return True
    removals = (node for node in walk(clause) if node.form == "remove")
    return _holds(clause, "fromTo") or any(_acts_on(node, clause.form) for node in removals)


def _asks_for_enemy(test: Ludeme) -> bool:
    return test.form == "is Enemy" or (
        test.form in ("and", "or") and any(map(_asks_for_enemy, children(test)))
    )


def _goals(ending: Ludeme, outer: tuple[Condition, ...] = ()) -> Iterator[str]:
    """A case within an ending depends on the tests around it too."""
    tests = (*outer, *(each for each in children(ending) if isinstance(each, Condition)))
    for part in children(ending):
        if isinstance(part, EndIf):
            yield from _goals(part, tests)
        elif isinstance(part, Result):
            if part.outcome in (Outcome.Win, Outcome.Loss):
                yield from [word for test in tests for word in _tested(test, part)] or ["other"]
        elif isinstance(part, Verdict):
            yield "majority" if _holds(part, "count Pieces") else "score"


def _tested(node: Ludeme, result: Result) -> Iterator[str]:
    wins, who = result.outcome is Outcome.Win, getattr(node, "who", None)
    if node.form in _FEATS:
        backfires = wins == (result.who is Role.Next)
        yield f"{'avoid ' * backfires}{_FEATS[node.form]}"
    elif node.form == "count Pieces" and getattr(node, "in_", None):
        yield "occupation"
    elif node.form == "no Pieces" and who not in (None, Role.All) and wins == (who is result.who):
        yield "shedding"
    elif node.form in _STATES:
        yield _STATES[node.form]
    else:
        for inner in children(node):
            yield from _tested(inner, result)

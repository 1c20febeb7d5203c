"""Alternatives that offer the same move: how to write them as one, and whether any are left."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from random import Random

import ludemes
from engine import Move, PlayError, State
from evolve.pruning.cuts import Cut, Proof, is_call, operands_of, spliced, with_operands
from ludemes.catalogue import bind, to_syntax, walk
from ludemes.rules import GameRules, Moves
from ludemes.syntax import Braces, Call, Labelled, Node, Word, parts_of, substituted

_GAMES, _PLIES = 4, 100
_TO, _LAST_TO = Call("to", ()), Call("last", (Word("To"),))
_IF_EMPTY = Labelled("if", Call("is", (Word("Empty"), _TO)))


def merged_alternatives(choice: Call) -> Iterator[Cut]:
    """Each way to write two alternatives of an `or` so that they say nothing twice."""
    if choice.head != "or":
        return
    options, effects = operands_of(choice)
    for (early, first), (late, second) in combinations(enumerate(options), 2):
        if not (isinstance(first, Call) and isinstance(second, Call) and first.head == second.head):
            continue
        for merged in _as_one(first, second):
            rest = (*options[:early], merged, *options[early + 1 : late], *options[late + 1 :])
            yield Cut(choice, second, with_operands(choice, rest, effects), Proof.LOGIC)
        for index, plain, richer in ((late, first, second), (early, second, first)):
            for guarded in (*_only_where_it_differs(richer, plain), *_only_to_capture(richer, plain)):
                rest = (*options[:index], guarded, *options[index + 1 :])
                yield Cut(choice, richer, with_operands(choice, rest, effects), Proof.LOGIC)
    endings = {operands_of(each)[1] if isinstance(each, Call) else () for each in options}
    if len(options) > 1 and not effects and len(endings) == 1 and (shared := endings.pop()):
        bare = tuple(spliced(each, len(parts_of(each)) - 1) for each in options)
        yield Cut(choice, choice, with_operands(choice, bare, shared), Proof.LOGIC)


def _as_one(first: Call, second: Call) -> Iterator[Node]:
    """Two moves that differ only in their directions, their sites, the test of those, or a piece's move."""
    index = _only_difference(first, second)
    if index is None:
        return
    one, other = first.arguments[index], second.arguments[index]
    if first.head == "forEach" and is_call(one, "move", "or", "if") and is_call(other, "move", "or", "if"):
        yield spliced(first, index, Call("or", (one, other)))
    elif first.head != "move" or index == 0:
        return
    elif _ways(one) and _ways(other):
        ways = tuple(dict.fromkeys((*_ways(one), *_ways(other))))
        yield spliced(first, index, Call("directions", (Braces(ways),)))
    elif is_call(one, "to", "from") and (inner := _only_difference(one, other)) is not None:
        match parts_of(one)[inner], parts_of(other)[inner]:
            case Labelled("if", test), Labelled("if", alternative):
                either = Labelled("if", Call("or", (test, alternative)))
                yield spliced(first, index, spliced(one, inner, either))
            case Call() as sites, Call() as more if sites.head != "apply":
                yield spliced(first, index, spliced(one, inner, Call("union", (sites, more))))


def _only_difference(first: Node, second: Node) -> int | None:
    if not (isinstance(first, Call) and is_call(second, first.head)):
        return None
    ones, others = parts_of(first), parts_of(second)
    different = [index for index, (one, other) in enumerate(zip(ones, others, strict=False)) if one != other]
    return different[0] if len(ones) == len(others) and len(different) == 1 else None


def _ways(node: Node) -> tuple[Node, ...]:
    match node:
        case Call("directions", (Braces(ways),)):
            return ways
        case Call("directions", (Word() as way,)) | (Word() as way):
            return (way,)
    return ()


def _only_where_it_differs(richer: Call, plain: Call) -> Iterator[Node]:
    """A move that is another with an effect, offered only where the effect does something: "you may capture"."""
    match richer:
        case Call("move", (*same, Call("then", (effect,)))) if tuple(same) == plain.arguments:
            before = substituted(effect, lambda part: _TO if part == _LAST_TO else part)
            can = Call("can", (Word("Move"), before))
            for index, clause in enumerate(same):
                if isinstance(clause, Call) and clause.head == "to":
                    yield spliced(richer, index, _also_if(clause, can))


def _only_to_capture(richer: Call, plain: Call) -> Iterator[Node]:
    """A move that may land on an enemy or an empty site, where another already goes to the empty ones."""
    if richer.arguments[:1] != plain.arguments[:1] or Call("to", (_IF_EMPTY,)) not in plain.arguments:
        return
    for index, clause in enumerate(richer.arguments):
        if is_call(clause, "to") and parts_of(clause)[:1] == (
            Labelled("if", Call("not", (_side("Friend"),))),
        ):
            yield spliced(richer, index, spliced(clause, 0, Labelled("if", _side("Enemy"))))


def _side(side: str) -> Call:
    return Call("is", (Word(side), Call("who", (Labelled("at", _TO),))))


def _also_if(clause: Call, condition: Call) -> Node:
    for index, part in enumerate(clause.arguments):
        if isinstance(part, Labelled) and part.label == "if":
            return spliced(clause, index, Labelled("if", Call("and", (part.value, condition))))
    effects = tuple(part for part in clause.arguments if is_call(part, "apply"))
    sites = clause.arguments[: len(clause.arguments) - len(effects)]
    return replace(clause, arguments=(*sites, Labelled("if", condition), *effects))


def lists_a_move_twice(rules: GameRules) -> bool:
    """Whether two alternatives of an `or` offer one move in a few random games.

    A move that a single rule offers twice, as two equal dice may, does not count: no rewording would help.
    """
    choices = {node.place for node in walk(rules) if isinstance(node, Moves) and node.form == "or"}
    if not choices:
        return False

    def one_at_a_time(node: Node) -> Node:
        if isinstance(node, Call) and node.head == "or" and node.place in choices:
            return Call("priority", tuple(substituted(part, one_at_a_time) for part in node.arguments))
        return node

    with suppress(ludemes.LudemeError, PlayError):
        return _repeats(rules) and not _repeats(bind(substituted(to_syntax(rules), one_at_a_time), GameRules))
    return False


def _repeats(rules: GameRules) -> bool:
    with ludemes.load(rules) as game:
        for number in range(_GAMES):
            state, rng = game.start(number), Random(number)
            while not state.over and state.plies < _PLIES:
                if _has_twins(state, len(game.board)):
                    return True
                state = state.play(rng.choice(state.moves()))
    return False


def _has_twins(state: State, sites: int) -> bool:
    """A placement is the same move whether or not its piece is a copy of one in a hand."""
    alike: dict[Hashable, list[Move]] = defaultdict(list)
    for move in state.moves():
        travels = move.source is not None and move.source != move.target and move.source < sites
        alike[move.source if travels else None, move.target, move.is_swap].append(move)
    for moves in (moves for moves in alike.values() if len(moves) > 1):
        before = state.pieces()
        # Where no piece changes, the difference may be in a variable.
        results = [
            after if after.pieces() == before else (after.pieces(), after.scores, after.mover)
            for after in map(state.play, moves)
        ]
        if len(set(results)) < len(results):
            return True
    return False

"""Shorter ways to write a part of a game. Each is only a proposal, to be tested in play as a cut is."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from evolve.pruning.alternatives import merged_alternatives
from evolve.pruning.cuts import Cut, Proof, is_call, operands_of, spliced, with_operands
from ludemes.analysis import is_board
from ludemes.errors import Place
from ludemes.syntax import Braces, Call, Labelled, Node, Word, parse_node, parts_of, substituted, with_parts

_RELATIONS = ("Orthogonal", "Diagonal", "Adjacent", "All")
_SITE_KINDS = ("Cell", "Vertex", "Edge")
_RANGES = ("min", "max", "range", "exact")
_DENIALS = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_NEUTRAL = {"+": "0", "-": "0", "*": "1", "/": "1"}
_OCCUPANCY = {
    "(not (is Empty X))": "(is Occupied X)",
    "(not (is Occupied X))": "(is Empty X)",
    "(or (is Friend (who at:X)) (is Enemy (who at:X)))": "(is Occupied X)",
    "(or (is Empty X) (is Enemy (who at:X)))": "(not (is Friend (who at:X)))",
    "(or (is Empty X) (is Friend (who at:X)))": "(not (is Enemy (who at:X)))",
    "(and (is Occupied X) (not (is Friend (who at:X))))": "(is Enemy (who at:X))",
    "(and (is Occupied X) (not (is Enemy (who at:X))))": "(is Friend (who at:X))",
}


def _about(site: str, pattern: str) -> Node:
    return parse_node(pattern.replace("X", f"({site})"))


_PLAINER_TESTS = {
    _about(site, long): _about(site, short)
    for long, short in _OCCUPANCY.items()
    for site in ("to", "between", "site", "from")
}


def simplify(game: Node, plays_the_same: Callable[[Node, Cut], bool]) -> Node:
    """The game with each rewriting that it plays the same with, from the leaves up."""
    if is_board(game):
        return game
    for index in range(len(parts_of(game))):

        def accepts(part: Node, cut: Cut, whole: Node = game, index: int = index) -> bool:
            return plays_the_same(spliced(whole, index, part), cut)

        game = spliced(game, index, simplify(parts_of(game)[index], accepts))
    for cut in _rewrites(game):
        if plays_the_same(rest := _placed(cut.rest, game.place), cut):
            return simplify(rest, plays_the_same)
    return game


def _rewrites(node: Node) -> Iterator[Cut]:
    if not isinstance(node, Call):
        return
    for rest in (*_by_logic(node), *_by_arithmetic(node), *_without_braces(node), *_without_lone_phase(node)):
        yield Cut(node, node, rest, Proof.LOGIC)
    # What stands on a site can be neither a friend nor an enemy, and a site can be off the board.
    for written in (node, replace(node, arguments=node.arguments[::-1])):
        if plainer := _PLAINER_TESTS.get(written):
            yield Cut(node, node, _placed(plainer, node.place, keep=False))
    yield from _without_default(node)
    yield from _without_idle_score(node)
    yield from _for_both_players(node)
    yield from merged_alternatives(node)


def _placed(node: Node, place: Place | None, keep: bool = True) -> Node:
    """A ludeme that is written afresh gets the place, and so the origin, of the one that it stands for."""
    node = with_parts(node, (_placed(part, place, keep) for part in parts_of(node)))
    return replace(node, place=place) if isinstance(node, Call) and not (keep and node.place) else node


def _by_logic(call: Call) -> Iterator[Node]:
    match call:
        case Call("not", (Call("not", (condition,)),)):
            yield condition
        case Call("not", (Call(sign, sides) as test,)) if sign in _DENIALS:
            yield Call(_DENIALS[sign], sides, test.place)
        case Call("if", (Call("not", (condition,)), chosen, other, *effects)) if not is_call(
            other, "then", "result", "byScore"
        ):
            yield replace(call, arguments=(condition, other, chosen, *effects))
        case Call("if", (first, Call("if", (second, chosen)))):
            yield replace(call, arguments=(Call("and", (first, second)), chosen))
        case Call("range", (least, most)) if least == most:
            yield Call("exact", (least,))
        case Call("and" | "or" | "union" | "intersection" as head):
            operands, then = operands_of(call)
            for index, inner in enumerate(operands):
                if isinstance(inner, Call) and inner.head == head and not operands_of(inner)[1]:
                    flat = (*operands[:index], *operands_of(inner)[0], *operands[index + 1 :])
                    yield with_operands(call, flat, then)


def _by_arithmetic(call: Call) -> Iterator[Node]:
    numbers = [int(part.text) for part in call.arguments if _is_integer(part) and isinstance(part, Word)]
    if len(call.arguments) != 2:
        return
    if len(numbers) == 2 and call.head in _ARITHMETIC:
        yield Word(str(_ARITHMETIC[call.head](*numbers)))
    elif call.head in _NEUTRAL:
        left, right = call.arguments
        if right == Word(_NEUTRAL[call.head]):
            yield left
        elif left == Word(_NEUTRAL[call.head]) and call.head in "+*":
            yield right


def _is_integer(node: Node) -> bool:
    return isinstance(node, Word) and re.fullmatch(r"-?\d+", node.text) is not None


def _without_braces(call: Call) -> Iterator[Node]:
    match call:
        case Call("directions", (Word() as way,)) | Call("directions", (Braces((Word() as way,)),)):
            yield way
        case Call("end" | "start" | "meta", (Braces((only,)),)):
            yield replace(call, arguments=(only,))
        case Call("and" | "or" | "priority" | "union" | "intersection", (Braces(listed), *effects)):
            if len(listed) == 2:
                yield replace(call, arguments=(*listed, *effects))
            elif len(listed) == 1 and not effects:
                yield listed[0]
            elif len(listed) == 1 and isinstance(only := listed[0], Call) and not operands_of(only)[1]:
                yield replace(only, arguments=(*only.arguments, *effects))


def _without_lone_phase(call: Call) -> Iterator[Node]:
    """The endings of a phase are tested before those of the game."""
    for index, part in enumerate(call.arguments if call.head == "rules" else ()):
        match part:
            case Labelled("phases", Braces((Call("phase", (_, Call("play") as play, *own)),))):
                ends = [end for end in (*own, *call.arguments[index + 1 :]) if isinstance(end, Call)]
                endings = tuple(rule for end in ends if end.head == "end" for rule in operands_of(end)[0])
                if endings:
                    end = with_operands(Call("end", (), ends[0].place), endings, ())
                    yield replace(call, arguments=(*call.arguments[:index], play, end))


def _without_default(call: Call) -> Iterator[Cut]:
    """A rare case may tell such an argument from its default, so only the same code will do."""
    for index, part in enumerate(call.arguments):
        is_word = isinstance(part, Word) and part.text in (*_RELATIONS, *_SITE_KINDS)
        if is_word or (call.head == "between" and is_call(part, *_RANGES)):
            yield Cut(call, part, spliced(call, index), Proof.SAME_CODE)


def _without_idle_score(call: Call) -> Iterator[Cut]:
    """A later score for the same player replaces an earlier one."""
    match call:
        case Call("byScore", (Braces(scores) as listed, *_)) if len(scores) > 2:
            for index in reversed(range(len(scores))):
                yield Cut(call, scores[index], spliced(call, 0, spliced(listed, index)))


def _for_both_players(call: Call) -> Iterator[Cut]:
    """One rule in place of a copy for each of two players."""
    match call:
        case Call("if", (Call("is", (Word("Mover"), Word("P1" | "P2" as own))), first, second)):
            if second == _with_roles(first, P1="P2", P2="P1"):
                roles = {"P1": "Next", "P2": "Next", own: "Mover"}
                yield Cut(call, second, _with_roles(first, **roles))
        case Call("end" | "or" | "equipment"):
            parts, effects = operands_of(call)
            for index, first in enumerate(parts):
                twin = _with_roles(first, P1="P2", P2="P1")
                if twin in parts[index + 1 :] and twin != first:
                    later = parts.index(twin, index + 1)
                    for shared in _shared_forms(first, call):
                        rest = (*parts[:index], shared, *parts[index + 1 : later], *parts[later + 1 :])
                        yield Cut(call, parts[later], with_operands(call, rest, effects))


def _shared_forms(rule: Node, holder: Call) -> list[Node]:
    if holder.head == "equipment":
        is_piece = isinstance(rule, Call) and rule.head == "piece" and rule.arguments[1:2] == (Word("P1"),)
        return [spliced(rule, 1, Word("Each"))] if is_piece else []
    forms = [_with_roles(rule, P1="Mover", P2="Next"), _with_roles(rule, P1="Next", P2="Mover")]
    return [form for form in forms if form != rule]


def _with_roles(rule: Node, **roles: str) -> Node:
    def renamed(node: Node) -> Node:
        return Word(roles[node.text], node.place) if isinstance(node, Word) and node.text in roles else node

    return substituted(rule, renamed)

"""The ways to cut a part out of a game, and the order in which they are tried."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from ludemes.analysis import has_board_tag, is_board
from ludemes.catalogue import BoardTag
from ludemes.syntax import Braces, Call, Labelled, Node, Word, one_line, parts_of, with_parts

JOINERS = ("and", "or", "priority", "seq", "union", "difference", "intersection")
"""With one operand left, these give way to it."""
LISTS = ("end", "start", "meta")
OPTIONAL = ("then", "apply", "end", "start", "meta", "nextPhase", "regions", "hand", "map")
_CAPTURE_BETWEEN = "(apply (remove (between)))"


class Proof(Enum):
    """What it takes, besides an unchanged sample of play, to show that a cut makes no difference."""

    SEARCH = auto()
    SAME_CODE = auto()
    LOGIC = auto()
    """Nothing: it means the same by its form."""


@dataclass(frozen=True)
class Cut:
    """A node less one of its parts, or with that part written more simply."""

    whole: Node
    part: Node
    rest: Node
    proof: Proof = Proof.SEARCH


def prune(game: Node, plays_the_same: Callable[[Node, Cut], bool]) -> Node:
    """The game less each part that it plays the same without. One cut can make way for another."""
    while (simpler := _prune_once(game, plays_the_same)) != game:
        game = simpler
    return game


def _prune_once(node: Node, accepts: Callable[[Node, Cut], bool]) -> Node:
    """Outer parts come first, and later before earlier, so rules go before the equipment that only they used."""
    if isinstance(node, Braces):
        return _cut_down(_prune_within(node, accepts), accepts)
    return _prune_within(_cut_down(node, accepts), accepts)


def _cut_down(node: Node, accepts: Callable[[Node, Cut], bool]) -> Node:
    needed: list[Node] = []
    while cut := next((cut for cut in _cuts(node) if not any(cut.part is part for part in needed)), None):
        if accepts(cut.rest, cut):
            node = cut.rest
        else:
            needed.append(cut.part)
    return node


def _prune_within(node: Node, accepts: Callable[[Node, Cut], bool]) -> Node:
    if is_board(node):
        return node
    for index in reversed(range(len(parts_of(node)))):

        def accepts_part(part: Node, cut: Cut, whole: Node = node, index: int = index) -> bool:
            return accepts(spliced(whole, index, part), cut)

        node = spliced(node, index, _prune_once(parts_of(node)[index], accepts_part))
    return node


def _cuts(node: Node) -> Iterator[Cut]:
    """Each way to drop a rule, operand, branch, effect, argument or item from this very node. Not all are valid."""
    match node:
        case Call() if is_board(node):
            yield from (Cut(node, part, rest) for part, rest in _without_operator(node))
            return
        case Call("players", (Braces(seats) as facings,)):
            yield Cut(node, facings, Call("players", (Word(str(len(seats))),)))
        case Call("if", (condition, chosen, *others)) if not is_call(chosen, "result", "byScore"):
            yield from _without_branch(node, condition, chosen, others)
        case Call("do", (moves, Labelled("ifAfterwards") as test)):
            yield Cut(node, test, moves)
        case Call(head, _) if head in JOINERS or head in LISTS:
            yield from _without_operand(node)
        case Call("directions", (Braces(ways) as listed, *_)) if len(ways) > 1:
            for index, way in reversed(list(enumerate(ways))):
                yield Cut(node, way, spliced(node, 0, spliced(listed, index)))
        case Call("move" | "hop" | "slide"):
            yield from _without_passing_capture(node)
    if isinstance(node, Call | Braces):
        for index, part in reversed(list(enumerate(parts_of(node)))):
            if _is_optional(part, node):
                yield Cut(node, part, spliced(node, index))


def _without_branch(call: Call, condition: Node, chosen: Node, others: list[Node]) -> Iterator[Cut]:
    effects = [part for part in others if is_call(part, "then")]

    def alone(branch: Node) -> Node:
        return Call("or", (Braces((branch,)), *effects), call.place) if effects else branch

    if len(others) > len(effects):
        yield Cut(call, others[0], alone(chosen))
        yield Cut(call, chosen, alone(others[0]))
    else:
        yield Cut(call, condition, alone(chosen))


def operands_of(call: Call) -> tuple[tuple[Node, ...], tuple[Node, ...]]:
    """Its arguments, out of any braces, and apart from them its `then`."""
    effects = tuple(part for part in call.arguments if is_call(part, "then"))
    parts = call.arguments[: len(call.arguments) - len(effects)]
    return parts[0].items if len(parts) == 1 and isinstance(parts[0], Braces) else parts, effects


def with_operands(call: Call, parts: tuple[Node, ...], effects: tuple[Node, ...]) -> Node:
    if len(parts) > 1 or effects or call.head not in (*JOINERS, *LISTS):
        return replace(call, arguments=(Braces(parts), *effects))
    return replace(call, arguments=parts) if call.head in LISTS else parts[0]


def _without_operand(call: Call) -> Iterator[Cut]:
    parts, effects = operands_of(call)
    if len(parts) < 2:
        return
    # Later parts first: of two that are alike, the first stays.
    for index in reversed(range(len(parts))):
        yield Cut(call, parts[index], with_operands(call, parts[:index] + parts[index + 1 :], effects))


def _without_passing_capture(move: Call) -> Iterator[Cut]:
    for index, clause in enumerate(move.arguments):
        if isinstance(clause, Call) and clause.head == "between":
            for place, part in enumerate(clause.arguments):
                if one_line(part) == _CAPTURE_BETWEEN:
                    yield Cut(move, part, spliced(move, index, spliced(clause, place)))


def _without_operator(graph: Call) -> Iterator[tuple[Node, Node]]:
    """Only operators that keep the sites go, so that a board stays within a run's range of sizes."""
    if has_board_tag(graph, BoardTag.SAME_SITES):
        yield graph, graph.arguments[-1]
    for index, inner in enumerate(graph.arguments):
        if isinstance(inner, Call):
            yield from ((part, spliced(graph, index, rest)) for part, rest in _without_operator(inner))


def _is_optional(part: Node, whole: Call | Braces) -> bool:
    if isinstance(part, Labelled):
        return part.label not in ("at", "coord", "phases")
    if not isinstance(part, Call):
        return False
    if part.head == "piece":
        return isinstance(whole, Braces) and sum(is_call(item, "piece") for item in whole.items) > 1
    if is_call(whole, "to") and one_line(part) == "(apply (remove (to)))":
        # It spells out a default capture, which helps the reader wherever there can be one.
        return "if:(is Empty (to))" in map(one_line, parts_of(whole))
    if is_call(whole, "between") and part.head == "apply" and one_line(part) == _CAPTURE_BETWEEN:
        # Likewise in (custodial ...) and its kin. It is no default in a move, which offers the cut itself.
        return False
    return part.head in OPTIONAL or (is_call(whole, "piece") and part is not parts_of(whole)[0])


def is_call(node: Node, *heads: str) -> bool:
    return isinstance(node, Call) and node.head in heads


def spliced(node: Node, index: int, *new: Node) -> Node:
    parts = parts_of(node)
    return with_parts(node, (*parts[:index], *new, *parts[index + 1 :]))

"""Finds the overload that syntax which does not bind was most likely meant for, and its first fault."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from ludemes.catalogue.matching import Matcher, after_keywords
from ludemes.catalogue.signatures import KindShape, ListShape, Shapes, Signature, Slot, WordShape, answers_to
from ludemes.syntax.nodes import Braces, Call, Node, Word, unlabelled

WRONG = 1.0
"""The cost of a value that is nothing like what its slot takes. A near miss costs less."""
_STRAY = 1.2
_MISSING = 1.3


@dataclass(frozen=True)
class Fault:
    """An argument that is wrong for a slot, an argument with no slot, or a slot with no argument."""

    argument: Node | None
    slot: Slot | None


@dataclass(frozen=True)
class NearMiss:
    signature: Signature
    arguments: tuple[Node, ...]
    cost: float
    faults: tuple[Fault, ...]


class NearMissFinder:
    def __init__(self, matcher: Matcher) -> None:
        self.matcher = matcher
        self._aligned: dict[tuple[int, Signature], NearMiss] = {}

    def members(self, shapes: Shapes) -> list[Signature]:
        kinds = [shape.kind for shape in shapes if isinstance(shape, KindShape)]
        return [each for kind in kinds for each in self.matcher.catalogue.members(kind)]

    def candidates(self, call: Call, shapes: Shapes) -> list[Signature]:
        """The overloads that explain most of the call's leading words."""
        found = [
            (words_explained(each, call), each)
            for each in self.members(shapes)
            if answers_to(each.head, call.head) and after_keywords(call, each.keywords) is not None
        ]
        most = max((count for count, _ in found), default=0)
        return [each for count, each in found if count == most]

    def best(self, call: Call, shapes: Shapes) -> NearMiss | None:
        candidates = self.candidates(call, shapes)
        return self.best_of(call, candidates) if candidates else None

    def best_of(self, call: Call, candidates: list[Signature]) -> NearMiss:
        return min((self._align(call, each) for each in candidates), key=lambda each: each.cost)

    def cost(self, node: Node, shapes: Shapes) -> float:
        """0 if the node binds, `WRONG` if it is something else altogether."""
        if self.matcher.value(node, shapes) is not None:
            return 0.0
        if isinstance(node, Braces) and (items := self.item_shapes(node, shapes)):
            worst = max(self.cost(item, items) for item in node.items)
            # A list of ludemes is the right sort of list even if its first one is unknown.
            first = node.items[0]
            return worst * 0.9 if isinstance(first, Call) or self.cost(first, items) < WRONG else WRONG
        if isinstance(node, Call) and (best := self.best(node, shapes)):
            return (best.cost + 0.1) / (best.cost + 1.1)
        return WRONG

    def item_shapes(self, braces: Braces, shapes: Shapes) -> Shapes:
        """Those of the list that the braces come closest to, if any list is allowed."""
        lists = [shape.items for shape in shapes if isinstance(shape, ListShape)]
        if len(lists) < 2:
            return lists[0] if lists else ()
        return min(lists, key=lambda items: sum(self.cost(item, items) for item in braces.items))

    def _align(self, call: Call, signature: Signature) -> NearMiss:
        key = id(call), signature
        if key not in self._aligned:
            self._aligned[key] = self._cheapest(signature, call.arguments[len(signature.keywords) :])
        return self._aligned[key]

    def _cheapest(self, signature: Signature, arguments: tuple[Node, ...]) -> NearMiss:
        slots = signature.slots

        @cache
        def rest(given: int, wanted: int) -> tuple[float, tuple[Fault, ...]]:
            argument = arguments[given] if given < len(arguments) else None
            slot = slots[wanted] if wanted < len(slots) else None
            steps = []
            if argument and slot and slot.label == unlabelled(argument)[0]:
                steps.append((self.cost(unlabelled(argument)[1], slot.shapes), argument, slot, 1, 1))
            skips = [(0.0 if slot.optional else _MISSING, None, slot, 0, 1)] if slot else []
            strays = [(_STRAY, argument, None, 1, 0)] if argument else []
            ways = []
            for cost, faulty, where, more_given, more_wanted in (*steps, *skips, *strays):
                later_cost, later = rest(given + more_given, wanted + more_wanted)
                ways.append((cost + later_cost, (Fault(faulty, where), *later) if cost else later))
            return min(ways, key=lambda way: round(way[0], 9), default=(0.0, ()))

        return NearMiss(signature, arguments, *rest(0, 0))


def choice_words(signature: Signature) -> list[str]:
    """The words that can follow the fixed ones and choose a meaning, as in `(sites Top)`."""
    if not signature.slots or signature.slots[0].optional or signature.slots[0].label:
        return []
    shapes = signature.slots[0].shapes
    if not all(isinstance(shape, WordShape) for shape in shapes):
        return []
    return [word for shape in shapes if isinstance(shape, WordShape) for word in shape.words]


def words_explained(signature: Signature, call: Call) -> int:
    following = call.arguments[len(signature.keywords) :][:1]
    chosen = any(isinstance(each, Word) and each.text in choice_words(signature) for each in following)
    return len(signature.keywords) + chosen

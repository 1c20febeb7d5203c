"""What a game has in the place of another's open hole."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import lru_cache

from ludemes.catalogue import Ludeme, Slot, Value, children, signature
from ludemes.catalogue.printing import to_syntax
from ludemes.catalogue.signatures import ListShape, Shapes, field_names
from ludemes.completion.fillers import Argument, Filler
from ludemes.completion.open_holes import OpenHole, fields, is_board
from ludemes.library.base import Item
from ludemes.library.boards import BoardItem
from ludemes.library.game import GameRules
from ludemes.syntax.nodes import Call, Text, Word
from ludemes.variation import game_parts
from ludemes.variation.values import ludemes_in, shape_of

_MOST_OFFERS = 6
_ONE_ITEM = 0.5
"""How apt one item of a list is, beside all that the list lacks."""
_FRAMES = ("game", "equipment", "rules", "phase")
"""Ludemes that hold the sections of a game."""


def offers(hole: OpenHole, donor: GameRules) -> dict[Filler, float]:
    """The donor's likeliest fillings, each with how alike its place is to the hole's, from 0 to 1."""
    heads = [call.head for call in hole.around]
    words = [_words_of_call(call) for call in hole.around[1:]]
    found: dict[Filler, float] = {}
    for cls, span in hole.spans.items():
        for lineage in _lineages(donor).get(cls, ()):
            if not (aptness := _aptness(heads, words, lineage)):
                continue
            for filler, share in _fillers(hole, lineage[-1], span):
                if not any(
                    game_parts.beyond_ludii(each) for part in filler for each in ludemes_in(part.value)
                ):
                    found[filler] = max(found.get(filler, 0), aptness * share)
    return dict(sorted(found.items(), key=lambda pair: -pair[1])[:_MOST_OFFERS])


@lru_cache(maxsize=2)
def _lineages(rules: GameRules) -> dict[type[Ludeme], list[tuple[Ludeme, ...]]]:
    """Each ludeme of a game after those that hold it, by class."""
    found = defaultdict(list)
    pending: list[tuple[Ludeme, ...]] = [(rules,)]
    while pending:
        lineage = pending.pop()
        found[type(lineage[-1])].append(lineage)
        pending += [(*lineage, child) for child in reversed(children(lineage[-1])) if child.form]
    return found


def _aptness(heads: list[str], words: list[set[str]], lineage: Sequence[Ludeme]) -> float:
    """It is 1 for the same ludemes, names and roles all round, and 0 for another section of the game."""
    theirs = [signature(type(node)).head for node in lineage]
    if _section(theirs) != _section(heads):
        return 0
    shared = (Counter(heads) & Counter(theirs)).total()
    ours = set().union(*words)
    named = ours & {word for node in lineage[1:] for word in _words_of_ludeme(node)}
    return (2 * shared / (len(heads) + len(theirs))) ** 4 * (2 + len(named)) / (2 + len(ours))


def _section(heads: Sequence[str]) -> str:
    head = next((head for head in heads if head not in _FRAMES), "")
    return "board" if is_board(head) else {"piece": "play"}.get(head, head)


def _words_of_call(call: Call) -> set[str]:
    return _with_owners([each.text for each in call.arguments if isinstance(each, Text | Word)])


def _words_of_ludeme(node: Ludeme) -> set[str]:
    values = (getattr(node, name) for name in field_names(type(node)))
    texts = [
        str(each.value if isinstance(each, Enum) else each) for each in values if isinstance(each, str | Enum)
    ]
    return _with_owners([*node.form.split()[1:], *texts])


def _with_owners(words: list[str]) -> set[str]:
    """Names and roles, with "Tiger1" as "Tiger" and "P1". Numbers and markers are left out."""
    split = [game_parts.split_name(word) for word in words if word[:1].isupper()]
    return {name for name, _ in split if name != "P"} | {f"P{owner}" for _, owner in split if owner}


def _fillers(hole: OpenHole, node: Ludeme, span: range) -> Iterator[tuple[Filler, float]]:
    covered = fields(signature(type(node)))[span.start : span.stop]
    if hole.lists:
        (slot,) = covered
        assert isinstance(slot, Slot)
        for items in _lists(getattr(node, slot.name), slot.shapes, len(hole.lists)):
            yield from _missing_items(items, hole)
        return
    filler = tuple(
        Argument(getattr(node, each.name), each.shapes, None if hole.labelled else each.label)
        if isinstance(each, Slot)
        else Argument(each)
        for each in covered
        if not isinstance(each, Slot) or getattr(node, each.name) is not None
    )
    if filler or not hole.labelled:
        yield filler, 1


def _lists(value: Value | None, shapes: Shapes, depth: int) -> Iterator[list[Argument]]:
    """The lists at this depth. A single value is a list of one, and no value is an empty list."""
    items = value if isinstance(value, tuple) else () if value is None else (value,)
    if isinstance(shape := shape_of(items, shapes), ListShape):
        if depth == 1:
            yield [Argument(item, shape.items) for item in items]
        else:
            yield from (inner for item in items for inner in _lists(item, shape.items, depth - 1))


def _missing_items(items: list[Argument], hole: OpenHole) -> Iterator[tuple[Filler, float]]:
    """The items that have no counterpart among those known: all together, and each alone."""
    known, rest = hole.lists[-1].items, list(items)
    for call in (each for each in known if isinstance(each, Call)):
        counterparts = [
            (part, node) for part in rest for node in ludemes_in(part.value) if _is_like(node, call)
        ]
        if counterparts:
            words = _words_of_call(call)
            rest.remove(max(counterparts, key=lambda pair: _likeness(words & _words_of_ludeme(pair[1])))[0])
    yield tuple(part for part in rest if to_syntax(part.value) not in known), 1
    for part in items:
        if to_syntax(part.value) not in known and (part in rest or not isinstance(part.value, Item)):
            yield (part,), _ONE_ITEM


def _likeness(shared: set[str]) -> tuple[int, int]:
    """A namesake is the counterpart, even if it is another player's."""
    return sum(game_parts.split_name(word)[0] != "P" for word in shared), len(shared)


def _is_like(node: Ludeme, call: Call) -> bool:
    return signature(type(node)).head == call.head or (isinstance(node, BoardItem) and is_board(call.head))

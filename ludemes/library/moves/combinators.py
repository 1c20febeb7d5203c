"""Moves made of other moves: or, and, if and priority."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import permutations
from typing import Annotated

from engine import ir
from ludemes.catalogue import children, to_line, walk, with_fields
from ludemes.catalogue.declaration import Fixed, Interest, Kept, ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import branches, bullets, is_flat, sentences, together
from ludemes.library.base import Condition, Effect, Moves, Then
from ludemes.library.code import Code
from ludemes.library.sowing_words import relay_mark, sows_in_relays


class Concatenation(Effect):
    """All the moves of its parts: alternatives in a play rule, and all carried out in an effect."""

    def lower(self, code: Code) -> ir.Moves:
        return ir.Concat(tuple(part.lowered(code) for part in self.parts()))

    def in_english(self, say: Narrator) -> str:
        moves = list(self._flattened())
        parts = _with_optional_effects(say, moves) if say.choosing else _with_relays(say, moves)
        if not say.choosing and any(part.startswith(("if ", "for ", "wherever ")) for part in parts):
            say.define("doing several things", "work out what each of them affects before you carry out any")
        return together(parts, say.choosing)

    def _flattened(self) -> Iterator[Moves]:
        for part in self.parts():
            if isinstance(part, Concatenation) and getattr(part, "then", None) is None:
                yield from part._flattened()
            else:
                yield part


def _with_optional_effects(say: Narrator, moves: list[Moves]) -> list[str]:
    """A move that is offered both with and without an effect is one move, after which you may have it."""
    parts = {id(move): say(move) for move in moves}
    for plain, richer in permutations(moves, 2) if not say.probing else ():
        then = getattr(richer, "then", None)
        if then is not None and {id(plain), id(richer)} <= parts.keys() and _only_adds(richer, then, plain):
            effect = say(then)
            is_simple = is_flat(effect) and not effect.startswith(("if ", "for ", "wherever "))
            option = f"then you may {effect}" if is_simple else bullets("then you may do this", [effect])
            parts[id(plain)] = sentences(parts[id(plain)], option)
            del parts[id(richer)]
    return list(parts.values())


def _only_adds(richer: Moves, then: Then, plain: Moves) -> bool:
    """The richer move may be offered only where its effect can happen."""
    if not plain.form.startswith("move"):
        return False
    guard = f"(can Move {to_line(then.effect).replace('(last To)', '(to)')})"
    bare = to_line(with_fields(richer, then=None)).replace(f" if:{guard}", "")
    return to_line(plain) == re.sub(rf"if:\(and (.*) {re.escape(guard)}\)", r"if:\1", bare)


def _with_relays(say: Narrator, effects: list[Moves]) -> list[str]:
    mark = relay_mark(list(effects)) if sows_in_relays(say) else None
    if mark is None:
        return [say(effect) for effect in effects]
    say.define("sowing on", "you move again, and must choose that pit")
    others = [say(effect) for effect in effects if effect is not mark and effect.form != "moveAgain"]
    return [*others, f"sow on from {say.site(children(mark)[0])}"]


@ludeme("or")
class Or(Concatenation):
    """The moves of both."""

    first: Moves
    second: Moves
    then: Fixed[Then | None] = None


@ludeme("or")
class OrList(Concatenation):
    """The moves of them all."""

    moves: tuple[Moves, ...]
    then: Then | None = None

    weight = 0


@ludeme("and")
class And(Or):
    """The same as `or`, and better reading for effects."""


@ludeme("and")
class AndList(OrList):
    """The same as `or`, and better reading for effects."""


@ludeme("if")
class IfMoves(Effect):
    """The first moves if the condition holds; otherwise the second, or none."""

    condition: Annotated[Condition, Interest(0.5)]
    moves: Moves
    otherwise: Kept[Moves | None] = None
    then: Fixed[Then | None] = None

    idioms = ("(if (is Line 3) (moveAgain))", "(if (not (is Prev Mover)) (moveAgain))")

    def lower(self, code: Code) -> ir.Moves:
        return ir.when(self.condition.lowered(code), *(part.lowered(code) for part in self.parts()))

    def in_english(self, say: Narrator) -> str:
        parts = zip((True, False), self.parts(), strict=False)
        return branches(
            say(self.condition), *(self.condition.assumed(say, holds)(part) for holds, part in parts)
        )


class FirstPossible(Effect):
    """The moves of the first of its parts that has any."""

    def lower(self, code: Code) -> ir.Moves:
        return ir.First(tuple(part.lowered(code) for part in self.parts()))

    def in_english(self, say: Narrator) -> str:
        parts = self.parts()
        if not say.choosing:
            return bullets("do only the first of these that can be done", map(say, parts))
        if len(parts) == 2 and (wish := _only_restricts(*parts)) is not None:
            return sentences(
                say(parts[1]), f"if you can, you must move so that, afterwards, {say.after_move()(wish)}"
            )
        lead = "do the first of these that you can"
        if len(parts) > 1 and _captures(parts[0]) and not _captures(parts[-1], any):
            lead += f", so {'that piece' if 'from' in (say.live or ()) else 'you'} must capture if possible"
        return bullets(lead, map(say, parts))


def _only_restricts(first: Moves, second: Moves) -> Condition | None:
    """The test, if the first moves are those of the second that pass one afterwards."""
    test: Condition | None = getattr(first, "if_afterwards", None)
    return test if children(first) == [second, test] else None


def _captures(rule: Moves, quantifier: Callable[[Iterator[bool]], bool] = all) -> bool:
    """Whether its moves, by default all of them, jump over or land on an enemy piece and remove it."""
    moves = [to_line(node) for node in walk(rule) if node.form.startswith("move ") or node.form == "move"]
    taking = r"if:\(is Enemy \(who at:(\(\w+\))\)\) \(apply \(remove \1"
    return bool(moves) and quantifier(
        re.search(taking, move.split(" (then ")[0]) is not None for move in moves
    )


@ludeme("priority")
class Priority(FirstPossible):
    """The first moves, or the second if there are none."""

    first: Moves
    second: Moves
    then: Fixed[Then | None] = None

    weight = 0.3


@ludeme("priority")
class PriorityList(FirstPossible):
    """The moves of the first that has any."""

    moves: tuple[Moves, ...]
    then: Then | None = None

    weight = 0


def alternatives(rule: Moves) -> list[Moves]:
    """The moves that a rule chooses among, however its `or`, `if` and `priority` are nested."""
    if isinstance(rule, Concatenation | FirstPossible | IfMoves):
        return [move for part in rule.parts() for move in alternatives(part)]
    return [rule]

"""Comparing numbers, and regions."""

from __future__ import annotations

from typing import Annotated

from engine import ir
from engine.wasm import Value
from ludemes.catalogue.declaration import Feature, Interest, Sort, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.base import Condition, Number, Region
from ludemes.library.code import Code
from ludemes.library.literals import Integer
from ludemes.library.roles import Role, lowered_player

_DENIED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_SIGNS = {"<": "less than ", "<=": "at most ", ">": "more than ", ">=": "at least ", "=": "", "!=": "not "}
_COUNTS = {**_SIGNS, "<": "fewer than ", "=": "exactly "}
_NATURAL = {("=", 0): "no", ("<=", 0): "no", ("<", 1): "no", (">", 0): "at least 1", ("!=", 0): "at least 1"}


@ludeme("=")
class Equal(Condition):
    """The numbers are the same. A role counts as its player's number."""

    left: Number
    right: Number | Role

    side_effects = ir.Effects.NONE
    weight = 0

    def lower(self, code: Code) -> ir.Expr:
        return ir.Compare("=", self.left.lowered(code), lowered_player(code, self.right))

    def in_english(self, say: Narrator) -> str:
        sides = [(self.left, self.right), (self.right, self.left)]
        for one, other in sides:
            if isinstance(one, Number) and (clause := one.equality_clause(say, other)):
                return clause
        if not isinstance(self.right, Role) and not self._sort():
            return _comparison_clause(say, self.left, "=", self.right)
        left, right = (say.value(side, self._sort()) for side in (self.left, self.right))
        if right == "you" or isinstance(self.left, Integer):
            left, right = right, left
        return f"{left} {'are' if left == 'you' else 'is'}{say.yes('', ' not')} {right}"

    def _sort(self) -> Sort | None:
        """What both sides stand for, if not amounts."""
        sorts = (Sort.PLAYER if isinstance(side, Role) else side.sort for side in (self.left, self.right))
        return next((sort for sort in sorts if sort not in (None, Sort.AMOUNT)), None)


@ludeme("!=")
class Unequal(Equal):
    """The numbers differ."""

    def lower(self, code: Code) -> ir.Expr:
        return ir.Not(super().lower(code))

    def in_english(self, say: Narrator) -> str:
        return super().in_english(say.contrary())


@ludeme("=")
class SameRegion(Condition):
    """The regions have the same sites."""

    left: Region
    right: Region

    weight = 0
    english = "{left} and {right} <are/are not> exactly the same $sites"

    def emit(self, code: Code) -> Value:
        left, right = self.left.sites(code), self.right.sites(code)
        count = code.let(left.count())
        shared = left.where(right.contains)
        return code.all_of([lambda: count == right.count(), lambda: count == shared.count()])


@ludeme("!=")
class DifferentRegion(SameRegion):
    """One region has a site that the other lacks."""

    english = "{left} and {right} <are not/are> exactly the same $sites"

    def emit(self, code: Code) -> Value:
        return ~super().emit(code)


class Inequality(Condition):
    """Compares two numbers by the sign that is its form."""

    left: Number
    right: Number

    side_effects = ir.Effects.NONE

    def lower(self, code: Code) -> ir.Expr:
        return ir.Compare(self.form, self.left.lowered(code), self.right.lowered(code))

    def in_english(self, say: Narrator) -> str:
        return _comparison_clause(say, self.left, self.form, self.right)


@ludeme("<")
class Less(Inequality):
    """The first number is the smaller."""

    left: Number
    right: Number

    weight = 0


@ludeme("<=")
class NoMore(Inequality):
    """The first number is at most the second."""

    left: Annotated[Number, Interest(0.3)]
    right: Number

    idioms = (("(<= (count Pieces Next) 2)", Feature.CAPTURES, Feature.MOVEMENT),)


@ludeme(">")
class Greater(Inequality):
    """The first number is the larger."""

    left: Annotated[Number, Interest(0.3)]
    right: Number

    weight = 0.3
    idioms = ("(> (count Pieces Mover in:(sites Around (last To))) 3)",)


@ludeme(">=")
class NoLess(Inequality):
    """The first number is at least the second."""

    left: Annotated[Number, Interest(0.3)]
    right: Number

    idioms = (
        ("(>= (score Mover) 5)", Feature.SCORES),
        "(>= (count Pieces Mover in:(sites Corners)) 3)",
        "(>= (count Pieces Next in:(sites Around (last To))) 3)",
    )


@ludeme("is Even")
class IsEven(Condition):
    """The number is even."""

    number: Annotated[Number, Interest(0.2)]

    weight = 0.2
    idioms = ("(is Even (count Pieces in:(sites Around (to))))",)
    english = "{number} is <even/odd>"

    def emit(self, code: Code) -> Value:
        return ~(self.number.emit(code) & 1)

    def in_english(self, say: Narrator) -> str:
        if self.number.form != "count Moves":
            return super().in_english(say)
        # Until it has been made, a move is not counted.
        parity = "even" if say.afterwards != say.denying else "odd"
        return f"this is an {parity}-numbered move of the game"


@ludeme("is Odd")
class IsOdd(Condition):
    """The number is odd."""

    number: Number

    weight = 0
    english = "{number} is <odd/even>"

    def emit(self, code: Code) -> Value:
        return self.number.emit(code) & 1


def _comparison_clause(say: Narrator, left: Number, sign: str, right: Number) -> str:
    sign, say = _DENIED[sign] if say.denying else sign, say.afresh()
    if say.facts.constant(left) is not None:
        left, sign, right = right, _MIRRORED.get(sign, sign), left
    limit = say.facts.constant(right)
    if limit is not None and limit >= 0 and say.facts.constant(left) is None and (sign != "!=" or limit == 0):
        clause = left.amount_clause(say, _NATURAL.get((sign, limit), f"{_COUNTS[sign]}{limit}"))
        if clause is not None:
            return clause
    return f"{say.number(left)} is {_SIGNS[sign]}{say.number(right)}"

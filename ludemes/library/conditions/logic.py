"""Conditions made of other conditions."""

from __future__ import annotations

from collections.abc import Iterator

from engine import ir
from engine.wasm import Value, as_value
from ludemes.catalogue import children
from ludemes.catalogue.declaration import ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import branches, bullets, joined
from ludemes.library.arguments import lowered_or
from ludemes.library.base import Condition, Number
from ludemes.library.boards.reals import Real
from ludemes.library.code import Code


class Junction(Condition):
    """An `and` or an `or`. It stops at the first part that settles it."""

    side_effects = ir.Effects.NONE

    def parts(self) -> list[Condition]:
        return [part for part in children(self) if isinstance(part, Condition)]

    def lower(self, code: Code) -> ir.Expr:
        return (ir.All if self.form == "and" else ir.Either)(
            tuple(part.lowered(code) for part in self.parts())
        )

    def in_english(self, say: Narrator) -> str:
        """Any denial is pushed in to the parts."""
        clauses, inner = [], say
        for part in self._flattened():
            clauses.append(inner.clause(part, not say.denying))
            inner = part.assumed(inner, self.form == "and")
        return joined(clauses, say.yes(self.form, "or" if self.form == "and" else "and"))

    def assumed(self, say: Narrator, holds: bool = True) -> Narrator:
        for part in self.parts() if holds == (self.form == "and") else ():
            say = part.assumed(say, holds)
        return say

    def _flattened(self) -> Iterator[Condition]:
        for part in self.parts():
            yield from part._flattened() if isinstance(part, Junction) and part.form == self.form else [part]


@ludeme("and")
class Both(Junction):
    """Both hold."""

    first: Condition
    second: Condition

    weight = 0.7


@ludeme("and")
class AllOf(Junction):
    """All hold."""

    conditions: tuple[Condition, ...]

    weight = 0


@ludeme("or")
class Either(Junction):
    """At least one of the two holds."""

    first: Condition
    second: Condition


@ludeme("or")
class AnyOf(Junction):
    """At least one holds."""

    conditions: tuple[Condition, ...]

    weight = 0


@ludeme("not")
class Not(Condition):
    """The condition does not hold."""

    condition: Condition

    side_effects = ir.Effects.NONE

    def lower(self, code: Code) -> ir.Expr:
        return ir.Not(self.condition.lowered(code))

    def in_english(self, say: Narrator) -> str:
        return say.clause(self.condition, holds=say.denying)


@ludeme("xor")
class ExactlyOne(Condition):
    """One of the two holds, and not the other."""

    first: Condition
    second: Condition

    weight = 0.1

    def emit(self, code: Code) -> Value:
        return code.let(self.first.emit(code)) ^ self.second.emit(code)

    def in_english(self, say: Narrator) -> str:
        lead = say.yes("exactly one of these holds", "both or neither of these hold")
        return bullets(lead, [say(self.first), say(self.second)])


@ludeme("toBool")
class ToCondition(Condition):
    """The number is not 0."""

    number: Number | Real

    weight = 0
    english = "{number} <is not/is> 0"

    def emit(self, code: Code) -> Value:
        if isinstance(self.number, Real):
            return as_value(self.number.value_of() != 0)
        return self.number.emit(code) != 0


@ludeme("if")
class IfCondition(Condition):
    """The second condition if the first holds; otherwise the third, or false."""

    condition: Condition
    then: Condition
    otherwise: Condition | None = None

    weight = 0

    def lower(self, code: Code) -> ir.Expr:
        otherwise = lowered_or(code, self.otherwise, False)
        return ir.Choose(self.condition.lowered(code), self.then.lowered(code), otherwise, is_test=True)

    def in_english(self, say: Narrator) -> str:
        then, test = say.clause(self.then, not say.denying), say(self.condition)
        if self.otherwise is None:
            return joined([say.clause(self.condition, not say.denying), then], say.yes("and", "or"))
        otherwise = say.clause(self.otherwise, not say.denying)
        return bullets("this holds", [branches(test, then, otherwise)])

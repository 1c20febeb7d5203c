"""Conditions made of other conditions."""

from __future__ import annotations

from functools import partial

from engine.wasm import Value, as_value
from ludemes.catalogue.declaration import ludeme
from ludemes.english.narrator import Narrator
from ludemes.english.prose import branches, bullets, joined
from ludemes.library.arguments import holds
from ludemes.library.base import Condition, Number
from ludemes.library.boards.reals import Real
from ludemes.library.code import Code
from ludemes.library.operator_words import junction
from ludemes.library.optimiser.shared_functions import shared_if_long


@ludeme("and")
class Both(Condition):
    """Both hold."""

    first: Condition
    second: Condition

    weight = 0.7

    @shared_if_long
    def emit(self, code: Code) -> Value:
        return code.all_of(partial(part.emit, code) for part in (self.first, self.second))

    def in_english(self, say: Narrator) -> str:
        return junction(say, self, (Both, AllOf), "and")


@ludeme("and")
class AllOf(Condition):
    """All hold."""

    conditions: tuple[Condition, ...]

    weight = 0

    @shared_if_long
    def emit(self, code: Code) -> Value:
        return code.all_of(partial(part.emit, code) for part in self.conditions)

    def in_english(self, say: Narrator) -> str:
        return junction(say, self, (Both, AllOf), "and")


@ludeme("or")
class Either(Condition):
    """At least one of the two holds."""

    first: Condition
    second: Condition

    @shared_if_long
    def emit(self, code: Code) -> Value:
        return code.any_of(partial(part.emit, code) for part in (self.first, self.second))

    def in_english(self, say: Narrator) -> str:
        return junction(say, self, (Either, AnyOf), "or")


@ludeme("or")
class AnyOf(Condition):
    """At least one holds."""

    conditions: tuple[Condition, ...]

    weight = 0

    @shared_if_long
    def emit(self, code: Code) -> Value:
        return code.any_of(partial(part.emit, code) for part in self.conditions)

    def in_english(self, say: Narrator) -> str:
        return junction(say, self, (Either, AnyOf), "or")


@ludeme("not")
class Not(Condition):
    """The condition does not hold."""

    condition: Condition

    def emit(self, code: Code) -> Value:
        return ~self.condition.emit(code)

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

    @shared_if_long
    def emit(self, code: Code) -> Value:
        otherwise = partial(holds, code, self.otherwise, default=False)
        return code.pick(self.condition.emit(code), partial(self.then.emit, code), otherwise)

    def in_english(self, say: Narrator) -> str:
        then, test = say.clause(self.then, not say.denying), say(self.condition)
        if self.otherwise is None:
            return joined([say.clause(self.condition, not say.denying), then], say.yes("and", "or"))
        otherwise = say.clause(self.otherwise, not say.denying)
        return bullets("this holds", [branches(test, then, otherwise)])

"""What sizes and real numbers have in common: both are worked out before the board is built."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ludemes.catalogue.declaration import ludeme
from ludemes.english.narrator import Narrator, Worded


class Constant(Worded):
    """A number that is worked out before the board is built."""

    def value_of(self) -> float:
        raise NotImplementedError

    def in_english(self, say: Narrator) -> str:
        return f"{self.value_of():g}"


def operator_ludeme(
    kind: type[Constant],
    name: str,
    form: str,
    operands: Mapping[str, object],
    operation: Callable[..., float],
    meaning: str,
) -> type[Constant]:
    """Declares a ludeme with these fields, whose value is a function of theirs."""

    def compute(self: Constant) -> float:
        return operation(*(_value_of(getattr(self, operand)) for operand in operands))

    body = {
        "__doc__": meaning,
        "__module__": kind.__module__,
        "__annotations__": operands,
        "compute": compute,
    }
    return ludeme(form)(type(name, (kind,), body))


def _value_of(operand: Constant | tuple[Constant, ...]) -> float | list[float]:
    return [item.value_of() for item in operand] if isinstance(operand, tuple) else operand.value_of()

"""Numbers and conditions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from engine.ir.node import Compiler, Effects, Expr, Primitive, Region
from engine.machine import Field, SiteView, teams
from engine.machine.sites.bitboards import Among
from engine.machine.sites.general import Test
from engine.wasm import Emit, Value, as_value

_SIGNS = {"=": Value.__eq__, "<": Value.__lt__, "<=": Value.__le__, ">": Value.__gt__, ">=": Value.__ge__}


def formula(name: str, emit: Callable[[], Value]) -> Expr:
    """One that has no effect, and reads no register that a rule can name."""
    return Primitive(name, emit, Effects.NONE)


def constant(number: int) -> Expr:
    return formula(str(number), partial(as_value, number))


class Register(Expr):
    name: str
    when_unset: Emit | None = None

    def write(self, code: Compiler, /) -> Value:
        if self.when_unset is not None and self.name not in code.registers:
            self.when_unset()
        return code.register(self.name)

    @property
    def label(self) -> str:
        return self.name

    def own_effects(self) -> Effects:
        return Effects.REGISTERS


class Not(Expr):
    test: Expr

    def write(self, code: Compiler, /) -> Value:
        return ~self.test(code)


class All(Expr):
    """It stops at the first test that fails."""

    tests: tuple[Expr, ...]

    def write(self, code: Compiler, /) -> Value:
        return code.all_of(partial(test, code) for test in self.tests)


class Either(Expr):
    """It stops at the first test that holds."""

    tests: tuple[Expr, ...]

    def write(self, code: Compiler, /) -> Value:
        return code.any_of(partial(test, code) for test in self.tests)


class Choose(Expr):
    test: Expr
    then: Expr
    otherwise: Expr
    is_test: bool

    def write(self, code: Compiler, /) -> Value:
        return code.pick(self.test(code), partial(self.then, code), partial(self.otherwise, code))


class Compare(Expr):
    sign: str
    left: Expr
    right: Expr

    def write(self, code: Compiler, /) -> Value:
        return _SIGNS[self.sign](code.let(self.left(code)), code.let(self.right(code)))

    @property
    def label(self) -> str:
        return self.sign


class Side(Expr):
    """Whether a player is on the mover's side; or is against it, which Neutral is not."""

    player: Expr
    friendly: bool

    def write(self, code: Compiler, /) -> Value:
        return (teams.is_friend if self.friendly else teams.is_enemy)(code, self.player(code))

    @property
    def label(self) -> str:
        return "friend" if self.friendly else "enemy"


class Read(Expr):
    """Something about the piece on a site."""

    site: Expr
    read: Test
    field: Field | None
    """The field of the board's own kind of site that has the answer, if one has."""
    sees_hands: bool = True

    def write(self, code: Compiler, /) -> Value:
        return self.read(code.let(self.site(code)))

    @property
    def label(self) -> str:
        return "read" if self.field is None else f"read {self.field.name}"


class Holds(Expr):
    """A test of what a site holds."""

    view: SiteView
    site: Expr
    test: Test
    fields: Callable[[], Sequence[Among | None]]
    """What it comes to. None stands for a part that no field settles."""

    def write(self, code: Compiler, /) -> Value:
        return self.test(code.let(self.site(code)))


class IsEmpty(Expr):
    view: SiteView
    site: Expr

    def write(self, code: Compiler, /) -> Value:
        return self.view.is_empty(self.site(code))


class Within(Expr):
    site: Expr
    region: Region

    def write(self, code: Compiler, /) -> Value:
        site = code.let(self.site(code))
        return self.region(code).contains(site)


def holds_at(code: Compiler, test: Expr, site: Value, *names: str) -> Value:
    """With these registers naming the site."""
    with code.bind(**dict.fromkeys(names, site)):
        return test(code)
